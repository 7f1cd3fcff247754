// A masked access becomes one guarded access for each lane: memory behind an inactive lane is never touched.
#include <string>

#include "passes/legalize/intrinsics.h"

namespace ocl2spv::passes::legalize {
namespace {

using llvm::Align;
namespace intrinsic = llvm::Intrinsic;

struct Lane {
  Value* isActive;
  Value* address;
  Align alignment;
};

/// All of these intrinsics take their mask right after the address.
llvm::SmallVector<Lane> lanesOf(Builder& builder, CallInst& call, unsigned addressIndex, Type* element) {
  const intrinsic::ID id = call.getIntrinsicID();
  const bool isPacked = id == intrinsic::masked_expandload || id == intrinsic::masked_compressstore;
  const Align alignment = call.getParamAlign(addressIndex).valueOrOne();
  const std::uint64_t size = builder.layout().getTypeStoreSize(element);
  const bool isScattered = call.getArgOperand(addressIndex)->getType()->isVectorTy();
  const Values addresses = builder.lanes(call.getArgOperand(addressIndex));
  Value* next = addresses[0];

  llvm::SmallVector<Lane> lanes;
  for (Value* isActive : builder.lanes(call.getArgOperand(addressIndex + 1))) {
    const std::uint64_t offset = lanes.size() * size;
    if (isScattered) {
      lanes.push_back({isActive, addresses[lanes.size()], alignment});
    } else if (isPacked) {
      lanes.push_back({isActive, next, commonAlignment(alignment, size)});
      next = builder.CreatePtrAdd(next, builder.CreateSelect(isActive, builder.getInt32(size), builder.getInt32(0)));
    } else {
      lanes.push_back({isActive, builder.offset(next, offset), commonAlignment(alignment, offset)});
    }
  }
  return lanes;
}

/// Calls a helper that takes the lane's flag, its address and `value`. An inactive lane gives `value` back.
Value* guarded(Builder& builder, const Lane& lane, Value* value, bool isLoad) {
  const auto define = [&](Builder& body, Function& helper) {
    BasicBlock* active = body.newBlock();
    BasicBlock* inactive = body.newBlock();
    body.CreateCondBr(helper.getArg(0), active, inactive);
    body.SetInsertPoint(active);
    if (isLoad) {
      body.CreateRet(body.CreateAlignedLoad(value->getType(), helper.getArg(1), lane.alignment));
    } else {
      body.CreateAlignedStore(helper.getArg(2), helper.getArg(1), lane.alignment);
      body.CreateBr(inactive);
    }
    body.SetInsertPoint(inactive);
    body.CreateRet(isLoad ? helper.getArg(2) : nullptr);
  };
  if (isZero(lane.isActive)) return value;
  const std::string name = (isLoad ? "load_if.align" : "store_if.align") + std::to_string(lane.alignment.value());
  return builder.callHelper(name, isLoad ? value->getType() : builder.getVoidTy(), {lane.isActive, lane.address, value},
                            define);
}

Value* load(Builder& builder, CallInst& call) {
  Values result = builder.lanes(call.getArgOperand(2));
  const auto lanes = lanesOf(builder, call, 0, call.getType()->getScalarType());
  for (auto [value, lane] : llvm::zip(result, lanes)) value = guarded(builder, lane, value, /*isLoad=*/true);
  return builder.fromLanes(call.getType(), result);
}

Value* store(Builder& builder, CallInst& call) {
  const Values values = builder.lanes(call.getArgOperand(0));
  const auto lanes = lanesOf(builder, call, 1, values[0]->getType());
  for (auto [value, lane] : llvm::zip(values, lanes)) guarded(builder, lane, value, /*isLoad=*/false);
  return nullptr;
}

/// An inactive lane may give anything, but must not divide by zero or overflow.
template <Instruction::BinaryOps Opcode>
Value* divide(Builder& builder, CallInst& call) {
  Value* divisor = builder.CreateSelect(call.getArgOperand(2), call.getArgOperand(1), constantLike(&call, 1));
  return builder.CreateBinOp(Opcode, call.getArgOperand(0), divisor);
}

}  // namespace

Expansion maskedExpansion(llvm::Intrinsic::ID id, const CallInst& call) {
  // Neighbouring lanes that share a byte cannot be accessed apart.
  switch (id) {
    case versioned::kMaskedSDiv: return divide<Instruction::SDiv>;
    case versioned::kMaskedSRem: return divide<Instruction::SRem>;
    case versioned::kMaskedUDiv: return divide<Instruction::UDiv>;
    case versioned::kMaskedURem: return divide<Instruction::URem>;
    case intrinsic::masked_gather: return load;
    case intrinsic::masked_scatter: return store;
    case intrinsic::masked_load:
    case intrinsic::masked_expandload: return bitsOf(&call) % 8 == 0 ? load : nullptr;
    case intrinsic::masked_store:
    case intrinsic::masked_compressstore: return bitsOf(call.getArgOperand(0)) % 8 == 0 ? store : nullptr;
    default: return nullptr;
  }
}

}  // namespace ocl2spv::passes::legalize
