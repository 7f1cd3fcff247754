#include "lower/shader/memory.h"

#include <llvm/ADT/MapVector.h>

#include "ir/address_spaces.h"

namespace ocl2spv::lower {
namespace {

using enum spv::Op;

Value writeStep(Context& context, Scope& scope, const llvm::GEPOperator& step) {
  spirv::Module& module = context.module;
  Value address = scope.operand(step.getPointerOperand());
  if (address.type.isPointer()) {
    const Type element = module.pointerType(address.type.element().element(), address.type.storage());
    return scope.emit(OpAccessChain, element, {address, scope.operand(step.getOperand(2))});
  }
  llvm::SmallMapVector<llvm::Value*, llvm::APInt, 4> scaled;
  llvm::APInt fixed(64, 0);
  if (!step.collectOffset(context.layout, 64, scaled, fixed))
    throw Refusal(Code::UnsupportedConstruct, "getelementptr steps over a type of unknown size");
  const Type size = address.type;
  for (const auto& [source, scale] : scaled) {
    Value term = scope.operand(source);
    if (term.type != size) term = scope.emit(OpSConvert, size, {term});
    if (!scale.isOne()) term = scope.emit(OpIMul, size, {term, module.constant(size, scale.getZExtValue())});
    address = scope.emit(OpIAdd, size, {address, term});
  }
  return fixed.isZero() ? address : scope.emit(OpIAdd, size, {address, module.constant(size, fixed.getZExtValue())});
}

}  // namespace

Value writeShaderAddress(Context& context, Scope& scope, const llvm::Operator& operation) {
  if (const auto* step = llvm::dyn_cast<llvm::GEPOperator>(&operation)) return writeStep(context, scope, *step);
  using llvm::Instruction;
  if (!llvm::is_contained(
          {Instruction::AddrSpaceCast, Instruction::PtrToInt, Instruction::PtrToAddr, Instruction::IntToPtr},
          operation.getOpcode()))
    return {};
  const Value source = scope.operand(operation.getOperand(0));
  const Type type = context.types.get(operation.getType());
  return source.type == type ? source : scope.emit(OpUConvert, type, {source});
}

Value shaderPointerTo(spirv::Module& module, const llvm::Value& source, Value pointer, Type pointee) {
  // An atomic on a float or a pointer works on the integer that is there.
  if (pointer.type.isPointer()) return {pointer.id, module.pointerType(pointee, pointer.type.storage())};
  if (llvm::is_contained({kPrivateSpace, kLocalSpace}, source.getType()->getPointerAddressSpace()))
    throw notImplemented("this use of private or local memory for Vulkan");
  return module.emit(OpConvertUToPtr, module.pointerType(pointee, spv::StorageClass::PhysicalStorageBuffer), {pointer});
}

// Vulkan's barriers order only the accesses that are marked as shared. Programs count on a volatile one to pass the
// caches.
void addShaderMemoryOperands(FunctionWriter& writer, const llvm::Instruction& access, bool isVolatile,
                             llvm::SmallVectorImpl<spirv::Operand>& operands) {
  using enum spv::MemoryAccessMask;
  const unsigned space = llvm::getLoadStoreAddressSpace(&access);
  if (space == kPrivateSpace) return;
  spv::MemoryAccessMask mask = space != kLocalSpace ? Aligned : MaskNone;
  if (space != kConstantSpace) mask = mask | NonPrivatePointer;
  const bool passesCaches = isVolatile && space != kConstantSpace;
  if (passesCaches)
    mask = mask | Volatile | (llvm::isa<llvm::LoadInst>(access) ? MakePointerVisible : MakePointerAvailable);
  operands.emplace_back(mask);
  // A buffer's address need have no more, whatever the type.
  constexpr std::uint64_t kMostAlignment = 16;
  if (space != kLocalSpace)
    operands.emplace_back(
        Literal{static_cast<std::uint32_t>(std::min(llvm::getLoadStoreAlignment(&access).value(), kMostAlignment))});
  const spv::Scope scope = space == kLocalSpace ? spv::Scope::Workgroup : spv::Scope::QueueFamily;
  if (passesCaches) operands.emplace_back(writer.module().constant32(static_cast<std::uint32_t>(scope)));
}

}  // namespace ocl2spv::lower
