#include "target/rules.h"

#include <algorithm>
#include <string>

#include "support/refusal.h"

namespace ocl2spv::target {
namespace {

bool lists(const std::vector<std::string>& names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

}  // namespace

void Rules::checkVersion(std::uint32_t version) const {
  if (!target_.maxSpirvVersion || grantsVersion(version)) return;
  const std::string text = "1." + std::to_string(version >> 8 & 0xff);
  throw MissingFeature("SPIR-V " + text + " (--spirv-max-version=" + text + ")");
}

void Rules::checkCapability(spv::Capability /*capability*/) const {}

void Rules::checkSpirvExtension(std::string_view extension) const {
  if (allowsSpirvExtension(extension)) return;
  throw MissingFeature(std::string(extension) + " (--spirv-ext=+" + std::string(extension) + ")");
}

void Rules::checkOpenClFeature(std::string_view /*feature*/) const {}

bool Rules::allowsCapability(spv::Capability /*capability*/) const { return true; }

bool Rules::allowsSpirvExtension(std::string_view extension) const {
  const SpirvExtensions& extensions = target_.spirvExtensions;
  if (lists(extensions.denied, extension)) return false;
  return lists(extensions.allowed, extension) || extensions.others.value_or(true);
}

bool Rules::allowsOpenClFeature(std::string_view /*feature*/) const { return true; }

bool Rules::grantsVersion(std::uint32_t version) const {
  const auto& cap = target_.maxSpirvVersion;
  return cap && version <= versionWord(cap->major, cap->minor);
}

bool Rules::grantsSpirvExtension(std::string_view extension) const {
  const SpirvExtensions& extensions = target_.spirvExtensions;
  if (lists(extensions.denied, extension)) return false;
  return lists(extensions.allowed, extension) || extensions.others.value_or(false);
}

bool Rules::hasFixedMemoryModel() const { return target_.environment == Environment::OpenCL12; }

bool Rules::allowsScope(MemoryUse /*use*/, spv::Scope /*scope*/) const { return true; }

bool Rules::allowsOrder(MemoryUse /*use*/, spv::MemorySemanticsMask /*order*/) const { return true; }

}  // namespace ocl2spv::target
