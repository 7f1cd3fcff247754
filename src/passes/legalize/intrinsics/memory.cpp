// memset and memmove work in the widest units that the alignment allows: a few stores if the length is short and
// known, otherwise a plain loop, which a driver's optimiser can recognise.

#include <algorithm>
#include <bit>
#include <optional>
#include <string>

#include "passes/legalize/intrinsics.h"
#include "passes/legalize/scan.h"

namespace ocl2spv::passes::legalize {
namespace {

using llvm::Align;

constexpr std::uint64_t kMostUnrolledUnits = 16;
constexpr std::uint64_t kMostSingleZeros = 4;
constexpr std::uint64_t kMostClearedUnits = 256;

std::string helperName(const char* verb, unsigned unit, Align alignment, bool isVolatile) {
  return verb + std::to_string(unit) + ".align" + std::to_string(alignment.value()) + (isVolatile ? ".volatile" : "");
}

Value* asSize(Builder& builder, Value* length) {
  return builder.resize(length, builder.layout().getIndexSizeInBits(0));
}

/// How far a pointer is followed back to its base. Without a limit, one long chain would take quadratic time.
constexpr unsigned kMostDerivations = 8;

const Value* nearBase(const Value* pointer) { return baseOf(pointer, kMostDerivations); }

/// A GPU compiler keeps a private array in registers only if each access has the size of an element.
unsigned unitFor(const Value* pointer, Align alignment, const llvm::DataLayout& layout) {
  const unsigned widest = std::min<std::uint64_t>(alignment.value(), layout.getPointerSize());
  const auto* variable = llvm::dyn_cast<AllocaInst>(nearBase(pointer));
  if (variable == nullptr || !variable->getAllocatedType()->isArrayTy()) return widest;
  Type* element = variable->getAllocatedType();
  while (element->isArrayTy()) element = element->getArrayElementType();
  const unsigned bits = element->getScalarSizeInBits();
  return bits == 16 || bits == 32 ? std::min(widest, bits / 8) : widest;
}

/// Stores `value` `count` times in a row.
void fill(Builder& builder, Value* pointer, Value* value, Value* count, Align alignment, bool isVolatile) {
  Type* type = value->getType();
  const std::uint64_t size = builder.layout().getTypeAllocSize(type);
  const auto* known = llvm::dyn_cast<ConstantInt>(count);
  // Drivers make a memset of this again, which they can merge with what follows.
  if (known != nullptr && known->getValue().ugt(kMostSingleZeros) && known->getValue().ule(kMostClearedUnits) &&
      type->isIntegerTy() && isZero(value) && !isVolatile) {
    builder.CreateAlignedStore(Constant::getNullValue(llvm::ArrayType::get(type, known->getZExtValue())), pointer,
                               alignment);
    return;
  }
  if (known != nullptr && known->getValue().ule(kMostUnrolledUnits)) {
    for (std::uint64_t offset = 0; offset < known->getZExtValue() * size; offset += size) {
      builder.CreateAlignedStore(value, builder.offset(pointer, offset), commonAlignment(alignment, offset),
                                 isVolatile);
    }
    return;
  }
  const Align each = commonAlignment(alignment, size);
  const auto define = [&](Builder& body, Function& helper) {
    body.repeat(helper.getArg(2), [&](Value* index) {
      body.CreateAlignedStore(helper.getArg(1), body.CreateInBoundsGEP(type, helper.getArg(0), index), each,
                              isVolatile);
    });
    body.CreateRetVoid();
  };
  builder.callHelper(helperName("fill", size, each, isVolatile), builder.getVoidTy(), {pointer, value, count}, define);
}

Value* repeatedByte(Builder& builder, Value* byte, unsigned bytes) {
  if (bytes == 1) return byte;
  Value* wide = builder.resize(byte, bytes * 8);
  return builder.CreateMul(wide, constantLike(wide, llvm::APInt::getSplat(bytes * 8, llvm::APInt(8, 1))));
}

Value* expandSet(Builder& builder, CallInst& call) {
  auto& set = llvm::cast<llvm::MemSetInst>(call);
  const Align alignment = set.getDestAlign().valueOrOne();
  const unsigned unit = unitFor(set.getRawDest(), alignment, builder.layout());
  Value* length = asSize(builder, set.getLength());
  Value* units = builder.shiftRight(length, std::countr_zero(unit));
  fill(builder, set.getRawDest(), repeatedByte(builder, set.getValue(), unit), units, alignment, set.isVolatile());

  Value* rest = unit == 1 ? constantLike(length, 0) : builder.CreateAnd(length, constantLike(length, unit - 1));
  if (rest == constantLike(length, 0)) return nullptr;
  Value* tail = builder.CreatePtrAdd(set.getRawDest(), builder.CreateSub(length, rest));
  fill(builder, tail, set.getValue(), rest, Align(unit), set.isVolatile());
  return nullptr;
}

Value* expandPattern(Builder& builder, CallInst& call) {
  auto& set = llvm::cast<llvm::MemSetPatternInst>(call);
  fill(builder, set.getRawDest(), set.getValue(), asSize(builder, set.getLength()), set.getDestAlign().valueOrOne(),
       set.isVolatile());
  return nullptr;
}

/// Whether the destination lies below the source, so that copying upwards reads each byte before overwriting it.
Value* canCopyUpwards(Builder& builder, Value* destination, Value* source) {
  const unsigned to = destination->getType()->getPointerAddressSpace();
  const unsigned from = source->getType()->getPointerAddressSpace();
  if (to != from) {
    // Only the generic address space overlaps others, and it does not take in the constant one.
    if ((to != kGenericSpace && from != kGenericSpace) || to == kConstantSpace || from == kConstantSpace)
      return builder.getTrue();
    destination = builder.CreateAddrSpaceCast(destination, builder.getPtrTy(kGenericSpace));
    source = builder.CreateAddrSpaceCast(source, builder.getPtrTy(kGenericSpace));
  }
  std::optional<std::int64_t> distance;
  if (!isDerived(nearBase(destination), kCasts | kOffsets) && !isDerived(nearBase(source), kCasts | kOffsets)) {
    distance = destination->getPointerOffsetFrom(source, builder.layout());
  }
  return distance ? builder.getInt1(*distance < 0) : builder.CreateICmpULT(destination, source);
}

/// One loop serves both directions, unless it is to be repeated behind a branch.
void defineMove(Builder& body, Function& helper, Type* unit, Align alignment, bool isVolatile, bool branches) {
  const auto loop = [&](Value* goesUp) {
    Value* last = body.CreateSub(helper.getArg(2), constantLike(helper.getArg(2), 1));
    body.repeat(helper.getArg(2), [&](Value* turn) {
      Value* index = body.CreateSelect(goesUp, turn, body.CreateSub(last, turn));
      Value* value =
          body.CreateAlignedLoad(unit, body.CreateInBoundsGEP(unit, helper.getArg(1), index), alignment, isVolatile);
      body.CreateAlignedStore(value, body.CreateInBoundsGEP(unit, helper.getArg(0), index), alignment, isVolatile);
    });
    body.CreateRetVoid();
  };
  if (!branches) return loop(helper.getArg(3));
  const Instruction* fork = body.CreateCondBr(helper.getArg(3), body.newBlock(), body.newBlock());
  for (const unsigned side : {0, 1}) {
    body.SetInsertPoint(fork->getSuccessor(side));
    loop(body.getInt1(side == 0));
  }
}

template <bool kBranches>
Value* expandMove(Builder& builder, CallInst& call) {
  auto& move = llvm::cast<llvm::MemTransferInst>(call);
  Value* destination = move.getRawDest();
  Value* source = move.getRawSource();
  Value* length = asSize(builder, move.getLength());
  const auto* known = llvm::dyn_cast<ConstantInt>(length);
  const Align common = std::min(move.getDestAlign().valueOrOne(), move.getSourceAlign().valueOrOne());
  const Align whole = known != nullptr ? commonAlignment(common, known->getZExtValue()) : Align(1);
  const unsigned unit =
      std::min(unitFor(destination, whole, builder.layout()), unitFor(source, whole, builder.layout()));
  Type* type = builder.getIntNTy(unit * 8);
  const Align alignment(unit);

  if (known != nullptr && known->getZExtValue() <= kMostUnrolledUnits * unit) {
    Values values;
    for (std::uint64_t offset = 0; offset < known->getZExtValue(); offset += unit) {
      values.push_back(builder.CreateAlignedLoad(type, builder.offset(source, offset), alignment, move.isVolatile()));
    }
    for (std::size_t i = 0; i < values.size(); ++i) {
      builder.CreateAlignedStore(values[i], builder.offset(destination, i * unit), alignment, move.isVolatile());
    }
    return nullptr;
  }
  builder.callHelper(
      helperName("move", unit, alignment, move.isVolatile()), builder.getVoidTy(),
      {destination, source, builder.shiftRight(length, std::countr_zero(unit)),
       llvm::isa<llvm::MemCpyInst>(move) ? builder.getTrue() : canCopyUpwards(builder, destination, source)},
      [&](Builder& body, Function& helper) {
        defineMove(body, helper, type, alignment, move.isVolatile(), kBranches);
      });
  return nullptr;
}

bool isVariable(const Value* object) { return llvm::isa<AllocaInst, GlobalVariable>(object); }

bool mayAlias(const Value* first, const Value* second) {
  first = nearBase(first);
  second = nearBase(second);
  const unsigned firstSpace = first->getType()->getPointerAddressSpace();
  const unsigned secondSpace = second->getType()->getPointerAddressSpace();
  if (firstSpace != secondSpace && std::max(firstSpace, secondSpace) < kGenericSpace) return false;
  return first == second || !isVariable(first) || !isVariable(second);
}

bool mayWriteTo(const Instruction& instruction, const Value* source) {
  if (const auto* store = llvm::dyn_cast<StoreInst>(&instruction)) return mayAlias(store->getPointerOperand(), source);
  if (const auto* fill = llvm::dyn_cast<llvm::MemIntrinsic>(&instruction)) return mayAlias(fill->getRawDest(), source);
  if (const auto* end = llvm::dyn_cast<llvm::ReturnInst>(&instruction)) {
    const Function& function = *end->getFunction();
    return !(isKernel(function) && function.use_empty()) && !llvm::isa<AllocaInst>(nearBase(source));
  }
  return instruction.mayWriteToMemory() && !instruction.isLifetimeStartOrEnd();
}

/// The search is short, and says yes if it does not come to the end.
bool mayBeOverwritten(const llvm::MemCpyInst& copy) {
  unsigned stepsLeft = 256;
  llvm::SmallPtrSet<const BasicBlock*, 8> seen;
  for (llvm::SmallVector<const Instruction*> pending{copy.getNextNode()}; !pending.empty();) {
    const Instruction* next = pending.pop_back_val();
    if (stepsLeft-- == 0 || mayWriteTo(*next, copy.getRawSource())) return true;
    if (!next->isTerminator()) {
      pending.push_back(next->getNextNode());
    } else if (next->getNumSuccessors() > stepsLeft) {
      return true;
    } else {
      for (const BasicBlock* block : llvm::successors(next)) {
        if (seen.insert(block).second) pending.push_back(&block->front());
      }
    }
  }
  return false;
}

/// Loads replace a copy where they cost nothing that matters, and wherever a later store to its source cannot be ruled
/// out, even once calls are inlined and blocks are merged.
bool needsOwnLoads(const llvm::MemCpyInst& copy) {
  const unsigned space = copy.getSourceAddressSpace();
  const auto* variable = llvm::dyn_cast<GlobalVariable>(nearBase(copy.getRawSource()));
  if (space == kConstantSpace || (variable != nullptr && variable->isConstant())) return false;
  const auto* length = llvm::dyn_cast<ConstantInt>(copy.getLength());
  if (length != nullptr && space == kPrivateSpace) {
    const Align common = std::min(copy.getDestAlign().valueOrOne(), copy.getSourceAlign().valueOrOne());
    const std::uint64_t bytes = length->getLimitedValue();
    const std::uint64_t unit = std::min<std::uint64_t>(commonAlignment(common, bytes).value(), 8);
    if (bytes <= kMostUnrolledUnits * unit) return true;
  }
  return mayBeOverwritten(copy);
}

Value* resizeCopyLength(Builder& builder, CallInst& call) {
  auto& copy = llvm::cast<llvm::MemCpyInst>(call);
  return builder.CreateMemCpy(copy.getRawDest(), copy.getDestAlign(), copy.getRawSource(), copy.getSourceAlign(),
                              asSize(builder, copy.getLength()), copy.isVolatile());
}

/// An offset rather than a new pointer, so that the driver still knows what the result points into.
Value* expandPointerMask(Builder& builder, CallInst& call) {
  Value* pointer = call.getArgOperand(0);
  Value* mask = call.getArgOperand(1);
  Value* cleared = builder.CreateAnd(builder.CreatePtrToInt(pointer, mask->getType()), builder.CreateNot(mask));
  return builder.CreatePtrAdd(pointer, builder.CreateNeg(cleared));
}

}  // namespace

Expansion memoryExpansion(llvm::Intrinsic::ID id, const CallInst& call, const target::Rules& rules) {
  using namespace llvm::Intrinsic;
  const Expansion move = rules.has("branching-moves") ? expandMove<false> : expandMove<true>;
  switch (id) {
    case llvm::Intrinsic::memset:
    case memset_inline: return expandSet;
    case experimental_memset_pattern: return expandPattern;
    case llvm::Intrinsic::memmove: return move;
    case llvm::Intrinsic::memcpy:
    case memcpy_inline:
      if (rules.isShader()) return move;
      if (rules.has("unread-copies") && needsOwnLoads(llvm::cast<llvm::MemCpyInst>(call))) return move;
      return isNumberWidth(bitsOf(call.getArgOperand(2))) ? nullptr : resizeCopyLength;
    case ptrmask: return expandPointerMask;
    default: return nullptr;
  }
}

}  // namespace ocl2spv::passes::legalize
