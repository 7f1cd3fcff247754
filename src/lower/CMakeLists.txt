ocl2spv_add_part(lower USES ocl2spv_ir ocl2spv_reflect)
