// Translates an llvm::Module of the caller's own LLVM, 14 to 23. The module crosses as bitcode, so that LLVM and the
// library's never meet. Link with your LLVM's BitWriter.
#pragma once

#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/raw_ostream.h>
#include <ocl2spv/ocl2spv.h>

#include <string>

#if __cplusplus >= 202002L
#include <ocl2spv/ocl2spv.hpp>
#endif

static_assert(LLVM_VERSION_MAJOR >= 14 && LLVM_VERSION_MAJOR <= 23, "ocl2spv reads the bitcode of LLVM 14 to 23");

namespace ocl2spv {

// All are static, since two libraries in one process may each compile them against another LLVM.

/// For linking several modules, or for the helper process.
static inline std::string toBitcode(const llvm::Module& module) {
  std::string bitcode;
  llvm::raw_string_ostream stream(bitcode);
  llvm::WriteBitcodeToFile(module, stream);
  stream.flush();
  return bitcode;
}

/// Through the C API, for code that is older than C++20. The caller destroys the result.
static inline ocl2spv_result* translateModule(const llvm::Module& module, const ocl2spv_options* options) {
  const std::string bitcode = toBitcode(module);
  const ocl2spv_input input = {module.getModuleIdentifier().c_str(), bitcode.data(), bitcode.size()};
  return ocl2spv_translate_trusted(&input, 1, options);
}

#if __cplusplus >= 202002L
static inline Result translate(const llvm::Module& module, Options options = {}) {
  options.trustInput = true;
  const std::string bitcode = toBitcode(module);
  return translate(Input{module.getModuleIdentifier(), bitcode}, options);
}
#endif

}  // namespace ocl2spv
