#include "passes/vulkan/memory/units.h"

#include <bit>

#include "ir/builtin_calls.h"
#include "passes/vulkan/pieces.h"

namespace ocl2spv::passes::vulkan {
namespace {

/// A constant and a sum of products. Computed in 32 bits from its indexes, it spares a device the work in 64.
struct Offset {
  Offset(const llvm::DataLayout& layout, Value* pointer) {
    constexpr unsigned kMostSteps = 6;
    for (unsigned steps = 0; steps < kMostSteps && llvm::isa<llvm::GEPOperator>(pointer); ++steps) {
      auto& step = *llvm::cast<llvm::GEPOperator>(pointer);
      step.collectOffset(layout, 64, terms, constant);
      pointer = step.getPointerOperand();
    }
    const auto* cast = llvm::dyn_cast<llvm::Operator>(pointer);
    if (cast != nullptr && cast->getOpcode() == Instruction::IntToPtr && llvm::isa<ConstantInt>(cast->getOperand(0))) {
      constant += llvm::cast<ConstantInt>(cast->getOperand(0))->getValue().zextOrTrunc(64);
    } else {
      terms.insert({pointer, llvm::APInt(64, 1)});
    }
  }

  [[nodiscard]] bool movesBy(unsigned bytes) const {
    return llvm::all_of(terms, [&](const auto& term) { return term.second.getZExtValue() % bytes == 0; });
  }

  /// The sum without the constant, in steps of so many bytes.
  Value* sum(Builder& builder, unsigned bytes) const {
    Value* total = builder.getInt32(0);
    for (const auto& [value, scale] : terms) {
      Value* index = value->getType()->isPointerTy() ? builder.CreatePtrToInt(value, builder.getInt32Ty())
                                                     : builder.resize(value, 32, true);
      const auto factor = static_cast<std::uint32_t>(scale.getSExtValue() / static_cast<std::int64_t>(bytes));
      total = builder.add(total, factor == 1 ? index : builder.CreateMul(index, builder.getInt32(factor)));
    }
    return total;
  }

  llvm::SmallMapVector<Value*, llvm::APInt, 4> terms;
  llvm::APInt constant{64, 0};
};

class UnitPieces final : public Pieces {
 public:
  UnitPieces(Builder& builder, const Units& units, Value* pointer, llvm::Align alignment, bool isVolatile)
      : Pieces(builder, alignment), units_(units), isVolatile_(isVolatile && units.isLocal) {
    const Offset offset(builder.layout(), pointer);
    constant_ = static_cast<std::int32_t>(offset.constant.getZExtValue());
    countsUnits_ = offset.movesBy(bytes_);
    start_ = offset.sum(builder, countsUnits_ ? bytes_ : 1);
    if (countsUnits_) return;
    start_ = builder.add(start_, builder.getInt32(std::exchange(constant_, 0)));
    countsUnits_ = alignment >= bytes_;
    if (countsUnits_) start_ = builder.shiftRight(start_, std::countr_zero(bytes_));
  }

  struct Place {
    Value* unit;
    Value* shift;
  };

  Place placeOf(std::uint64_t offset) {
    Builder& build = builder();
    const std::int64_t bytes = constant_ + static_cast<std::int64_t>(offset);
    Value* index = nullptr;
    Value* within = build.getInt32(bytes & (bytes_ - 1));
    if (countsUnits_) {
      index = build.add(start_, build.getInt32(static_cast<std::uint32_t>(bytes >> std::countr_zero(bytes_))));
    } else {
      Value* place = build.add(start_, build.getInt32(static_cast<std::uint32_t>(bytes)));
      index = build.shiftRight(place, std::countr_zero(bytes_));
      within = build.CreateAnd(place, bytes_ - 1);
    }
    // Not folded: the lowering knows an element by this instruction.
    Value* unit = build.Insert(llvm::GetElementPtrInst::Create(units_.type, units_.array, {build.getInt32(0), index}));
    return {unit, build.resize(build.CreateShl(within, 3), 8 * bytes_)};
  }

 private:
  [[nodiscard]] unsigned widest() const override { return bytes_; }

  Value* readPiece(Type* type, std::uint64_t offset) override {
    const auto [unit, shift] = placeOf(offset);
    LoadInst* whole = builder().CreateLoad(unit_, unit, isVolatile_);
    if (type == unit_) return whole;
    if (units_.isContended) whole->setAtomic(llvm::AtomicOrdering::Monotonic, workGroup());
    return builder().CreateTrunc(isZero(shift) ? whole : builder().CreateLShr(whole, shift), type);
  }

  void writePiece(Value* value, std::uint64_t offset) override {
    Builder& build = builder();
    const auto [unit, shift] = placeOf(offset);
    if (value->getType() != unit_) {
      Value* others = build.CreateNot(build.CreateShl(ConstantInt::get(unit_, llvm::maxUIntN(bitsOf(value))), shift));
      value = build.CreateShl(build.CreateZExt(value, unit_), shift);
      if (units_.isContended) return exchangePart(*llvm::cast<Instruction>(unit), others, value);
      value = build.CreateOr(build.CreateAnd(build.CreateLoad(unit_, unit), others), value);
    }
    build.CreateStore(value, unit, isVolatile_);
  }

