#include "validate/spirv_tools.h"

#include <cstdint>
#include <memory>

#include "support/refusal.h"

namespace ocl2spv::validation {
namespace {

/// Runs `call(context, &diagnostic)`.
template <typename Call>
void run(spv_target_env environment, Call call) {
  const std::unique_ptr<spv_context_t, decltype(&spvContextDestroy)> context(spvContextCreate(environment),
                                                                             spvContextDestroy);
  spv_diagnostic diagnostic = nullptr;
  const spv_result_t status = call(context.get(), &diagnostic);
  const std::unique_ptr<spv_diagnostic_t, decltype(&spvDiagnosticDestroy)> owner(diagnostic, spvDiagnosticDestroy);
  if (status == SPV_SUCCESS) return;
  std::string message = diagnostic != nullptr ? diagnostic->error : "SPIRV-Tools gives no reason";
  message.erase(message.find_last_not_of(" \n") + 1);
  throw Refusal(Code::InvalidModule, message);
}

}  // namespace

void runValidator(inspect::Words words, spv_target_env environment) {
  run(environment, [&](spv_context context, spv_diagnostic* diagnostic) {
    return spvValidateBinary(context, words.data(), words.size(), diagnostic);
  });
}

std::string runDisassembler(inspect::Words words) {
  constexpr std::uint32_t kStyle = SPV_BINARY_TO_TEXT_OPTION_INDENT | SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES;
  spv_text text = nullptr;
  run(kNewestEnvironment, [&](spv_context context, spv_diagnostic* diagnostic) {
    return spvBinaryToText(context, words.data(), words.size(), kStyle, &text, diagnostic);
  });
  const std::unique_ptr<spv_text_t, decltype(&spvTextDestroy)> owner(text, spvTextDestroy);
  return {text->str, text->length};
}

}  // namespace ocl2spv::validation
