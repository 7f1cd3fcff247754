#include "passes/vulkan/builtins/memory.h"

#include <bit>

namespace ocl2spv::passes::vulkan {

Value* accessVector(Builder& builder, CallInst& call, builtins::VectorAccess what) {
  using namespace OpenCLLIB;
  const bool stores = call.getType()->isVoidTy();
  const unsigned first = stores ? 1 : 0;
  Type* given = stores ? call.getArgOperand(0)->getType() : call.getType();
  const bool converts = what.instruction != Vloadn && what.instruction != Vstoren;
  const bool isPadded = llvm::is_contained({Vloada_halfn, Vstorea_halfn, Vstorea_halfn_r}, what.instruction);
  Type* held = converts ? given->getWithNewType(builder.getHalfTy()) : given;
  const unsigned laneBytes = held->getScalarSizeInBits() / 8;
  const unsigned stride = laneBytes * (isPadded ? std::bit_ceil(laneCount(given)) : laneCount(given));
  Value* address = builder.CreateGEP(llvm::ArrayType::get(builder.getInt8Ty(), stride), call.getArgOperand(first + 1),
                                     call.getArgOperand(first));
  if (!stores) return builder.CreateFPExt(builder.CreateAlignedLoad(held, address, llvm::Align(laneBytes)), given);

  std::optional<std::uint64_t> rounding;
  if (what.rounding) rounding = static_cast<std::uint64_t>(*what.rounding);
  if (call.arg_size() == 4) {
    const auto* mode = llvm::dyn_cast<ConstantInt>(call.getArgOperand(3));
    if (mode == nullptr || mode->uge(4)) throw Refusal(Code::BuiltinSignature, "the rounding mode must be from 0 to 3");
    rounding = mode->getZExtValue();
  }
  Value* data = call.getArgOperand(0);
  if (held != given) {
    // Not folded, which would round to nearest.
    Instruction* narrowing = builder.Insert(llvm::CastInst::Create(Instruction::FPTrunc, data, held));
    if (rounding)
      decorate(*narrowing,
               {{static_cast<std::uint32_t>(spv::Decoration::FPRoundingMode), static_cast<std::uint32_t>(*rounding)}});
    data = narrowing;
  }
  return builder.CreateAlignedStore(data, address, llvm::Align(laneBytes));
}

Value* accessPlainly(Builder& builder, CallInst& call) {
  const bool stores = call.getType()->isVoidTy();
  unsigned mask = stores ? 2 : 1;
  Value* predicate =
      mask < call.arg_size() && bitsOf(call.getArgOperand(mask)) == 1 ? call.getArgOperand(mask) : nullptr;
  if (predicate != nullptr) mask = 3;
  if (!llvm::all_of(llvm::drop_begin(call.args(), mask), llvm::IsaPred<ConstantInt>))
    throw Refusal(Code::BuiltinSignature, "its memory operands must be constants");
  const bool isVolatile = mask < call.arg_size() && (numberAt(call, mask) & 1) != 0;
  llvm::MaybeAlign alignment;
  if (mask + 1 < call.arg_size() && std::has_single_bit(numberAt(call, mask + 1)))
    alignment = llvm::Align(numberAt(call, mask + 1));
  const auto access = [&](Builder& at, Value* pointer, Value* stored) -> Value* {
    if (stores) return at.CreateAlignedStore(stored, pointer, alignment, isVolatile);
    return at.CreateAlignedLoad(call.getType(), pointer, alignment, isVolatile);
  };
  if (predicate == nullptr) return access(builder, call.getArgOperand(0), stores ? call.getArgOperand(1) : nullptr);

  const auto define = [&](Builder& body, Function& helper) {
    const Instruction* fork = body.CreateCondBr(helper.getArg(2), body.newBlock(), body.newBlock());
    for (const unsigned side : {0, 1}) {
      body.SetInsertPoint(fork->getSuccessor(side));
      Value* result = side == 0 ? access(body, helper.getArg(0), helper.getArg(1)) : helper.getArg(1);
      body.CreateRet(stores ? nullptr : result);
    }
  };
  const std::string name = "access_if." + std::to_string(encode(alignment)) + (isVolatile ? ".volatile" : "");
  return builder.callHelper(name, call.getType(),
                            {call.getArgOperand(0), call.getArgOperand(stores ? 1 : 2), predicate}, define);
}

// Each work-item copies its share at once. The wait is a barrier, so an event says nothing.
Value* copyTogether(Builder& builder, CallInst& call, const mangle::Signature& signature) {
  const unsigned to = signature.isSpirvSpelling() ? 1 : 0;
  if (signature.parameters.size() <= to) return nullptr;
  const mangle::Type& mangled = signature.parameters[to];
  const unsigned laneBits = mangled.isNumber() ? mangled.width : 8;
  Type* element = builder.getIntNTy(laneBits);
  if (mangled.lanes > 1) element = llvm::FixedVectorType::get(element, std::bit_ceil(mangled.lanes));
  Value* one = builder.getInt64(1);
  Value* stride = call.arg_size() == to + 5 ? call.getArgOperand(to + 3) : one;
  const bool gathers = call.getArgOperand(to)->getType()->getPointerAddressSpace() == kLocalSpace;
  const auto define = [&](Builder& body, Function& helper) {
    Type* size = body.getInt64Ty();
    Value* own = body.callBuiltin(spv::BuiltIn::LocalInvocationIndex, size, {});
    Value* all = body.getInt64(1);
    for (unsigned dimension = 0; dimension < 3; ++dimension)
      all = body.CreateMul(all, body.callBuiltin(spv::BuiltIn::WorkgroupSize, size, body.getInt32(dimension)));
    Value* turns = body.CreateUDiv(body.CreateAdd(helper.getArg(2), body.CreateAdd(all, body.CreateNot(own))), all);
    body.repeat(turns, [&](Value* turn) {
      Value* index = body.CreateAdd(body.CreateMul(turn, all), own);
      const auto address = [&](unsigned side) {
        return body.CreateGEP(element, helper.getArg(side), body.CreateMul(index, helper.getArg(3 + side)));
      };
      Value* value = body.CreateAlignedLoad(element, address(1), llvm::Align(laneBits / 8));
      body.CreateAlignedStore(value, address(0), llvm::Align(laneBits / 8));
    });
    body.CreateRetVoid();
  };
  builder.callHelper("copy." + spelling(element), builder.getVoidTy(),
                     {call.getArgOperand(to), call.getArgOperand(to + 1), call.getArgOperand(to + 2),
                      gathers ? one : stride, gathers ? stride : one},
                     define);
  return Constant::getNullValue(call.getType());
}

Value* passExpectedValue(Builder& builder, CallInst& call) {
  Value* expected = call.getArgOperand(1);
  if (isTypedVariable(expected)) return nullptr;
  Type* type = call.getArgOperand(2)->getType();
  AllocaInst* variable = addTypedVariable(builder, type);
  builder.CreateStore(builder.CreateLoad(type, expected), variable);
  auto* exchange = llvm::cast<CallInst>(builder.Insert(call.clone()));
  exchange->setArgOperand(1, variable);
  redeclareCallee(*exchange);
  // Success writes nothing: it may have handed that memory to another work-item.
  const auto define = [](Builder& body, Function& helper) {
    body.repeat(helper.getArg(2), [&](Value*) { body.CreateStore(helper.getArg(1), helper.getArg(0)); });
    body.CreateRetVoid();
  };
  Value* found = builder.CreateLoad(type, variable);
  builder.callHelper("store_if", builder.getVoidTy(),
                     {expected, found, builder.resize(builder.CreateIsNull(exchange), 32)}, define);
  return exchange;
}

}  // namespace ocl2spv::passes::vulkan
