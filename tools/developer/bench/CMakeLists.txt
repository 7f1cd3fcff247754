# Linked as LLVM's own documentation suggests, so that it stands for any translator built on LLVM's reader.
ocl2spv_add_program(ocl2spv-floor SOURCES floor.cpp USES ocl2spv_llvm)

ocl2spv_add_program(ocl2spv-bench SOURCES processes.cpp measure.cpp plot.cpp USES ocl2spv_common)
add_dependencies(ocl2spv-bench ocl2spv-floor ocl2spv_cli)
ocl2spv_add_program(ocl2spv-bench-library SOURCES library.cpp USES ocl2spv_common ocl2spv_harness)
ocl2spv_add_program(ocl2spv-bench-kernels SOURCES kernels.cpp USES ocl2spv_common ocl2spv_harness)
if(OCL2SPV_READS_SOURCE)
  ocl2spv_add_program(ocl2spv-bench-source SOURCES source.cpp USES ocl2spv_common ocl2spv_dialect ocl2spv::source)
  add_dependencies(ocl2spv-bench-source ocl2spv_cli)
  ocl2spv_add_program(ocl2spv-bench-layer SOURCES layer.cpp USES ocl2spv_common ocl2spv_harness)
  target_compile_definitions(ocl2spv-bench-layer PRIVATE OCL2SPV_LAYER="$<TARGET_FILE:ocl2spv_layer>")
  add_dependencies(ocl2spv-bench-layer ocl2spv_layer)
endif()

find_package(Vulkan 1.3 QUIET)
if(Vulkan_FOUND)
  ocl2spv_add_program(ocl2spv-bench-radv SOURCES radv.cpp USES ocl2spv_common ocl2spv_vulkan_host)
endif()
