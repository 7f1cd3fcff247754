// Each pointer gets the set of places that it may point to, and so does each word of a private variable. The order of
// instructions does not count, and a function is taken with all its calls at once. A variable whose address goes where
// it cannot be followed has escaped: it may then hold anything, and all that it points to escapes too.
#include "passes/emulate/function_pointers/flow.h"

#include <cstdint>
#include <map>
#include <optional>
#include <utility>

namespace ocl2spv::passes::emulate::pointers {
namespace {

/// An alloca, a constant variable or a function, and an offset in it.
using Place = std::pair<Value*, std::int64_t>;
using Places = llvm::SmallSetVector<Place, 2>;
constexpr std::int64_t kAnyOffset = -1;
constexpr Place kUnknown{nullptr, 0};

constexpr std::int64_t kBaseFlowSteps = 1 << 20;
constexpr std::int64_t kFlowStepsPerInstruction = 64;
/// A pointer that walks through an array would otherwise collect every offset.
constexpr std::size_t kMostExactPlaces = 32;

class Solver {
 public:
  Solver(llvm::Module& module, llvm::ArrayRef<Site> sites, Budget& budget)
      : module_(module),
        layout_(module.getDataLayout()),
        word_(layout_.getPointerSize()),
        budget_(budget),
        stepsLeft_(kBaseFlowSteps + kFlowStepsPerInstruction * module.getInstructionCount()) {
    for (const Site& site : sites) fallbacks_[site.call] = site.callees;
  }

  Flow solve() {
    for (Function& function : module_) {
      if (!isKernel(function) && !function.hasFnAttribute(kReferencedIndirectly)) continue;
      for (Argument& argument : function.args()) values_[&argument].insert(kUnknown);
    }
    while (std::exchange(hasGrown_, false)) {
      for (Function& function : module_) {
        for (Instruction& instruction : llvm::instructions(function)) {
          budget_.poll();
          if (--stepsLeft_ < 0) return Flow();
          visit(instruction);
        }
      }
    }
    for (const CallInst* call : llvm::make_first_range(fallbacks_)) {
      if (auto callees = functionsAt(call->getCalledOperand())) flow_.callees[call] = std::move(*callees);
    }
    return std::move(flow_);
  }

 private:
  using Words = std::map<std::int64_t, Places>;  ///< By offset.

  void add(Places& places, const Places& more) {
    stepsLeft_ -= std::ssize(more);
    for (const Place& place : more) hasGrown_ |= places.insert(place);
  }

  static Places only(Place place) {
    Places places;
    places.insert(place);
    return places;
  }

  Places placesOf(Value* pointer) const {
    if (!pointer->getType()->isPointerTy()) return {};
    if (!llvm::isa<Constant>(pointer)) return values_.lookup(pointer);
    llvm::APInt offset(layout_.getIndexTypeSizeInBits(pointer->getType()), 0);
    Value* base = pointer->stripAndAccumulateConstantOffsets(layout_, offset, /*AllowNonInbounds=*/true);
    if (llvm::isa<llvm::ConstantData>(base)) return {};
    const auto* variable = llvm::dyn_cast<GlobalVariable>(base);
    const bool isTable = variable != nullptr && variable->isConstant() && variable->hasInitializer();
    if (!isTable && !llvm::isa<Function>(base)) return only(kUnknown);
    return only({base, offset.isNegative() ? kAnyOffset : offset.getSExtValue()});
  }

  /// Those that are not aligned count as anywhere in the object.
  [[nodiscard]] std::int64_t wordAt(std::int64_t offset) const { return offset % word_ == 0 ? offset : kAnyOffset; }

  void listWords(Constant& whole, Words& words) {
    forEachMember(whole, layout_, [&](Constant& member, std::int64_t offset) {
      if (member.getType()->isPointerTy()) {
        words[wordAt(offset)].insert_range(placesOf(&member));
      } else if (!llvm::isa<llvm::ConstantData>(member)) {
        words[kAnyOffset].insert(kUnknown);
      }
      return --stepsLeft_ >= 0;
    });
  }

  Words& wordsOf(Value* object) {
    const auto [entry, isNew] = objects_.try_emplace(object);
    auto* table = llvm::dyn_cast<GlobalVariable>(object);
    if (isNew && table != nullptr) listWords(*table->getInitializer(), entry->second);
    return entry->second;
  }

