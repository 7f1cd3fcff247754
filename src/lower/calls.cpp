// Calls of functions, and the view of a call that the builtins' generators get.
#include <llvm/ADT/SmallVector.h>

#include <string>
#include <utility>

#include "builtins/halves/halves.h"
#include "builtins/registry/call.h"
#include "ir/possible_values.h"
#include "lower/instructions.h"

namespace ocl2spv::lower {
namespace {

class BuiltinCall final : public builtins::Call {
 public:
  BuiltinCall(FunctionWriter& writer, const llvm::CallInst& call, const mangle::Signature& signature)
      : writer_(writer), call_(call), signature_(signature) {}

  [[nodiscard]] spirv::Module& module() const override { return writer_.module(); }
  [[nodiscard]] const mangle::Signature& signature() const override { return signature_; }
  [[nodiscard]] Type resultType() const override { return writer_.typeOf(call_); }
  [[nodiscard]] std::size_t argumentCount() const override { return call_.arg_size(); }

  Value argument(std::size_t index) override { return writer_.operand(source(index)); }
  Value pointerArgument(std::size_t index, Type pointee) override { return writer_.pointerTo(pointer(index), pointee); }

  [[nodiscard]] std::optional<std::uint64_t> constantArgument(std::size_t index) const override {
    const llvm::Value* value = source(index);
    if (value->getType()->isVectorTy()) return std::nullopt;
    if (const auto* integer = llvm::dyn_cast<llvm::ConstantInt>(value)) return integer->getValue().tryZExtValue();
    if (const auto* number = llvm::dyn_cast<llvm::ConstantFP>(value)) {
      return number->getValue().bitcastToAPInt().tryZExtValue();
    }
    return std::nullopt;
  }

  [[nodiscard]] std::vector<std::uint64_t> possibleArguments(std::size_t index) const override {
    return possibleValues(*source(index));
  }

  Type passedType(std::size_t index) override {
    llvm::Type* type = call_.getParamByValType(index);
    if (type == nullptr) type = call_.getParamStructRetType(index);
    return type != nullptr ? writer_.context().types.get(type) : Type{};
  }

  [[nodiscard]] std::optional<builtins::ObjectLayout> pointedObject(std::size_t index) const override {
    const llvm::DataLayout& layout = writer_.context().layout;
    const llvm::Value* object = source(index)->stripPointerCasts();
    std::optional<llvm::TypeSize> size;
    if (const auto* alloca = llvm::dyn_cast<llvm::AllocaInst>(object)) size = alloca->getAllocationSize(layout);
    if (const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(object);
        variable != nullptr && !variable->isDeclaration()) {
      size = layout.getTypeAllocSize(variable->getValueType());
    }
    if (!size) return std::nullopt;
    return builtins::ObjectLayout{.size = size->getKnownMinValue(),
                                  .alignment = object->getPointerAlignment(layout).value()};
  }

  Value specificPointer(std::size_t index) override {
    const llvm::Value* given = pointer(index);
    const bool isGeneric = storageClassOf(given->getType()->getPointerAddressSpace()) == spv::StorageClass::Generic;
    return writer_.operand(isGeneric ? given->stripPointerCasts() : given);
  }

  Value kernelArgument(std::size_t index) override {
    const auto* kernel = llvm::dyn_cast<llvm::Function>(source(index)->stripPointerCasts());
    if (kernel == nullptr || !isKernel(*kernel) || kernel->isDeclaration())
      refuseArgument(index, "the kernel of a block");
    const FunctionRecord& record = writer_.context().functions.get(*kernel);
    return {record.entryId, record.type};
  }

 private:
  [[noreturn]] static void refuseArgument(std::size_t index, const char* expected) {
    throw Refusal(Code::BuiltinSignature, "argument " + std::to_string(index) + " must be " + expected);
  }
  [[nodiscard]] const llvm::Value* source(std::size_t index) const {
    if (index >= call_.arg_size()) refuseArgument(index, "given");
    return call_.getArgOperand(index);
  }
  [[nodiscard]] const llvm::Value* pointer(std::size_t index) const {
    if (!source(index)->getType()->isPointerTy()) refuseArgument(index, "a pointer");
    return source(index);
  }

