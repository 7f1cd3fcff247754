ocl2spv_add_part(support USES ocl2spv_llvm)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS "OCL2SPV_VERSION_TEXT=\"${PROJECT_VERSION}\"")
