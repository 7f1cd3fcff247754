# Parsing the headers of LLVM, GoogleTest and the standard library is most of the build's time.
set(OCL2SPV_STANDARD_HEADERS <algorithm> <array> <chrono> <filesystem> <functional> <map> <memory> <optional> <span>
                             <string> <unordered_map> <vector>)

# ocl2spv_precompile(TARGET [more headers...])
#
# Worth its own cost from about four sources on.
function(ocl2spv_precompile target)
  set(headers ${OCL2SPV_STANDARD_HEADERS} ${ARGN})
  get_target_property(libraries ${target} LINK_LIBRARIES)
  if(ocl2spv_llvm IN_LIST libraries)
    list(APPEND headers <llvm/IR/DebugInfoMetadata.h> <llvm/IR/IRBuilder.h> <llvm/IR/IntrinsicInst.h> <llvm/IR/Module.h>)
  endif()
  target_precompile_headers(${target} PRIVATE ${headers})
endfunction()
