// Small text files as users save them. Each function throws a Refusal whose text starts with `subject`.
#pragma once

#include <llvm/Support/JSON.h>

#include <string>

namespace ocl2spv::profile {

/// Refuses an empty or a large file.
std::string decodeText(llvm::StringRef bytes, const std::string& subject);

llvm::json::Object parseObject(llvm::StringRef bytes, const std::string& subject);

}  // namespace ocl2spv::profile
