include(CheckCXXSourceCompiles)

option(OCL2SPV_STATIC_CLI "Link ocl2spv without shared libraries where possible, which halves its start-up time" ON)

# Links a program with nothing to load or relocate at its start, if the toolchain has the archives for that.
function(ocl2spv_link_statically target)
  get_target_property(link_options ${target} LINK_OPTIONS)
  string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
  set(flags "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}} ${CMAKE_EXE_LINKER_FLAGS} ${link_options}")
  if(NOT OCL2SPV_STATIC_CLI OR OCL2SPV_SHARED_LLVM OR flags MATCHES "-fsanitize"
     OR NOT OCL2SPV_SPIRV_TOOLS_LIBRARY MATCHES "\\.a$")
    return()
  endif()

  set(CMAKE_REQUIRED_LINK_OPTIONS -static)
  check_cxx_source_compiles("#include <string>\nint main(int count, char**) { return std::stoi(std::to_string(count)); }"
                            OCL2SPV_CAN_LINK_STATICALLY)
  if(NOT OCL2SPV_CAN_LINK_STATICALLY)
    return()
  endif()
  set_target_properties(${target} PROPERTIES OCL2SPV_FULLY_STATIC ON)
  # Discarded parts of LLVM name these two, which a static C library cannot provide and would warn about.
  target_link_options(${target} PRIVATE -static LINKER:--wrap=getpwnam_r,--wrap=getpwuid_r)
  # Unwinding then searches the linker's table. The first exception would otherwise sort all frames: 50 ms with Clang.
  target_link_options(${target} PRIVATE
                      LINKER:--eh-frame-hdr,--wrap=__register_frame_info,--wrap=__deregister_frame_info)
  # Code and constants in one mapping, which starts at a huge page.
  target_link_options(${target} PRIVATE LINKER:-z,noseparate-code)
endfunction()
