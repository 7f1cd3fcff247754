ocl2spv_add_part(common USES ocl2spv_process Threads::Threads)
