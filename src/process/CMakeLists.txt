ocl2spv_add_part(process)
