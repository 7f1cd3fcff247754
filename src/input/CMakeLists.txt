ocl2spv_add_part(input USES ocl2spv_llvm ocl2spv_support)
