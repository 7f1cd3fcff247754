ocl2spv_add_part(spirv USES ocl2spv_target)
