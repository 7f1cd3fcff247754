// LLVM's own inliner would link most of its analyses into every program, and their options would slow each start.
#include "legalize/traps/inline.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/ValueMapper.h>

#include "legalize/blocks.h"
#include "support/function_marks.h"

namespace ocl2spv::legalize::traps {
namespace {

using llvm::BasicBlock;
using llvm::Instruction;

class Inliner {
 public:
  explicit Inliner(llvm::CallInst& call)
      : call_(call), caller_(*call.getFunction()), callee_(*call.getCalledFunction()), builder_(&call) {}

  /// Returns the new instructions.
  llvm::SmallVector<Instruction*> run() {
    passArguments();
    BasicBlock* after = splitAfter(call_);
    llvm::SmallVector<Instruction*> copies = copyBody(*after);
    call_.getNextNode()->setSuccessor(0, llvm::cast<BasicBlock>(values_[&callee_.front()]));
    returnTo(*after, copies);
    call_.eraseFromParent();
    return copies;
  }

 private:
  void passArguments() {
    for (const auto [parameter, argument] : llvm::zip(callee_.args(), call_.args())) {
      values_[&parameter] = argument.get();
      if (!parameter.hasByValAttr()) continue;
      const llvm::DataLayout& layout = caller_.getDataLayout();
      llvm::Type* type = parameter.getParamByValType();
      const llvm::Align alignment = std::max(parameter.getParamAlign().valueOrOne(), layout.getABITypeAlign(type));
      auto* copy = new llvm::AllocaInst(type, 0, nullptr, alignment, "", caller_.front().begin());
      builder_.CreateMemCpy(copy, alignment, argument, parameter.getParamAlign(),
                            builder_.getIntN(layout.getPointerSizeInBits(), layout.getTypeAllocSize(type)));
      values_[&parameter] = builder_.CreateAddrSpaceCast(copy, parameter.getType());
    }
  }

  llvm::SmallVector<Instruction*> copyBody(BasicBlock& after) {
    llvm::SmallVector<Instruction*> copies;
    for (const BasicBlock& block : callee_) {
      BasicBlock* blockCopy = BasicBlock::Create(caller_.getContext(), "", &caller_, &after);
      values_[&block] = blockCopy;
      for (const Instruction& instruction : block) {
        Instruction* copy = instruction.clone();
        copy->insertInto(blockCopy, blockCopy->end());
        if (call_.getDebugLoc()) copy->cloneDebugInfoFrom(&instruction);
        values_[&instruction] = copies.emplace_back(copy);
      }
    }
    const llvm::RemapFlags flags = llvm::RF_NoModuleLevelChanges | llvm::RF_IgnoreMissingLocals;
    for (Instruction* copy : copies) {
      llvm::RemapInstruction(copy, values_, flags);
      llvm::RemapDbgRecordRange(caller_.getParent(), copy->getDbgRecordRange(), values_, flags);
      copy->setDebugLoc(inlinedHere(copy->getDebugLoc()));
      for (llvm::DbgRecord& record : copy->getDbgRecordRange()) record.setDebugLoc(inlinedHere(record.getDebugLoc()));
      // A scope holds within one call, and two copies would share it.
      copy->setMetadata(llvm::LLVMContext::MD_noalias, nullptr);
      if (auto* call = llvm::dyn_cast<llvm::CallInst>(copy)) call->setTailCall(false);
    }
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
    llvm::PHINode* result = call_.getType()->isVoidTy() ? nullptr : builder_.CreatePHI(call_.getType(), 1);
    for (Instruction*& copy : copies) {
      auto* end = llvm::dyn_cast<llvm::ReturnInst>(copy);
      if (end == nullptr) continue;
      if (result != nullptr) result->addIncoming(end->getReturnValue(), end->getParent());
      copy = llvm::BranchInst::Create(&after, end->getIterator());
      end->eraseFromParent();
    }
    if (result != nullptr) call_.replaceAllUsesWith(result);
  }

  llvm::CallInst& call_;
  llvm::Function& caller_;
  const llvm::Function& callee_;
  llvm::IRBuilder<> builder_;
  llvm::ValueToValueMapTy values_;
  llvm::DenseMap<const llvm::MDNode*, llvm::MDNode*> locations_;
};

}  // namespace

void moveVariables(BasicBlock& from, BasicBlock& to, bool growsStack) {
  const BasicBlock::iterator place = to.begin();
  for (Instruction& instruction : llvm::make_early_inc_range(from)) {
    auto* variable = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
    if (variable == nullptr || (growsStack && !llvm::isa<llvm::ConstantInt>(variable->getArraySize()))) continue;
    // A specialisation constant.
    if (auto* count = llvm::dyn_cast<Instruction>(variable->getArraySize())) count->moveBefore(to, place);
    variable->moveBefore(to, place);
  }
}

void inlineCalls(llvm::Function& caller, llvm::function_ref<bool(const llvm::Function&)> isChosen) {
  llvm::SmallVector<llvm::CallInst*> calls;
  const auto note = [&](Instruction& instruction) {
    auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    const llvm::Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
    if (callee != nullptr && !callee->isDeclaration() && isChosen(*callee)) calls.push_back(call);
  };
  llvm::for_each(llvm::instructions(caller), note);
  while (!calls.empty()) {
    for (Instruction* copy : Inliner(*calls.pop_back_val()).run()) note(*copy);
  }
  removeUnreachableBlocks(caller);
}

}  // namespace ocl2spv::legalize::traps
