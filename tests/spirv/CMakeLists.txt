ocl2spv_add_test(spirv_test SOURCES module_test.cpp grammar_test.cpp USES ocl2spv_spirv ocl2spv_llvm)
target_compile_definitions(spirv_test PRIVATE
                           OCL2SPV_ADDITIONS="${PROJECT_SOURCE_DIR}/cmake/SpirvAdditions.cmake"
                           OCL2SPV_GRAMMAR="${OCL2SPV_SPIRV_HEADERS_DIR}/spirv/unified1/spirv.core.grammar.json")
