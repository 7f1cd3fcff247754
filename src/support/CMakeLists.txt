ocl2spv_add_part(support USES ocl2spv_llvm)
