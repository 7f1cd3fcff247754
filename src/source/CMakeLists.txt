if(OCL2SPV_READS_SOURCE)
  ocl2spv_add_part(source USES ocl2spv_capi ocl2spv_dialect ocl2spv_frontend ocl2spv_isolate ocl2spv_translate)
  target_link_options(ocl2spv_source INTERFACE LINKER:--build-id)  # For the keys of the cache.
endif()