  /// What the words hold that overlap these bytes.
  Places read(const Places& addresses, std::int64_t bytes) {
    Places held;
    for (const auto& [object, offset] : addresses) {
      if (object == nullptr || escaped_.contains(object)) held.insert(kUnknown);
      if (object == nullptr) continue;
      const Words& words = wordsOf(object);
      const bool isExact = offset != kAnyOffset;
      if (words.contains(kAnyOffset)) held.insert_range(words.at(kAnyOffset));
      for (auto word = words.lower_bound(isExact ? offset - offset % word_ : 0);
           word != words.end() && (!isExact || word->first - offset < bytes); ++word) {
        stepsLeft_ -= 1 + std::ssize(word->second);
        held.insert_range(word->second);
      }
    }
    return held;
  }

  void write(const Places& addresses, const Places& given) {
    for (const Place& place : given) {
      if (const auto* function = llvm::dyn_cast_if_present<Function>(place.first)) flow_.stored.insert(function);
    }
    for (const auto& [object, offset] : addresses) {
      if (object == nullptr || escaped_.contains(object)) escape(given);
      if (llvm::isa_and_present<AllocaInst>(object)) add(wordsOf(object)[wordAt(offset)], given);
    }
  }

  /// Bytes that are no pointer here may still be read as one.
  void writeUnknown(const Places& addresses, std::int64_t bytes) {
    for (const auto& [object, offset] : addresses) {
      const bool isExact = offset != kAnyOffset && bytes <= word_ * static_cast<std::int64_t>(kMostExactPlaces);
      if (!isExact) write(only({object, kAnyOffset}), only(kUnknown));
      for (std::int64_t word = offset - offset % word_; isExact && word < offset + bytes; word += word_)
        write(only({object, word}), only(kUnknown));
    }
  }

  void escape(Places pending) {
    while (!pending.empty()) {
      Value* object = pending.pop_back_val().first;
      --stepsLeft_;
      if (const auto* function = llvm::dyn_cast_if_present<Function>(object)) flow_.stored.insert(function);
      if (!llvm::isa_and_present<AllocaInst>(object) || !escaped_.insert(object).second) continue;
      hasGrown_ = true;
      pending.insert_range(read(only({object, kAnyOffset}), 0));
    }
  }

  void copy(llvm::MemTransferInst& transfer) {
    const Places targets = placesOf(transfer.getRawDest());
    const Places sources = placesOf(transfer.getRawSource());
    const auto* length = llvm::dyn_cast<ConstantInt>(transfer.getLength());
    const auto isAligned = [&](const Place& place) { return wordAt(place.second) != kAnyOffset; };
    if (length == nullptr || length->getValue().ugt(word_ * kMostExactPlaces) || !llvm::all_of(targets, isAligned) ||
        !llvm::all_of(sources, isAligned)) {
      return write(moved(targets, std::nullopt), read(moved(sources, std::nullopt), 0));
    }
    for (std::int64_t offset = 0; offset < length->getSExtValue(); offset += word_)
      write(moved(targets, offset), read(moved(sources, offset), word_));
  }

  static Places moved(const Places& places, std::optional<std::int64_t> distance) {
    Places result;
    for (const auto& [object, offset] : places) {
      const bool isExact = distance && offset != kAnyOffset && offset + *distance >= 0;
      result.insert(object == nullptr ? kUnknown : Place{object, isExact ? offset + *distance : kAnyOffset});
    }
    return result;
  }

  void visitOffset(llvm::GetElementPtrInst& step) {
    llvm::APInt distance(layout_.getIndexTypeSizeInBits(step.getType()), 0);
    const Places bases = placesOf(step.getPointerOperand());
    const std::size_t objects = llvm::count_if(bases, [](const Place& place) { return place.second == 0; });
    const bool isExact = step.accumulateConstantOffset(layout_, distance) && distance.isSignedIntN(32) &&
                         bases.size() < kMostExactPlaces * (objects + 1);
    add(values_[&step], moved(bases, isExact ? std::optional(distance.getSExtValue()) : std::nullopt));
  }

  std::optional<std::vector<Function*>> functionsAt(Value* pointer) const {
    llvm::SmallSetVector<Function*, 4> functions;
    for (const Place& place : placesOf(pointer)) {
      if (place.first == nullptr) return std::nullopt;
      if (auto* function = llvm::dyn_cast<Function>(place.first)) functions.insert(function);
    }
    return std::vector(functions.begin(), functions.end());
  }

