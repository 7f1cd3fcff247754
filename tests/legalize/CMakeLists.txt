ocl2spv_add_runtime_test(legalize_values_test ALSO_ON_VULKAN ALSO_WITH_DEBUG_INFO
                         SOURCES kernel.cpp control_test.cpp integers_test.cpp intrinsics_test.cpp memory_test.cpp
                                 local_memory_test.cpp object_identity_test.cpp)
ocl2spv_add_runtime_test(undefined_values_test ALSO_ON_VULKAN ALSO_WITH_DEBUG_INFO SOURCES kernel.cpp poison_test.cpp traps_test.cpp)
ocl2spv_add_test(undefined_form_test SOURCES kernel.cpp poison_form_test.cpp trap_warnings_test.cpp)
ocl2spv_add_test(legalize_form_test SOURCES kernel.cpp form_test.cpp refusals_test.cpp)

if(TARGET ocl2spv_difftest)
  ocl2spv_add_runtime_command(differential_test COMMAND ocl2spv_difftest --ir 100 --opencl-c 20 --mixed 16)
  # lavapipe is slow to compile the programs in IR, the more so in one module.
  ocl2spv_add_runtime_command(differential_test RUNTIMES vulkan
                              COMMAND ocl2spv_difftest --ir 10 --opencl-c 10 --mixed 20 --batch 2)
  # These have a long vector in an intrinsic that becomes a builtin, and a negative zero in a constant.
  foreach(seed 1203 1401 1617)
    ocl2spv_add_runtime_command(differential_test.ir-${seed} RUNTIMES vulkan COMMAND ocl2spv_difftest --ir 1 --seed ${seed})
  endforeach()
  ocl2spv_add_runtime_command(differential_test.all-quirks COMMAND ocl2spv_difftest --mixed 8 --seed 17 --all-quirks)
  if(OCL2SPV_READS_SOURCE)
    ocl2spv_add_runtime_command(differential_test.quick COMMAND ocl2spv_difftest --opencl-c 10 --mixed 12 --seed 201 --quick)
  endif()
  # Intel's vectoriser gets a choice between private variables wrong in these two, unless it is kept from it.
  foreach(seed 70 137)
    ocl2spv_add_runtime_command(differential_test.mixed-${seed} RUNTIMES intel
                                COMMAND ocl2spv_difftest --mixed 1 --seed ${seed})
  endforeach()
  ocl2spv_add_runtime_command(differential_test.debug-info RUNTIMES intel
                              COMMAND ocl2spv_difftest --ir 50 --opencl-c 10 --seed 101 -g)
endif()
