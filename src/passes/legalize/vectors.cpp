// A vector that SPIR-V lacks, for its length or its elements, becomes one scalar for each lane. So does a vector of
// Booleans where its bits matter: in memory and in a bitcast. Drivers split vectors into lanes themselves, and
// vectorise across work-items instead.
#include <algorithm>

#include "passes/legalize/splitter.h"

namespace ocl2spv::passes::legalize {
namespace {

class VectorSplitter final : public Splitter {
 public:
  explicit VectorSplitter(FunctionJob& job) : Splitter(job, kVectors) {}

 private:
  Shape shapeOf(Type* type) override { return {type->getScalarType(), laneCount(type)}; }
  Values splitConstant(Constant& constant) override { return builder().lanes(&constant); }
  Values rewrite(Instruction& instruction) override;

  Values lanes(Value* value) { return changes(value->getType()) ? parts(value) : builder().lanes(value); }
  Values resultLanes(Instruction& instruction);
  Values laneByLane(Instruction& instruction);
  Values callLaneByLane(CallInst& call);
  Value* extract(llvm::ExtractElementInst& extraction);
  Values insert(llvm::InsertElementInst& insertion);
  Values shuffle(llvm::ShuffleVectorInst& shuffle);
  Values bitCast(Instruction& cast);
  Values load(LoadInst& load);
  void store(StoreInst& store);

