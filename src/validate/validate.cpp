#include <ocl2spv/validate.hpp>

#include <algorithm>
#include <cstddef>
#include <unordered_map>

#include "inspect/binary.h"
#include "support/refusal.h"
#include "validate/environment.h"
#include "validate/known_faults.h"
#include "validate/spirv_tools.h"

namespace ocl2spv {
namespace {

using inspect::Binary;

/// A module may be stored in either byte order.
std::vector<std::uint32_t> inHostOrder(inspect::Words words) {
  std::vector<std::uint32_t> copy(words.begin(), words.end());
  if (!copy.empty() && copy[0] == __builtin_bswap32(spv::MagicNumber)) {
    for (std::uint32_t& word : copy) word = __builtin_bswap32(word);
  }
  return copy;
}

/// SPIRV-Tools recurses over types, and spells each type's name out of those within it.
void checkTypeNesting(const Binary& binary) {
  constexpr std::size_t kMostNesting = 1024;
  std::unordered_map<std::uint32_t, std::size_t> depths;
  std::vector<std::uint32_t> parts;
  for (const inspect::Instruction type : binary.instructions()) {
    if (!type.isBetween(spv::Op::OpTypeVector, spv::Op::OpTypeFunction)) continue;
    parts.clear();
    type.appendReferences(parts);
    std::size_t depth = 0;
    for (const std::uint32_t part : parts) depth = std::max(depth, depths[part] + 1);
    if (depth > kMostNesting) {
      throw Refusal(Code::InvalidModule, "types nest deeper than " + std::to_string(kMostNesting) + " levels");
    }
    depths[type.result()] = depth;
  }
}

std::vector<Diagnostic> check(inspect::Words words, const Target& target, const ValidationOptions& options) {
  const Binary binary(words);
  checkTypeNesting(binary);
  validation::runValidator(validation::withoutKnownFaults(binary), validation::environmentFor(binary));
  validation::Findings findings(binary);
  validation::checkModule(binary, target, options, findings);
  validation::checkInstructions(binary, target::Rules(target), findings);
  return findings.take();
}

Diagnostic diagnosticOf(const Refusal& refusal) {
  return {.code = refusal.code(), .message = std::string("invalid SPIR-V: ") + refusal.what()};
}

}  // namespace

std::vector<Diagnostic> validate(std::span<const std::uint32_t> words, const Target& target,
                                 const ValidationOptions& options) {
  std::vector<Diagnostic> diagnostics;
  try {
    diagnostics = check(inHostOrder(words), target, options);
  } catch (const Refusal& refusal) {
    diagnostics = {diagnosticOf(refusal)};
  }
  for (Diagnostic& diagnostic : diagnostics) diagnostic.input = options.name;
  return diagnostics;
}

Disassembly disassemble(std::span<const std::uint32_t> words) {
  try {
    const std::vector<std::uint32_t> ordered = inHostOrder(words);
    checkTypeNesting(Binary(ordered));
    return {.text = validation::runDisassembler(ordered)};
  } catch (const Refusal& refusal) {
    return {.diagnostics = {diagnosticOf(refusal)}};
  }
}

}  // namespace ocl2spv
