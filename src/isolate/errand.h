// The two sides of one errand of a helper process.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <ocl2spv/isolated.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace ocl2spv::isolate {

struct Errand {
  std::string_view installedName;  ///< Of the helper, where the caller names none.
  llvm::function_ref<std::string()> request;
  llvm::function_ref<bool(std::string_view)> takeReply;  ///< False for what is no reply.
  std::string_view crashCause = "the input is damaged, or ocl2spv has a fault";
};

/// Returns why there was no reply, in a diagnostic that names no input yet.
std::optional<Diagnostic> send(const Errand& errand, const Options& options, const Isolation& isolation);

}  // namespace ocl2spv::isolate
