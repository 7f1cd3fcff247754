ocl2spv_add_test(library_test SOURCES c_api_test.cpp exports_test.cpp isolation_test.cpp limits_test.cpp
                 USES ocl2spv_capi NEEDS ocl2spv_shared ocl2spv_source_shared ocl2spv_static)

# On its own, so that check-threads builds little.
ocl2spv_add_test(long_lived_host_test SOURCES long_lived_host_test.cpp)

ocl2spv_add_runtime_test(beside_runtime_test SOURCES beside_runtime_test.cpp USES ${CMAKE_DL_LIBS} NEEDS ocl2spv_shared)

if(OCL2SPV_LLVM_SPIRV)
  ocl2spv_add_runtime_test(peer_link_test SOURCES peer_link_test.cpp)
  target_compile_definitions(peer_link_test PRIVATE OCL2SPV_LLVM_SPIRV="${OCL2SPV_LLVM_SPIRV}")
else()
  ocl2spv_leave_out_test(peer_link_test "OCL2SPV_LLVM_SPIRV is not set")
endif()

# A host with an LLVM of its own: its shared one beside our shared library, and its archives beside our static one.
set(OCL2SPV_HOST_LLVM_CONFIG_${OCL2SPV_LLVM_MAJOR} "${OCL2SPV_LLVM_CONFIG}")
foreach(version 14 ${OCL2SPV_LLVM_MAJOR})
  find_program(OCL2SPV_HOST_LLVM_CONFIG_${version} llvm-config-${version})
  set(OCL2SPV_LLVM_CONFIG "${OCL2SPV_HOST_LLVM_CONFIG_${version}}")
  set(headers "")
  if(OCL2SPV_LLVM_CONFIG)
    ocl2spv_llvm_config(headers --includedir)
  endif()
  if(NOT EXISTS "${headers}/llvm/IR/Module.h")
    ocl2spv_leave_out_test(llvm_${version}_host "llvm-${version}-dev is not installed")
    continue()
  endif()

  set(host llvm_${version}_host)
  add_library(${host} OBJECT llvm_host.cpp)
  target_include_directories(${host} PRIVATE "${PROJECT_SOURCE_DIR}/include")
  target_include_directories(${host} SYSTEM PRIVATE "${headers}")
  foreach(kind shared static)
    if(OCL2SPV_SHARED_LLVM AND kind STREQUAL static)
      continue()  # The linker would bind our calls to the host's archives.
    endif()
    ocl2spv_llvm_config(llvm --link-${kind} --libfiles asmparser bitwriter)
    add_executable(${host}_${kind} $<TARGET_OBJECTS:${host}>)
    set_target_properties(${host}_${kind} PROPERTIES LINKER_LANGUAGE CXX)
    target_link_libraries(${host}_${kind} PRIVATE ocl2spv_${kind} ${llvm})
    add_test(NAME ${host}_${kind} COMMAND ${host}_${kind})
  endforeach()
endforeach()
if(TARGET llvm_14_host_static)
  target_link_libraries(llvm_14_host_static PRIVATE tinfo)
endif()
