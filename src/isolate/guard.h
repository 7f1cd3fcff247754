// LLVM's reader trusts its input, and a flipped bit can end the process that runs it. So bitcode is translated by a
// helper process, which stays for further calls because starting one costs many times a small translation.
#pragma once

#include <ocl2spv/ocl2spv.hpp>

#include <optional>
#include <span>
#include <string_view>

namespace ocl2spv::isolate {

/// The one argument of a helper that is to stay.
inline constexpr std::string_view kResidentArgument = "--resident";

/// Unset if no helper of this release can be started.
std::optional<Result> translateGuarded(std::span<const Input> inputs, const Options& options);

}  // namespace ocl2spv::isolate
