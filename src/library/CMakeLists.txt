# The shared and the static library. Both are made from the objects of the parts, and by default hold a private LLVM.
include(GNUInstallDirs)

get_property(parts GLOBAL PROPERTY OCL2SPV_PARTS)
list(REMOVE_ITEM parts ocl2spv_dialect ocl2spv_frontend ocl2spv_source)
list(APPEND parts ocl2spv_builtins)
# CMake counts a precompiled header among the objects.
list(TRANSFORM parts REPLACE ".+" "$<FILTER:$<TARGET_OBJECTS:\\0>,INCLUDE,[.]o$>" OUTPUT_VARIABLE objects)

add_library(ocl2spv_shared SHARED ${objects})
target_link_libraries(ocl2spv_shared PRIVATE ocl2spv_llvm ocl2spv_spirv_tools)
target_link_options(ocl2spv_shared PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
# Raised whenever a public struct changes its layout.
set(soname_version 1)
set_target_properties(ocl2spv_shared PROPERTIES EXPORT_NAME ocl2spv VERSION ${PROJECT_VERSION}
                      SOVERSION ${soname_version}
                      LINK_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")

set(archives ${OCL2SPV_LLVM_ARCHIVES})
set(private_libraries ${OCL2SPV_LLVM_NEEDS})
if(OCL2SPV_SPIRV_TOOLS_LIBRARY MATCHES "\\.a$")
  list(APPEND archives "${OCL2SPV_SPIRV_TOOLS_LIBRARY}")
else()
  list(APPEND private_libraries "${OCL2SPV_SPIRV_TOOLS_LIBRARY}")
endif()
set(merged "${CMAKE_CURRENT_BINARY_DIR}/ocl2spv.o")
add_custom_command(
  OUTPUT "${merged}"
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/merge-objects" "${merged}" ${objects} ${archives}
  DEPENDS merge-objects ${parts} ${objects}
  COMMENT "Hiding LLVM in ocl2spv.o"
  VERBATIM COMMAND_EXPAND_LISTS)
add_library(ocl2spv_static STATIC "${merged}")
target_link_libraries(ocl2spv_static INTERFACE ${private_libraries} "$<$<LINK_LANGUAGE:C>:stdc++>" m)
set_target_properties(ocl2spv_static PROPERTIES EXPORT_NAME static)

foreach(library ocl2spv_shared ocl2spv_static)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME ocl2spv LINKER_LANGUAGE CXX)
  target_include_directories(${library} INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
                                                  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
endforeach()
add_library(ocl2spv::ocl2spv ALIAS ocl2spv_shared)
add_library(ocl2spv::static ALIAS ocl2spv_static)

add_executable(ocl2spv_helper helper.cpp)
target_link_libraries(ocl2spv_helper PRIVATE ocl2spv_translate)
set_target_properties(ocl2spv_helper PROPERTIES OUTPUT_NAME ocl2spv-helper EXPORT_NAME helper
                      RUNTIME_OUTPUT_DIRECTORY "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/ocl2spv")
add_executable(ocl2spv::helper ALIAS ocl2spv_helper)
add_dependencies(ocl2spv_shared ocl2spv_helper)
add_dependencies(ocl2spv_static ocl2spv_helper)

if(OCL2SPV_READS_SOURCE)
  include(Source.cmake)
endif()
include(Install.cmake)
