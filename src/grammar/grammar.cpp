#include "grammar/grammar.h"

#include <grammar_tables.h>

#include <algorithm>

namespace ocl2spv::grammar {

static auto cut(const auto* pool, Slice slice) { return std::span(pool + slice.first, slice.size); }

std::string_view Entry::name() const { return {kTexts + nameSlice.first, nameSlice.size}; }
std::string_view Entry::extension() const { return {kTexts + extensionSlice.first, extensionSlice.size}; }
std::span<const Parameter> Entry::parameters() const { return cut(kParameters, parameterSlice); }
std::span<const spv::Capability> Entry::capabilities() const { return cut(kCapabilities, capabilitySlice); }

Category categoryOf(Kind kind) { return kKinds[static_cast<unsigned>(kind)].category; }

const Entry* find(Kind kind, std::uint32_t value) {
  const Slice slice = kKinds[static_cast<unsigned>(kind)].entries;
  // Values ascend, so none stands later than at its own number.
  const std::span entries(kEntries + slice.first, value < slice.size ? value + 1 : slice.size);
  if (!entries.empty() && entries.back().value == value) return &entries.back();
  const auto found = std::ranges::lower_bound(entries, value, {}, &Entry::value);
  return found != entries.end() && found->value == value ? &*found : nullptr;
}

}  // namespace ocl2spv::grammar
