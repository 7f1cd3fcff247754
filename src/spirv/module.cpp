// The module as a whole: requirements, annotations, functions, and the order of the sections.
#include "spirv/module.h"

#include <algorithm>

#include "spirv/facts.h"
#include "spirv/limits.h"
#include "spirv/shader_forms.h"

namespace ocl2spv::spirv {

using enum spv::Op;

Module::Module(const target::Rules& rules, unsigned addressBits)
    : rules_(rules),
      addressBits_(addressBits),
      grantsWrapExtension_(rules.grantsSpirvExtension("SPV_KHR_no_integer_wrap_decoration")) {
  rules.checkAddressBits(addressBits);
  using enum spv::Capability;
  if (isShader()) {
    version_ = rules.shaderVersion();
    capabilities_ = {Shader, PhysicalStorageBufferAddresses, VulkanMemoryModel};
  } else {
    require(Addresses);
    require(Kernel);
  }
}

void Module::require(spv::Capability capability) {
  if (has(capability)) return;
  rules_.checkCapability(capability);
  // All that a shader may have is in the core of its version.
  if (isShader()) return capabilities_.push_back(capability);
  const target::CapabilityFacts facts = target::factsOf(capability);
  if (!facts.extension.empty()) requireExtension(rules_.extensionFor(facts), facts.versionForExtension);
  requireVersion(facts.version);
  capabilities_.push_back(capability);
}

void Module::requireExtension(Extension extension, std::uint32_t versionInstead) {
  if (std::ranges::find(extensions_, extension.name()) != extensions_.end()) return;
  if (isShader() && versionInstead != 0 && versionInstead <= version_) return;
  if (versionInstead != 0 && !rules_.allowsSpirvExtension(extension) && rules_.allowsVersion(versionInstead))
    return requireVersion(versionInstead);
  rules_.checkSpirvExtension(extension);
  extensions_.emplace_back(extension.name());
}

void Module::requireVersion(std::uint32_t version) {
  if (version <= version_) return;
  rules_.checkVersion(version);
  version_ = version;
}

bool Module::takeVersionForHint(std::uint32_t version) {
  if (version > version_ && rules_.grantsVersion(version)) version_ = version;
  return version <= version_;
}

void Module::requireNeedsOf(Instruction instruction) {
  struct Written final : Definitions {
    explicit Written(Module& writer) : module(writer) {}
    [[nodiscard]] std::uint32_t version() const override { return module.version_; }
    [[nodiscard]] bool isShader() const override { return module.isShader(); }
    [[nodiscard]] bool mayHaveHalves() const override { return module.has(spv::Capability::Float16Buffer); }
    [[nodiscard]] Instruction definition(std::uint32_t id) const override {
      for (Section* section : {&module.globals_, &module.variables_, &module.function_}) {
        if (const Instruction found = section->definition(id); !found.is(OpNop)) return found;
      }
      return {};
    }
    Module& module;
  };
  const Needs needs = needsOf(Written(*this), instruction);
  if (isShader() && (needs.has(spv::Capability::Kernel) || needs.has(spv::Capability::Addresses)))
    throw MissingFeature("OpenCL's form of " + std::string(nameOf(instruction.opcode())) + " (not in Vulkan)");
  // A capability's refusal says the most, but an instruction's extension is declared before one that builds on it.
  for (const spv::Capability capability : needs.capabilities) {
    if (!has(capability)) rules_.checkCapability(capability);
  }
  for (const target::Feature feature : needs.features) rules_.checkOpenClFeature(feature);
  for (const Extension extension : needs.extensions) {
    const auto bringsIt = [&](spv::Capability capability) {
      const target::CapabilityFacts facts = target::factsOf(capability);
      return facts.versionForExtension != 0 && facts.extension == extension;
    };
    if (std::ranges::none_of(needs.capabilities, bringsIt)) requireExtension(extension);
  }
  for (const spv::Capability capability : needs.capabilities) require(capability);
  requireVersion(needs.version);
  hasHalfValues_ = hasHalfValues_ || needs.has(spv::Capability::Float16);
  settledOpcodes_[static_cast<unsigned>(instruction.opcode())] = hasFixedNeeds(instruction.opcode());
}

void Module::decorate(Id target, spv::Decoration decoration, Operands operands) {
  const std::uint64_t key =
      (static_cast<std::uint64_t>(decoration) + 1) << 32 | (operands.empty() ? 0 : operands[0].word);
  std::uint64_t& settled = settledDecorations_[key % settledDecorations_.size()];
  if (settled == key && operands.size() <= 1) return decorations_.add(OpDecorate, {target, decoration}, operands);
  write(decorations_, OpDecorate, {target, decoration}, operands);
  settled = key;
}

void Module::decorate(Id target, spv::Decoration decoration, Operands before, std::string_view text, Operands after) {
  std::vector<Operand> head{target, decoration};
  head.insert(head.end(), before.begin(), before.end());
  const std::size_t offset = decorations_.size();
  decorations_.addWithString(OpDecorate, head, text, after);
  requireNeedsOf(decorations_.at(offset));
}

void Module::name(Id target, std::string_view text) {
  // A name is only a courtesy, so an overlong one is cut and not refused.
  names_.addWithString(OpName, {target}, text.substr(0, kMaxInstructionWords));
}

Id Module::string(std::string_view text) {
  const std::size_t offset = strings_.size();
  strings_.addWithString(OpString, {Id{bound_}}, text);
  const auto twin = internedStrings_.findOrInsert(strings_, offset, 1, bound_);
  if (!twin) return newId();
  strings_.truncate(offset);
  return {*twin};
}

void Module::source(spv::SourceLanguage language, std::uint32_t version) {
  strings_.add(OpSource, {language, Literal{version}});
}

Id Module::extendedSet(std::string_view name) {
  for (const auto& [known, id] : extendedSets_) {
    if (known == name) return id;
  }
  if (name.starts_with("NonSemantic.")) requireExtension("SPV_KHR_non_semantic_info", version1(6));
  return extendedSets_.emplace_back(name, newId()).second;
}

void Module::entryPoint(Id function, std::string_view name, InputSet inputs, Operands otherVariables) {
  std::vector<Operand> interface(otherVariables.begin(), otherVariables.end());
  for (std::size_t i = 0; i < inputs_.size(); ++i) {
    if ((inputs >> i & 1) != 0) interface.emplace_back(inputs_[i].second);
  }
  const auto model = isShader() ? spv::ExecutionModel::GLCompute : spv::ExecutionModel::Kernel;
  entryPoints_.addWithString(OpEntryPoint, {model, function}, name, interface);
}

void Module::executionMode(Id function, spv::ExecutionMode mode, Operands operands) {
  write(executionModes_, OpExecutionMode, {function, mode}, operands);
}

void Module::beginFunction(Id function, Type type, spv::FunctionControlMask control) {
  function_.truncate(0);
  variables_.truncate(0);
  variablesPosition_ = 0;
  usedInputs_ = 0;
  temporaries_.clear();
  write(function_, OpFunction, {type.element(), function, control, type});
}

void Module::beginBlock(Id label) {
  function_.add(OpLabel, {label});
  currentBlock_ = label;
  if (variablesPosition_ == 0) variablesPosition_ = function_.size();
}

Value Module::variable(Type pointee) {
  constexpr std::size_t kWordsPerVariable = 4;
  const Value result{newId(), pointerType(pointee, spv::StorageClass::Function)};
  variables_.add(OpVariable, {result.type, result, spv::StorageClass::Function});
  kPrivateVariableLimit.check(variables_.size() / kWordsPerVariable);
  return result;
}

Value Module::temporary(Type pointee) {
  const auto known = std::ranges::find(temporaries_, pointee, [](Value one) { return one.type.element(); });
  return known != temporaries_.end() ? *known : temporaries_.emplace_back(variable(pointee));
}

Section& Module::definitionsWithRoom(std::size_t words) {
  // Later pieces are larger, so that a large module has few.
  const std::size_t pieceWords = std::size_t{4096} << std::min<std::size_t>(definitions_.size() / 4, 5);
  if (definitions_.empty() || definitions_.back().room() < words) {
    definitions_.emplace_back().reserve(std::max(words, pieceWords));
  }
  return definitions_.back();
}

InputSet Module::endFunction() {
  function_.add(OpFunctionEnd, {});
  Section& out = variablesPosition_ == 0 ? declarations_ : definitionsWithRoom(function_.size() + variables_.size());
  out.append(function_.words().first(variablesPosition_));
  out.append(variables_.words());
  out.append(function_.words().subspan(variablesPosition_));
  return usedInputs_;
}

Id Module::extendedAfterFunctions(Id set, std::uint32_t instruction, Operands operands) {
  const Type nothing = voidType();
  const Id result = newId();
  definitionsWithRoom(0).add(OpExtInst, {nothing, result, set, Literal{instruction}}, operands);
  return result;
}

Value Module::extended(OpenCLLIB::Entrypoints instruction, Type type, Operands operands) {
  if (isShader()) return shaderForm(*this, instruction, type, operands);
  if (!openClSet_) openClSet_ = extendedSet("OpenCL.std");
  return extended(openClSet_, instruction, type, operands);
}

Value Module::extended(Id set, std::uint32_t instruction, Type type, Operands operands) {
  const Id result = newId();
  write(function_, OpExtInst, {type, result, set, Literal{instruction}}, operands, type.record_->isHalf);
  return {result, type};
}

Id Module::declareAliasing(spv::Op opcode, Operands operands) {
  const Id result = newId();
  write(aliasing_, opcode, {result}, operands);
  return result;
}

std::vector<std::uint32_t> Module::finish() {
  // Without Linkage, a module must have an entry point.
  if (entryPoints_.size() == 0) require(spv::Capability::Linkage);
  // Some consumers look the set up whether the module uses it or not.
  if (!isShader()) extendedSet("OpenCL.std");
  kIdLimit.check(bound_);
  kGlobalVariableLimit.check(globalVariableCount_);

  Section head;
  for (const spv::Capability capability : capabilities_) head.add(OpCapability, {capability});
  for (const std::string& extension : extensions_) head.addWithString(OpExtension, {}, extension);
  for (const auto& [name, id] : extendedSets_) head.addWithString(OpExtInstImport, {id}, name);
  const auto addressing = addressBits_ == 64 ? spv::AddressingModel::Physical64 : spv::AddressingModel::Physical32;
  if (isShader()) {
    head.add(OpMemoryModel, {spv::AddressingModel::PhysicalStorageBuffer64, spv::MemoryModel::Vulkan});
  } else {
    head.add(OpMemoryModel, {addressing, spv::MemoryModel::OpenCL});
  }

  constexpr std::uint32_t kUnregisteredGenerator = 0;
  std::vector<std::uint32_t> words{spv::MagicNumber, version_, kUnregisteredGenerator, bound_, 0};
  std::vector<Section*> sections{&head,      &entryPoints_, &executionModes_, &strings_,     &names_,
                                 &aliasing_, &decorations_, &globals_,        &declarations_};
  for (Section& piece : definitions_) sections.push_back(&piece);
  std::size_t size = words.size();
  for (const Section* section : sections) size += section->size();
  words.reserve(size);
  for (Section* section : sections) section->moveTo(words);
  return words;
}

}  // namespace ocl2spv::spirv
