ocl2spv_add_part(translate USES ocl2spv_adapt ocl2spv_input ocl2spv_isolate ocl2spv_legalize ocl2spv_lower
                                ocl2spv_reflect)
