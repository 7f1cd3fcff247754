// The search goes backwards and knows nothing of fields: a load from an aggregate may give whatever that ever holds.
#include "passes/legalize/string_origins.h"

#include <numeric>

namespace ocl2spv::passes::legalize {
namespace {

constexpr std::uint64_t kMostBytes = 1 << 20;
constexpr std::uint64_t kMostOffsets = 1024;

bool isFixed(const GlobalVariable& variable) { return variable.isConstant() && variable.hasDefinitiveInitializer(); }

}  // namespace

/// What is added to a pointer on its way: `fixed`, and any multiple of `stride`.
struct Offset {
  std::int64_t fixed = 0;
  std::int64_t stride = 0;
};

/// Each function returns false if the origins cannot be told.
class StringSearch::Walk {
 public:
  explicit Walk(StringSearch& search) : search_(search) {}

  bool run(Value& pointer) {
    addPointer(&pointer, {});
    while (!pending_.empty()) {
      const Place place = pending_.pop_back_val();
      const Offset offset = offsets_[place];
      Value& value = *place.getPointer();
      if (!search_.charge(1) || !(place.getInt() ? visitContents(value, offset) : visit(value, offset))) return false;
    }
    return isKnown_;
  }

  std::vector<StringOrigin> origins;

 private:
  /// A pointer, or with the flag all pointers in the memory that it points into.
  using Place = llvm::PointerIntPair<Value*, 1, bool>;

  void add(Place place, Offset offset) {
    isKnown_ &= search_.charge(1);
    const auto [entry, isNew] = offsets_.try_emplace(place, offset);
    Offset& known = entry->second;
    const std::int64_t stride = std::gcd(std::gcd(known.stride, offset.stride), known.fixed - offset.fixed);
    if (std::exchange(known.stride, stride) != stride || isNew) pending_.push_back(place);
  }

  void addContents(Value* object, Offset offset) { add({object, true}, offset); }

  void addPointer(Value* pointer, Offset offset) {
    if (auto* variable = llvm::dyn_cast<GlobalVariable>(pointer)) {
      isKnown_ &= addStrings(*variable, offset);
    } else {
      add({pointer, false}, offset);
    }
  }

  bool addStrings(GlobalVariable& variable, Offset offset) {
    const std::optional<std::string>& bytes = search_.bytesOf(variable);
    if (!bytes || !search_.charge(1)) return false;
    const auto size = std::ssize(*bytes);
    const std::int64_t stride = offset.stride != 0 ? offset.stride : size + 1;
    if (size / stride > std::int64_t{kMostOffsets}) return false;
    std::int64_t start = offset.stride != 0 ? (offset.fixed % stride + stride) % stride : offset.fixed;
    for (; start >= 0 && start < size; start += stride) {
      const std::size_t end = bytes->find('\0', start);
      if (end == std::string::npos || !found_.insert({&variable, start}).second) continue;
      origins.push_back({&variable, static_cast<std::uint64_t>(start), llvm::StringRef(*bytes).slice(start, end)});
      if (!search_.charge(1 + origins.back().text.size() / 8)) return false;
    }
    return true;
  }

  bool visitOffset(llvm::GEPOperator& address, Offset offset) {
    constexpr unsigned kMostBits = 32;  // Sums along any way then fit 64.
    const llvm::DataLayout& layout = search_.layout_;
    const unsigned bits = layout.getIndexSizeInBits(kConstantSpace);
    llvm::SmallMapVector<Value*, llvm::APInt, 4> scaled;
    llvm::APInt fixed(bits, 0);
    if (!address.collectOffset(layout, bits, scaled, fixed) || !fixed.isSignedIntN(kMostBits)) return false;
    offset.fixed += fixed.getSExtValue();
    for (const auto& [index, scale] : scaled) {
      if (!scale.isSignedIntN(kMostBits)) return false;
      offset.stride = std::gcd(offset.stride, scale.getSExtValue());
    }
    addPointer(address.getPointerOperand(), offset);
    return true;
  }

  bool visit(Value& value, Offset offset) {
    // No string is at a null pointer, so a program that prints it is undefined.
    if (llvm::isa<llvm::ConstantData>(value)) return true;
    if (auto* results = llvm::dyn_cast<Function>(&value)) return visitResults(*results, offset);
    if (!mayPointToString(&value)) return false;
    if (auto* address = llvm::dyn_cast<llvm::GEPOperator>(&value)) return visitOffset(*address, offset);
    if (auto* parameter = llvm::dyn_cast<Argument>(&value)) return visitParameter(*parameter, offset, false);
    if (auto* load = llvm::dyn_cast<LoadInst>(&value)) {
      if (!addReachingStores(*load, offset)) addContents(load->getPointerOperand(), offset);
    } else if (Function* callee = calleeOf(&value)) {
      addPointer(callee, offset);
    } else if (isDerived(&value, kWithinFunction)) {
      for (Value* source : sourcesOf(&value, kWithinFunction)) addPointer(source, offset);
    } else {
      return false;
    }
    return true;
  }