  /// One step, so that of two stores to the same bytes one wins.
  void exchangePart(Instruction& unit, Value* others, Value* part) {
    constexpr auto kRelaxedOrder = llvm::AtomicOrdering::Monotonic;
    Builder& build = builder();
    BasicBlock* before = build.GetInsertBlock();
    BasicBlock* after = before->splitBasicBlock(build.GetInsertPoint());
    BasicBlock* loop = before->splitBasicBlock(before->getTerminator());
    loop->getTerminator()->eraseFromParent();
    build.SetInsertPoint(loop);
    LoadInst* old = build.CreateLoad(unit_, build.Insert(unit.clone()));
    old->setAtomic(kRelaxedOrder, workGroup());
    Value* desired = build.CreateOr(build.CreateAnd(old, others), part);
    Value* outcome = build.CreateAtomicCmpXchg(build.Insert(unit.clone()), old, desired, {}, kRelaxedOrder,
                                               kRelaxedOrder, workGroup());
    build.CreateCondBr(build.CreateExtractValue(outcome, 1), after, loop);
    build.SetInsertPoint(after->begin());
  }

  llvm::SyncScope::ID workGroup() { return builder().getContext().getOrInsertSyncScopeID("workgroup"); }

  const Units& units_;
  Type* unit_ = units_.type->getElementType();
  unsigned bytes_ = unit_->getIntegerBitWidth() / 8;
  bool isVolatile_;
  Value* start_ = nullptr;
  bool countsUnits_ = false;  // Or else `start_` counts bytes.
  std::int32_t constant_ = 0;
};

/// For an atomic on a part of a unit. It works on a private copy, and an exchange of the unit then publishes any
/// change.
void repeatOnCopy(Builder& builder, const Access& access, UnitPieces::Place place, Type* unit) {
  constexpr auto kStrongest = llvm::AtomicOrdering::SequentiallyConsistent;
  const llvm::SyncScope::ID scope = builder.getContext().getOrInsertSyncScopeID("workgroup");
  Instruction& atomic = access.instruction();
  Type* bits = builder.getIntNTy(builder.layout().getTypeStoreSizeInBits(access.type));
  // A compare-exchange that fails changes what it expects.
  Value* expected = llvm::isa<CallInst>(atomic) && atomic.getNumOperands() > 2 && isTypedVariable(atomic.getOperand(1))
                        ? atomic.getOperand(1)
                        : nullptr;
  Value* firstExpected = expected != nullptr ? builder.CreateLoad(access.type, expected) : nullptr;
  BasicBlock* after = splitAfter(atomic);
  BasicBlock* loop = atomic.getParent()->splitBasicBlock(&atomic);
  loop->getTerminator()->eraseFromParent();

  builder.SetInsertPoint(&atomic);
  const auto address = [&] { return builder.Insert(llvm::cast<Instruction>(place.unit)->clone()); };
  LoadInst* old = builder.CreateLoad(unit, address());
  old->setAtomic(llvm::AtomicOrdering::Monotonic, scope);
  AllocaInst* copy = addTypedVariable(builder, access.type);
  builder.CreateStore(
      builder.CreateBitOrPointerCast(builder.CreateTrunc(builder.CreateLShr(old, place.shift), bits), access.type),
      copy);
  if (expected != nullptr) builder.CreateStore(firstExpected, expected);
  access.address->set(copy);
  if (auto* call = llvm::dyn_cast<CallInst>(&atomic)) redeclareCallee(*call);

  builder.SetInsertPoint(loop);
  Value* changed =
      builder.CreateZExt(builder.CreateBitOrPointerCast(builder.CreateLoad(access.type, copy), bits), unit);
  Value* others = builder.CreateNot(
      builder.CreateShl(ConstantInt::get(unit, llvm::maxUIntN(bits->getIntegerBitWidth())), place.shift));
  Value* desired = builder.CreateOr(builder.CreateAnd(old, others), builder.CreateShl(changed, place.shift));
  Value* outcome =
      builder.CreateAtomicCmpXchg(address(), old, desired, {}, kStrongest, llvm::AtomicOrdering::Monotonic, scope);
  builder.CreateCondBr(builder.CreateExtractValue(outcome, 1), after, loop);
}

void rewriteAtomic(Builder& builder, const Access& access, const Units& units) {
  const std::uint64_t bytes = builder.layout().getTypeStoreSize(access.type);
  if (!isNumberWidth(8 * bytes))
    throw Refusal(Code::UnsupportedConstruct, "OpenCL has atomics only for numbers and pointers of up to 64 bits");
  UnitPieces pieces(builder, units, *access.address, llvm::Align(bytes), false);
  if (units.isLocal) {
    Type* unit = units.type->getElementType();
    const UnitPieces::Place place = pieces.placeOf(0);
    return 8 * bytes == unit->getIntegerBitWidth() ? access.address->set(place.unit)
                                                   : repeatOnCopy(builder, access, place, unit);
  }
  // Nobody else sees private memory, so a copy serves.
  AllocaInst* copy = addTypedVariable(builder, access.type);
  builder.CreateStore(pieces.read(access.type), copy);
  access.address->set(copy);
  builder.SetInsertPoint(access.instruction().getNextNode());
  pieces.write(builder.CreateLoad(access.type, copy));
}

}  // namespace

void rewriteAccess(Builder& builder, const Access& access, const Units& units) {
  Instruction& instruction = access.instruction();
  builder.prepareToReplace(instruction);
  if (access.isAtomic) return rewriteAtomic(builder, access, units);
  UnitPieces pieces(builder, units, *access.address, llvm::getLoadStoreAlignment(&instruction),
                    instruction.isVolatile());
  if (llvm::isa<LoadInst>(instruction)) return replaceAndErase(instruction, pieces.read(access.type));
  pieces.write(instruction.getOperand(0));
  instruction.eraseFromParent();
}

}  // namespace ocl2spv::passes::vulkan
