#include "legalize/builder.h"

#include <llvm/IR/Operator.h>
#include <llvm/Support/raw_ostream.h>

#include <algorithm>
#include <bit>

#include "legalize/scan.h"
#include "support/refusal.h"

namespace ocl2spv::legalize {
namespace {

using llvm::Type;
using llvm::Value;

llvm::FunctionType* signatureOf(Type* result, llvm::ArrayRef<Value*> arguments) {
  llvm::SmallVector<Type*, 4> parameters;
  for (const Value* argument : arguments) parameters.push_back(argument->getType());
  return llvm::FunctionType::get(result, parameters, /*isVarArg=*/false);
}

std::string mangleScalar(const Type* type, bool isSigned) {
  if (type->isHalfTy()) return "Dh";
  if (type->isFloatTy()) return "f";
  if (type->isDoubleTy()) return "d";
  if (!type->isIntegerTy() || !isNumberWidth(type->getIntegerBitWidth())) {
    throw Refusal(Code::UnsupportedConstruct, "SPIR-V for OpenCL has no type " + spelling(type));
  }
  const llvm::StringRef bySize = isSigned ? "csil" : "htjm";
  return {bySize[std::countr_zero(type->getIntegerBitWidth() / 8)]};
}

std::string builtinSymbol(llvm::StringRef name, llvm::ArrayRef<Value*> arguments, bool isSigned) {
  std::string symbol = "_Z" + std::to_string(name.size()) + name.str();
  if (arguments.empty()) return symbol + "v";
  const Type* type = arguments.front()->getType();
  for (std::size_t i = 0; i < arguments.size(); ++i)
    symbol += i > 0 && type->isVectorTy() ? "S_" : mangle(type, isSigned);
  return symbol;
}

}  // namespace

llvm::Constant* constantLike(const Value* model, std::uint64_t value) {
  return constantLike(model, llvm::APInt(64, value).zextOrTrunc(bitsOf(model)));
}

llvm::Constant* constantLike(const Value* model, const llvm::APInt& value) {
  return llvm::ConstantInt::get(model->getType(), value);
}

bool isZero(const Value* value) {
  const auto* constant = llvm::dyn_cast<llvm::Constant>(value);
  return constant != nullptr && constant->isNullValue();
}

std::uint64_t memberCount(const Type* type) {
  return type->isArrayTy() ? type->getArrayNumElements() : type->getStructNumElements();
}

unsigned laneCount(const Type* type) {
  const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(type);
  return vector != nullptr ? vector->getNumElements() : 1;
}

unsigned containerBits(unsigned bits) { return std::max(8U, std::bit_ceil(bits)); }

std::string mangle(const Type* type, bool isSigned) {
  const std::string scalar = mangleScalar(type->getScalarType(), isSigned);
  return type->isVectorTy() ? "Dv" + std::to_string(laneCount(type)) + "_" + scalar : scalar;
}

std::string spelling(const Type* type) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  type->print(stream, /*IsForDebug=*/false, /*NoDetails=*/true);
  constexpr std::size_t kLongest = 200;
  if (text.size() > kLongest) text.erase(kLongest).append("...");
  return text;
}

void Builder::prepareToReplace(llvm::Instruction& instruction) {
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
  if (budget_ == nullptr) return;
  budget_->spend(steps);
  budget_->poll();
  if (!budget_->isSpent()) return;
  const std::string type = replacedType_ != nullptr ? " on the type " + spelling(replacedType_) : "";
  throw budget_->refusalOf("the code for the " + (replacedOpcode_ + type));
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
  return CreatePtrAdd(pointer, getIntN(layout().getIndexTypeSizeInBits(pointer->getType()), bytes));
}

Value* Builder::loadPart(Type* type, llvm::LoadInst& whole, std::uint64_t offset) {
  return CreateAlignedLoad(type, this->offset(whole.getPointerOperand(), offset),
                           commonAlignment(whole.getAlign(), offset), whole.isVolatile());
}

