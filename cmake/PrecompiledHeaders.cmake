# Parsing the headers of LLVM, GoogleTest and the standard library is most of the build's time.
set(OCL2SPV_STANDARD_HEADERS <algorithm> <array> <chrono> <filesystem> <functional> <map> <memory> <optional> <span>
                             <string> <unordered_map> <vector>)

# ocl2spv_precompile(TARGET [LENT] [more headers...])
#
# Worth its own cost from about four sources on, so not where the target is one file and lends its headers to no other.
function(ocl2spv_precompile target)
  cmake_parse_arguments(PARSE_ARGV 1 headers LENT "" "")
  if(CMAKE_UNITY_BUILD AND NOT headers_LENT)
    return()
  endif()
  set(headers ${OCL2SPV_STANDARD_HEADERS} ${headers_UNPARSED_ARGUMENTS})
  get_target_property(libraries ${target} LINK_LIBRARIES)
  if(ocl2spv_llvm IN_LIST libraries OR ocl2spv_ir IN_LIST libraries)
    list(APPEND headers <llvm/IR/DebugInfoMetadata.h> <llvm/IR/IRBuilder.h> <llvm/IR/IntrinsicInst.h> <llvm/IR/Module.h>)
  endif()
  target_precompile_headers(${target} PRIVATE ${headers})
endfunction()
