include(GNUInstallDirs)
include(../cmake/StaticLink.cmake)

# ocl2spv_add_program(TARGET SOURCES files... [USES libraries...]): the target ocl2spv_x is the file ocl2spv-x.
function(ocl2spv_add_program target)
  cmake_parse_arguments(PARSE_ARGV 1 program "" "" "SOURCES;USES")
  add_executable(${target} ${program_SOURCES})
  string(REPLACE _ - file ${target})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${file})
  target_link_libraries(${target} PRIVATE ${program_USES})
endfunction()

ocl2spv_add_subdirectories(common user)
