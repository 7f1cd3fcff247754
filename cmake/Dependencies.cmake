# LLVM's CMake package insists on every tool and library of the distribution, so llvm-config is asked instead.
find_program(OCL2SPV_LLVM_CONFIG NAMES llvm-config-22 llvm-config REQUIRED)

function(ocl2spv_llvm_config result)
  execute_process(COMMAND "${OCL2SPV_LLVM_CONFIG}" ${ARGN} OUTPUT_VARIABLE answer
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  separate_arguments(answer UNIX_COMMAND "${answer}")
  set(${result} "${answer}" PARENT_SCOPE)
endfunction()

ocl2spv_llvm_config(OCL2SPV_LLVM_VERSION --version)
if(NOT OCL2SPV_LLVM_VERSION MATCHES "^22\\.")
  message(FATAL_ERROR "ocl2spv needs LLVM 22, but ${OCL2SPV_LLVM_CONFIG} is ${OCL2SPV_LLVM_VERSION}. "
                      "Install llvm-22-dev or set OCL2SPV_LLVM_CONFIG.")
endif()
ocl2spv_llvm_config(OCL2SPV_LLVM_INCLUDE_DIR --includedir)
ocl2spv_llvm_config(OCL2SPV_LLVM_LIBRARY_DIR --libdir)
ocl2spv_llvm_config(OCL2SPV_LLVM_BINARY_DIR --bindir)
ocl2spv_llvm_config(OCL2SPV_LLVM_ARCHIVES --link-static --libfiles asmparser bitreader core demangle linker)

find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_library(OCL2SPV_ZSTD_LIBRARY NAMES zstd libzstd.so.1 REQUIRED)

# Static, because loading libLLVM.so costs ten times a whole small translation.
add_library(ocl2spv_llvm INTERFACE)
target_include_directories(ocl2spv_llvm SYSTEM INTERFACE "${OCL2SPV_LLVM_INCLUDE_DIR}")
# Only code that the linker discards uses compression, so a program that links no shared library can do without it.
set(compression "$<$<NOT:$<BOOL:$<TARGET_PROPERTY:OCL2SPV_FULLY_STATIC>>>:ZLIB::ZLIB;${OCL2SPV_ZSTD_LIBRARY}>")
# The linker may give LLVM our copy of one of its inline functions, which must not assert where LLVM's own does not.
ocl2spv_llvm_config(llvm_has_assertions --assertion-mode)
if(NOT llvm_has_assertions AND NOT CMAKE_CXX_FLAGS MATCHES NDEBUG)
  target_compile_definitions(ocl2spv_llvm INTERFACE $<$<NOT:$<CONFIG:Release>>:NDEBUG>)
endif()
target_link_libraries(ocl2spv_llvm INTERFACE ${OCL2SPV_LLVM_ARCHIVES} "${compression}" Threads::Threads)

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
