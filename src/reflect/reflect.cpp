#include "reflect/reflect.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Metadata.h>

#include <array>
#include <bit>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>

#include "inspect/binary.h"
#include "ir/calls.h"
#include "ir/fallback_notes.h"
#include "ir/metadata.h"
#include "reflect/arguments.h"
#include "reflect/device_limits.h"
#include "reflect/occupancy.h"
#include "reflect/reach.h"
#include "spirv/facts.h"
#include "spirv/requirements.h"
#include "target/features.h"
#include "target/vulkan.h"

namespace ocl2spv::reflect {
namespace {

using enum spv::Op;
using inspect::Binary;
using inspect::Instruction;
using spv::Capability;

std::vector<std::string> listOf(const std::set<std::string>& names) { return {names.begin(), names.end()}; }

std::string nameOf(Capability capability) { return spirv::describe(grammar::Kind::Capability, capability); }

std::string typeNameOf(Instruction type) {
  const std::uint32_t width = type.operand(0);
  if (type.is(OpTypeBool)) return "bool";
  if (type.is(OpTypeFloat)) return width == 16 ? "half" : (width == 32 ? "float" : "double");
  constexpr std::array kIntegers{"char", "short", "int", "long"};
  return kIntegers.at(std::countr_zero(width / 8));
}

void applyMode(Instruction mode, Kernel& kernel) {
  const WorkGroupSize values{mode.operand(2), mode.operand(3), mode.operand(4)};
  switch (mode.operand<spv::ExecutionMode>(1)) {
    case spv::ExecutionMode::LocalSize: kernel.requiredWorkGroupSize = values; break;
    case spv::ExecutionMode::LocalSizeHint: kernel.workGroupSizeHint = values; break;
    case spv::ExecutionMode::SubgroupSize: kernel.requiredSubGroupSize = values[0]; break;
    case spv::ExecutionMode::SubgroupsPerWorkgroup: kernel.requiredSubGroupCount = values[0]; break;
    default: break;
  }
}

/// A module cannot hold the hint beside a required size.
void addHintOf(const llvm::Function& source, Kernel& kernel) {
  const llvm::MDNode* hint = source.getMetadata("work_group_size_hint");
  if (hint == nullptr || kernel.workGroupSizeHint) return;
  WorkGroupSize size{1, 1, 1};
  for (unsigned i = 0; i < size.size() && i < hint->getNumOperands(); ++i) {
    size[i] = llvm::mdconst::extract<llvm::ConstantInt>(hint->getOperand(i))->getZExtValue();
  }
  kernel.workGroupSizeHint = size;
}

/// What a shader has no instruction for.
class ShaderFacts {
 public:
  explicit ShaderFacts(const llvm::Module& source)
      : printing_(ir::withCallers(ir::functionsWhere(const_cast<llvm::Module&>(source), isPrinter))),
        requests_(ir::modeRequestsOf(source)) {}

  void addTo(Kernel& kernel, const llvm::Function& source) const {
    for (const llvm::MDNode* request : requests_.lookup(&source)) {
      if (ir::integerAt(*request, 1) == static_cast<std::uint64_t>(spv::ExecutionMode::SubgroupSize))
        kernel.requiredSubGroupSize = ir::integerAt(*request, 2).value_or(0);
    }
    if (const llvm::MDNode* size = source.getMetadata("intel_reqd_sub_group_size"))
      kernel.requiredSubGroupSize = ir::integerAt(*size, 0).value_or(0);
    kernel.usesImages = std::ranges::count(kernel.arguments, ArgumentKind::Image, &KernelArgument::kind) != 0;
    kernel.usesPrintf = printing_.contains(const_cast<llvm::Function*>(&source));
  }

 private:
  static bool isPrinter(const llvm::Function& function) { return function.getName().starts_with(ir::kPrinterName); }

