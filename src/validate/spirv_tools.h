// The calls into SPIRV-Tools, behind owning types.
#pragma once

#include <spirv-tools/libspirv.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

namespace ocl2spv::validation {

using Words = std::span<const std::uint32_t>;
using Context = std::unique_ptr<spv_context_t, decltype(&spvContextDestroy)>;

/// Decodes every version that the linked SPIRV-Tools knows.
inline constexpr spv_target_env kNewestEnvironment = SPV_ENV_UNIVERSAL_1_6;

Context makeContext(spv_target_env environment);

/// Frees the diagnostic, which may be null, and returns its text.
std::string takeMessage(spv_diagnostic diagnostic);

/// The validator's complaint, if it has one.
std::optional<std::string> runValidator(Words words, spv_target_env environment);

}  // namespace ocl2spv::validation
