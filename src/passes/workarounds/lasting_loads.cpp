#include "passes/workarounds/passes.h"

namespace ocl2spv::passes::workarounds {
namespace {

bool mayWait(const Instruction& instruction) {
  const auto* call = llvm::dyn_cast<CallInst>(&instruction);
  return call != nullptr && !call->doesNotAccessMemory() && call->getIntrinsicID() == llvm::Intrinsic::not_intrinsic;
}

/// Whether the value is used after `last`, which ends its run of code without a barrier. A caller or a private variable
/// may keep it too.
bool outlives(const Instruction& value, const Instruction& last) {
  return llvm::any_of(value.uses(), [&](const Use& use) {
    const auto* user = llvm::cast<Instruction>(use.getUser());
    if (const auto* phi = llvm::dyn_cast<PHINode>(user)) user = phi->getIncomingBlock(use)->getTerminator();
    const auto* store = llvm::dyn_cast<StoreInst>(user);
    return user->getParent() != last.getParent() || llvm::isa<llvm::ReturnInst>(user) ||
           (store != nullptr && store->getPointerAddressSpace() == kPrivateSpace) ||
           (!last.isTerminator() && last.comesBefore(user));
  });
}

/// A variable that a volatile load keeps in memory is filled again even without a barrier.
bool mayLoadAgain(const Function& function) {
  return isMeeting(function) || llvm::any_of(llvm::instructions(function), [](const Instruction& instruction) {
           const auto* load = llvm::dyn_cast<LoadInst>(&instruction);
           return load != nullptr && load->isVolatile() && load->getPointerAddressSpace() == kPrivateSpace &&
                  !load->getType()->isPointerTy();
         });
}

bool readsWhatOthersMayWrite(const Instruction& instruction) {
  const auto* load = llvm::dyn_cast<LoadInst>(&instruction);
  if (load == nullptr || load->getPointerAddressSpace() == kPrivateSpace) return false;
  const Value* object = load->getPointerOperand()->stripInBoundsOffsets();
  if (const auto* buffer = llvm::dyn_cast<Argument>(object)) {
    if (buffer->onlyReadsMemory() && buffer->hasNoAliasAttr()) return false;
  }
  const auto* variable = llvm::dyn_cast<GlobalVariable>(object);
  return (variable == nullptr || !variable->isConstant()) &&
         llvm::is_contained({kGlobalSpace, kLocalSpace, kGenericSpace}, object->getType()->getPointerAddressSpace());
}

/// Past this many loads, it is cheaper to put what is computed from them out of the driver's sight.
constexpr unsigned kManyLoads = 8;

/// For each value from `first` to a barrier, how many loads it is computed from, up to kManyLoads.
llvm::DenseMap<const Value*, unsigned> countLoads(BasicBlock::iterator first, Instruction& barrier) {
  llvm::DenseMap<const Value*, unsigned> counts;
  for (const Instruction& instruction : llvm::make_range(first, barrier.getIterator())) {
    unsigned count = 0;
    for (const Value* operand : instruction.operand_values()) count += counts.lookup(operand);
    if (readsWhatOthersMayWrite(instruction)) count = 1;
    if (count != 0 && !mayWait(instruction)) counts[&instruction] = std::min(count, kManyLoads);
  }
  return counts;
}

bool isNumber(const Value& value) { return value.getType()->getScalarSizeInBits() >= 8; }

void hideValue(Instruction& value) {
  const llvm::SmallVector<Use*> uses(llvm::make_pointer_range(value.uses()));
  llvm::IRBuilder<> builder(value.getNextNode());
  Value* copy = hidden(builder, &value);
  for (Use* use : uses) use->set(copy);
}

/// What a lasting value is computed from lasts too, back to the loads.
void fixBlock(BasicBlock& block) {
  const auto first = llvm::find_if(block, readsWhatOthersMayWrite);
  Instruction* last = block.getTerminator();
  llvm::SmallPtrSet<const Value*, 16> sources;
  std::optional<llvm::DenseMap<const Value*, unsigned>> loadCounts;
  llvm::SmallVector<Instruction*> toHide;
  for (Instruction& instruction : llvm::reverse(llvm::make_range(first, block.end()))) {
    if (mayWait(instruction)) last = &instruction;
    if (!loadCounts && last == &instruction && calleeOf(last) != nullptr && isMeeting(*calleeOf(last)))
      loadCounts = countLoads(first, *last);
    if (!sources.erase(&instruction) && !outlives(instruction, *last)) continue;
    if (readsWhatOthersMayWrite(instruction)) {
      llvm::cast<LoadInst>(instruction).setVolatile(true);
    } else if (loadCounts && loadCounts->lookup(&instruction) == kManyLoads && isNumber(instruction)) {
      toHide.push_back(&instruction);
    } else {
      sources.insert_range(llvm::make_filter_range(instruction.operand_values(), llvm::IsaPred<Instruction>));
    }
  }
  for (Instruction* value : toHide) hideValue(*value);
}

}  // namespace

void fixLastingLoads(Job& job) {
  for (Function* function : withCallees(withCallers(functionsWhere(job.module, mayLoadAgain)))) {
    for (BasicBlock& block : *function) fixBlock(block);
  }
}

}  // namespace ocl2spv::passes::workarounds
