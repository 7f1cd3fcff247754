#include "lower/addresses.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/Instructions.h>

#include <string>

#include "ir/address_spaces.h"
#include "ir/function_marks.h"
#include "lower/context.h"
#include "lower/shader/memory.h"
#include "spirv/limits.h"

namespace ocl2spv::lower {
namespace {

using enum spv::Op;

spv::Op chainOpcode(const llvm::GEPOperator& address) {
  return address.isInBounds() ? OpInBoundsPtrAccessChain : OpPtrAccessChain;
}

/// The number type that every user loads or stores at the address, or null.
llvm::Type* accessedType(const llvm::Value& address) {
  llvm::Type* type = nullptr;
  for (const llvm::User* user : address.users()) {
    if (llvm::getLoadStorePointerOperand(user) != &address) return nullptr;
    if (type != nullptr && type != llvm::getLoadStoreType(user)) return nullptr;
    type = llvm::getLoadStoreType(user);
  }
  return type != nullptr && (type->isIntOrIntVectorTy() || type->isFPOrFPVectorTy()) ? type : nullptr;
}

// The optimiser writes p[3] as 12 bytes after p. Counting in elements again saves a cast to bytes and one back.
Value stepInElements(Context& context, Scope& scope, const llvm::GEPOperator& address) {
  const auto* offset = llvm::dyn_cast<llvm::ConstantInt>(address.getOperand(1));
  if (offset == nullptr || offset->getBitWidth() > context.module.addressBits()) return {};
  Type pointee = scope.operand(address.getPointerOperand()).type.element();
  llvm::Type* accessed = address.getPointerAddressSpace() == kPrivateSpace && pointee.width() <= 8 &&
                                 context.module.rules().has("private-bytes")
                             ? accessedType(address)
                             : nullptr;
  if (accessed != nullptr) pointee = context.types.get(accessed);
  const std::int64_t size = pointee.width() / 8 * pointee.lanes();
  if (size == 0 || pointee.lanes() == 3 || offset->getSExtValue() % size != 0) return {};
  const Value base = scope.pointerTo(address.getPointerOperand(), pointee);
  const Value step = context.module.constant(context.module.sizeType(), offset->getSExtValue() / size);
  return scope.emit(chainOpcode(address), base.type, {base, step});
}

Value stepInBytes(Context& context, Scope& scope, const llvm::GEPOperator& address) {
  spirv::Module& module = context.module;
  llvm::SmallMapVector<llvm::Value*, llvm::APInt, 4> scaled;
  llvm::APInt fixed(module.addressBits(), 0);
  if (!address.collectOffset(context.layout, module.addressBits(), scaled, fixed)) {
    throw Refusal(Code::UnsupportedConstruct, "getelementptr steps over a type of unknown size");
  }
  const Type size = module.sizeType();
  Value offset = module.constant(size, fixed.getZExtValue());
  for (const auto& [source, scale] : scaled) {
    Value index = scope.operand(source);
    if (index.type != size) index = scope.emit(OpSConvert, size, {index});
    const Value term = scope.emit(OpIMul, size, {index, module.constant(size, scale.getZExtValue())});
    offset = scope.emit(OpIAdd, size, {offset, term});
  }
  const Value base = scope.pointerTo(address.getPointerOperand(), module.intType(8));
  return scope.emit(chainOpcode(address), base.type, {base, offset});
}

Value writeElementAddress(Context& context, Scope& scope, const llvm::GEPOperator& address) {
  context.types.get(address.getType());  // Refuses a vector of pointers.
  if (!address.hasIndices()) return scope.operand(address.getPointerOperand());
  llvm::Type* source = address.getSourceElementType();
  if (scope.operand(address.getPointerOperand()).type.element().holdsMatrix() && !address.hasAllZeroIndices() &&
      !context.types.get(source).holdsMatrix()) {
    refuseBytesOfMatrix();
  }
  if (context.types.holdsEmptyArray(source)) return stepInBytes(context, scope, address);
  if (source->isIntegerTy(8)) {
    if (const Value result = stepInElements(context, scope, address)) return result;
  }
  spirv::kIndexLimit.check(address.getNumIndices());
  const Value base = scope.pointerTo(address.getPointerOperand(), context.types.get(source));
  llvm::SmallVector<spirv::Operand, 8> operands{base};
  for (const llvm::Use& index : address.indices()) operands.emplace_back(scope.operand(index));
  const Type result =
      context.module.pointerType(context.types.get(address.getResultElementType()), base.type.storage());
  return scope.emit(chainOpcode(address), result, {operands});
}

bool isCode(const llvm::Value& pointer) { return pointer.getType()->getPointerAddressSpace() == kCodeSpace; }

Value writeSpaceCast(Context& context, Scope& scope, const llvm::Operator& cast) {
  const Type nominal = context.types.get(cast.getType());
  const llvm::Value* source = cast.getOperand(0);
  if (isCastOfNull(cast)) return context.module.null(nominal);
  Value pointer = scope.operand(source);
  if (const auto* function = llvm::dyn_cast<llvm::Function>(source)) {
    return function->hasFnAttribute(kPointedTo) ? castThroughInteger(context, scope, pointer, nominal)
                                                : context.module.null(nominal);  // That of a block.
  }

  using enum spv::StorageClass;
  if (pointer.type.storage() == nominal.storage()) return pointer;
  if (isCode(cast) || isCode(*source)) return castThroughInteger(context, scope, pointer, nominal);
  if (pointer.type.storage() == UniformConstant || nominal.storage() == UniformConstant) {
    throw Refusal(Code::UnsupportedConstruct,
                  "a pointer is cast between the constant address space and another, which OpenCL does not allow");
  }
  const Type pointee = pointer.type.element();
  if (pointer.type.storage() != Generic) {
    pointer = scope.emit(OpPtrCastToGeneric, context.module.pointerType(pointee, Generic), {pointer});
  }
  if (nominal.storage() == Generic) return pointer;
  return scope.emit(OpGenericCastToPtr, context.module.pointerType(pointee, nominal.storage()), {pointer});
}

}  // namespace

Value castThroughInteger(Context& context, Scope& scope, Value pointer, Type type) {
  if (pointer.type == type) return pointer;
  if (pointer.type.storage() == type.storage()) return scope.emit(OpBitcast, type, {pointer});
  return scope.emit(OpConvertUToPtr, type, {scope.emit(OpConvertPtrToU, context.module.sizeType(), {pointer})});
}

void refuseBytesOfMatrix() {
  throw Refusal(Code::UnsupportedConstruct,
                "memory that holds a cooperative matrix is addressed in bytes, but only the driver knows its size");
}

Value writeAddressOperation(Context& context, Scope& scope, const llvm::Operator& operation) {
  if (context.module.isShader()) {
    if (const Value number = writeShaderAddress(context, scope, operation)) return number;
  }
  const auto convert = [&](spv::Op opcode) {
    const Value source = scope.operand(operation.getOperand(0));
    const Type type = context.types.get(operation.getType());
    return source.type == type ? source : scope.emit(opcode, type, {source});
  };
  switch (operation.getOpcode()) {
    case llvm::Instruction::GetElementPtr:
      return writeElementAddress(context, scope, llvm::cast<llvm::GEPOperator>(operation));
    case llvm::Instruction::AddrSpaceCast: return writeSpaceCast(context, scope, operation);
    case llvm::Instruction::PtrToInt:
    case llvm::Instruction::PtrToAddr: return convert(OpConvertPtrToU);
    case llvm::Instruction::IntToPtr: return convert(OpConvertUToPtr);
    case llvm::Instruction::BitCast:
      if (operation.getType()->isPointerTy()) return scope.operand(operation.getOperand(0));
      if (operation.getType()->isIntOrIntVectorTy(1) || operation.getOperand(0)->getType()->isIntOrIntVectorTy(1)) {
        if (operation.getType() != operation.getOperand(0)->getType())
          throw Refusal(Code::Internal, "a bitcast of i1 was not legalised");
      }
      return convert(OpBitcast);
    default:
      throw Refusal(Code::UnsupportedConstruct, std::string("the operation '") +
                                                    llvm::Instruction::getOpcodeName(operation.getOpcode()) +
                                                    "' has no form in SPIR-V for OpenCL");
  }
}

}  // namespace ocl2spv::lower
