# ocl2spv_add_part(NAME [USES targets...])
#
# Makes the target ocl2spv_NAME from the sources in this folder. Its headers are reachable as "NAME/file.h" only from
# targets that use it, so an include against the direction of the architecture fails to compile.
function(ocl2spv_add_part name)
  cmake_parse_arguments(PARSE_ARGV 1 part "" "" USES)
  set(directory "${CMAKE_CURRENT_SOURCE_DIR}")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${directory}/*.cpp")
  set(header_root "${PROJECT_BINARY_DIR}/parts/${name}")
  file(MAKE_DIRECTORY "${header_root}")
  file(CREATE_LINK "${directory}" "${header_root}/${name}" SYMBOLIC)

  add_library(ocl2spv_${name} STATIC ${sources})
  set_target_properties(ocl2spv_${name} PROPERTIES ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/parts"
                                                   OPTIMIZE_DEPENDENCIES ON)
  target_include_directories(ocl2spv_${name} PUBLIC "${header_root}" "${PROJECT_SOURCE_DIR}/include")
  target_link_libraries(ocl2spv_${name} PUBLIC ${part_USES})
  list(LENGTH sources count)
  if(count GREATER_EQUAL 4)
    ocl2spv_precompile(ocl2spv_${name})
  endif()
endfunction()

# Adds every folder below the current one that has a CMakeLists.txt, starting with those that are named.
function(ocl2spv_add_subdirectories)
  file(GLOB lists CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/*/CMakeLists.txt")
  list(TRANSFORM ARGN REPLACE ".+" "${CMAKE_CURRENT_SOURCE_DIR}/\\0/CMakeLists.txt" OUTPUT_VARIABLE first)
  list(PREPEND lists ${first})
  list(REMOVE_DUPLICATES lists)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH directory)
    add_subdirectory("${directory}")
  endforeach()
endfunction()
