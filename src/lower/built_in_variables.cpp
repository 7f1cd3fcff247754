#include "lower/built_in_variables.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/Operator.h>

#include <string>

#include "builtins/registry.h"
#include "spirv/operations.h"

namespace ocl2spv::lower {
namespace {

using enum spv::Op;
using spirv::Type;
using spirv::Value;

bool derivesAddress(const llvm::Value* value) {
  return value->getType()->isPointerTy() &&
         llvm::isa<llvm::GEPOperator, llvm::AddrSpaceCastOperator, llvm::BitCastOperator>(value);
}

const llvm::Value* baseOf(const llvm::Value* address) { return llvm::cast<llvm::User>(address)->getOperand(0); }

const llvm::GlobalVariable* variableBehind(const llvm::Value* address) {
  // Front ends cast and index once each; the bound keeps long chains of other addresses linear.
  for (unsigned steps = 0; steps < 6 && derivesAddress(address); ++steps) address = baseOf(address);
  const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(address);
  return variable != nullptr && isBuiltInVariable(*variable) ? variable : nullptr;
}

[[noreturn]] void refuseLoad(const llvm::GlobalVariable& variable) {
  throw Refusal(Code::BuiltinSignature, "a load does not fit the type of " + variable.getName().str());
}

Value laneAt(FunctionWriter& writer, const llvm::LoadInst& load, const llvm::GlobalVariable& variable, Value whole) {
  spirv::Module& module = writer.module();
  llvm::SmallMapVector<llvm::Value*, llvm::APInt, 4> scaled;
  llvm::APInt fixed(module.addressBits(), 0);
  for (const llvm::Value* address = load.getPointerOperand(); address != &variable; address = baseOf(address)) {
    const auto* step = llvm::dyn_cast<llvm::GEPOperator>(address);
    if (step != nullptr && !step->collectOffset(writer.context().layout, module.addressBits(), scaled, fixed)) {
      refuseLoad(variable);
    }
  }
  const unsigned laneBytes = whole.type.width() / 8;
  if (load.getType()->isVectorTy() || !whole.type.isVector()) {
    if (!scaled.empty() || !fixed.isZero()) refuseLoad(variable);
    return whole;
  }
  if (scaled.size() == 1 && scaled.front().second == laneBytes && fixed.isZero()) {
    return module.emit(OpVectorExtractDynamic, whole.type.element(), {whole, writer.operand(scaled.front().first)});
  }
  if (!scaled.empty() || fixed.urem(laneBytes) != 0 || fixed.uge(laneBytes * whole.type.lanes())) refuseLoad(variable);
  const spirv::Literal lane{static_cast<std::uint32_t>(fixed.getZExtValue() / laneBytes)};
  return module.emit(OpCompositeExtract, whole.type.element(), {whole, lane});
}

}  // namespace

bool isBuiltInVariable(const llvm::GlobalVariable& variable) {
  return variable.isDeclaration() && variable.getName().starts_with("__spirv_BuiltIn");
}

bool accessesBuiltInVariable(const llvm::Instruction& instruction) {
  return (llvm::isa<llvm::LoadInst>(instruction) || derivesAddress(&instruction)) &&
         variableBehind(instruction.getOperand(0)) != nullptr;
}

Value writeBuiltInAccess(FunctionWriter& writer, const llvm::Instruction& access) {
  const auto* load = llvm::dyn_cast<llvm::LoadInst>(&access);
  if (load == nullptr) return {};
  spirv::Module& module = writer.module();
  const llvm::GlobalVariable& variable = *variableBehind(load->getPointerOperand());
  const Value pointer = builtins::resolveVariable(module, variable.getName());
  if (!pointer)
    throw Refusal(Code::UnsupportedBuiltin, variable.getName().str() + " is no built-in variable of OpenCL");

  Value value = laneAt(writer, *load, variable, module.emit(OpLoad, pointer.type.element(), {pointer}));
  const Type type = writer.typeOf(*load);
  if (value.type == type) return value;
  // The optimiser narrows a load whose upper bits are unused, and clang loads three lanes as four.
  if (type.isInteger() && !type.isVector() && type.width() < value.type.width())
    return spirv::resize(module, value, type, false);
  if (value.type.lanes() != 3 || type.lanes() != 4 || type.element() != value.type.element()) refuseLoad(variable);
  using spirv::Literal;
  return module.emit(OpVectorShuffle, type, {value, value, Literal{0}, Literal{1}, Literal{2}, Literal{~0U}});
}

void refuseBuiltInAddress() {
  throw Refusal(Code::UnsupportedConstruct, "the address of a __spirv_BuiltIn variable is used other than to load it");
}

}  // namespace ocl2spv::lower
