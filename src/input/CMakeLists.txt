ocl2spv_add_part(input USES ocl2spv_ir)
