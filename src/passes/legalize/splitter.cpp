#include "passes/legalize/splitter.h"

#include <llvm/ADT/PostOrderIterator.h>

#include <string>

namespace ocl2spv::passes::legalize {

void Splitter::refuse(const Instruction& instruction) {
  const Type* type = instruction.getType();
  for (const Value* operand : instruction.operand_values()) {
    if (changes(operand->getType())) type = operand->getType();
  }
  const auto* call = llvm::dyn_cast<CallInst>(&instruction);
  if (call != nullptr && call->getCalledFunction() != nullptr) {
    throw Refusal(Code::UnsupportedBuiltin, "a call of " + call->getCalledFunction()->getName().str() +
                                                " with the type " + spelling(type) + " has no translation");
  }
  if (llvm::isa<llvm::BitCastInst>(instruction)) {
    throw Refusal(Code::UnsupportedConstruct, "SPIR-V cannot express a bitcast of " +
                                                  spelling(instruction.getOperand(0)->getType()) + " to " +
                                                  spelling(instruction.getType()));
  }
  const bool isAccess = llvm::isa<LoadInst, StoreInst>(instruction);
  throw Refusal(Code::UnsupportedConstruct, std::string("SPIR-V cannot express ") + (isAccess ? "an atomic " : "") +
                                                instruction.getOpcodeName() + " on the type " + spelling(type));
}

Splitter::Shape Splitter::anyShapeOf(Type* type) {
  if (!changes(type)) return {type, 1};
  if (!type->isAggregateType()) return shapeOf(type);
  if (Type* known = aggregates_.lookup(type)) return {known, 1};

  llvm::SmallVector<Type*> members;
  for (Type* member : type->subtypes()) members.push_back(packedType(member));
  // Such an aggregate is never in memory, so its layout does not matter.
  Type* packed = type->isArrayTy() ? static_cast<Type*>(llvm::ArrayType::get(members[0], type->getArrayNumElements()))
                                   : llvm::StructType::get(type->getContext(), members);
  return {aggregates_[type] = packed, 1};
}

Type* Splitter::packedType(Type* type) {
  const Shape shape = anyShapeOf(type);
  return shape.count == 1 ? shape.part : llvm::ArrayType::get(shape.part, shape.count);
}

llvm::FunctionType* Splitter::packedSignature(llvm::FunctionType* signature) {
  llvm::SmallVector<Type*> parameters;
  for (Type* parameter : signature->params()) parameters.push_back(packedType(parameter));
  return llvm::FunctionType::get(packedType(signature->getReturnType()), parameters, signature->isVarArg());
}

llvm::AttributeList Splitter::attributesFor(llvm::AttributeList attributes, llvm::FunctionType* oldSignature) {
  llvm::LLVMContext& context = oldSignature->getContext();
  llvm::SmallVector<llvm::AttributeSet> parameters;
  for (unsigned i = 0; i < oldSignature->getNumParams(); ++i) {
    parameters.push_back(changes(oldSignature->getParamType(i)) ? llvm::AttributeSet() : attributes.getParamAttrs(i));
  }
  const llvm::AttributeSet result =
      changes(oldSignature->getReturnType()) ? llvm::AttributeSet() : attributes.getRetAttrs();
  return llvm::AttributeList::get(context, attributes.getFnAttrs(), result, parameters);
}

Constant* Splitter::packConstant(Constant& constant) {
  Type* packed = packedType(constant.getType());
  if (packed == constant.getType()) return &constant;
  // Zero stands for undef too, since it is a proper value of every type.
  if (constant.isNullValue() || llvm::isa<llvm::UndefValue>(constant)) return Constant::getNullValue(packed);
  if (const auto known = parts_.find(&constant); known != parts_.end()) return llvm::cast<Constant>(known->second[0]);

  llvm::SmallVector<Constant*> members;
  if (constant.getType()->isAggregateType()) {
    for (Value* member : constant.operand_values()) members.push_back(packConstant(*llvm::cast<Constant>(member)));
  } else {
    for (Value* part : splitConstant(constant)) members.push_back(llvm::cast<Constant>(part));
    if (members.size() == 1) return members[0];
  }
  Constant* result = packed->isArrayTy() ? llvm::ConstantArray::get(llvm::cast<llvm::ArrayType>(packed), members)
                                         : llvm::ConstantStruct::get(llvm::cast<llvm::StructType>(packed), members);
  if (constant.getType()->isAggregateType()) parts_[&constant] = {result};
  return result;
}

Values Splitter::parts(Value* value) {
  if (!changes(value->getType())) return {value};
  builder().charge(anyShapeOf(value->getType()).count / 8);
  auto* constant = llvm::dyn_cast<Constant>(value);
  if (constant == nullptr) return parts_.lookup(value);
  return value->getType()->isAggregateType() ? Values{packConstant(*constant)} : splitConstant(*constant);
}

Value* Splitter::pack(Value* value) {
  if (auto* constant = llvm::dyn_cast<Constant>(value)) return packConstant(*constant);
  const Values split = parts(value);
  return split.size() == 1 ? split[0] : builder().aggregate(packedType(value->getType()), split);
}

Values Splitter::unpack(Value* packed, Type* oldType) {
  const unsigned count = anyShapeOf(oldType).count;
  if (count == 1) return {packed};
  Values split;
  for (unsigned i = 0; i < count; ++i) split.push_back(builder().CreateExtractValue(packed, i));
  return split;
}

/// For a value that the host or another module may have written.
Values Splitter::unpackForeign(Value* packed, Type* oldType) {
  const Values split = unpack(packed, oldType);
  return changes(oldType) && !oldType->isAggregateType() ? normalize(split, oldType) : split;
}

/// Moves the body to a function with the new signature. The old one stays, empty, for as long as its arguments do.
void Splitter::replaceFunction() {
  Function& old = *job_.function;
  for (const Argument& argument : old.args()) {
    Type* type = argument.getType();
    if (!isKernel(old) || !changes(type)) continue;
    if (type->isIntegerTy() && type->getIntegerBitWidth() <= kLimbBits) continue;
    throw Refusal(Code::UnsupportedConstruct, "a kernel cannot take an argument of the type " + spelling(type));
  }
  Function* function = &succeed(old, packedSignature(old.getFunctionType()));
  function->setAttributes(attributesFor(old.getAttributes(), old.getFunctionType()));
  job_.scanner.forgetConstants();
  job_.function = function;
  if (function->empty()) return;

  builder().SetInsertPoint(&function->front(), function->front().begin());
  for (auto [before, after] : llvm::zip(old.args(), function->args())) {
    after.takeName(&before);
    if (changes(before.getType())) {
      parts_[&before] = unpackForeign(&after, before.getType());
    } else {
      before.replaceAllUsesWith(&after);
    }
  }
}

Values Splitter::rewriteCall(CallInst& call) {
  if (call.isInlineAsm()) throw notImplemented("inline assembly");
  Values arguments;
  for (const Use& argument : call.args()) {
    const bool isVariadic = argument.getOperandNo() >= call.getFunctionType()->getNumParams();
    if (isVariadic && changes(argument->getType())) refuse(call);
    arguments.push_back(pack(argument));
  }
  CallInst* copy = builder().CreateCall(packedSignature(call.getFunctionType()), call.getCalledOperand(), arguments);
  copy->setCallingConv(call.getCallingConv());
  copy->setAttributes(attributesFor(call.getAttributes(), call.getFunctionType()));
  copy->setMetadata(kCalleesKind, call.getMetadata(kCalleesKind));
  return unpackForeign(copy, call.getType());
}

Values Splitter::rewriteSelect(llvm::SelectInst& select) {
  Values chosen = parts(select.getTrueValue());
  const Values others = parts(select.getFalseValue());
  for (auto [part, other] : llvm::zip(chosen, others))
    part = builder().CreateSelect(select.getCondition(), part, other);
  return chosen;
}

Values Splitter::startPhi(PHINode& phi) {
  const Shape shape = anyShapeOf(phi.getType());
  builder().charge(std::uint64_t{shape.count} * phi.getNumIncomingValues() / 4);
  Values phis;
  for (unsigned i = 0; i < shape.count; ++i)
    phis.push_back(builder().CreatePHI(shape.part, phi.getNumIncomingValues()));
  return phis;
}

void Splitter::finishPhi(PHINode& phi) {
  const Values phis = parts(&phi);
  for (unsigned edge = 0; edge < phi.getNumIncomingValues(); ++edge) {
    const Values incoming = parts(phi.getIncomingValue(edge));
    for (auto [part, value] : llvm::zip(phis, incoming)) {
      llvm::cast<PHINode>(part)->addIncoming(value, phi.getIncomingBlock(edge));
    }
  }
}

Values Splitter::rewriteAny(Instruction& instruction) {
  Type* type = instruction.getType();
  switch (instruction.getOpcode()) {
    case Instruction::PHI: return startPhi(llvm::cast<PHINode>(instruction));
    case Instruction::Ret: return {builder().CreateRet(pack(instruction.getOperand(0)))};
    case Instruction::Call:
      if (llvm::cast<CallInst>(instruction).getIntrinsicID() != llvm::Intrinsic::not_intrinsic) break;
      return rewriteCall(llvm::cast<CallInst>(instruction));
    case Instruction::Select:
      if (instruction.getOperand(0)->getType()->isVectorTy()) break;
      return rewriteSelect(llvm::cast<llvm::SelectInst>(instruction));
    case Instruction::Freeze: {
      Values frozen = parts(instruction.getOperand(0));
      for (Value*& part : frozen) part = builder().CreateFreeze(part);
      return type->isAggregateType() ? frozen : normalize(frozen, type);
    }
    case Instruction::ExtractValue: {
      const auto indices = llvm::cast<llvm::ExtractValueInst>(instruction).getIndices();
      return unpackForeign(builder().CreateExtractValue(pack(instruction.getOperand(0)), indices), type);
    }
    case Instruction::InsertValue: {
      Value* whole = pack(instruction.getOperand(0));
      Value* member = pack(instruction.getOperand(1));
      const auto indices = llvm::cast<llvm::InsertValueInst>(instruction).getIndices();
      return {builder().Insert(llvm::InsertValueInst::Create(whole, member, indices))};
    }
    default: break;
  }
  return rewrite(instruction);
}

bool Splitter::isAffected(const Instruction& instruction) {
  return (job_.scanner.of(instruction) & finding_) != 0 ||
         llvm::any_of(instruction.operand_values(), [this](const Value* value) { return changes(value->getType()); });
}

void Splitter::run() {
  Function* original = job_.function;
  if (packedSignature(original->getFunctionType()) != original->getFunctionType()) replaceFunction();

  std::vector<Instruction*> affected;
  if (!job_.function->empty()) {
    for (BasicBlock* block : llvm::ReversePostOrderTraversal<Function*>(job_.function)) {
      for (Instruction& instruction : *block) {
        if (isAffected(instruction)) affected.push_back(&instruction);
      }
    }
  }
  for (Instruction* instruction : affected) {
    builder().prepareToReplace(*instruction);
    Values result = rewriteAny(*instruction);
    if (!result.empty() && result[0] == instruction) continue;
    replaced_.push_back(instruction);
    if (changes(instruction->getType())) {
      parts_[instruction] = std::move(result);
    } else if (!instruction->getType()->isVoidTy()) {
      instruction->replaceAllUsesWith(result[0]);
    }
  }

  for (Instruction* instruction : replaced_) {
    if (auto* phi = llvm::dyn_cast<PHINode>(instruction)) finishPhi(*phi);
  }
  for (Instruction* instruction : replaced_) instruction->dropAllReferences();
  for (Instruction* instruction : replaced_) instruction->eraseFromParent();
  if (job_.function != original) original->eraseFromParent();
}

}  // namespace ocl2spv::passes::legalize
