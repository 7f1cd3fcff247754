// LLVM's atomic instructions, handed to the generators of the atomic builtins.
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSwitch.h>

#include "builtins/atomics/memory_instructions.h"
#include "ir/metadata.h"
#include "lower/instructions.h"
#include "support/llvm_versions.h"

namespace ocl2spv::lower {
namespace {

using builtins::Update;
using llvm::AtomicRMWInst;

spv::MemorySemanticsMask orderOf(llvm::AtomicOrdering ordering) {
  switch (ordering) {
    case llvm::AtomicOrdering::Acquire: return spv::MemorySemanticsMask::Acquire;
    case llvm::AtomicOrdering::Release: return spv::MemorySemanticsMask::Release;
    case llvm::AtomicOrdering::AcquireRelease: return spv::MemorySemanticsMask::AcquireRelease;
    case llvm::AtomicOrdering::SequentiallyConsistent: return spv::MemorySemanticsMask::SequentiallyConsistent;
    default: return spv::MemorySemanticsMask::MaskNone;
  }
}

bool isOfOpenCl1(const llvm::Module& module) {
  const llvm::NamedMDNode* versions = module.getNamedMetadata("opencl.ocl.version");
  return versions != nullptr && versions->getNumOperands() != 0 &&
         llvm::all_of(versions->operands(), [](const llvm::MDNode* version) { return integerAt(*version, 0) == 1U; });
}

// An unknown scope becomes the widest, which is always safe.
builtins::Ordering orderingOf(const llvm::Instruction& instruction, llvm::AtomicOrdering ordering) {
  const llvm::SyncScope::ID id = llvm::getAtomicSyncScopeID(&instruction).value_or(llvm::SyncScope::System);
  llvm::StringRef name = instruction.getContext().getSyncScopeName(id).value_or("");
  name.consume_back("-one-as");  // AMD's weaker forms, which order one address space only.
  const spv::Scope scope = llvm::StringSwitch<spv::Scope>(name)
                               .Case("singlethread", spv::Scope::Invocation)
                               .Cases({"subgroup", "wavefront"}, spv::Scope::Subgroup)
                               .Case("workgroup", spv::Scope::Workgroup)
                               .Cases({"device", "agent", "cluster"}, spv::Scope::Device)
                               .Default(spv::Scope::CrossDevice);
  return {.scope = scope, .order = orderOf(ordering), .isOfOpenCl1 = isOfOpenCl1(*instruction.getModule())};
}

Update updateOf(AtomicRMWInst::BinOp operation) {
  if (operation == versioned::kAtomicMaximumNum) return Update::FloatMaximumNumber;
  if (operation == versioned::kAtomicMinimumNum) return Update::FloatMinimumNumber;
  switch (operation) {
    case AtomicRMWInst::Xchg: return Update::Exchange;
    case AtomicRMWInst::Add: return Update::Add;
    case AtomicRMWInst::Sub: return Update::Subtract;
    case AtomicRMWInst::And: return Update::And;
    case AtomicRMWInst::Nand: return Update::Nand;
    case AtomicRMWInst::Or: return Update::Or;
    case AtomicRMWInst::Xor: return Update::Xor;
    case AtomicRMWInst::Max: return Update::SignedMax;
    case AtomicRMWInst::Min: return Update::SignedMin;
    case AtomicRMWInst::UMax: return Update::UnsignedMax;
    case AtomicRMWInst::UMin: return Update::UnsignedMin;
    case AtomicRMWInst::FAdd: return Update::FloatAdd;
    case AtomicRMWInst::FSub: return Update::FloatSubtract;
    case AtomicRMWInst::FMax: return Update::FloatMax;
    case AtomicRMWInst::FMin: return Update::FloatMin;
    case AtomicRMWInst::FMaximum: return Update::FloatMaximum;
    case AtomicRMWInst::FMinimum: return Update::FloatMinimum;
    case AtomicRMWInst::UIncWrap: return Update::IncrementWrap;
    case AtomicRMWInst::UDecWrap: return Update::DecrementWrap;
    case AtomicRMWInst::USubCond: return Update::SubtractIfNoWrap;
    case AtomicRMWInst::USubSat: return Update::SubtractSaturated;
    default: throw Refusal(Code::UnsupportedConstruct, "an atomicrmw has an unknown operation");
  }
}

// Drivers take an atomic's alignment for granted.
template <typename Access>
Value cellOf(FunctionWriter& writer, const Access& access, llvm::Type* held) {
  if (access.getAlign().value() < writer.context().layout.getTypeStoreSize(held)) {
    throw Refusal(Code::UnsupportedConstruct, "an atomic access is not aligned to its size");
  }
  return writer.pointerTo(access.getPointerOperand(), writer.context().types.get(held));
}

Value valueOperand(FunctionWriter& writer, const llvm::Value* value) {
  return writer.operandAs(value, writer.typeOf(*value));
}

Value writeCompareExchange(FunctionWriter& writer, const llvm::AtomicCmpXchgInst& exchange) {
  const Value expected = valueOperand(writer, exchange.getCompareOperand());
  const Value desired = valueOperand(writer, exchange.getNewValOperand());
  const Value pointer = cellOf(writer, exchange, exchange.getNewValOperand()->getType());
  const auto [old, succeeded] = builtins::atomicCompareExchange(writer.module(), pointer, expected, desired,
                                                                orderingOf(exchange, exchange.getMergedOrdering()),
                                                                orderOf(exchange.getFailureOrdering()));
  const Type pair = writer.typeOf(exchange);
  const Value half =
      writer.emit(spv::Op::OpCompositeInsert, pair, {old, writer.module().undefined(pair), spirv::Literal{0}});
  return writer.emit(spv::Op::OpCompositeInsert, pair, {succeeded, half, spirv::Literal{1}});
}

}  // namespace

Value writeAtomic(FunctionWriter& writer, const llvm::Instruction& instruction) {
  spirv::Module& module = writer.module();
  if (const auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction)) {
    const Value pointer = cellOf(writer, *load, load->getType());
    return builtins::atomicLoad(module, pointer, orderingOf(*load, load->getOrdering()));
  }
  if (const auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction)) {
    const Value value = valueOperand(writer, store->getValueOperand());
    const Value pointer = cellOf(writer, *store, store->getValueOperand()->getType());
    builtins::atomicStore(module, pointer, value, orderingOf(*store, store->getOrdering()));
    return {};
  }
  if (const auto* update = llvm::dyn_cast<AtomicRMWInst>(&instruction)) {
    const Value value = valueOperand(writer, update->getValOperand());
    const Value pointer = cellOf(writer, *update, update->getType());
    if (llvm::is_contained({AtomicRMWInst::FAdd, AtomicRMWInst::FSub}, update->getOperation())) {
      writer.record().contraction.noteSum(*update);
    }
    return builtins::atomicUpdate(module, updateOf(update->getOperation()), pointer, value,
                                  orderingOf(*update, update->getOrdering()));
  }
  if (const auto* exchange = llvm::dyn_cast<llvm::AtomicCmpXchgInst>(&instruction)) {
    return writeCompareExchange(writer, *exchange);
  }
  builtins::fence(module, orderingOf(instruction, llvm::cast<llvm::FenceInst>(instruction).getOrdering()));
  return {};
}

}  // namespace ocl2spv::lower
