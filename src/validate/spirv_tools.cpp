#include "validate/spirv_tools.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <memory>

#include "spirv/facts.h"
#include "support/refusal.h"

namespace ocl2spv::validation {
namespace {

/// What the parser's complaint says that it does not know; empty for any other complaint. Its status is the same as
/// for damaged words, so only the text tells.
std::string unknownIn(const std::string& complaint, inspect::Instruction culprit, const inspect::Binary& binary) {
  // This extension gave an older capability a second name.
  if (complaint.find("extensions: SPV_INTEL_optnone") != std::string::npos &&
      std::ranges::count(binary.extensions(), "SPV_EXT_optnone") != 0)
    return "the extension SPV_EXT_optnone";
  if (complaint.starts_with("Invalid extended instruction import"))
    return "the set " + complaint.substr(complaint.find('\''));
  const std::size_t colon = complaint.find(": ");
  if (!complaint.starts_with("Invalid ") || colon == std::string::npos) return {};
  const std::string kind = complaint.substr(8, colon - 8);
  const auto number = static_cast<std::uint32_t>(std::strtoul(complaint.c_str() + colon + 2, nullptr, 10));
  if (kind == "opcode") return "the instruction " + spirv::describe(grammar::Kind::Op, number);
  if (kind == "extended instruction number") return "the extended instruction " + std::to_string(number);
  if (!kind.ends_with(" operand")) return {};

  const std::size_t bit = complaint.find("mask component ");
  const auto value = bit != std::string::npos ? std::strtoul(complaint.c_str() + bit + 15, nullptr, 10) : number;
  std::string name = std::to_string(value);
  culprit.forEachOperand([&](grammar::Kind of, std::uint32_t word) {
    if (word == value && !spirv::nameOf(of, word).empty()) name = spirv::nameOf(of, word);
  });
  return "the " + kind + " " + name;
}

/// Runs `call(context, &diagnostic)` on words that are whole instructions.
template <typename Call>
void run(inspect::Words words, spv_target_env environment, const char* done, Call call) {
  const std::unique_ptr<spv_context_t, decltype(&spvContextDestroy)> context(spvContextCreate(environment),
                                                                             spvContextDestroy);
  spv_diagnostic diagnostic = nullptr;
  const spv_result_t status = call(context.get(), &diagnostic);
  const std::unique_ptr<spv_diagnostic_t, decltype(&spvDiagnosticDestroy)> owner(diagnostic, spvDiagnosticDestroy);
  if (status == SPV_SUCCESS) return;
  std::string message = diagnostic != nullptr ? diagnostic->error : "SPIRV-Tools gives no reason";
  message.erase(message.find_last_not_of(" \n") + 1);
  // The instruction at fault stands on a line of its own, and a message has one line.
  for (std::size_t at = 0; (at = message.find('\n', at)) != std::string::npos;)
    message.replace(at, message.find_first_not_of(" \n", at) - at, " ");
  const inspect::Binary binary(words);
  const std::size_t index = diagnostic != nullptr ? diagnostic->position.index - 1 : SIZE_MAX;
  const std::string unknown =
      index < binary.instructions().size() ? unknownIn(message, binary.instructions()[index], binary) : "";
  if (unknown.empty()) throw Refusal(Code::InvalidModule, message);
  throw Refusal(Code::LimitExceeded, std::string("the module cannot be ") + done + ": the linked SPIRV-Tools " +
                                         spvSoftwareVersionString() + " does not know " + unknown);
}

}  // namespace

void runValidator(inspect::Words words, spv_target_env environment, std::uint32_t mostParameters) {
  const std::unique_ptr<spv_validator_options_t, decltype(&spvValidatorOptionsDestroy)> options(
      spvValidatorOptionsCreate(), spvValidatorOptionsDestroy);
  spvValidatorOptionsSetUniversalLimit(options.get(), spv_validator_limit_max_function_args, mostParameters);
  run(words, environment, "checked", [&](spv_context context, spv_diagnostic* diagnostic) {
    spv_const_binary_t binary{.code = words.data(), .wordCount = words.size()};
    return spvValidateWithOptions(context, options.get(), &binary, diagnostic);
  });
}

std::string runDisassembler(inspect::Words words) {
  constexpr std::uint32_t kStyle = SPV_BINARY_TO_TEXT_OPTION_INDENT | SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES;
  spv_text text = nullptr;
  run(words, kNewestEnvironment, "disassembled", [&](spv_context context, spv_diagnostic* diagnostic) {
    return spvBinaryToText(context, words.data(), words.size(), kStyle, &text, diagnostic);
  });
  const std::unique_ptr<spv_text_t, decltype(&spvTextDestroy)> owner(text, spvTextDestroy);
  return {text->str, text->length};
}

}  // namespace ocl2spv::validation
