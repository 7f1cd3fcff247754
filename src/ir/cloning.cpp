// LLVM's own would link its analyses into every program, and their options are registered at each start. By callgrind,
// `ocl2spv --version` takes 186,000 instructions, 297,000 with CloneFunction and 340,000 with InlineFunction.
#include "ir/cloning.h"

#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IRBuilder.h>

#include "ir/blocks.h"
#include "ir/fallback_notes.h"
#include "ir/variables.h"

namespace ocl2spv::ir {
namespace {

/// The copies go before `place`, or to the end, and still have the operands of the originals.
llvm::SmallVector<Instruction*> copyBlocks(const Function& from, Function& to, BasicBlock* place,
                                           llvm::ValueToValueMapTy& map) {
  llvm::SmallVector<Instruction*> copies;
  for (const BasicBlock& block : from) {
    BasicBlock* twin = BasicBlock::Create(to.getContext(), block.getName(), &to, place);
    map[&block] = twin;
    for (const Instruction& instruction : block) {
      Instruction* copy = instruction.clone();
      copy->insertInto(twin, twin->end());
      copy->cloneDebugInfoFrom(&instruction);
      copy->setName(instruction.getName());
      map[&instruction] = copies.emplace_back(copy);
    }
  }
  return copies;
}

class Inliner {
 public:
  explicit Inliner(CallInst& call)
      : call_(call), caller_(*call.getFunction()), callee_(*call.getCalledFunction()), builder_(&call) {}

  /// Returns the new instructions.
  llvm::SmallVector<Instruction*> run() {
    for (const auto [parameter, argument] : llvm::zip(callee_.args(), call_.args()))
      values_[&parameter] = parameter.hasByValAttr() ? copyOfPassed(builder_, parameter, argument) : argument.get();
    BasicBlock* after = splitAfter(call_);
    llvm::SmallVector<Instruction*> copies = copyBody(*after);
    call_.getNextNode()->setSuccessor(0, llvm::cast<BasicBlock>(values_[&callee_.front()]));
    returnTo(*after, copies);
    call_.eraseFromParent();
    return copies;
  }

 private:
  llvm::SmallVector<Instruction*> copyBody(BasicBlock& after) {
    llvm::SmallVector<Instruction*> copies = copyBlocks(callee_, caller_, &after, values_);
    const llvm::RemapFlags flags = llvm::RF_NoModuleLevelChanges | llvm::RF_IgnoreMissingLocals;
    for (Instruction* copy : copies) {
      if (!call_.getDebugLoc()) copy->dropDbgRecords();
      llvm::RemapInstruction(copy, values_, flags);
      llvm::RemapDbgRecordRange(caller_.getParent(), copy->getDbgRecordRange(), values_, flags);
      copy->setDebugLoc(inlinedHere(copy->getDebugLoc()));
      for (llvm::DbgRecord& record : copy->getDbgRecordRange()) record.setDebugLoc(inlinedHere(record.getDebugLoc()));
      llvm::updateLoopMetadataDebugLocations(*copy, [&](llvm::Metadata* part) -> llvm::Metadata* {
        return llvm::isa<llvm::DILocation>(part) ? inlinedHere(llvm::cast<llvm::DILocation>(part)).get() : part;
      });
      // A scope holds within one call, and two copies would share it.
      copy->setMetadata(llvm::LLVMContext::MD_noalias, nullptr);
      if (auto* call = llvm::dyn_cast<CallInst>(copy)) call->setTailCall(false);
    }
    for (const llvm::StringRef name : fallbacksIn(callee_)) noteFallback(caller_, name);
    const bool growsStack = callee_.hasFnAttribute(kGrowsStack);
    if (growsStack) caller_.addFnAttr(kGrowsStack);
    moveVariables(*llvm::cast<BasicBlock>(values_[&callee_.front()]), caller_.front(), growsStack);
    return copies;
  }

  llvm::DebugLoc inlinedHere(const llvm::DebugLoc& location) {
    if (!location || !call_.getDebugLoc()) return call_.getDebugLoc();
    llvm::LLVMContext& context = caller_.getContext();
    return llvm::DILocation::get(context, location.getLine(), location.getCol(), location.getScope(),
                                 llvm::DebugLoc::appendInlinedAt(location, call_.getDebugLoc(), context, locations_));
  }

  void returnTo(BasicBlock& after, llvm::SmallVector<Instruction*>& copies) {
    builder_.SetInsertPoint(&after, after.begin());
    PHINode* result = call_.getType()->isVoidTy() ? nullptr : builder_.CreatePHI(call_.getType(), 1);
    for (Instruction*& copy : copies) {
      auto* end = llvm::dyn_cast<llvm::ReturnInst>(copy);
      if (end == nullptr) continue;
      if (result != nullptr) result->addIncoming(end->getReturnValue(), end->getParent());
      copy = versioned::Jump::Create(&after, end->getIterator());
      end->eraseFromParent();
    }
    if (result != nullptr) call_.replaceAllUsesWith(result);
  }

  CallInst& call_;
  Function& caller_;
  const Function& callee_;
  llvm::IRBuilder<> builder_;
  llvm::ValueToValueMapTy values_;
  llvm::DenseMap<const llvm::MDNode*, llvm::MDNode*> locations_;
};

}  // namespace

void moveVariables(BasicBlock& from, BasicBlock& to, bool growsStack) {
  const BasicBlock::iterator place = to.begin();
  for (Instruction& instruction : llvm::make_early_inc_range(from)) {
    auto* variable = llvm::dyn_cast<AllocaInst>(&instruction);
    if (variable == nullptr || (growsStack && !llvm::isa<ConstantInt>(variable->getArraySize()))) continue;
    // A specialisation constant.
    if (auto* count = llvm::dyn_cast<Instruction>(variable->getArraySize())) count->moveBefore(to, place);
    variable->moveBefore(to, place);
  }
}

Function& copyFunction(Function& original, llvm::ValueToValueMapTy& map) {
  auto* copy = Function::Create(original.getFunctionType(), original.getLinkage(), original.getAddressSpace());
  original.getParent()->getFunctionList().insert(original.getIterator(), copy);
  copy->copyAttributesFrom(&original);
  copy->copyMetadata(&original, 0);
  copy->setName(original.getName());
  copy->setLinkage(llvm::GlobalValue::InternalLinkage);
  copy->removeFnAttr(kPointedTo);
  copy->removeFnAttr(kReferencedIndirectly);
  for (auto [before, after] : llvm::zip(original.args(), copy->args())) {
    map[&before] = &after;
    after.setName(before.getName());
  }
  copyBlocks(original, *copy, nullptr, map);
  // A function must have its debug scopes to itself.
  const llvm::MetadataPredicate isShared = [&](const llvm::Metadata* node) {
    const auto* scope = llvm::dyn_cast<llvm::DILocalScope>(node);
    return llvm::isa<llvm::DICompileUnit, llvm::DIType>(node) ||
           (scope != nullptr && scope->getSubprogram() != original.getSubprogram());
  };
  llvm::ValueMapper(map, llvm::RF_IgnoreMissingLocals, nullptr, nullptr, &isShared).remapFunction(*copy);
  return *copy;
}

void inlineCalls(Function& caller, FunctionTest isChosen) {
  Calls calls = callsIn(caller, isChosen);
  while (!calls.empty()) {
    for (Instruction* copy : Inliner(*calls.pop_back_val()).run()) {
      if (calleeOf(copy) != nullptr && isChosen(*calleeOf(copy))) calls.push_back(llvm::cast<CallInst>(copy));
    }
  }
  removeUnreachableBlocks(caller);
}

}  // namespace ocl2spv::ir