  void visitCall(CallInst& call) {
    if (call.isLifetimeStartOrEnd() || llvm::isa<llvm::MemSetInst>(call)) return;
    if (auto* transfer = llvm::dyn_cast<llvm::MemTransferInst>(&call)) return copy(*transfer);
    auto callees = functionsAt(call.getCalledOperand());
    if (const Callees* fallback = fallbacks_.lookup(&call); !callees && fallback != nullptr)
      callees = fallback->functions;
    bool leavesSight = !callees;
    for (Function* callee : callees.value_or(std::vector<Function*>())) {
      --stepsLeft_;
      // A call with the wrong number of arguments is undefined, as is that of a pure virtual function.
      if (!callee->isVarArg() && callee->arg_size() != call.arg_size()) continue;
      // OpenMP calls its regions with other types than they have.
      if (callee->isDeclaration() || callee->isVarArg() || callee->getFunctionType() != call.getFunctionType()) {
        leavesSight = true;
        for (Argument& parameter : callee->args()) add(values_[&parameter], only(kUnknown));
        escape(results_.lookup(callee));
        continue;
      }
      for (const auto [parameter, argument] : llvm::zip(callee->args(), call.args())) {
        const Places given = placesOf(argument);
        add(values_[&parameter], given);
      }
      add(values_[&call], results_.lookup(callee));
    }
    if (leavesSight) visitOther(call, call.args());
  }

  void visitOther(Instruction& instruction, llvm::User::op_range operands) {
    for (Value* operand : operands) escape(placesOf(operand));
    if (instruction.getType()->isPointerTy()) add(values_[&instruction], only(kUnknown));
  }

  [[nodiscard]] std::int64_t sizeOf(const Value& value) const {
    return static_cast<std::int64_t>(layout_.getTypeStoreSize(value.getType()).getKnownMinValue());
  }

  void visit(Instruction& instruction) {
    const bool givesPointer = instruction.getType()->isPointerTy();
    if (llvm::isa<AllocaInst>(instruction)) {
      add(values_[&instruction], only({&instruction, 0}));
    } else if (auto* load = llvm::dyn_cast<LoadInst>(&instruction)) {
      const Places held = read(placesOf(load->getPointerOperand()), sizeOf(*load));
      givesPointer ? add(values_[load], held) : escape(held);
    } else if (auto* store = llvm::dyn_cast<StoreInst>(&instruction)) {
      Value* given = store->getValueOperand();
      const Places addresses = placesOf(store->getPointerOperand());
      if (given->getType()->isPointerTy()) return write(addresses, placesOf(given));
      if (!llvm::isa<llvm::ConstantData>(given)) writeUnknown(addresses, sizeOf(*given));
    } else if (givesPointer && llvm::isa<llvm::GetElementPtrInst>(instruction)) {
      visitOffset(llvm::cast<llvm::GetElementPtrInst>(instruction));
    } else if (givesPointer && isDerived(&instruction, kWithinFunction)) {
      for (Value* operand : sourcesOf(&instruction, kWithinFunction)) {
        const Places given = placesOf(operand);
        add(values_[&instruction], given);
      }
    } else if (auto* call = llvm::dyn_cast<CallInst>(&instruction)) {
      visitCall(*call);
    } else if (llvm::isa<llvm::ReturnInst>(instruction)) {
      for (Value* result : instruction.operands()) add(results_[instruction.getFunction()], placesOf(result));
    } else if (!llvm::isa<llvm::ICmpInst>(instruction)) {
      visitOther(instruction, instruction.operands());
    }
  }

  llvm::Module& module_;
  const llvm::DataLayout& layout_;
  std::int64_t word_;
  Budget& budget_;
  std::int64_t stepsLeft_;
  bool hasGrown_ = true;
  llvm::DenseMap<const CallInst*, const Callees*> fallbacks_;
  llvm::DenseMap<const Value*, Places> values_;
  llvm::DenseMap<const Function*, Places> results_;
  std::map<const Value*, Words> objects_;
  llvm::DenseSet<const Value*> escaped_;
  Flow flow_;
};

}  // namespace

Flow followAddresses(llvm::Module& module, llvm::ArrayRef<Site> sites, Budget& budget) {
  return Solver(module, sites, budget).solve();
}

}  // namespace ocl2spv::passes::emulate::pointers
