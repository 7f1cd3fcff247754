#include "spirv/facts.h"
#include "validate/environment.h"

namespace ocl2spv::validation {

void checkShader(const Binary& binary, const Target& target, Findings& findings) {
  if (!binary.isShader()) return findings.add("must have the memory model Vulkan");
  if (target.environment == Environment::Any && !target.device) return;
  const target::Rules rules(target);
  if (!rules.isShader()) return findings.add("is for Vulkan, and must have the memory model OpenCL");
  findings.addIfMissing("", [&] { rules.checkVersion(binary.version()); });
  for (const spv::Capability capability : binary.capabilities()) {
    const std::string name = spirv::describe(grammar::Kind::Capability, capability);
    findings.addIfMissing("declares the capability " + name + ", which ", [&] { rules.checkCapability(capability); });
  }
}

}  // namespace ocl2spv::validation
