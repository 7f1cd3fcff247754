ocl2spv_add_part(support support)
ocl2spv_add_part(target target USES ocl2spv_support ocl2spv_spirv_headers)
ocl2spv_add_part(spirv spirv USES ocl2spv_target)
