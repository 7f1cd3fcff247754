#include "ir/printf_formats.h"

#include <utility>

namespace ocl2spv::ir {

llvm::SmallVector<PrintfConversion> conversionsIn(llvm::StringRef format) {
  llvm::SmallVector<PrintfConversion> conversions;
  unsigned argument = 0;
  for (std::size_t at = format.find('%'); at != llvm::StringRef::npos; at = format.find('%', at + 1)) {
    const std::size_t start = std::exchange(at, format.find_first_not_of("-+ #0123456789.*vhljzt", at + 1));
    if (at == llvm::StringRef::npos) break;
    if (format[at] == '%') continue;
    const llvm::StringRef text = format.slice(start, at + 1);
    argument += 1 + text.count('*');
    conversions.push_back({.text = text, .argument = argument, .end = at + 1});
  }
  return conversions;
}

}  // namespace ocl2spv::ir
