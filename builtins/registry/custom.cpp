#include "builtins/registry/custom.h"

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>

#include "builtins/registry/arguments.h"
#include "support/refusal.h"

namespace ocl2spv::builtins {
namespace {

using Parameters = std::optional<std::vector<ParameterType>>;

[[noreturn]] void refuse(Code code, const CustomBuiltin& definition, const std::string& reason) {
  throw Refusal(code, "the custom builtin " + definition.name + " " + reason);
}

void checkDefinition(const CustomBuiltin& definition) {
  if (definition.name.empty()) throw Refusal(Code::InvalidOption, "a custom builtin has no name");
  if (definition.kind == CustomBuiltin::Kind::Instruction &&
      (definition.opcode == 0 || definition.opcode > spv::OpCodeMask)) {
    refuse(Code::InvalidOption, definition, "needs an opcode from 1 to 65535");
  }
  if (definition.kind == CustomBuiltin::Kind::ExtendedInstruction && definition.instructionSet.empty()) {
    refuse(Code::InvalidOption, definition, "names no instruction set");
  }
  if (!parseSpirvVersion(name(definition.spirvVersion))) {
    refuse(Code::InvalidOption, definition, "asks for the unknown SPIR-V version " + name(definition.spirvVersion));
  }
}

Parameters parametersOf(const CustomBuiltin& definition) {
  if (!definition.parameters) return std::nullopt;
  Parameters parameters = parseParameterList(*definition.parameters);
  if (!parameters) {
    refuse(Code::InvalidOption, definition,
           "has the parameters \"" + *definition.parameters +
               "\", which is not a list of types like \"float4, global int*\"");
  }
  return parameters;
}

void declareRequirements(spirv::Module& module, const CustomBuiltin& definition) {
  for (const std::uint32_t capability : definition.capabilities)
    module.require(static_cast<spv::Capability>(capability));
  for (const std::string& extension : definition.spirvExtensions)
    module.requireExtension(spirv::Extension::named(extension));
  module.requireVersion(target::versionWord(definition.spirvVersion.major, definition.spirvVersion.minor));
}

/// A pointer to numbers gets the pointee that the registration or the mangled name gives.
spirv::Value typedArgument(Call& call, const Parameters& parameters, std::size_t index) {
  const std::vector<mangle::Type>& mangled = call.signature().parameters;
  mangle::Type type;
  if (index < mangled.size()) {
    type = mangled[index];
  } else if (parameters && index < parameters->size()) {
    type = (*parameters)[index].resolved(call.module().addressBits());
  }
  if (type.indirections != 1 || !type.isNumber()) return call.argument(index);
  return call.pointerArgument(index, numberType(call.module(), type));
}

spirv::Operand operandOf(Call& call, const Parameters& parameters, CustomOperand operand) {
  switch (operand.kind) {
    case CustomOperand::Kind::Argument: return typedArgument(call, parameters, operand.value);
    case CustomOperand::Kind::Constant: return call.module().constant32(operand.value);
    case CustomOperand::Kind::LiteralArgument: break;
    case CustomOperand::Kind::Literal: return spirv::Literal{operand.value};
  }
  const std::string role = "argument " + std::to_string(operand.value + 1);
  const std::uint64_t bits = requireConstant(call, operand.value, role);
  if (bits > std::numeric_limits<std::uint32_t>::max())
    throw Refusal(Code::BuiltinSignature, role + " must fit 32 bits");
  return spirv::Literal{static_cast<std::uint32_t>(bits)};
}

spirv::Value generate(Call& call, const CustomBuiltin& definition, const Parameters& parameters) {
  spirv::Module& module = call.module();
  declareRequirements(module, definition);
  std::vector<spirv::Operand> operands;
  if (definition.operands) {
    for (const CustomOperand operand : *definition.operands) operands.push_back(operandOf(call, parameters, operand));
  } else {
    for (std::size_t i = 0; i < call.argumentCount(); ++i) operands.emplace_back(typedArgument(call, parameters, i));
  }

  const spirv::Type result = call.resultType();
  if (definition.kind == CustomBuiltin::Kind::ExtendedInstruction) {
    const spirv::Value value =
        module.extended(module.extendedSet(definition.instructionSet), definition.opcode, result, operands);
    return result.isVoid() ? spirv::Value{} : value;
  }
  if (!result.isVoid()) module.markResult();
  return emitForCall(call, static_cast<spv::Op>(definition.opcode), operands);
}

void checkFit(const CustomBuiltin& definition, const Declaration& declaration) {
  if (declaration.returnsThroughPointer) {
    refuse(Code::BuiltinSignature, definition, "returns a struct through a pointer, which an instruction cannot");
  }
  if (!definition.operands) return;
  for (const CustomOperand operand : *definition.operands) {
    const bool isArgument =
        operand.kind == CustomOperand::Kind::Argument || operand.kind == CustomOperand::Kind::LiteralArgument;
    if (isArgument && operand.value >= declaration.parameters.size()) {
      refuse(Code::BuiltinSignature, definition,
             "uses the argument at index " + std::to_string(operand.value) + ", but is declared with " +
                 std::to_string(declaration.parameters.size()) + " parameters");
    }
  }
}

}  // namespace

CustomBuiltins::CustomBuiltins(std::span<const CustomBuiltin> definitions) {
  for (const CustomBuiltin& definition : definitions) {
    checkDefinition(definition);
    entries_[definition.name].push_back({.definition = &definition, .parameters = parametersOf(definition)});
  }
}

bool CustomBuiltins::keepImport(spirv::Module& module, const Declaration& declaration) const {
  const Entry* entry = find(declaration);
  if (entry == nullptr || entry->definition->kind != CustomBuiltin::Kind::Import) return false;
  declareRequirements(module, *entry->definition);
  return true;
}

Builtin CustomBuiltins::resolve(const Declaration& declaration) const {
  const Entry* entry = find(declaration);
  if (entry == nullptr || entry->definition->kind == CustomBuiltin::Kind::Import) return {};
  checkFit(*entry->definition, declaration);
  return [entry](Call& call) { return generate(call, *entry->definition, entry->parameters); };
}

const CustomBuiltins::Entry* CustomBuiltins::find(const Declaration& declaration) const {
  const auto named = entries_.find(declaration.signature.name);
  if (named == entries_.end()) return nullptr;
  std::string registered;
  for (const Entry& entry : named->second) {
    if (!entry.parameters || matches(*entry.parameters, declaration)) return &entry;
    registered += (registered.empty() ? "(" : " and (") + *entry.definition->parameters + ")";
  }
  if (namesBuiltin(declaration.signature)) return nullptr;
  refuse(Code::BuiltinSignature, *named->second.front().definition,
         "is registered only with the parameters " + registered);
}

}  // namespace ocl2spv::builtins
