#include "passes/legalize/scan.h"

#include <string>

#include "passes/legalize/intrinsics.h"

namespace ocl2spv::passes::legalize {
namespace {

[[noreturn]] void refuseSize(const char* what, unsigned count, const char* unit, unsigned most) {
  throw Refusal(Code::LimitExceeded, std::string(what) + " of " + std::to_string(count) + " " + unit +
                                         " passes the limit of " + std::to_string(most));
}

bool isBoolean(const Value* value) { return value->getType()->isIntOrIntVectorTy(1); }

bool isWide(const Value* value) {
  return value->getType()->isIntegerTy() && value->getType()->getIntegerBitWidth() > kLimbBits;
}

/// Written out, a product takes the square of its limbs, unless one factor is a short constant.
bool isLongProduct(const Instruction& product) {
  const auto isShort = [](const Value* factor) {
    return llvm::isa<ConstantInt>(factor) && llvm::cast<ConstantInt>(factor)->getValue().isIntN(kLimbBits);
  };
  return product.getType()->isIntegerTy() && product.getType()->getIntegerBitWidth() > kMostInlineProductBits &&
         llvm::none_of(product.operand_values(), isShort);
}

Findings when(bool condition, Findings findings) { return condition ? findings : 0; }

Findings ofLength(const Type* aggregate) {
  if (aggregate->isStructTy()) return when(aggregate->getStructNumElements() > kMostStructMembers, kHoldsLongStruct);
  const std::uint64_t length = aggregate->getArrayNumElements();
  return when(length > kMostConstantElements, kHoldsLongArray) | when(length == 0, kHoldsEmptyArray);
}

/// For an operation that treats `value` as a number.
Findings asNumber(const Value* value) { return when(isBoolean(value), kBooleans); }

/// For an operation that cannot work on `value` limb by limb.
Findings asWholeNumber(const Value* value) { return asNumber(value) | when(isWide(value), kWideOperations); }

Findings asBfloat(const Value* value) { return when(value->getType()->getScalarType()->isBFloatTy(), kShortFloats); }

bool isFusedBuiltin(const CallInst& call) {
  const Function* callee = call.getCalledFunction();
  return callee != nullptr && call.arg_size() == 3 && llvm::all_equal(call.getFunctionType()->subtypes()) &&
         extendedOf(*callee) == OpenCLLIB::Fma && isBuiltin(*callee);
}

Findings asLaneIndex(const Value* index) {
  return asNumber(index) | when(!llvm::isa<ConstantInt>(index), kFearsPoison);
}

Findings ofDecorations(const Instruction& conversion) {
  if (!isDecorated(conversion)) return 0;
  const auto isOdd = [](const Type* type) {
    return type->isIntOrIntVectorTy() && !isNumberWidth(type->getScalarSizeInBits());
  };
  return when(isOdd(conversion.getType()) || isOdd(conversion.getOperand(0)->getType()), kDecoratedConversions);
}

}  // namespace

Findings Scanner::ofUncommon(const Type* type, unsigned depth) {
  if (type->isIntegerTy()) {
    const unsigned bits = type->getIntegerBitWidth();
    if (bits > kMostIntegerBits) refuseSize("an integer", bits, "bits", kMostIntegerBits);
    return kIntegers;
  }
  if (const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(type)) {
    if (vector->getNumElements() > kMostLanes) refuseSize("a vector", vector->getNumElements(), "lanes", kMostLanes);
    const Findings findings = of(vector->getElementType()) |
                              when(isOddVector(vector) || (rules_.isShader() && isLongVector(vector)), kVectors);
    if (findings == 0) lastPlainVector_ = type;
    return findings;
  }
  if (type->isVectorTy()) throw Refusal(Code::UnsupportedConstruct, "SPIR-V has no scalable vectors");

  if (const auto known = aggregates_.find(type); known != aggregates_.end()) return known->second;
  checkNesting(depth);
  Findings findings = ofLength(type);
  for (const Type* member : type->subtypes()) findings |= of(member, depth + 1);
  return aggregates_[type] = findings;
}

bool Scanner::isOddExpression(const ConstantExpr& expression) {
  const auto isOdd = [this](const Value* value) {
    return value->getType()->isVectorTy() || (of(value->getType()) & kOddInMemory) != 0;
  };
  if (isOdd(&expression) || llvm::any_of(expression.operand_values(), isOdd)) return true;
  switch (expression.getOpcode()) {
    case Instruction::GetElementPtr:
      return (of(llvm::cast<llvm::GEPOperator>(expression).getSourceElementType()) & kOddInMemory) != 0;
    case Instruction::AddrSpaceCast:
    case Instruction::PtrToInt:
    case Instruction::IntToPtr:
    case Instruction::BitCast: return false;
    default: return true;
  }
}

bool Scanner::isUnwritable(const Constant* constant, unsigned depth) {
  if (const auto* data = llvm::dyn_cast<llvm::ConstantDataArray>(constant)) {
    return data->getNumElements() > kMostConstantElements;
  }
  if (!llvm::isa<ConstantExpr, llvm::ConstantAggregate>(constant)) return false;
  if (const auto known = unwritable_.find(constant); known != unwritable_.end()) return known->second;
  checkNesting(depth);
  const auto* expression = llvm::dyn_cast<ConstantExpr>(constant);
  const unsigned mostMembers = constant->getType()->isStructTy() ? kMostStructMembers : kMostConstantElements;
  bool unwritable = expression != nullptr ? isOddExpression(*expression) : constant->getNumOperands() > mostMembers;
  for (const Value* operand : constant->operand_values()) {
    unwritable |= isUnwritable(llvm::cast<Constant>(operand), depth + 1);
  }
  return unwritable_[constant] = unwritable;
}

Findings Scanner::asFloat(const Value* value) const {
  return asBfloat(value) |
         when(rules_.keepsHalvesAsBits() && value->getType()->getScalarType()->isHalfTy(), kShortFloats);
}

Findings Scanner::ofAccess(const Type* type) {
  const Findings findings = of(type);
  if ((findings & kOddInMemory) == 0) return 0;
  if (type->isAggregateType()) return kMemoryTypes;
  return when((findings & kHoldsBoolean) != 0, type->isVectorTy() ? kVectors : kBooleans);
}

Findings Scanner::ofParameters(const llvm::AttributeList& attributes) {
  Findings findings = 0;
  for (const llvm::Attribute::AttrKind kind : kPointeeAttributes) {
    if (!attributes.hasAttrSomewhere(kind)) continue;
    for (const llvm::AttributeSet& set : attributes) {
      if (set.hasAttribute(kind)) findings |= of(set.getAttribute(kind).getValueAsType());
    }
  }
  return when((findings & kOddInMemory) != 0, kMemoryTypes);
}

Findings Scanner::ofCall(const CallInst& call) {
  const llvm::Intrinsic::ID id = call.getIntrinsicID();
  if (id == llvm::Intrinsic::not_intrinsic)
    return ofParameters(call.getAttributes()) |
           when(asFloat(&call) != asBfloat(&call) && isFusedBuiltin(call), kShortFloats);
  if (expansionOf(id, call, rules_) != nullptr) return kIntrinsics;
  return when(asFloat(&call) != 0 && nativeForm(id), kShortFloats);
}

Findings Scanner::ofOperation(const Instruction& instruction, Findings result) {
  switch (instruction.getOpcode()) {
    case Instruction::Mul:
      return when(result != 0, asNumber(&instruction) | when(isLongProduct(instruction), kWideOperations));
    case Instruction::Add:
    case Instruction::Sub:
    case Instruction::Shl:
    case Instruction::LShr:
    case Instruction::AShr:
    case Instruction::PtrToInt: return when(result != 0, asNumber(&instruction));
    case Instruction::UDiv:
    case Instruction::SDiv:
    case Instruction::URem:
    case Instruction::SRem: return asWholeNumber(&instruction);
    case Instruction::Trunc: return ofDecorations(instruction);
    case Instruction::FPToUI:
    case Instruction::FPToSI:
      return asWholeNumber(&instruction) | ofDecorations(instruction) | asFloat(instruction.getOperand(0));
    case Instruction::UIToFP:
    case Instruction::SIToFP:
      return asWholeNumber(instruction.getOperand(0)) | ofDecorations(instruction) | asFloat(&instruction);
    case Instruction::FNeg:
    case Instruction::FAdd:
    case Instruction::FSub:
    case Instruction::FMul:
    case Instruction::FDiv:
    case Instruction::FRem: return asFloat(&instruction);
    case Instruction::FPTrunc: return asBfloat(&instruction);
    case Instruction::AtomicRMW:
      if (versioned::isElementwise(llvm::cast<AtomicRMWInst>(instruction)))
        throw notImplemented("an elementwise atomicrmw");
      return asBfloat(&instruction);
    case Instruction::FCmp: return asFloat(instruction.getOperand(0));
    case Instruction::FPExt: return asBfloat(instruction.getOperand(0));
    case Instruction::IntToPtr: return asNumber(instruction.getOperand(0));
    case Instruction::ExtractElement: return asLaneIndex(instruction.getOperand(1));
    case Instruction::InsertElement: return asLaneIndex(instruction.getOperand(2));
    case Instruction::Freeze: return kFearsPoison;
    case Instruction::ICmp:
      return when(!llvm::cast<llvm::ICmpInst>(instruction).isEquality(), asNumber(instruction.getOperand(0)));
    case Instruction::BitCast: {
      const Type* source = instruction.getOperand(0)->getType();
      if (((result | of(source)) & kOddInMemory) == 0) return 0;
      return source->isVectorTy() || instruction.getType()->isVectorTy() ? Findings{kVectors} : asNumber(&instruction);
    }
    case Instruction::Select: return when(instruction.getType()->isAggregateType(), kAggregateSelects);
    case Instruction::Switch:
      return asNumber(instruction.getOperand(0)) |
             when(llvm::cast<llvm::SwitchInst>(instruction).getNumCases() > kMostSwitchCases, kLongSwitches);
    case Instruction::PHI: return when(instruction.getNumOperands() > kMostPhiEdges, kLongPhis);
    case Instruction::Load: {
      const auto& load = llvm::cast<LoadInst>(instruction);
      if (load.isAtomic() && asBfloat(&load) != 0) return kShortFloats;
      return when(result != 0, ofAccess(load.getType()));
    }
    case Instruction::Store: {
      const auto& store = llvm::cast<StoreInst>(instruction);
      if (store.isAtomic() && asBfloat(store.getValueOperand()) != 0) return kShortFloats;
      return ofAccess(store.getValueOperand()->getType());
    }
    case Instruction::Alloca: {
      const auto& variable = llvm::cast<AllocaInst>(instruction);
      const Findings types = of(variable.getAllocatedType()) | of(variable.getArraySize()->getType());
      return when((types & kOddInMemory) != 0, kMemoryTypes);
    }
    case Instruction::GetElementPtr: {
      const auto& address = llvm::cast<llvm::GetElementPtrInst>(instruction);
      Findings findings = when((of(address.getSourceElementType()) & kOddInMemory) != 0, kMemoryTypes);
      for (const Value* index : address.indices()) findings |= asNumber(index);
      return findings;
    }
    case Instruction::PtrToAddr: return kMemoryTypes;
    case Instruction::Call: return ofCall(llvm::cast<CallInst>(instruction));
    default: return 0;
  }
}

Findings Scanner::of(const Instruction& instruction) {
  const Findings result = of(instruction.getType());
  Findings findings = (result & kOddInRegisters) | ofOperation(instruction, result);
  // The type of any other operand is seen where that operand is defined.
  for (const Value* operand : instruction.operand_values()) {
    const auto* constant = llvm::dyn_cast<Constant>(operand);
    if (constant == nullptr) continue;
    findings |= of(constant->getType()) & kOddInRegisters;
    if (!llvm::isa<ConstantInt>(constant) && isUnwritable(constant)) findings |= kConstants;
  }
  return findings;
}

Findings Scanner::of(const Function& function) {
  if (function.isIntrinsic()) return 0;
  Findings findings = ofParameters(function.getAttributes());
  for (const Type* type : function.getFunctionType()->subtypes()) findings |= of(type) & kOddInRegisters;
  for (const BasicBlock& block : function) {
    for (const Instruction& instruction : block) findings |= of(instruction);
  }
  return findings;
}

}  // namespace ocl2spv::passes::legalize