  /// Unoptimised code may use one variable for many strings in turn. Returns false unless it is such a variable.
  bool addReachingStores(LoadInst& load, Offset offset) {
    auto* variable = llvm::dyn_cast<AllocaInst>(load.getPointerOperand());
    if (variable == nullptr || !search_.isSlot(*variable)) return false;
    llvm::SmallPtrSet<BasicBlock*, 8> seen;
    for (llvm::SmallVector<Instruction*> pending{&load}; !pending.empty() && isKnown_;) {
      Instruction* at = pending.pop_back_val();
      isKnown_ &= search_.charge(1);
      if (auto* store = llvm::dyn_cast<StoreInst>(at); store && store->getPointerOperand() == variable) {
        addPointer(store->getValueOperand(), offset);
      } else if (at->getPrevNode() != nullptr) {
        pending.push_back(at->getPrevNode());
      } else {
        for (BasicBlock* before : llvm::predecessors(at->getParent())) {
          if (seen.insert(before).second) pending.push_back(before->getTerminator());
        }
      }
    }
    return true;
  }

  bool visitParameter(Argument& parameter, Offset offset, bool isForContents) {
    if (isCalledFromOutside(*parameter.getParent())) return false;
    for (const Use* argument : argumentsFor(parameter))
      isForContents ? addContents(*argument, offset) : addPointer(*argument, offset);
    return true;
  }

  bool visitResults(Function& function, Offset offset) {
    for (const Use* result : resultsOf(function)) addPointer(*result, offset);
    return !function.isDeclaration() && search_.charge(function.size());
  }

  void addMembers(Value* stored, Offset offset) {
    if (llvm::isa<llvm::ConstantAggregate>(stored)) {
      addContents(stored, offset);
    } else {
      addPointer(stored, offset);
    }
  }

  bool visitContents(Value& object, Offset offset) {
    if (auto* variable = llvm::dyn_cast<AllocaInst>(&object)) return visitStores(*variable, offset);
    if (auto* table = llvm::dyn_cast<GlobalVariable>(&object)) {
      if (!isFixed(*table)) return false;
      search_.tables_.insert(table);
      addMembers(table->getInitializer(), offset);
    } else if (auto* aggregate = llvm::dyn_cast<llvm::ConstantAggregate>(&object)) {
      for (Value* member : aggregate->operand_values()) addMembers(member, offset);
    } else if (isDerived(&object, kWithinFunction)) {
      for (Value* source : sourcesOf(&object, kWithinFunction)) addContents(source, offset);
    } else if (auto* parameter = llvm::dyn_cast<Argument>(&object); parameter && !parameter->hasByValAttr()) {
      return visitParameter(*parameter, offset, true);
    } else {
      return false;
    }
    return true;
  }

  bool visitStores(AllocaInst& variable, Offset offset) {
    const Trail trail = followOnward(&variable, kCasts | kOffsets | kParameters);
    for (const Use* use : trail.ends) {
      if (!isLoadOrStore(*use) && !llvm::isa<llvm::MemIntrinsic>(use->getUser())) return false;
      if (auto* store = llvm::dyn_cast<StoreInst>(use->getUser())) addMembers(store->getValueOperand(), offset);
      if (auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(use->getUser())) addContents(copy->getRawSource(), offset);
    }
    return search_.charge(trail.values.size() + trail.ends.size());
  }

  StringSearch& search_;
  bool isKnown_ = true;
  llvm::DenseMap<Place, Offset> offsets_;
  llvm::SmallVector<Place> pending_;
  llvm::DenseSet<std::pair<GlobalVariable*, std::int64_t>> found_;
};

bool mayPointToString(const Value* value) {
  return value->getType()->isPointerTy() &&
         llvm::is_contained({kConstantSpace, kGlobalSpace, kGenericSpace}, value->getType()->getPointerAddressSpace());
}

bool StringSearch::isSlot(const AllocaInst& variable) {
  const auto [entry, isNew] = slots_.try_emplace(&variable);
  if (isNew) entry->second = isPointerSlot(variable);
  return entry->second;
}

const std::optional<std::string>& StringSearch::bytesOf(const GlobalVariable& variable) {
  const auto [entry, isNew] = bytes_.try_emplace(&variable);
  if (!isNew || !isFixed(variable) || !mayPointToString(&variable)) return entry->second;
  const std::uint64_t size = layout_.getTypeAllocSize(variable.getValueType());
  if (size > kMostBytes || !charge(size / 8)) return entry->second;

  std::string bytes(size, '\0');
  bool isKnown = true;
  forEachMember(*const_cast<Constant*>(variable.getInitializer()), layout_, [&](Constant& part, std::uint64_t offset) {
    const auto* number = llvm::dyn_cast<ConstantInt>(&part);
    if (const auto* data = llvm::dyn_cast<llvm::ConstantDataSequential>(&part)) {
      llvm::copy(data->getRawDataValues(), &bytes[offset]);
    } else if (number != nullptr && !number->getType()->isVectorTy()) {
      for (unsigned bit = 0; bit + 8 <= number->getBitWidth(); bit += 8)
        bytes[offset + bit / 8] = static_cast<char>(number->getValue().extractBitsAsZExtValue(8, bit));
    } else {
      isKnown = part.isNullValue() || llvm::isa<llvm::UndefValue>(part);
    }
    return isKnown;
  });
  if (isKnown) entry->second = std::move(bytes);
  return entry->second;
}

const std::vector<StringOrigin>& StringSearch::originsOf(Value& pointer) {
  const auto [entry, isNew] = origins_.try_emplace(&pointer);
  if (Walk walk(*this); isNew && walk.run(pointer)) entry->second = std::move(walk.origins);
  return entry->second;
}

}  // namespace ocl2spv::passes::legalize