  ir::Functions printing_;
  ir::ModeRequests requests_;
};

class Describer {
 public:
  Describer(inspect::Words words, Budget& budget)
      : budget_(budget), binary_(words), layouts_(binary_), reach_(binary_, layouts_) {
    for (const Instruction global : binary_.globals()) {
      accounted_ |= spirv::needsOf(binary_, global);
      if (global.is(OpExecutionMode)) modes_[global.operand(0)].push_back(global);
    }
    for (const inspect::Function& function : binary_.functions()) accounted_ |= needsOf(function.id);
  }

  [[nodiscard]] Reflection describe(const llvm::Module& source) {
    std::set<std::string> capabilities;
    for (const Capability capability : binary_.capabilities()) capabilities.insert(nameOf(capability));
    Reflection reflection{.spirvVersion = target::versionOf(binary_.version()),
                          .addressBits = binary_.addressBits(),
                          .capabilities = listOf(capabilities),
                          .spirvExtensions = listOf({binary_.extensions().begin(), binary_.extensions().end()}),
                          .specializationConstants = constantsAmong(binary_.globals())};
    const auto fallbacks = ir::reachedFallbacks(source);
    const auto shader = binary_.isShader() ? std::optional<ShaderFacts>(source) : std::nullopt;
    for (const Instruction global : binary_.globals()) {
      if (!global.is(OpEntryPoint) || (binary_.isShader() && source.getFunction(global.text(2)) == nullptr)) continue;
      Kernel& kernel = reflection.kernels.emplace_back(describeKernel(global.text(2), global.operand(1)));
      if (const llvm::Function* function = source.getFunction(kernel.name)) {
        kernel.arguments = describeArguments(*function);
        kernel.fallbacks = fallbacks.lookup(function);
        addHintOf(*function, kernel);
        if (shader) shader->addTo(kernel, *function);
      }
    }
    return reflection;
  }

 private:
  [[nodiscard]] std::span<const Instruction> modesOf(std::uint32_t function) const {
    const auto found = modes_.find(function);
    return found != modes_.end() ? found->second : std::span<const Instruction>();
  }

  [[nodiscard]] spirv::Needs needsOf(std::uint32_t function) const {
    spirv::Needs needs = reach_.uses(function).needs;
    for (const Instruction mode : modesOf(function)) needs |= spirv::needsOf(binary_, mode);
    return needs;
  }

  struct Objects {
    std::uint64_t localBytes = 0;
    std::uint64_t privateBytes = 0;
    std::vector<SpecializationConstant> constants;
  };

  const Objects& objectsOf(std::uint32_t function) {
    const auto [entry, isNew] = objects_.try_emplace(reach_.nodeOf(function));
    if (isNew) {
      const std::vector<Instruction> objects = reach_.objects(entry->first, budget_);
      Layout local;
      Layout own;
      for (const Instruction object : objects) {
        if (!object.is(OpVariable)) continue;
        (object.operand<spv::StorageClass>(0) == spv::StorageClass::Private ? own : local)
            .append(layouts_.ofVariable(object));
      }
      entry->second = {local.size, own.size, constantsAmong(objects)};
    }
    budget_.charge(entry->second.constants.size(), "the list of each kernel's specialisation constants");
    return entry->second;
  }

  [[nodiscard]] Kernel describeKernel(std::string name, std::uint32_t function) {
    const Uses& uses = reach_.uses(function);
    const Objects& objects = objectsOf(function);
    Kernel kernel{.name = std::move(name),
                  .localMemoryBytes = objects.localBytes,
                  .privateMemoryBytes = llvm::SaturatingAdd(reach_.privateBytes(function), objects.privateBytes),
                  .usesBarriers = uses.barriers,
                  .usesAtomics = uses.atomics,
                  .usesImages = uses.needs.has(Capability::ImageBasic),
                  .usesPrintf = uses.printf,
                  .usesEnqueue = uses.enqueue,
                  .usesPipes = uses.needs.has(Capability::Pipes),
                  .callsImports = uses.imports,
                  .specializationConstants = objects.constants};
    for (const Instruction mode : modesOf(function)) applyMode(mode, kernel);
    listRequirements(needsOf(function), kernel);
    return kernel;
  }

