# LLVM, as the target ocl2spv_llvm. Its CMake package insists on every tool and library of the distribution, so
# llvm-config is asked instead.
find_program(OCL2SPV_LLVM_CONFIG NAMES llvm-config-23 llvm-config-22 llvm-config REQUIRED)

function(ocl2spv_llvm_config result)
  execute_process(COMMAND "${OCL2SPV_LLVM_CONFIG}" ${ARGN} OUTPUT_VARIABLE answer
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  separate_arguments(answer UNIX_COMMAND "${answer}")
  set(${result} "${answer}" PARENT_SCOPE)
endfunction()

ocl2spv_llvm_config(OCL2SPV_LLVM_VERSION --version)
string(REGEX MATCH "^[0-9]+" OCL2SPV_LLVM_MAJOR "${OCL2SPV_LLVM_VERSION}")
if(NOT OCL2SPV_LLVM_MAJOR MATCHES "^2[23]$")
  message(FATAL_ERROR "ocl2spv needs LLVM 22 or 23, but ${OCL2SPV_LLVM_CONFIG} is ${OCL2SPV_LLVM_VERSION}. "
                      "Install llvm-22-dev or llvm-23-dev, or set OCL2SPV_LLVM_CONFIG.")
endif()
ocl2spv_llvm_config(OCL2SPV_LLVM_INCLUDE_DIR --includedir)
ocl2spv_llvm_config(OCL2SPV_LLVM_LIBRARY_DIR --libdir)
ocl2spv_llvm_config(OCL2SPV_LLVM_BINARY_DIR --bindir)

find_package(Threads REQUIRED)
add_library(ocl2spv_llvm INTERFACE)
target_include_directories(ocl2spv_llvm SYSTEM INTERFACE "${OCL2SPV_LLVM_INCLUDE_DIR}")
# The linker may give LLVM our copy of one of its inline functions, which must not assert where LLVM's own does not.
ocl2spv_llvm_config(llvm_has_assertions --assertion-mode)
if(NOT llvm_has_assertions AND NOT CMAKE_CXX_FLAGS MATCHES NDEBUG)
  target_compile_definitions(ocl2spv_llvm INTERFACE $<$<NOT:$<CONFIG:Release>>:NDEBUG>)
endif()

if(OCL2SPV_SHARED_LLVM)
  set(OCL2SPV_LLVM_LINKAGE --link-shared)
  ocl2spv_llvm_config(OCL2SPV_LLVM_NEEDS --link-shared --libfiles)
  target_link_libraries(ocl2spv_llvm INTERFACE ${OCL2SPV_LLVM_NEEDS} Threads::Threads)
  # A call that is bound only when it is made would find the Clang of a driver that has been loaded since.
  target_link_options(ocl2spv_llvm INTERFACE LINKER:-z,now)
  # The helper programs get no environment in which to look for a library.
  set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
else()
  # The default, because loading libLLVM.so costs ten times a whole small translation.
  set(OCL2SPV_LLVM_LINKAGE --link-static)
  ocl2spv_llvm_config(OCL2SPV_LLVM_ARCHIVES --link-static --libfiles asmparser bitreader core demangle linker)
  find_package(ZLIB REQUIRED)
  find_library(OCL2SPV_ZSTD_LIBRARY NAMES zstd libzstd.so.1 REQUIRED)
  set(OCL2SPV_LLVM_NEEDS ${ZLIB_LIBRARIES} "${OCL2SPV_ZSTD_LIBRARY}")
  # Only code that the linker discards uses compression, so a program that links no shared library can do without it.
  set(compression "$<$<NOT:$<BOOL:$<TARGET_PROPERTY:OCL2SPV_FULLY_STATIC>>>:ZLIB::ZLIB;${OCL2SPV_ZSTD_LIBRARY}>")
  target_link_libraries(ocl2spv_llvm INTERFACE ${OCL2SPV_LLVM_ARCHIVES} "${compression}" Threads::Threads)
  # For what loads a runtime, or is loaded beside one. A shared LLVM brings the system's C++ library in any case.
  set(OCL2SPV_OWN_CXX_LIBRARY -static-libstdc++ -static-libgcc)
endif()
