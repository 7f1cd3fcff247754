#pragma once

#include <llvm/IR/DebugInfoMetadata.h>
#include <ocl2spv/diagnostic.hpp>

namespace ocl2spv {

/// Points the diagnostic at a place in the source, if there is one.
inline void locate(Diagnostic& diagnostic, const llvm::DILocation* location) {
  if (location == nullptr || location->getLine() == 0) return;
  diagnostic.file = location->getFilename();
  diagnostic.line = location->getLine();
  diagnostic.column = location->getColumn();
}

}  // namespace ocl2spv
