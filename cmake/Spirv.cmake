# SPIRV-Headers and SPIRV-Tools, as the targets ocl2spv_spirv_headers and ocl2spv_spirv_tools.

# ocl2spv_find_newest(path|library VARIABLE NAME RANK)
#
# Like find_path and find_library, but of all finds it takes the one for which the function RANK gives the highest
# version. A VARIABLE that is set already stays.
function(ocl2spv_find_newest what variable name rank)
  set_property(GLOBAL PROPERTY ocl2spv_finds "")
  cmake_language(CALL find_${what} ocl2spv_nothing NAMES ${name} VALIDATOR ocl2spv_note_find NO_CACHE)
  get_property(finds GLOBAL PROPERTY ocl2spv_finds)
  foreach(find IN LISTS finds)
    cmake_language(CALL ${rank} "${find}")
    if(NOT DEFINED newest_version OR version VERSION_GREATER newest_version)
      set(newest_version "${version}")
      string(REGEX REPLACE "/$" "" newest "${find}")
    endif()
  endforeach()
  if(NOT ${variable} AND DEFINED newest_version)
    set(${variable} "${newest}" CACHE PATH "Where ${name} is" FORCE)
  endif()
endfunction()

function(ocl2spv_note_find accepted find)
  set_property(GLOBAL APPEND PROPERTY ocl2spv_finds "${find}")
  set(${accepted} FALSE PARENT_SCOPE)
endfunction()

# SPIRV-Headers keeps its version number for years, but its header only grows.
macro(ocl2spv_rank_headers folder)
  file(SIZE "${folder}/spirv/unified1/spirv.hpp11" version)
endmacro()

macro(ocl2spv_rank_tools library)
  set(version 0)
  get_filename_component(folder "${library}" DIRECTORY)
  if(EXISTS "${folder}/pkgconfig/SPIRV-Tools.pc")
    file(STRINGS "${folder}/pkgconfig/SPIRV-Tools.pc" version REGEX "^Version:")
    string(REGEX MATCH "[0-9.]+" version "${version}")
  endif()
endmacro()

ocl2spv_find_newest(path OCL2SPV_SPIRV_HEADERS_DIR spirv/unified1/spirv.hpp11 ocl2spv_rank_headers)
find_path(OCL2SPV_SPIRV_HEADERS_DIR spirv/unified1/spirv.hpp11 REQUIRED)

# The tables are made while configuring, so they exist before anything that includes them is compiled or linted.
block()
  set(generator "${CMAKE_CURRENT_LIST_DIR}/SpirvGrammar.cmake")
  set(grammars "${OCL2SPV_SPIRV_HEADERS_DIR}/spirv/unified1")
  set(output "${PROJECT_BINARY_DIR}/grammar")
  set(inputs "${generator}" "${CMAKE_CURRENT_LIST_DIR}/SpirvAdditions.cmake" "${grammars}/spirv.core.grammar.json"
             "${grammars}/extinst.opencl.std.100.grammar.json")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${inputs})
  foreach(input IN LISTS inputs)
    file(MD5 "${input}" hash)
    string(APPEND hashes ${hash})
  endforeach()
  if(NOT hashes STREQUAL "${OCL2SPV_GRAMMAR_HASHES}" OR NOT EXISTS "${output}/grammar_tables.h")
    message(STATUS "Reading SPIR-V's grammar in ${grammars}")
    execute_process(COMMAND "${CMAKE_COMMAND}" "-DGRAMMARS=${grammars}" "-DOUTPUT=${output}" -P "${generator}"
                    COMMAND_ERROR_IS_FATAL ANY)
    set(OCL2SPV_GRAMMAR_HASHES ${hashes} CACHE INTERNAL "")
  endif()
  add_library(ocl2spv_spirv_headers INTERFACE)
  target_include_directories(ocl2spv_spirv_headers SYSTEM INTERFACE "${OCL2SPV_SPIRV_HEADERS_DIR}" "${output}")
endblock()

if(OCL2SPV_SHARED_LLVM)
  # Debian has only the archive, which the next lines find.
  find_library(OCL2SPV_SPIRV_TOOLS_LIBRARY NAMES libSPIRV-Tools-shared.so libSPIRV-Tools.so)
endif()
ocl2spv_find_newest(library OCL2SPV_SPIRV_TOOLS_LIBRARY libSPIRV-Tools.a ocl2spv_rank_tools)
find_library(OCL2SPV_SPIRV_TOOLS_LIBRARY NAMES libSPIRV-Tools.a SPIRV-Tools REQUIRED)
# The headers of that very library: its folder is lib or lib/<architecture>.
get_filename_component(ocl2spv_tools_folder "${OCL2SPV_SPIRV_TOOLS_LIBRARY}" DIRECTORY)
find_path(OCL2SPV_SPIRV_TOOLS_DIR spirv-tools/libspirv.h NO_DEFAULT_PATH
          PATHS "${ocl2spv_tools_folder}/../include" "${ocl2spv_tools_folder}/../../include")
find_path(OCL2SPV_SPIRV_TOOLS_DIR spirv-tools/libspirv.h REQUIRED)
add_library(ocl2spv_spirv_tools INTERFACE)
target_include_directories(ocl2spv_spirv_tools SYSTEM INTERFACE "${OCL2SPV_SPIRV_TOOLS_DIR}")
target_link_libraries(ocl2spv_spirv_tools INTERFACE "${OCL2SPV_SPIRV_TOOLS_LIBRARY}")
