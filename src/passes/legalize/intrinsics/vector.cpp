// Intrinsics that combine or rearrange the lanes of vectors.
#include "passes/legalize/intrinsics.h"

namespace ocl2spv::passes::legalize {
namespace {

namespace intrinsic = llvm::Intrinsic;

unsigned constantArgument(const CallInst& call, unsigned index) {
  return llvm::cast<ConstantInt>(call.getArgOperand(index))->getZExtValue();
}

/// In order from the first lane, as a floating-point sum must be. A start value, if there is one, comes before it.
Value* reduce(Builder& builder, CallInst& call, llvm::function_ref<Value*(Value*, Value*)> combine) {
  Values terms;
  for (Value* argument : call.args()) terms.append(builder.lanes(argument));
  Value* total = terms[0];
  for (Value* term : llvm::drop_begin(terms)) total = combine(total, term);
  return total;
}

template <Instruction::BinaryOps kOpcode>
Value* reduceByInstruction(Builder& builder, CallInst& call) {
  return reduce(builder, call, [&](Value* left, Value* right) { return builder.CreateBinOp(kOpcode, left, right); });
}

template <intrinsic::ID kId>
Value* reduceByIntrinsic(Builder& builder, CallInst& call) {
  return reduce(builder, call,
                [&](Value* left, Value* right) { return builder.CreateBinaryIntrinsic(kId, left, right); });
}

template <Instruction::BinaryOps kOpcode>
Value* reducePartly(Builder& builder, CallInst& call) {
  Values totals = builder.lanes(call.getArgOperand(0));
  const Values terms = builder.lanes(call.getArgOperand(1));
  for (std::size_t i = 0; i < terms.size(); ++i) {
    Value*& total = totals[i % totals.size()];
    total = builder.CreateBinOp(kOpcode, total, terms[i]);
  }
  return builder.fromLanes(call.getType(), totals);
}

/// A vector of `type` whose lane i is lane `first + i * stride` of `sources`.
Value* pick(Builder& builder, Type* type, const Values& sources, int first, int stride = 1) {
  Values picked;
  for (int lane = 0; lane < static_cast<int>(laneCount(type)); ++lane) picked.push_back(sources[first + lane * stride]);
  return builder.fromLanes(type, picked);
}

Value* reverseLanes(Builder& builder, CallInst& call) {
  return pick(builder, call.getType(), builder.lanes(call.getArgOperand(0)), laneCount(call.getType()) - 1, -1);
}

Value* splice(Builder& builder, CallInst& call) {
  const unsigned count = laneCount(call.getType());
  const unsigned distance = constantArgument(call, 2);
  if (distance > count) return llvm::PoisonValue::get(call.getType());
  Values both = builder.lanes(call.getArgOperand(0));
  both.append(builder.lanes(call.getArgOperand(1)));
  const bool isLeft = call.getIntrinsicID() == intrinsic::vector_splice_left;
  return pick(builder, call.getType(), both, isLeft ? distance : count - distance);
}

Value* extract(Builder& builder, CallInst& call) {
  const Values all = builder.lanes(call.getArgOperand(0));
  const std::uint64_t first = constantArgument(call, 1);
  if (first + laneCount(call.getType()) > all.size()) return llvm::PoisonValue::get(call.getType());
  return pick(builder, call.getType(), all, first);
}

Value* insert(Builder& builder, CallInst& call) {
  Values all = builder.lanes(call.getArgOperand(0));
  const Values inserted = builder.lanes(call.getArgOperand(1));
  const std::uint64_t first = constantArgument(call, 2);
  if (first + inserted.size() > all.size()) return llvm::PoisonValue::get(call.getType());
  llvm::copy(inserted, all.begin() + first);
  return builder.fromLanes(call.getType(), all);
}

Value* interleave(Builder& builder, CallInst& call) {
  Values woven;
  for (unsigned lane = 0; lane < laneCount(call.getType()); ++lane) {
    Value* source = call.getArgOperand(lane % call.arg_size());
    woven.push_back(builder.CreateExtractElement(source, builder.getInt32(lane / call.arg_size())));
  }
  return builder.fromLanes(call.getType(), woven);
}

Value* deinterleave(Builder& builder, CallInst& call) {
  const Values woven = builder.lanes(call.getArgOperand(0));
  const llvm::ArrayRef<Type*> types = call.getType()->subtypes();
  Values strands;
  for (unsigned i = 0; i < types.size(); ++i) strands.push_back(pick(builder, types[i], woven, i, types.size()));
  return builder.aggregate(call.getType(), strands);
}

Value* laneNumbers(Builder& builder, CallInst& call) {
  Values numbers;
  for (unsigned lane = 0; lane < laneCount(call.getType()); ++lane) {
    numbers.push_back(builder.resize(builder.getInt32(lane), bitsOf(&call)));
  }
  return builder.fromLanes(call.getType(), numbers);
}

Value* activeLaneMask(Builder& builder, CallInst& call) {
  Value* remaining = builder.CreateBinaryIntrinsic(intrinsic::usub_sat, call.getArgOperand(1), call.getArgOperand(0));
  Values mask(laneCount(call.getType()), builder.getFalse());
  for (unsigned lane = 0; lane < mask.size() && llvm::isUIntN(bitsOf(remaining), lane); ++lane) {
    mask[lane] = builder.CreateICmpUGT(remaining, constantLike(remaining, lane));
  }
  return builder.fromLanes(call.getType(), mask);
}

Value* firstNonZeroLane(Builder& builder, CallInst& call) {
  const Values all = builder.lanes(call.getArgOperand(0));
  Value* found = constantLike(&call, all.size());
  for (std::size_t lane = all.size(); lane-- > 0;) {
    found = builder.CreateSelect(builder.CreateIsNull(all[lane]), found, constantLike(&call, lane));
  }
  return found;
}

Value* lastActiveLane(Builder& builder, CallInst& call) {
  const Values all = builder.lanes(call.getArgOperand(0));
  const Values mask = builder.lanes(call.getArgOperand(1));
  Value* found = call.getArgOperand(2);
  for (auto [lane, isActive] : llvm::zip(all, mask)) found = builder.CreateSelect(isActive, lane, found);
  return found;
}

Value* compress(Builder& builder, CallInst& call) {
  const Values all = builder.lanes(call.getArgOperand(0));
  const Values mask = builder.lanes(call.getArgOperand(1));
  Value* packed = call.getArgOperand(2);
  Value* next = builder.getInt32(0);
  for (auto [lane, isActive] : llvm::zip(all, mask)) {
    packed = builder.CreateSelect(isActive, builder.CreateInsertElement(packed, lane, next), packed);
    next = builder.add(next, builder.resize(isActive, 32));
  }
  return packed;
}

Expansion reduction(intrinsic::ID id) {
  using namespace llvm::Intrinsic;
  switch (id) {
    case vector_reduce_add: return reduceByInstruction<Instruction::Add>;
    case vector_reduce_mul: return reduceByInstruction<Instruction::Mul>;
    case vector_reduce_and: return reduceByInstruction<Instruction::And>;
    case vector_reduce_or: return reduceByInstruction<Instruction::Or>;
    case vector_reduce_xor: return reduceByInstruction<Instruction::Xor>;
    case vector_reduce_fadd: return reduceByInstruction<Instruction::FAdd>;
    case vector_reduce_fmul: return reduceByInstruction<Instruction::FMul>;
    case vector_reduce_smin: return reduceByIntrinsic<smin>;
    case vector_reduce_smax: return reduceByIntrinsic<smax>;
    case vector_reduce_umin: return reduceByIntrinsic<umin>;
    case vector_reduce_umax: return reduceByIntrinsic<umax>;
    case vector_reduce_fmin: return reduceByIntrinsic<minnum>;
    case vector_reduce_fmax: return reduceByIntrinsic<maxnum>;
    case vector_reduce_fminimum: return reduceByIntrinsic<minimum>;
    case vector_reduce_fmaximum: return reduceByIntrinsic<maximum>;
    case vector_partial_reduce_add: return reducePartly<Instruction::Add>;
    case vector_partial_reduce_fadd: return reducePartly<Instruction::FAdd>;
    default: return nullptr;
  }
}

}  // namespace

Expansion vectorExpansion(llvm::Intrinsic::ID id, const CallInst& call) {
  using namespace llvm::Intrinsic;
  if (id >= vector_interleave2 && id <= vector_interleave8) return interleave;
  if (id >= vector_deinterleave2 && id <= vector_deinterleave8) return deinterleave;
  constexpr unsigned kMostCompressedLanes = 64;  // The code for a vector that SPIR-V lacks grows with their square.
  switch (id) {
    case vector_reverse: return reverseLanes;
    case vector_splice_left:
    case vector_splice_right: return splice;
    case vector_extract: return extract;
    case vector_insert: return insert;
    case stepvector: return laneNumbers;
    case get_active_lane_mask: return activeLaneMask;
    case experimental_cttz_elts: return firstNonZeroLane;
    case experimental_vector_extract_last_active: return lastActiveLane;
    case experimental_vector_compress: return laneCount(call.getType()) <= kMostCompressedLanes ? compress : nullptr;
    default: return reduction(id);
  }
}

}  // namespace ocl2spv::passes::legalize