void Builder::storePart(Value* value, llvm::StoreInst& whole, std::uint64_t offset) {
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
  const llvm::StringRef instruction = isSigned ? "__spirv_ocl_s_mul_hi" : "__spirv_ocl_u_mul_hi";
  return callBuiltin({"mul_hi", instruction}, left->getType(), {left, right}, isSigned);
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

Value* Builder::callBuiltin(std::initializer_list<llvm::StringRef> names, Type* result,
                            llvm::ArrayRef<Value*> arguments, bool isSigned) {
  if (isOddVector(result)) {
    Values results;
    for (unsigned lane = 0; lane < laneCount(result); ++lane) {
      Values scalars;
      for (Value* argument : arguments) scalars.push_back(CreateExtractElement(argument, getInt32(lane)));
      results.push_back(callBuiltin(names, result->getScalarType(), scalars, isSigned));
    }
    return fromLanes(result, results);
  }
  std::string symbol;
  for (const llvm::StringRef name : names) {
    symbol = builtinSymbol(name, arguments, isSigned);
    const llvm::GlobalValue* existing = module_.getNamedValue(symbol);
    if (existing == nullptr || existing->isDeclaration()) break;
  }
  return callSymbol(symbol, result, arguments);
}

llvm::CallInst* Builder::callSymbol(llvm::StringRef symbol, Type* result, llvm::ArrayRef<Value*> arguments) {
  llvm::FunctionType* signature = signatureOf(result, arguments);
  auto* callee = llvm::dyn_cast<llvm::Function>(module_.getOrInsertFunction(symbol, signature).getCallee());
  if (callee == nullptr || !callee->isDeclaration() || callee->getFunctionType() != signature) {
    throw Refusal(Code::UnsupportedConstruct,
                  "the builtin " + symbol.str() + " is needed, but the program uses its name for something else");
  }
  callee->setCallingConv(llvm::CallingConv::SPIR_FUNC);
  llvm::CallInst* call = CreateCall(callee, arguments);
  call->setCallingConv(llvm::CallingConv::SPIR_FUNC);
  return call;
}

Value* Builder::callHelper(const std::string& name, Type* result, llvm::ArrayRef<Value*> arguments,
                           llvm::function_ref<void(Builder&, llvm::Function&)> define) {
  llvm::FunctionType* signature = signatureOf(result, arguments);
  Value* helper = helpers_[signature].lookup(name);
  if (helper == nullptr) {
    auto* function = llvm::Function::Create(signature, llvm::GlobalValue::InternalLinkage, "ocl2spv." + name, module_);
    function->setCallingConv(llvm::CallingConv::SPIR_FUNC);
    function->addFnAttr(llvm::Attribute::AlwaysInline);
    helper = helpers_[signature][name] = function;
    Builder body(module_, helpers_, budget_);
    body.SetInsertPoint(llvm::BasicBlock::Create(getContext(), "", function));
    define(body, *function);
  }
  // The helper's own signature may be legal by now; this call's will be when the caller's types are.
  llvm::CallInst* call = CreateCall(signature, helper, arguments);
  call->setCallingConv(llvm::CallingConv::SPIR_FUNC);
  return call;
}

llvm::BasicBlock* Builder::newBlock() {
  return llvm::BasicBlock::Create(getContext(), "", GetInsertBlock()->getParent());
}

void Builder::repeat(Value* count, llvm::function_ref<void(Value*)> body) {
  llvm::BasicBlock* before = GetInsertBlock();
  llvm::BasicBlock* loop = newBlock();
  llvm::BasicBlock* after = newBlock();
  CreateCondBr(CreateIsNull(count), after, loop);

  SetInsertPoint(loop);
  llvm::PHINode* index = CreatePHI(count->getType(), 2);
  body(index);
  Value* next = CreateNUWAdd(index, constantLike(count, 1));
  index->addIncoming(constantLike(count, 0), before);
  index->addIncoming(next, GetInsertBlock());
  CreateCondBr(CreateICmpULT(next, count), loop, after);
  SetInsertPoint(after);
}

}  // namespace ocl2spv::legalize
