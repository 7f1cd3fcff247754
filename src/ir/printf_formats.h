// Reading the format of printf.
#pragma once

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>

namespace ocl2spv::ir {

struct PrintfConversion {
  llvm::StringRef text;  ///< From the % to the letter, whether or not C knows that letter.
  unsigned argument;     ///< The format is argument 0. Each * takes one before this.
  std::size_t end;       ///< Where the format goes on.
};

/// All but %%.
llvm::SmallVector<PrintfConversion> conversionsIn(llvm::StringRef format);

}  // namespace ocl2spv::ir
