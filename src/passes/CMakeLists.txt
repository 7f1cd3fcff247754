# Each folder is a part that sees only job.h and its own headers, so it cannot include another's.
foreach(folder normalize emulate legalize optimize workarounds vulkan)
  ocl2spv_add_part(${folder} FOLDER ${folder} USES ocl2spv_ir)
endforeach()
ocl2spv_add_part(passes SOURCES pipeline.cpp
                 USES ocl2spv_normalize ocl2spv_emulate ocl2spv_legalize ocl2spv_optimize ocl2spv_workarounds
                      ocl2spv_vulkan)