  /// What the module declares and no instruction accounts for, such as Kernel, is put down to every kernel. So is
  /// Linkage.
  void listRequirements(const spirv::Needs& needs, Kernel& kernel) const {
    std::set<std::string> capabilities;
    std::set<std::string> extensions(binary_.extensions().begin(), binary_.extensions().end());
    std::set<std::string> features;
    std::vector<target::CapabilityFacts> needed;
    for (const Capability capability : binary_.capabilities()) {
      target::CapabilityFacts facts = target::factsOf(capability);
      if (binary_.isShader()) facts.feature = target::vulkanFeatureFor(capability).value_or(facts.feature);
      if (needs.has(capability) || !accounted_.has(capability) || capability == Capability::Linkage) {
        needed.push_back(facts);
      } else {
        extensions.erase(std::string(facts.extension.name()));
        extensions.erase(std::string(facts.otherExtension.name()));
      }
    }
    for (const target::CapabilityFacts& facts : needed) {
      capabilities.insert(nameOf(facts.capability));
      for (const spirv::Extension extension : {facts.extension, facts.otherExtension}) {
        if (binary_.declares(extension)) extensions.emplace(extension.name());
      }
      // The scopes of the instructions tell which feature Groups stands for.
      if (!facts.feature.empty() && facts.capability != Capability::Groups) features.emplace(facts.feature.name());
    }
    for (const spirv::Extension extension : needs.extensions) extensions.emplace(extension.name());
    for (const target::Feature feature : needs.features) features.emplace(feature.name());
    kernel.capabilities = listOf(capabilities);
    kernel.spirvExtensions = listOf(extensions);
    kernel.openClFeatures = listOf(features);
  }

  /// A program may name one id in several places.
  [[nodiscard]] std::vector<SpecializationConstant> constantsAmong(std::span<const Instruction> instructions) const {
    std::map<std::uint32_t, SpecializationConstant> byId;
    for (const Instruction instruction : instructions) {
      const Instruction id = binary_.decoration(instruction.result(), spv::Decoration::SpecId);
      if (!id.is(OpDecorate)) continue;
      const std::uint64_t bits = std::uint64_t{instruction.operand(1)} << 32 | instruction.operand(0);
      byId.try_emplace(id.operand(2),
                       SpecializationConstant{.id = id.operand(2),
                                              .typeName = typeNameOf(binary_.definition(instruction.resultType())),
                                              .size = layouts_.ofType(instruction.resultType()).size,
                                              .defaultBits = instruction.is(OpSpecConstantTrue) ? 1 : bits});
    }
    std::vector<SpecializationConstant> constants;
    constants.reserve(byId.size());
    for (const auto& entry : byId) constants.push_back(entry.second);
    return constants;
  }

  Budget& budget_;
  Binary binary_;
  Layouts layouts_;
  Reach reach_;
  std::unordered_map<std::uint32_t, std::vector<Instruction>> modes_;
  std::unordered_map<ReachGraph::Node, Objects> objects_;
  spirv::Needs accounted_;
};

}  // namespace

Reflection describe(const llvm::Module& source, std::span<const std::uint32_t> words, const Options& options,
                    Budget& budget, std::vector<Diagnostic>& diagnostics) {
  Reflection reflection = Describer(words, budget).describe(source);
  if (const std::optional<DeviceProfile>& device = options.target.device) {
    for (Kernel& kernel : reflection.kernels) {
      fitToDevice(kernel, *device, diagnostics);
      kernel.occupancy = occupancyOf(kernel, *device, options.workGroupSize);
    }
  }
  return reflection;
}

}  // namespace ocl2spv::reflect
