#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <optional>
#include <string>
#include <string_view>

namespace ocl2spv::isolate {

/// The main function of a helper. It serves translations itself; `other` gets any other request, and may refuse it.
int serve(int argc, char** argv, llvm::function_ref<std::optional<std::string>(std::string_view)> other = nullptr);

}  // namespace ocl2spv::isolate
