#include "lower/built_in_variables.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/IR/Operator.h>

#include <cstdint>

#include "builtins/registry/registry.h"
#include "builtins/registry/symbols.h"
#include "spirv/operations.h"

namespace ocl2spv::lower {
namespace {

using enum spv::Op;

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

// Offsets count in the lanes that the program declared, which may be wider or narrower than those of OpenCL.
Value loadAsDeclared(spirv::Module& module, Value pointer, const llvm::GlobalVariable& variable) {
  const Value whole = module.emit(OpLoad, pointer.type.element(), {pointer});
  const unsigned width = variable.getValueType()->getScalarSizeInBits();
  if (width != 32 && width != 64) return whole;
  return spirv::resize(module, whole, module.vectorType(module.intType(width), whole.type.lanes()), false);
}

Value laneOf(spirv::Module& module, Value whole, std::uint32_t lane) {
  if (lane >= whole.type.lanes()) return module.constant(whole.type.scalar(), 0);  // The padding after three lanes.
  return whole.type.isVector() ? module.emit(OpCompositeExtract, whole.type.scalar(), {whole, spirv::Literal{lane}})
                               : whole;
}

// The optimiser narrows, widens and regroups loads, so an integer can be a part of a lane or span several.
Value integerAtBit(spirv::Module& module, Value whole, unsigned firstBit, Type type) {
  const auto shifted = [&](spv::Op opcode, Value value, unsigned count) {
    return count == 0 ? value : module.emit(opcode, value.type, {value, module.constant(value.type, count)});
  };
  const unsigned width = whole.type.width();
  Value result;
  for (unsigned bit = firstBit; bit < firstBit + type.width(); bit += width - bit % width) {
    const Value low = shifted(OpShiftRightLogical, laneOf(module, whole, bit / width), bit % width);
    const Value part = shifted(OpShiftLeftLogical, spirv::resize(module, low, type, false), bit - firstBit);
    result = result ? module.emit(OpBitwiseOr, type, {result, part}) : part;
  }
  return result;
}

Value integersAt(spirv::Module& module, Value whole, unsigned firstBit, Type type) {
  if (firstBit == 0 && type == whole.type) return whole;
  if (!type.isVector()) return integerAtBit(module, whole, firstBit, type);
  llvm::SmallVector<spirv::Operand, 4> lanes;
  for (unsigned lane = 0; lane < type.lanes(); ++lane) {
    lanes.emplace_back(integerAtBit(module, whole, firstBit + lane * type.width(), type.scalar()));
  }
  return module.emit(OpCompositeConstruct, type, {lanes});
}

Value loadedPart(FunctionWriter& writer, const llvm::LoadInst& load, const llvm::GlobalVariable& variable,
                 Value whole) {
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
  if (whole.type.isVector() && scaled.size() == 1 && scaled.front().second == laneBytes && fixed.isZero()) {
    whole = module.emit(OpVectorExtractDynamic, whole.type.element(), {whole, writer.operand(scaled.front().first)});
  } else if (!scaled.empty()) {
    refuseLoad(variable);
  }
  const Type type = writer.typeOf(load);
  const unsigned size = laneBytes * (whole.type.lanes() == 3 ? 4 : whole.type.lanes());
  if (!type.isInteger() || fixed.uge(laneBytes * whole.type.lanes()) ||
      fixed.getZExtValue() + type.width() / 8 * type.lanes() > size) {
    refuseLoad(variable);
  }
  return integersAt(module, whole, static_cast<unsigned>(8 * fixed.getZExtValue()), type);
}

}  // namespace

bool isBuiltInVariable(const llvm::GlobalVariable& variable) {
  return variable.isDeclaration() && builtins::isVariableSymbol(variable.getName());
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
  // A pass has replaced every load that fits, since Vulkan's own variables know nothing of offsets.
  if (module.isShader()) refuseLoad(variable);
  const Value pointer = builtins::resolveVariable(module, variable.getName());
  if (!pointer)
    throw Refusal(Code::UnsupportedBuiltin, variable.getName().str() + " is no built-in variable of OpenCL");

  return loadedPart(writer, *load, variable, loadAsDeclared(module, pointer, variable));
}

void refuseBuiltInAddress() {
  throw Refusal(Code::UnsupportedConstruct, "the address of a __spirv_BuiltIn variable is used other than to load it");
}

}  // namespace ocl2spv::lower
