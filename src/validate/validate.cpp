#include <ocl2spv/validate.hpp>

#include "validate/spirv_tools.h"

namespace ocl2spv {

std::vector<Diagnostic> validate(std::span<const std::uint32_t> words, const Target& /*target*/,
                                 const ValidationOptions& options) {
  const auto complaint = validation::runValidator(words, validation::kNewestEnvironment);
  if (!complaint) return {};
  return {{.code = Code::InvalidModule, .message = "invalid SPIR-V: " + *complaint, .input = options.name}};
}

}  // namespace ocl2spv
