#include "validate/spirv_tools.h"

#include <ocl2spv/validate.hpp>

namespace ocl2spv {
namespace validation {

Context makeContext(spv_target_env environment) { return {spvContextCreate(environment), spvContextDestroy}; }

std::string takeMessage(spv_diagnostic diagnostic) {
  std::string message = diagnostic != nullptr ? diagnostic->error : "the words are no SPIR-V module";
  spvDiagnosticDestroy(diagnostic);
  message.erase(message.find_last_not_of(" \n") + 1);
  return message;
}

std::optional<std::string> runValidator(Words words, spv_target_env environment) {
  spv_diagnostic diagnostic = nullptr;
  const auto status = spvValidateBinary(makeContext(environment).get(), words.data(), words.size(), &diagnostic);
  std::string message = takeMessage(diagnostic);
  if (status == SPV_SUCCESS) return std::nullopt;
  return message;
}

}  // namespace validation

Disassembly disassemble(std::span<const std::uint32_t> words) {
  constexpr std::uint32_t kStyle = SPV_BINARY_TO_TEXT_OPTION_INDENT | SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES;
  const validation::Context context = validation::makeContext(validation::kNewestEnvironment);
  spv_text text = nullptr;
  spv_diagnostic diagnostic = nullptr;
  const auto status = spvBinaryToText(context.get(), words.data(), words.size(), kStyle, &text, &diagnostic);
  const std::unique_ptr<spv_text_t, decltype(&spvTextDestroy)> owner(text, spvTextDestroy);
  const std::string message = validation::takeMessage(diagnostic);
  if (status == SPV_SUCCESS) return {.text = {text->str, text->length}};
  return {.diagnostics = {{.code = Code::InvalidModule, .message = "cannot disassemble the module: " + message}}};
}

}  // namespace ocl2spv
