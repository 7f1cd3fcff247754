// The variables that initialisers point to move into one pool for each address space, and the initialisers hold offsets
// with a tag that no address has. Such bytes may be copied anywhere, so each pointer that comes out of memory is
// tested.
#include "passes/workarounds/passes.h"

#include <llvm/IR/NoFolder.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <utility>

#include "ir/integer_images.h"

namespace ocl2spv::passes::workarounds {
namespace {

constexpr unsigned kPoolOffsetBits = 40;

/// Above the 48 bits of a processor's addresses, and below those in which a generic pointer has its tag.
std::uint64_t addressOfPool(unsigned space) { return std::uint64_t{0xf0 + space} << 48; }

class Pools {
 public:
  explicit Pools(llvm::Module& module) : module_(module), layout_(module.getDataLayout()) {}

  /// False if there is nothing to do, or something that has to keep its place.
  bool find() {
    for (GlobalVariable& variable : module_.globals()) {
      if (!variable.hasInitializer() || !variable.getInitializer()->needsRelocation()) continue;
      // Every driver that has variables at all takes one that is a single pointer.
      if (variable.getValueType()->isPointerTy() && !variable.isConstant()) continue;
      if (!isOurs(variable) || !addPointees(*variable.getInitializer())) return false;
      holders_.push_back(&variable);
    }
    const auto fits = [](const auto& pool) { return 2 * pool.second.size() < kMostStructMembers; };
    return !holders_.empty() && llvm::all_of(members_, fits) && findReads();
  }

  void apply() {
    IntegerImages::Addresses addresses;
    for (const auto& [space, variables] : members_) {
      std::uint64_t end = 0;
      for (GlobalVariable* variable : variables) {
        offsets_[variable] = llvm::alignTo(end, layout_.getPreferredAlign(variable));
        addresses[variable] = addressOfPool(space) + offsets_[variable];
        end = offsets_[variable] + layout_.getTypeAllocSize(variable->getValueType());
      }
    }
    IntegerImages images(module_, std::move(addresses));
    for (GlobalVariable* holder : holders_) {
      holder->setAlignment(layout_.getPreferredAlign(holder));
      if (Constant* image = images.of(holder->getInitializer())) holder->replaceInitializer(image);
    }
    const llvm::SmallVector<Instruction*> numbers = numbersToResolve();
    for (const auto& [space, variables] : members_) pools_[space] = gather(space, variables.getArrayRef());
    for (Instruction* read : reads_) resolve(*read);
    for (Instruction* number : numbers) resolveNumber(*number);
  }

 private:
  static bool isOurs(const GlobalVariable& variable) {
    return variable.hasInitializer() && !variable.isExternallyInitialized() && !variable.isThreadLocal() &&
           !variable.hasMetadata(kDecorationsKind) &&
           llvm::is_contained({kConstantSpace, kGlobalSpace}, variable.getAddressSpace());
  }

  bool addPointees(Constant& initialiser) {
    for (llvm::SmallVector<Constant*> pending{&initialiser}; !pending.empty();) {
      Constant* part = pending.pop_back_val();
      if (!seen_.insert(part).second || llvm::isa<llvm::ConstantData>(part)) continue;
      if (llvm::isa<llvm::ConstantAggregate>(part)) {
        for (Value* member : part->operand_values()) pending.push_back(llvm::cast<Constant>(member));
        continue;
      }
      if (!part->getType()->isPointerTy()) return false;
      if (!part->needsRelocation()) continue;
      llvm::APInt offset(layout_.getIndexTypeSizeInBits(part->getType()), 0);
      auto* pointee = llvm::dyn_cast<GlobalVariable>(part->stripAndAccumulateConstantOffsets(layout_, offset, true));
      if (pointee == nullptr || !isOurs(*pointee)) return false;
      members_[pointee->getAddressSpace()].insert(pointee);
      spaces_[part->getType()].insert(pointee->getAddressSpace());
    }
    return true;
  }

  /// The integer that a union makes of a tagged offset would differ from the one that a cast makes of the address.
  [[nodiscard]] llvm::SmallVector<Instruction*> numbersToResolve() const {
    const auto castsAddress = [&](const Value* value) {
      const auto* cast = llvm::dyn_cast<llvm::PtrToIntOperator>(value);
      return cast != nullptr &&
             (spaces_.contains(cast->getPointerOperandType()) || members_.contains(cast->getPointerAddressSpace()));
    };
    const llvm::SmallPtrSet<const Value*, 8> holders(holders_.begin(), holders_.end());
    const auto isPlainAccess = [](const Use* use) {
      const auto* store = llvm::dyn_cast<StoreInst>(use->getUser());
      if (store != nullptr && store->getValueOperand()->getType()->isAggregateType()) return false;
      return isLoadOrStore(*use) || llvm::isa<llvm::LifetimeIntrinsic, llvm::MemSetInst>(use->getUser());
    };
    llvm::DenseMap<const AllocaInst*, bool> mayHoldCopy;
    const auto readsNumber = [&](const Instruction& instruction) {
      if (!llvm::isa<LoadInst>(instruction) || !instruction.getType()->isIntegerTy(64)) return false;
      const Value* object = instruction.getOperand(0)->stripInBoundsOffsets();
      const auto* variable = llvm::dyn_cast<AllocaInst>(object);
      if (variable == nullptr) return holders.contains(object);
      const auto [entry, isNew] = mayHoldCopy.try_emplace(variable);
      if (isNew)
        entry->second =
            !llvm::all_of(followOnward(const_cast<AllocaInst*>(variable), kCasts | kOffsets).ends, isPlainAccess);
      return entry->second;
    };
    bool hasCast = false;
    llvm::SmallVector<Instruction*> numbers;
    for (Function& function : module_) {
      for (Instruction& instruction : llvm::instructions(function)) {
        hasCast |= castsAddress(&instruction) || llvm::any_of(instruction.operand_values(), castsAddress);
        if (readsNumber(instruction)) numbers.push_back(&instruction);
      }
    }
    if (!hasCast) numbers.clear();
    return numbers;
  }

