#include "lower/entry_points.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/SmallVector.h>

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <string>
#include <vector>

#include "lower/context.h"
#include "lower/metadata.h"
#include "spirv/facts.h"

namespace ocl2spv::lower {
namespace {

using spv::ExecutionMode;
using Modes = std::map<ExecutionMode, std::vector<spirv::Operand>>;

struct NumberedMode {
  ExecutionMode mode;
  unsigned numbers;
  llvm::StringLiteral attachment;
};

constexpr auto kNumberedModes = std::to_array<NumberedMode>({
    {.mode = ExecutionMode::LocalSize, .numbers = 3, .attachment = "reqd_work_group_size"},
    {.mode = ExecutionMode::LocalSizeHint, .numbers = 3, .attachment = "work_group_size_hint"},
    {.mode = ExecutionMode::SubgroupSize, .numbers = 1, .attachment = "intel_reqd_sub_group_size"},
});

// SYCL leaves trailing dimensions out, and they are 1.
std::vector<spirv::Operand> sizesIn(const llvm::MDNode& node, unsigned first, const NumberedMode& mode) {
  if (node.getNumOperands() <= first || node.getNumOperands() > first + mode.numbers) {
    throw Refusal(Code::InvalidIr, mode.attachment.str() + " has the wrong number of operands");
  }
  std::vector<spirv::Operand> sizes;
  for (unsigned i = first; i < first + mode.numbers; ++i) {
    const std::uint64_t size = i < node.getNumOperands() ? integerAt(node, i).value_or(0) : 1;
    if (size == 0 || size > std::numeric_limits<std::uint32_t>::max()) {
      throw Refusal(Code::InvalidIr, mode.attachment.str() + " must hold positive 32-bit numbers");
    }
    sizes.emplace_back(spirv::Literal{static_cast<std::uint32_t>(size)});
  }
  return sizes;
}

// The low half is the type of a lane, and the high half their number. Any other value is no hint to anyone.
void setVectorTypeHint(std::uint64_t hint, Modes& modes) {
  constexpr std::uint64_t kLastKind = 6;
  if ((hint & 0xffff) > kLastKind || !llvm::is_contained({0U, 1U, 2U, 3U, 4U, 8U, 16U}, hint >> 16)) return;
  modes[ExecutionMode::VecTypeHint] = {spirv::Literal{static_cast<std::uint32_t>(hint)}};
}

void addVectorTypeHint(const llvm::Function& kernel, Modes& modes) {
  const llvm::Constant* sample = constantAt(kernel.getMetadata("vec_type_hint"), 0);
  if (sample == nullptr) return;
  const llvm::Type* scalar = sample->getType()->getScalarType();
  // In the order of their codes.
  const std::array kinds{scalar->isIntegerTy(8),  scalar->isIntegerTy(16), scalar->isIntegerTy(32),
                         scalar->isIntegerTy(64), scalar->isHalfTy(),      scalar->isFloatTy(),
                         scalar->isDoubleTy()};
  const auto* kind = std::ranges::find(kinds, true);
  if (kind == kinds.end()) return;
  const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(sample->getType());
  const std::uint64_t lanes = vector != nullptr ? vector->getNumElements() : 0;
  setVectorTypeHint(lanes << 16 | static_cast<std::uint64_t>(kind - kinds.begin()), modes);
}

// An entry of !spirv.ExecutionMode holds a kernel, a mode and the mode's operands.
void addRequestedMode(const llvm::MDNode& request, Modes& modes) {
  const std::uint64_t number = integerAt(request, 1).value_or(0);
  const auto is = [&](ExecutionMode mode) { return number == static_cast<std::uint64_t>(mode); };
  if (is(ExecutionMode::ContractionOff)) {
    modes[ExecutionMode::ContractionOff] = {};
    return;
  }
  if (const auto hint = integerAt(request, 2); hint && is(ExecutionMode::VecTypeHint)) {
    setVectorTypeHint(*hint, modes);
    return;
  }
  const auto* known = std::ranges::find_if(kNumberedModes, is, &NumberedMode::mode);
  if (known == kNumberedModes.end()) {
    throw Refusal(Code::UnsupportedConstruct, "!spirv.ExecutionMode asks for mode " +
                                                  spirv::describe(grammar::Kind::ExecutionMode, number) +
                                                  ", which is not supported");
  }
  const std::vector<spirv::Operand> sizes = sizesIn(request, 2, *known);
  const auto& earlier = modes.try_emplace(known->mode, sizes).first->second;
  if (known->mode != ExecutionMode::LocalSizeHint &&
      !std::ranges::equal(earlier, sizes, {}, &spirv::Operand::word, &spirv::Operand::word)) {
    throw Refusal(Code::InvalidIr, known->attachment.str() + " is given twice, with different values");
  }
}

void writeModes(Context& context, const FunctionRecord& kernel, llvm::ArrayRef<const llvm::MDNode*> requests) {
  Modes modes;
  for (const NumberedMode& mode : kNumberedModes) {
    if (const llvm::MDNode* node = kernel.source->getMetadata(mode.attachment))
      modes[mode.mode] = sizesIn(*node, 0, mode);
  }
  addVectorTypeHint(*kernel.source, modes);
  if (kernel.contraction.isForbidden()) modes[ExecutionMode::ContractionOff] = {};
  for (const llvm::MDNode* request : requests) addRequestedMode(*request, modes);
  // SPIR-V allows only one of the two, and a required size leaves nothing to hint at.
  if (modes.contains(ExecutionMode::LocalSize)) modes.erase(ExecutionMode::LocalSizeHint);
  for (const auto& [mode, operands] : modes) context.module.executionMode(kernel.entryId, mode, operands);
}

// SPIR-V cannot tell int from uint or keep a typedef, so runtimes read "kernel_arg_type.KERNEL.T0,T1," for them.
void writeArgumentStrings(Context& context, const llvm::Function& kernel) {
  for (const llvm::StringRef kind : {"kernel_arg_type", "kernel_arg_type_qual"}) {
    const llvm::MDNode* texts = kernel.getMetadata(kind);
    if (texts == nullptr || texts->getNumOperands() != kernel.arg_size() || kernel.arg_empty()) continue;
    std::string text = (kind + "." + kernel.getName() + ".").str();
    for (unsigned i = 0; i < kernel.arg_size(); ++i) text.append(stringAt(texts, i)).append(",");
    context.module.string(text);
  }
}

// From SPIR-V 1.4 an entry point lists every variable that it can reach, through calls and through initialisers.
std::vector<spirv::Operand> reachableVariables(Context& context, const FunctionRecord& kernel) {
  llvm::SmallSetVector<const FunctionRecord*, 8> functions;
  llvm::SmallSetVector<const llvm::Constant*, 8> constants;
  functions.insert(&kernel);
  for (std::size_t i = 0; i < functions.size(); ++i) {
    const FunctionRecord& function = *functions[i];
    for (const auto& edge : function.calls) functions.insert(edge.callee);
    constants.insert_range(function.addresses);
  }
  std::vector<spirv::Operand> variables;
  for (std::size_t i = 0; i < constants.size(); ++i) {
    const llvm::Constant& constant = *constants[i];
    if (llvm::isa<llvm::GlobalVariable>(constant)) variables.emplace_back(context.constants.get(constant));
    for (const llvm::Use& use : constant.operands()) {
      const auto& part = *llvm::cast<llvm::Constant>(use);
      if (context.constants.holdsAddress(part)) constants.insert(&part);
    }
  }
  return variables;
}

void writeForwarder(Context& context, const FunctionRecord& kernel) {
  spirv::Module& module = context.module;
  std::vector<spirv::Operand> operands{kernel.id};
  const auto parameters = context.functions.begin(kernel, kernel.entryId);
  module.beginBlock(module.newId());
  for (const auto [given, type] : llvm::zip_equal(parameters, kernel.type.members())) {
    operands.emplace_back(
        type.isBool() ? module.emit(spv::Op::OpINotEqual, type, {given, module.constant(given.type, 0)}) : given);
  }
  module.emit(spv::Op::OpFunctionCall, module.voidType(), operands);
  module.emitVoid(spv::Op::OpReturn);
  module.endFunction();
}

}  // namespace

void writeEntryPoints(Context& context) {
  llvm::DenseMap<const llvm::Constant*, llvm::SmallVector<const llvm::MDNode*, 1>> requests;
  if (const llvm::NamedMDNode* list = context.source.getNamedMetadata("spirv.ExecutionMode")) {
    for (const llvm::MDNode* request : list->operands()) requests[constantAt(request, 0)].push_back(request);
  }
  for (const llvm::Function& function : context.source) {
    // A kernel that the user has left out is an ordinary function by now.
    if (!isKernel(function) && context.options.kernels.empty() && requests.contains(&function)) {
      context.reporter.warn({.code = Code::UnsupportedConstruct,
                             .message = "!spirv.ExecutionMode names the function " + sourceName(function) +
                                        ", but only a kernel has execution modes; the request is ignored",
                             .function = function.getName().str()});
    }
    if (!isKernel(function) || function.isDeclaration()) continue;
    try {
      if (!function.hasName()) throw Refusal(Code::UnsupportedConstruct, "a kernel must have a name");
      const FunctionRecord& kernel = context.functions.get(function);
      if (kernel.entryId != kernel.id) writeForwarder(context, kernel);
      writeModes(context, kernel, requests.lookup(&function));
      writeArgumentStrings(context, function);
      const bool listsVariables = context.module.version() >= spirv::version1(4) && !context.source.global_empty();
      context.module.entryPoint(kernel.entryId, function.getName(), kernel.inputs,
                                listsVariables ? reachableVariables(context, kernel) : std::vector<spirv::Operand>{});
    } catch (const Refusal& refusal) {
      context.reporter.report(refusal, function);
    }
  }
}

}  // namespace ocl2spv::lower
