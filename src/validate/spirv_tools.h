// The calls into SPIRV-Tools. Each throws Refusal with its complaint, or with what it does not know.
#pragma once

#include <spirv-tools/libspirv.h>

#include <string>

#include "inspect/binary.h"

namespace ocl2spv::validation {

/// Decodes every version that the linked SPIRV-Tools knows.
inline constexpr spv_target_env kNewestEnvironment = SPV_ENV_UNIVERSAL_1_6;

void runValidator(inspect::Words words, spv_target_env environment, std::uint32_t mostParameters);

std::string runDisassembler(inspect::Words words);

}  // namespace ocl2spv::validation