  bool findReads() {
    for (Function& function : module_) {
      for (Instruction& instruction : llvm::instructions(function)) {
        // A comparison in memory would see the offset.
        if (llvm::isa<llvm::AtomicCmpXchgInst>(instruction) && spaces_.contains(instruction.getOperand(1)->getType()))
          return false;
        if (llvm::isa<LoadInst, llvm::IntToPtrInst, llvm::ExtractValueInst, AtomicRMWInst>(instruction) &&
            spaces_.contains(instruction.getType())) {
          reads_.push_back(&instruction);
        }
      }
    }
    return true;
  }

  GlobalVariable* gather(unsigned space, llvm::ArrayRef<GlobalVariable*> variables) {
    Type* byte = Type::getInt8Ty(module_.getContext());
    llvm::SmallVector<Constant*> parts;
    llvm::Align alignment;
    std::uint64_t end = 0;
    for (GlobalVariable* variable : variables) {
      if (const std::uint64_t gap = offsets_[variable] - end)
        parts.push_back(Constant::getNullValue(llvm::ArrayType::get(byte, gap)));
      const std::uint64_t size = layout_.getTypeAllocSize(variable->getValueType());
      if (size != 0) parts.push_back(variable->getInitializer());
      end = offsets_[variable] + size;
      alignment = std::max(alignment, layout_.getPreferredAlign(variable));
    }
    Constant* content = llvm::ConstantStruct::getAnon(module_.getContext(), parts, /*Packed=*/true);
    GlobalVariable* pool = addVariable(module_, space, content, variables.front()->getName() + ".ocl2spv.pool");
    pool->setConstant(llvm::all_of(variables, [](const GlobalVariable* one) { return one->isConstant(); }));
    pool->setAlignment(alignment);
    for (GlobalVariable* variable : variables) {
      Constant* offset = ConstantInt::get(layout_.getIndexType(pool->getType()), offsets_[variable]);
      variable->removeDeadConstantUsers();
      variable->replaceUsesWithIf(ConstantExpr::getInBoundsGetElementPtr(byte, pool, offset),
                                  [&](const Use& use) { return !isPrinted(use, *variable); });
      if (variable->use_empty()) variable->eraseFromParent();
    }
    return pool;
  }

  /// Only a whole variable can be printed.
  static bool isPrinted(const Use& use, const GlobalVariable& variable) {
    return variable.isConstant() && calleeOf(use.getUser()) != nullptr && isPrintf(*calleeOf(use.getUser()));
  }

  void resolve(Instruction& read) {
    const llvm::SmallVector<Use*> uses(llvm::make_pointer_range(read.uses()));
    llvm::IRBuilder<llvm::NoFolder> builder(read.getNextNode());
    Value* bits = builder.CreatePtrToInt(&read, builder.getInt64Ty());
    Value* pointer = &read;
    for (const unsigned space : spaces_.at(read.getType())) {
      Value* offset = builder.CreateSub(bits, builder.getInt64(addressOfPool(space)));
      Value* address = builder.CreateAddrSpaceCast(builder.CreatePtrAdd(pools_.at(space), offset), read.getType());
      Value* isTagged = builder.CreateICmpULT(offset, builder.getInt64(std::uint64_t{1} << kPoolOffsetBits));
      pointer = builder.CreateSelect(isTagged, address, pointer);
    }
    for (Use* use : uses) use->set(pointer);
  }

  /// Unlike a pointer, a number may be anything, so only the very offsets of a pool count.
  void resolveNumber(Instruction& read) {
    const llvm::SmallVector<Use*> uses(llvm::make_pointer_range(read.uses()));
    llvm::IRBuilder<llvm::NoFolder> builder(read.getNextNode());
    Value* number = &read;
    for (const auto& [space, pool] : pools_) {
      Value* offset = builder.CreateSub(&read, builder.getInt64(addressOfPool(space)));
      Value* isTagged = builder.CreateICmpULE(offset, builder.getInt64(layout_.getTypeAllocSize(pool->getValueType())));
      number = builder.CreateSelect(isTagged, builder.CreateAdd(builder.CreatePtrToInt(pool, read.getType()), offset),
                                    number);
    }
    for (Use* use : uses) use->set(number);
  }

  llvm::Module& module_;
  const llvm::DataLayout& layout_;
  llvm::DenseSet<const Constant*> seen_;
  llvm::SmallVector<GlobalVariable*> holders_;
  std::map<unsigned, llvm::SetVector<GlobalVariable*>> members_;  ///< By address space, as are the pools.
  std::map<unsigned, GlobalVariable*> pools_;
  llvm::DenseMap<const GlobalVariable*, std::uint64_t> offsets_;
  llvm::DenseMap<const Type*, std::set<unsigned>> spaces_;  ///< Where the pointers of each type may lead.
  llvm::SmallVector<Instruction*> reads_;
};

}  // namespace

void makeAddressesRelative(Job& job) {
  // Another module would not know the tags, and an address of 32 bits has no room for one.
  if (job.isLibrary || job.options.preserveAuxiliaryData || job.module.getDataLayout().getPointerSizeInBits() != 64)
    return;
  if (Pools pools(job.module); pools.find()) pools.apply();
}

}  // namespace ocl2spv::passes::workarounds