  Value* isIndex(Value* index, unsigned lane);
  llvm::SmallVector<Type*> memoryPieces(Type* vector);
  Values regroup(const Values& pieces, llvm::ArrayRef<Type*> types);
};

/// Lays the bits of `pieces` end to end, lowest first, and cuts them into values of `types`.
Values VectorSplitter::regroup(const Values& pieces, llvm::ArrayRef<Type*> types) {
  if (llvm::equal(llvm::map_range(pieces, [](Value* piece) { return piece->getType(); }), types)) return pieces;
  Builder& build = builder();
  Values result;
  const auto* piece = pieces.begin();
  unsigned used = 0;
  for (Type* type : types) {
    const unsigned bits = type->getScalarSizeInBits();
    Value* gathered = build.getIntN(bits, 0);
    for (unsigned filled = 0; filled < bits;) {
      Value* unused = build.shiftRight(build.asInteger(*piece), used);
      gathered = build.bitOr(gathered, build.shiftLeft(build.resize(unused, bits), filled));
      const unsigned taken = std::min(bits - filled, bitsOf(*piece) - used);
      filled += taken;
      used += taken;
      if (used < bitsOf(*piece)) continue;
      ++piece;
      used = 0;
    }
    result.push_back(build.CreateBitCast(gathered, type));
  }
  return result;
}

/// A vector has no gaps in memory, so lanes that are not whole bytes are reached through integers that are.
llvm::SmallVector<Type*> VectorSplitter::memoryPieces(Type* vector) {
  const unsigned laneBits = builder().layout().getTypeSizeInBits(vector->getScalarType());
  if (laneBits % 8 == 0) return llvm::SmallVector<Type*>(laneCount(vector), vector->getScalarType());
  llvm::SmallVector<Type*> pieces;
  for (unsigned bits = laneBits * laneCount(vector); bits > 0; bits -= pieces.back()->getIntegerBitWidth()) {
    pieces.push_back(builder().getIntNTy(std::min(bits, kLimbBits)));
  }
  return pieces;
}

Values VectorSplitter::load(LoadInst& load) {
  Type* type = load.getType();
  Values pieces;
  std::uint64_t offset = 0;
  for (Type* piece : memoryPieces(type)) {
    pieces.push_back(builder().loadPart(piece, load, offset));
    offset += builder().layout().getTypeStoreSize(piece);
  }
  return regroup(pieces, llvm::SmallVector<Type*>(laneCount(type), type->getScalarType()));
}

void VectorSplitter::store(StoreInst& store) {
  Value* vector = store.getValueOperand();
  std::uint64_t offset = 0;
  for (Value* piece : regroup(lanes(vector), memoryPieces(vector->getType()))) {
    builder().storePart(piece, store, offset);
    offset += builder().layout().getTypeStoreSize(piece->getType());
  }
}

Values VectorSplitter::bitCast(Instruction& cast) {
  Type* type = cast.getType();
  return regroup(lanes(cast.getOperand(0)), llvm::SmallVector<Type*>(laneCount(type), type->getScalarType()));
}

Value* VectorSplitter::isIndex(Value* index, unsigned lane) {
  if (!llvm::isUIntN(bitsOf(index), lane)) return builder().getFalse();
  return builder().CreateICmpEQ(index, constantLike(index, lane));
}

Value* VectorSplitter::extract(llvm::ExtractElementInst& extraction) {
  const Values all = lanes(extraction.getVectorOperand());
  Value* index = extraction.getIndexOperand();
  // An index out of range gives poison, for which any lane will do.
  if (const auto* known = llvm::dyn_cast<ConstantInt>(index)) return all[known->getLimitedValue(all.size() - 1)];
  Value* chosen = all[0];
  for (unsigned lane = 1; lane < all.size(); ++lane) {
    chosen = builder().CreateSelect(isIndex(index, lane), all[lane], chosen);
  }
  return chosen;
}

Values VectorSplitter::insert(llvm::InsertElementInst& insertion) {
  Values all = lanes(insertion.getOperand(0));
  Value* element = insertion.getOperand(1);
  Value* index = insertion.getOperand(2);
  if (const auto* known = llvm::dyn_cast<ConstantInt>(index)) {
    all[known->getLimitedValue(all.size() - 1)] = element;
    return all;
  }
  for (unsigned lane = 0; lane < all.size(); ++lane) {
    all[lane] = builder().CreateSelect(isIndex(index, lane), element, all[lane]);
  }
  return all;
}

Values VectorSplitter::shuffle(llvm::ShuffleVectorInst& shuffle) {
  Values sources = lanes(shuffle.getOperand(0));
  sources.append(lanes(shuffle.getOperand(1)));
  Values result;
  for (const int lane : shuffle.getShuffleMask()) {
    result.push_back(lane < 0 ? llvm::PoisonValue::get(shuffle.getType()->getScalarType()) : sources[lane]);
  }
  return result;
}

/// A scalar operand, such as the base of a vector of addresses, serves every lane.
Values VectorSplitter::laneByLane(Instruction& instruction) {
  llvm::SmallVector<Values, 3> operands;
  for (Value* operand : instruction.operand_values()) operands.push_back(lanes(operand));
  Values result;
  for (unsigned lane = 0; lane < laneCount(instruction.getType()); ++lane) {
    Instruction* copy = instruction.clone();
    copy->mutateType(instruction.getType()->getScalarType());
    for (unsigned i = 0; i < operands.size(); ++i) copy->setOperand(i, operands[i][operands[i].size() > 1 ? lane : 0]);
    result.push_back(builder().Insert(copy));
  }
  return result;
}

Values VectorSplitter::callLaneByLane(CallInst& call) {
  if (!nativeForm(call.getIntrinsicID())) refuse(call);
  llvm::SmallVector<Values, 3> arguments;
  for (Value* argument : call.args()) arguments.push_back(lanes(argument));
  Values result;
  for (unsigned lane = 0; lane < laneCount(call.getType()); ++lane) {
    Values scalars;
    for (const Values& argument : arguments) scalars.push_back(argument[argument.size() > 1 ? lane : 0]);
    result.push_back(builder().CreateIntrinsic(call.getType()->getScalarType(), call.getIntrinsicID(), scalars));
  }
  return result;
}

Values VectorSplitter::resultLanes(Instruction& instruction) {
  switch (instruction.getOpcode()) {
    case Instruction::ExtractElement: return {extract(llvm::cast<llvm::ExtractElementInst>(instruction))};
    case Instruction::InsertElement: return insert(llvm::cast<llvm::InsertElementInst>(instruction));
    case Instruction::ShuffleVector: return shuffle(llvm::cast<llvm::ShuffleVectorInst>(instruction));
    case Instruction::BitCast: return bitCast(instruction);
    case Instruction::Load: return load(llvm::cast<LoadInst>(instruction));
    case Instruction::Call: return callLaneByLane(llvm::cast<CallInst>(instruction));
    default: break;
  }
  if (!llvm::isa<llvm::BinaryOperator, llvm::UnaryOperator, llvm::CastInst, llvm::CmpInst, llvm::SelectInst,
                 llvm::GetElementPtrInst>(instruction)) {
    refuse(instruction);
  }
  return laneByLane(instruction);
}

Values VectorSplitter::rewrite(Instruction& instruction) {
  if (instruction.isAtomic()) refuse(instruction);
  if (auto* access = llvm::dyn_cast<StoreInst>(&instruction)) {
    store(*access);
    return {};
  }
  const Values result = resultLanes(instruction);
  return changes(instruction.getType()) ? result : Values{builder().fromLanes(instruction.getType(), result)};
}

}  // namespace

void splitVectors(FunctionJob& job) { VectorSplitter(job).run(); }

}  // namespace ocl2spv::passes::legalize
