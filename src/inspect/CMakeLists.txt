ocl2spv_add_part(inspect USES ocl2spv_spirv)
