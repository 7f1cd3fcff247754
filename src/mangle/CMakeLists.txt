ocl2spv_add_part(mangle)
# Private, so that the registry cannot come to depend on LLVM through this part.
target_link_libraries(ocl2spv_mangle PRIVATE ocl2spv_llvm)
