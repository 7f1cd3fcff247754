#include <ocl2spv/validate.hpp>

#include "inspect/binary.h"
#include "support/refusal.h"
#include "support/stack.h"
#include "support/text.h"
#include "validate/environment.h"
#include "validate/known_faults.h"
#include "validate/spirv_tools.h"
#include "validate/type_bounds.h"

namespace ocl2spv {
namespace {

/// A module may be stored in either byte order.
std::vector<std::uint32_t> inHostOrder(inspect::Words words) {
  std::vector<std::uint32_t> copy(words.begin(), words.end());
  if (!copy.empty() && copy[0] == __builtin_bswap32(spv::MagicNumber)) {
    for (std::uint32_t& word : copy) word = __builtin_bswap32(word);
  }
  return copy;
}

std::vector<Diagnostic> check(inspect::Words words, const Target& target, const ValidationOptions& options) {
  const inspect::Binary binary(words);
  validation::checkTypeBounds(binary);
  validation::runValidator(validation::withoutKnownFaults(binary), validation::environmentFor(binary),
                           static_cast<std::uint32_t>(target::Rules(target).mostParameters()));
  validation::Findings findings(binary);
  if (binary.isShader() || target::isForVulkan(target)) {
    validation::checkShader(binary, target, findings);
    return findings.take();
  }
  validation::checkModule(binary, target, options, findings);
  validation::checkKernels(binary, findings);
  validation::checkInstructions(binary, target::Rules(target), findings);
  return findings.take();
}

Diagnostic diagnosticOf(const Refusal& refusal) {
  const std::string prefix = refusal.code() == Code::InvalidModule ? "invalid SPIR-V: " : "";
  return {.code = refusal.code(), .message = prefix + refusal.what()};
}

}  // namespace

std::vector<Diagnostic> validate(std::span<const std::uint32_t> words, const Target& target,
                                 const ValidationOptions& options) {
  std::vector<Diagnostic> diagnostics;
  try {
    runWithDeepStack([&] { diagnostics = check(inHostOrder(words), target, options); });
  } catch (const Refusal& refusal) {
    diagnostics = {diagnosticOf(refusal)};
  }
  for (Diagnostic& diagnostic : diagnostics) diagnostic.input = options.name;
  return diagnostics;
}

Disassembly disassemble(std::span<const std::uint32_t> words) {
  try {
    const std::vector<std::uint32_t> ordered = inHostOrder(words);
    Disassembly assembly;
    runWithDeepStack([&] {
      validation::checkTypeBounds(inspect::Binary(ordered));
      assembly.text = visibleLines(validation::runDisassembler(ordered));
    });
    return assembly;
  } catch (const Refusal& refusal) {
    return {.diagnostics = {diagnosticOf(refusal)}};
  }
}

}  // namespace ocl2spv
