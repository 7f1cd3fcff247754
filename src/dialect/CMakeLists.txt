ocl2spv_add_part(dialect USES ocl2spv_target)