  FunctionWriter& writer_;
  const llvm::CallInst& call_;
  const mangle::Signature& signature_;
};

const llvm::Function& calleeOf(const llvm::CallInst& call) {
  const auto& callee = *llvm::cast<llvm::Function>(call.getCalledOperand());
  if (callee.getFunctionType() != call.getFunctionType()) {
    throw Refusal(Code::InvalidIr, "the call's arguments or result do not match the function's declaration");
  }
  return callee;
}

/// `callee` is a function or a pointer to one.
Value emitCall(FunctionWriter& writer, const llvm::CallInst& call, spv::Op opcode, spirv::Id callee, Type type) {
  llvm::SmallVector<spirv::Operand, 16> operands{callee};
  for (unsigned i = 0; i < call.arg_size(); ++i) {
    operands.emplace_back(writer.operandAs(call.getArgOperand(i), type.members()[i]));
  }
  const Value result = writer.emit(opcode, type.element(), {operands});
  return result.type.isVoid() ? Value{} : result;
}

void noteCall(FunctionRecord& caller, FunctionRecord& callee, const llvm::CallInst& call) {
  if (std::exchange(callee.lastCaller, &caller) != &caller) caller.calls.push_back({.callee = &callee, .call = &call});
}

Value writeIndirectCall(FunctionWriter& writer, const llvm::CallInst& call) {
  if (call.isInlineAsm()) throw notImplemented("inline assembly");
  if (call.getFunctionType()->isVarArg()) refuseVariadicFunction();
  Context& context = writer.context();
  spirv::Module& module = writer.module();
  requireFunctionPointers(module, "an indirect call");
  noteCall(writer.record(), context.functions.behindPointer(call), call);

  llvm::SmallVector<Type, 8> parameters;
  for (const llvm::Use& argument : call.args()) {
    const Type type = writer.typeOf(*argument);
    llvm::Type* result = call.getParamStructRetType(argument.getOperandNo());
    parameters.push_back(result != nullptr ? module.pointerType(context.types.storage(result), type.storage()) : type);
  }
  const Type type = module.functionType(writer.typeOf(call), parameters);
  const Value pointer = castThroughInteger(context, writer, writer.operand(call.getCalledOperand()),
                                           module.pointerType(type, spv::StorageClass::CodeSectionINTEL));
  return emitCall(writer, call, spv::Op::OpFunctionPointerCallINTEL, pointer.id, type);
}

}  // namespace

Value writeCall(FunctionWriter& writer, const llvm::CallInst& call) {
  if (!llvm::isa<llvm::Function>(call.getCalledOperand())) return writeIndirectCall(writer, call);
  const llvm::Function& function = calleeOf(call);
  if (writer.module().isShader()) {
    if (const std::optional<ShaderCall> what = shaderCallOf(function))
      return writer.context().resources.write(writer, call, *what);
  } else if (function.isDeclaration())
    writer.record().contraction.noteBuiltin(call);
  if (const auto* intrinsic = llvm::dyn_cast<llvm::IntrinsicInst>(&call)) {
    if (const std::optional<Value> result = writeIntrinsic(writer, *intrinsic)) return *result;
  }
  FunctionRecord& callee = writer.context().functions.get(function);
  if (callee.builtin) {
    const auto isHalf = [](const llvm::Use& argument) { return argument->getType()->getScalarType()->isHalfTy(); };
    if (function.isVarArg() && writer.module().rules().keepsHalvesAsBits() && llvm::any_of(call.args(), isHalf))
      builtins::halves::refuse();
    BuiltinCall site(writer, call, callee.signature);
    return callee.builtin(site);
  }
  noteCall(writer.record(), callee, call);
  return emitCall(writer, call, spv::Op::OpFunctionCall, callee.id, callee.type);
}

}  // namespace ocl2spv::lower
