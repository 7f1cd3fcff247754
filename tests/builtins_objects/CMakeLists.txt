add_library(builtins_objects_sources OBJECT sources.cpp)
target_include_directories(builtins_objects_sources PUBLIC .)

file(GLOB run_sources CONFIGURE_DEPENDS run/*.cpp)
ocl2spv_add_runtime_test(builtins_objects_run ALSO_WITH_DEBUG_INFO SOURCES ${run_sources}
                         USES builtins_objects_sources ocl2spv_ledger)

file(GLOB operand_sources CONFIGURE_DEPENDS operands/*.cpp)
ocl2spv_add_test(builtins_objects_operands SOURCES ${operand_sources} USES builtins_objects_sources ocl2spv_ledger)
