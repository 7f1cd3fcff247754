ocl2spv_add_part(support)
