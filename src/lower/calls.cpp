// Calls of functions, and the view of a call that the builtins' generators get.
#include <llvm/ADT/SmallVector.h>

#include <string>
#include <utility>

#include "builtins/registry/call.h"
#include "legalize/possible_values.h"
#include "lower/instructions.h"

namespace ocl2spv::lower {
namespace {

using spirv::Type;
using spirv::Value;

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
    return legalize::possibleValues(*source(index));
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
  if (call.isInlineAsm()) throw Refusal(Code::UnsupportedConstruct, "inline assembly has no form in SPIR-V");
  const auto* callee = llvm::dyn_cast<llvm::Function>(call.getCalledOperand());
  if (callee == nullptr) {
    throw Refusal(Code::UnsupportedConstruct, "a call is indirect; OpenCL has no function pointers");
  }
  if (callee->getFunctionType() != call.getFunctionType()) {
    throw Refusal(Code::InvalidIr, "the call's arguments or result do not match the function's declaration");
  }
  return *callee;
}

}  // namespace

Value writeCall(FunctionWriter& writer, const llvm::CallInst& call) {
  const llvm::Function& function = calleeOf(call);
  if (function.isDeclaration()) writer.record().contraction.noteBuiltin(call);
  if (const auto* intrinsic = llvm::dyn_cast<llvm::IntrinsicInst>(&call)) {
    if (const std::optional<Value> result = writeIntrinsic(writer, *intrinsic)) return *result;
  }
  FunctionRecord& callee = writer.context().functions.get(function);
  if (callee.builtin) {
    BuiltinCall site(writer, call, callee.signature);
    return callee.builtin(site);
  }

  FunctionRecord& caller = writer.record();
  if (std::exchange(callee.lastCaller, &caller) != &caller) caller.calls.push_back({.callee = &callee, .call = &call});
  llvm::SmallVector<spirv::Operand, 16> operands{callee.id};
  for (unsigned i = 0; i < call.arg_size(); ++i) {
    operands.emplace_back(writer.operandAs(call.getArgOperand(i), callee.type.members()[i]));
  }
  const Value result = writer.emit(spv::Op::OpFunctionCall, callee.type.element(), {operands});
  return result.type.isVoid() ? Value{} : result;
}

}  // namespace ocl2spv::lower
