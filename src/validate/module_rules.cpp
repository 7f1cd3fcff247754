#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "builtins/registry/registry.h"
#include "mangle/signature.h"
#include "spirv/facts.h"
#include "validate/environment.h"

namespace ocl2spv::validation {
namespace {

using enum spv::Op;

void checkCapability(spv::Capability capability, const Target& target, Findings& findings) {
  const std::string subject = "declares the capability " + spirv::describe(grammar::Kind::Capability, capability);
  if (target::factsOf(capability).isOpenCl) {
    findings.addIfMissing(subject + ", which ", [&] { target::Rules(target).checkCapability(capability); });
    return;
  }
  // Higher numbers come with a SPIR-V extension, and stand or fall with it.
  constexpr std::uint32_t kFirstOfExtensions = 4096;
  const auto number = static_cast<std::uint32_t>(capability);
  const bool isSpecific = target.environment != Environment::Any || target.device;
  if (capability == spv::Capability::Shader || (isSpecific && number < kFirstOfExtensions)) {
    findings.add(subject + ", which no OpenCL environment has");
  }
}

void checkHead(const Binary& binary, const Target& target, Findings& findings) {
  const target::Rules rules(target);
  for (const spv::Capability capability : binary.capabilities()) checkCapability(capability, target, findings);
  findings.addIfMissing("", [&] { rules.checkVersion(binary.version()); });
  findings.addIfMissing("", [&] { rules.checkAddressBits(binary.addressBits()); });
  for (const std::string& extension : binary.extensions()) {
    findings.addIfMissing("", [&] { rules.checkSpirvExtension(target::Extension::named(extension)); });
  }
}

void checkMemoryModel(Instruction model, Findings& findings) {
  const auto addressing = model.operand<spv::AddressingModel>(0);
  if (addressing != spv::AddressingModel::Physical32 && addressing != spv::AddressingModel::Physical64) {
    findings.add("must have the addressing model Physical32 or Physical64");
  }
  if (model.operand<spv::MemoryModel>(1) != spv::MemoryModel::OpenCL) findings.add("must have the memory model OpenCL");
}

void checkEntryPoint(Instruction entryPoint, Findings& findings) {
  if (entryPoint.operand<spv::ExecutionModel>(0) != spv::ExecutionModel::Kernel) {
    findings.add("has the entry point " + entryPoint.text(2) + ", which is no kernel");
  }
}

void checkImageType(const Binary& binary, Instruction type, Findings& findings) {
  const auto require = [&](bool holds, const char* fault) {
    if (!holds) findings.add(std::string("has an image type ") + fault);
  };
  const auto dimension = type.operand<spv::Dim>(1);
  const bool is2D = dimension == spv::Dim::Dim2D;
  require(binary.definition(type.operand(0)).is(OpTypeVoid), "whose sampled type is not void");
  require(is2D || (type.operand(2) != 1 && type.operand(4) == 0), "with depth or samples that is not 2D");
  require(is2D || dimension == spv::Dim::Dim1D || type.operand(3) == 0, "that is an array but neither 1D nor 2D");
  require(type.operand(5) == 0, "whose Sampled operand is not 0");
  require(type.operand<spv::ImageFormat>(6) == spv::ImageFormat::Unknown, "whose format is not Unknown");
  require(type.operandCount() > 7, "without an access qualifier");
}

struct IntegerShape {
  std::uint32_t width;
  std::uint32_t lanes = 1;
};

/// Unset for the built-in variables of vendors.
std::optional<IntegerShape> shapeOf(spv::BuiltIn builtIn, std::uint32_t addressBits) {
  using enum spv::BuiltIn;
  if (builtIn == WorkDim || (builtIn >= SubgroupSize && builtIn <= SubgroupLocalInvocationId)) return {{32}};
  if (builtIn == LocalInvocationIndex || builtIn == GlobalLinearId) return {{addressBits}};
  if (builtIn >= NumWorkgroups && builtIn <= GlobalOffset) return {{addressBits, 3}};
  if (builtIn >= SubgroupEqMask && builtIn <= SubgroupLtMask) return {{32, 4}};
  return std::nullopt;
}

void checkBuiltInVariable(const Binary& binary, Instruction decoration, Findings& findings) {
  const Instruction variable = binary.definition(decoration.operand(0));
  const auto shape = shapeOf(decoration.operand<spv::BuiltIn>(2), binary.addressBits());
  if (!variable.is(OpVariable) || !shape) return;
  const std::string subject = "has the built-in variable " + binary.nameOf(variable.result());
  if (variable.operand<spv::StorageClass>(0) != spv::StorageClass::Input) {
    findings.add(subject + " outside the Input storage class");
  }
  const Instruction type = binary.pointeeOf(variable.result());
  const Instruction lane = binary.scalarOf(type);
  const std::uint32_t lanes = type.is(OpTypeVector) ? type.operand(1) : 1;
  if (lane.is(OpTypeInt) && lane.operand(0) == shape->width && lanes == shape->lanes) return;
  const std::string bits = std::to_string(shape->width) + "-bit integer";
  findings.add(subject + ", whose type must be " +
               (shape->lanes == 1 ? "a " + bits : "a vector of " + std::to_string(shape->lanes) + " " + bits + "s"));
}

void checkImport(const Binary& binary, Instruction linkage, const ValidationOptions& options, Findings& findings) {
  if (linkage.operand<spv::LinkageType>(linkage.afterText(2)) != spv::LinkageType::Import) return;
  // Other translators import the built-in variables, and consumers go by the decoration.
  if (binary.decoration(linkage.operand(0), spv::Decoration::BuiltIn).is(OpDecorate)) return;
  const std::string symbol = linkage.text(2);
  const mangle::Signature signature = mangle::parse(symbol);
  const auto isThis = [&](const std::string& kept) { return kept == symbol || kept == signature.name; };
  if (!builtins::namesBuiltin(signature) || std::ranges::any_of(options.keptImports, isThis)) return;
  findings.add("imports the builtin " + mangle::describe(symbol) + ", which no consumer need resolve");
}

void checkDeclaration(const Binary& binary, Instruction instruction, const ValidationOptions& options,
                      Findings& findings) {
  if (instruction.is(OpMemoryModel)) checkMemoryModel(instruction, findings);
  if (instruction.is(OpEntryPoint)) checkEntryPoint(instruction, findings);
  if (instruction.is(OpTypeImage)) checkImageType(binary, instruction, findings);
  if (!instruction.is(OpDecorate)) return;
  const auto kind = instruction.operand<spv::Decoration>(1);
  if (kind == spv::Decoration::BuiltIn) checkBuiltInVariable(binary, instruction, findings);
  if (kind == spv::Decoration::LinkageAttributes) checkImport(binary, instruction, options, findings);
}

}  // namespace

void checkModule(const Binary& binary, const Target& target, const ValidationOptions& options, Findings& findings) {
  findings.moveTo(0);
  checkHead(binary, target, findings);
  for (const Instruction instruction : binary.globals()) checkDeclaration(binary, instruction, options, findings);
  for (const std::size_t index : binary.recursiveFunctions()) {
    findings.moveTo(binary.functions()[index].id);
    findings.add("calls itself, directly or through others, and OpenCL has no recursion", Code::Recursion);
  }
}

}  // namespace ocl2spv::validation
