ocl2spv_add_test(sync_operands_test SOURCES operands.cpp memory_model_test.cpp targets_test.cpp group_operands_test.cpp USES ocl2spv_ledger)
ocl2spv_add_runtime_test(sync_values_test SOURCES atomic_checks.cpp batch.cpp numbers.cpp atomics_test.cpp llvm_atomics_test.cpp
                         barriers_test.cpp groups_test.cpp group_arithmetic_test.cpp block_io_test.cpp USES ocl2spv_ledger)
