// Private variables, loads, stores and copies.
#include <algorithm>
#include <utility>

#include "ir/address_spaces.h"
#include "ir/function_marks.h"
#include "lower/instructions.h"
#include "lower/shader/memory.h"

namespace ocl2spv::lower {
namespace {

using enum spv::Op;

spv::MemoryAccessMask accessMask(const llvm::Instruction& access, bool isVolatile) {
  using enum spv::MemoryAccessMask;
  const bool isNontemporal =
      access.hasMetadataOtherThanDebugLoc() && access.hasMetadata(llvm::LLVMContext::MD_nontemporal);
  return Aligned | (isVolatile ? Volatile : MaskNone) | (isNontemporal ? Nontemporal : MaskNone);
}

spirv::Literal literal(llvm::Align alignment) {
  return {static_cast<std::uint32_t>(std::min<std::uint64_t>(alignment.value(), 1U << 31))};
}

/// Appends those of a load or a store.
template <typename Access>
void addMemoryOperands(FunctionWriter& writer, const Access& access, llvm::SmallVectorImpl<spirv::Operand>& operands) {
  const std::size_t mask = operands.size();
  if (writer.module().isShader()) return addShaderMemoryOperands(writer, access, access.isVolatile(), operands);
  operands.append({accessMask(access, access.isVolatile()), literal(access.getAlign())});
  AliasScopes& scopes = writer.context().aliasScopes;
  if (!scopes.areGranted()) return;
  for (const auto& [kind, bit] :
       {std::pair{llvm::LLVMContext::MD_alias_scope, spv::MemoryAccessMask::AliasScopeINTELMask},
        {llvm::LLVMContext::MD_noalias, spv::MemoryAccessMask::NoAliasINTELMask}}) {
    const spirv::Id list = scopes.listOf(access, kind);
    if (!list) continue;
    operands[mask].word |= static_cast<std::uint32_t>(bit);
    operands.emplace_back(list);
  }
}

void checkWritable(const llvm::Value& pointer) {
  if (pointer.getType()->getPointerAddressSpace() != kConstantSpace) return;
  throw Refusal(Code::UnsupportedConstruct, "the constant address space is written to");
}

Value growStack(FunctionWriter& writer, const llvm::AllocaInst& alloca, Type element, const char* construct) {
  try {
    return writer.emit(OpVariableLengthArrayINTEL, writer.module().pointerType(element, spv::StorageClass::Function),
                       {writer.operand(alloca.getArraySize())});
  } catch (const MissingFeature& missing) {
    throw missing.of(construct);
  }
}

}  // namespace

Value writeAlloca(FunctionWriter& writer, const llvm::AllocaInst& alloca) {
  if (storageClassOf(alloca.getAddressSpace()) != spv::StorageClass::Function) {
    throw Refusal(Code::UnsupportedConstruct, "an alloca is outside the private address space");
  }
  spirv::Module& module = writer.module();
  const Type element = writer.context().types.storage(alloca.getAllocatedType());
  // A SPIR-V variable exists once per call, where each turn of the loop would get fresh memory.
  if (!alloca.getParent()->isEntryBlock() && writer.plan().isInCycle(alloca.getParent()))
    return growStack(writer, alloca, element, "an alloca whose memory outlives a turn of its loop");
  if (const auto* count = llvm::dyn_cast<llvm::ConstantInt>(alloca.getArraySize())) {
    const std::uint64_t length = count->getLimitedValue();
    return module.variable(length <= 1 ? element : module.arrayType(element, length));
  }
  const Value count = writer.operand(alloca.getArraySize());
  if (module.isConstant(count.id) && !alloca.getFunction()->hasFnAttribute(kGrowsStack))
    return module.variable(module.arrayType(element, count));
  return growStack(writer, alloca, element, "an alloca whose size is known only at run time");
}

Value writeLoad(FunctionWriter& writer, const llvm::LoadInst& load) {
  if (load.isAtomic()) return writeAtomic(writer, load);
  const Type type = writer.typeOf(load);
  const Value pointer = writer.pointerTo(load.getPointerOperand(), type);
  llvm::SmallVector<spirv::Operand, 5> operands{pointer};
  addMemoryOperands(writer, load, operands);
  return writer.emit(OpLoad, type, {operands});
}

void writeStore(FunctionWriter& writer, const llvm::StoreInst& store) {
  if (store.isAtomic()) {
    writeAtomic(writer, store);
    return;
  }
  const Type type = writer.typeOf(*store.getValueOperand());
  const Value value = writer.operandAs(store.getValueOperand(), type);
  const Value pointer = writer.pointerTo(store.getPointerOperand(), type);
  checkWritable(*store.getPointerOperand());
  llvm::SmallVector<spirv::Operand, 6> operands{pointer, value};
  addMemoryOperands(writer, store, operands);
  writer.module().emitVoid(OpStore, {operands});
}

// A driver lets variables share memory whose lives do not overlap.
void writeLifetime(FunctionWriter& writer, const llvm::IntrinsicInst& marker) {
  const auto* variable = llvm::dyn_cast<llvm::AllocaInst>(marker.getArgOperand(0));
  if (variable == nullptr || !variable->isStaticAlloca()) return;
  writer.module().emitVoid(
      marker.getIntrinsicID() == llvm::Intrinsic::lifetime_start ? OpLifetimeStart : OpLifetimeStop,
      {writer.operand(variable), spirv::Literal{0}});
}

void writeCopy(FunctionWriter& writer, const llvm::MemCpyInst& copy) {
  // SPIR-V forbids a constant size of zero, or an undefined one.
  const auto* size = llvm::dyn_cast<llvm::Constant>(copy.getLength());
  if (size != nullptr && (size->isNullValue() || llvm::isa<llvm::UndefValue>(size))) return;
  const Value destination = writer.operand(copy.getRawDest());
  checkWritable(*copy.getRawDest());
  const Value source = writer.operand(copy.getRawSource());
  if (destination.type.element().holdsMatrix() || source.type.element().holdsMatrix()) refuseBytesOfMatrix();
  Value length = writer.operand(copy.getLength());
  // An instruction may have come to a constant, which may be zero.
  if (!llvm::isa<llvm::ConstantInt>(copy.getLength()) && writer.module().isConstant(length.id))
    length = writer.module().emit(OpCopyObject, length.type, {length});
  // Before SPIR-V 1.4 one alignment stands for both sides.
  const llvm::Align alignment = std::min(copy.getDestAlign().valueOrOne(), copy.getSourceAlign().valueOrOne());
  writer.module().emitVoid(OpCopyMemorySized,
                           {destination, source, length, accessMask(copy, copy.isVolatile()), literal(alignment)});
}

}  // namespace ocl2spv::lower
