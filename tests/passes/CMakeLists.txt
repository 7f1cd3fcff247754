# One test for each NAME.ll, which shows what the pass NAME does. The script `check` describes the files.
find_program(OCL2SPV_FILECHECK NAMES FileCheck-${OCL2SPV_LLVM_MAJOR} FileCheck HINTS "${OCL2SPV_LLVM_BINARY_DIR}")

function(ocl2spv_add_pass_test name argument)
  add_test(NAME passes.${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check" "${argument}")
  set_tests_properties(passes.${name} PROPERTIES TIMEOUT 120
                       ENVIRONMENT "OCL2SPV=$<TARGET_FILE:ocl2spv_cli>;FILECHECK=${OCL2SPV_FILECHECK}")
endfunction()

ocl2spv_add_pass_test(complete --complete)

file(GLOB files CONFIGURE_DEPENDS *.ll)
foreach(file IN LISTS files)
  cmake_path(GET file STEM name)
  if(OCL2SPV_FILECHECK)
    ocl2spv_add_pass_test(${name} "${file}")
  else()
    ocl2spv_leave_out_test(passes.${name} "FileCheck of llvm-${OCL2SPV_LLVM_MAJOR}-tools is not installed")
  endif()
endforeach()
