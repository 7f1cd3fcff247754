#include "ir/builder.h"

#include <llvm/IR/Operator.h>

#include "ir/builtin_calls.h"
#include "ir/function_marks.h"
#include "ir/signatures.h"
#include "support/refusal.h"

namespace ocl2spv::ir {

Constant* constantLike(const Value* model, std::uint64_t value) {
  return constantLike(model, llvm::APInt(64, value).zextOrTrunc(bitsOf(model)));
}

Constant* constantLike(const Value* model, const llvm::APInt& value) {
  return ConstantInt::get(model->getType(), value);
}

bool isZero(const Value* value) {
  const auto* constant = llvm::dyn_cast<Constant>(value);
  return constant != nullptr && constant->isNullValue();
}

void Builder::prepareToReplace(Instruction& instruction) {
  charge(0);
  replacedOpcode_ = instruction.getOpcodeName();
  replacedType_ = instruction.getType()->isVoidTy() && instruction.getNumOperands() != 0
                      ? instruction.getOperand(0)->getType()
                      : instruction.getType();
  SetInsertPoint(&instruction);
  const auto* arithmetic = llvm::dyn_cast<llvm::FPMathOperator>(&instruction);
  setFastMathFlags(arithmetic != nullptr ? arithmetic->getFastMathFlags() : llvm::FastMathFlags());
}

void Builder::charge(std::uint64_t steps) {
  budget_.spend(steps);
  budget_.poll();
  if (!budget_.isSpent()) return;
  const std::string type = replacedType_ != nullptr ? " on the type " + spelling(replacedType_) : "";
  throw budget_.refusalOf("the code for the " + (replacedOpcode_ + type));
}

Value* Builder::add(Value* left, Value* right) {
  if (isZero(left)) return right;
  return isZero(right) ? left : CreateAdd(left, right);
}

Value* Builder::bitOr(Value* left, Value* right) {
  if (isZero(left)) return right;
  return isZero(right) ? left : CreateOr(left, right);
}

Value* Builder::shiftLeft(Value* value, unsigned bits) {
  if (bits >= bitsOf(value)) return constantLike(value, 0);
  return bits == 0 ? value : CreateShl(value, bits);
}

Value* Builder::shiftRight(Value* value, unsigned bits) {
  if (bits >= bitsOf(value)) return constantLike(value, 0);
  return bits == 0 ? value : CreateLShr(value, bits);
}

Value* Builder::lowBits(Value* value, unsigned bits) {
  return bits >= bitsOf(value) ? value : CreateAnd(value, llvm::APInt::getLowBitsSet(bitsOf(value), bits));
}

Value* Builder::offset(Value* pointer, std::uint64_t bytes) {
  if (bytes == 0) return pointer;
  return CreatePtrAdd(pointer,
                      getInt(llvm::APInt(64, bytes).trunc(layout().getIndexTypeSizeInBits(pointer->getType()))));
}

Value* Builder::loadPart(Type* type, LoadInst& whole, std::uint64_t offset) {
  return CreateAlignedLoad(type, this->offset(whole.getPointerOperand(), offset),
                           commonAlignment(whole.getAlign(), offset), whole.isVolatile());
}

void Builder::storePart(Value* value, StoreInst& whole, std::uint64_t offset) {
  CreateAlignedStore(value, this->offset(whole.getPointerOperand(), offset), commonAlignment(whole.getAlign(), offset),
                     whole.isVolatile());
}

Value* Builder::resize(Value* value, unsigned bits, bool isSigned) {
  return CreateIntCast(value, value->getType()->getWithNewBitWidth(bits), isSigned);
}

Value* Builder::negateIf(Value* condition, Value* value) { return CreateSelect(condition, CreateNeg(value), value); }

Value* Builder::asInteger(Value* value) {
  return CreateBitCast(value, value->getType()->getWithNewType(getIntNTy(bitsOf(value))));
}

Value* Builder::multiplyHigh(Value* left, Value* right, bool isSigned) {
  return callBuiltin(isSigned ? OpenCLLIB::SMul_hi : OpenCLLIB::UMul_hi, left->getType(), {left, right});
}

Values Builder::lanes(Value* value) {
  if (!value->getType()->isVectorTy()) return {value};
  Values result;
  for (unsigned lane = 0; lane < laneCount(value->getType()); ++lane) {
    result.push_back(CreateExtractElement(value, getInt32(lane)));
  }
  return result;
}

Value* Builder::fromLanes(Type* type, llvm::ArrayRef<Value*> lanes) {
  if (!type->isVectorTy()) return lanes.front();
  Value* vector = llvm::PoisonValue::get(type);
  for (unsigned lane = 0; lane < lanes.size(); ++lane) {
    vector = CreateInsertElement(vector, lanes[lane], getInt32(lane));
  }
  return vector;
}

Value* Builder::aggregate(Type* type, llvm::ArrayRef<Value*> members) {
  Value* whole = llvm::PoisonValue::get(type);
  // Not folded: that would make a new constant of the whole size for each member.
  for (unsigned index = 0; index < members.size(); ++index) {
    whole = Insert(llvm::InsertValueInst::Create(whole, members[index], index));
  }
  return whole;
}

Value* Builder::byLanes(Type* result, llvm::ArrayRef<Value*> operands,
                        llvm::function_ref<Value*(Type*, Values&)> compute) {
  Values results;
  for (unsigned lane = 0; lane < laneCount(result); ++lane) {
    Values scalars;
    for (Value* given : operands)
      scalars.push_back(given->getType()->isVectorTy() ? CreateExtractElement(given, getInt32(lane)) : given);
    results.push_back(compute(result->getScalarType(), scalars));
  }
  return fromLanes(result, results);
}

Value* Builder::callSymbol(llvm::StringRef symbol, Type* result, llvm::ArrayRef<Value*> arguments) {
  if (isOddVector(result) || (splitsLongVectors_ && isLongVector(result)))
    return byLanes(result, arguments, [&](Type* lane, Values& scalars) { return callSymbol(symbol, lane, scalars); });
  return call(&declareVariant(module_, symbol, signatureOf(result, arguments)), arguments);
}

CallInst* Builder::call(llvm::FunctionCallee callee, llvm::ArrayRef<Value*> arguments) {
  CallInst* call = CreateCall(callee, arguments);
  call->setCallingConv(llvm::CallingConv::SPIR_FUNC);
  return call;
}

Value* Builder::callHelper(const std::string& name, Type* result, llvm::ArrayRef<Value*> arguments,
                           llvm::function_ref<void(Builder&, Function&)> define) {
  llvm::FunctionType* signature = signatureOf(result, arguments);
  Value* helper = (*helpers_)[signature].lookup(name);
  if (helper == nullptr) {
    Function& function = addFunction(module_, signature, kOwnMarkPrefix + name);
    function.addFnAttr(llvm::Attribute::AlwaysInline);
    helper = (*helpers_)[signature][name] = &function;
    Builder body(module_, budget_);
    body.splitsLongVectors_ = splitsLongVectors_;
    body.helpers_ = helpers_;
    body.SetInsertPoint(&function.front());
    define(body, function);
  }
  // The helper's own signature may be legal by now; this call's will be when the caller's types are.
  return call({signature, helper}, arguments);
}

BasicBlock* Builder::newBlock() { return BasicBlock::Create(getContext(), "", GetInsertBlock()->getParent()); }

void Builder::repeat(Value* count, llvm::function_ref<void(Value*)> body) {
  BasicBlock* before = GetInsertBlock();
  BasicBlock* loop = newBlock();
  BasicBlock* after = newBlock();
  CreateCondBr(CreateIsNull(count), after, loop);

  SetInsertPoint(loop);
  PHINode* index = CreatePHI(count->getType(), 2);
  body(index);
  Value* next = CreateNUWAdd(index, constantLike(count, 1));
  index->addIncoming(constantLike(count, 0), before);
  index->addIncoming(next, GetInsertBlock());
  CreateCondBr(CreateICmpULT(next, count), loop, after);
  SetInsertPoint(after);
}

}  // namespace ocl2spv::ir
