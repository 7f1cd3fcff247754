// SPIR-V for OpenCL cannot stop a work-item, so a trap returns instead, and so does each caller up to the kernel. A
// function tells its caller by setting a flag that it gets as a hidden parameter.
#include "legalize/traps.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicsSPIRV.h>

#include <string>

#include "legalize/blocks.h"
#include "legalize/calls.h"
#include "legalize/extra_parameters.h"
#include "legalize/intrinsics.h"
#include "legalize/limits.h"
#include "legalize/traps/inline.h"
#include "legalize/traps/rounds.h"
#include "legalize/traps/survey.h"
#include "mangle/source_name.h"
#include "support/location.h"

namespace ocl2spv::legalize {
namespace {

using llvm::CallInst;
using llvm::Function;
using traps::Summary;

llvm::SmallVector<CallInst*> callsIn(Function& function, llvm::function_ref<bool(const CallInst&)> isChosen) {
  llvm::SmallVector<CallInst*> calls;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    auto* call = llvm::dyn_cast<CallInst>(&instruction);
    if (call != nullptr && call->getCalledFunction() != nullptr && isChosen(*call)) calls.push_back(call);
  }
  return calls;
}

bool callsTrap(const CallInst& call) { return traps::isTrap(*call.getCalledFunction()); }

/// An import that is declared not to return may be an export that traps, and that does return.
llvm::SmallSetVector<Function*, 4> findTrappingFunctions(Builder& builder) {
  llvm::SmallSetVector<Function*, 4> trapping;
  for (Function& function : builder.module()) {
    if (!function.isDeclaration() || (function.isIntrinsic() && !traps::isTrap(function))) continue;
    for (CallInst* call : directCalls(function)) {
      if (!call->doesNotReturn()) continue;
      trapping.insert(call->getFunction());
      if (callsTrap(*call)) continue;
      builder.SetInsertPoint(call->getNextNode());
      builder.CreateIntrinsic(llvm::Intrinsic::trap, {})->setDebugLoc(call->getDebugLoc());
    }
  }
  return trapping;
}

/// Without optimisation, clang lets the code go on after a trap.
void cutAfterTraps(Builder& builder, Function& function) {
  const auto calls = callsIn(function, callsTrap);
  for (CallInst* trap : llvm::reverse(calls)) {
    splitAfter(*trap);
    trap->getNextNode()->eraseFromParent();
    builder.SetInsertPoint(trap->getParent());
    builder.CreateUnreachable();
  }
  removeUnreachableBlocks(function);
}

/// The survey knows a barrier only as a builtin.
void expandBarrierIntrinsics(Builder& builder) {
  constexpr llvm::Intrinsic::ID kId = llvm::Intrinsic::spv_group_memory_barrier_with_group_sync;
  Function* barrier = llvm::Intrinsic::getDeclarationIfExists(&builder.module(), kId);
  for (CallInst* call : barrier != nullptr ? directCalls(*barrier) : llvm::SmallVector<CallInst*>()) {
    builder.prepareToReplace(*call);
    expansionOf(kId, *call)(builder, *call);
    call->eraseFromParent();
  }
}

/// In SYCL, HIP and OpenMP only the host can start a kernel. HIP says that its version of OpenCL is 0.
bool mayCallKernels(const llvm::Module& module) {
  if (module.getNamedMetadata("spirv.Source") != nullptr || module.getModuleFlag("openmp") != nullptr ||
      module.getTargetTriple().getVendor() == llvm::Triple::AMD) {
    return false;
  }
  const llvm::NamedMDNode* versions = module.getNamedMetadata("opencl.ocl.version");
  if (versions == nullptr || versions->getNumOperands() == 0 || versions->getOperand(0)->getNumOperands() == 0)
    return true;
  const auto* major = llvm::mdconst::dyn_extract_or_null<llvm::ConstantInt>(versions->getOperand(0)->getOperand(0));
  return major == nullptr || !major->isZero();
}

class TrapRewrite {
 public:
  TrapRewrite(Builder& builder, bool isLibrary, std::vector<Diagnostic>& diagnostics)
      : builder_(builder),
        isLibrary_(isLibrary),
        diagnostics_(diagnostics),
        survey_(builder.module()),
        inliningBudget_(kFreeInlinedInstructions + kInliningFactor * builder.module().getInstructionCount()) {}

  void run() {
    // The summaries point at instructions, so all that needs them comes first.
    llvm::SmallVector<Function*> trapping;
    llvm::SmallVector<Function*> inRounds;
    for (Function* function : survey_.calleesFirst()) {
      const Summary& summary = survey_.of(*function);
      held_[function] = {.barrier = summary.duties[traps::kBarrier] != nullptr,
                         .collective = summary.duties[traps::kCollective] != nullptr};
      if (summary.trap == nullptr) continue;
      trapping.push_back(function);
      if (isKernel(*function) && needsRounds(*function, summary)) inRounds.push_back(function);
      warnOfOtherModules(*function, summary);
    }

    for (Function* function : trapping) addFlag(*function);
    for (const auto& [function, flag] : flags_) returnAtTraps(*function, flag);
    for (Function* kernel : inRounds) {
      traps::inlineCalls(*kernel, [&](const Function& callee) { return held_.lookup(&callee).barrier; });
    }
    for (Function* kernel : inRounds) {
      const auto isBarrier = [&](const CallInst& call) { return survey_.dutyOf(call) == traps::kBarrier; };
      const auto isCollective = [&](const CallInst& call) {
        return held_.lookup(call.getCalledFunction()).collective || survey_.dutyOf(call) == traps::kCollective;
      };
      traps::runInRounds(builder_, *kernel, callsIn(*kernel, isBarrier), callsIn(*kernel, isCollective));
    }
    removeUncalledHelpers();
  }

 private:
  /// What a function's call tree holds.
  struct Held {
    bool barrier = false;
    bool collective = false;
  };

  [[nodiscard]] bool keepsSignature(const Function& function) const {
    return isKernel(function) || (isLibrary_ && !function.hasLocalLinkage()) || function.hasAddressTaken() ||
           function.hasFnAttribute(kPointedTo);
  }

  void warn(const Function& function, const CallInst& trap, const std::string& consequence) {
    const std::string place = mangle::sourceName(trap.getFunction()->getName());
    Diagnostic warning{.severity = Severity::Warning,
                       .code = Code::UnsupportedConstruct,
                       .message = "the trap in " + place + " " + consequence,
                       .function = function.getName().str()};
    locate(warning, trap.getDebugLoc());
    diagnostics_.push_back(std::move(warning));
  }

  void warnOfDesertion(const Function& kernel, const traps::Desertion& desertion, const std::string& cause) {
    if (desertion.trap == nullptr) return;
    warn(kernel, *desertion.trap,
         "can end a work-item of kernel " + mangle::sourceName(kernel.getName()) + " before it calls " +
             mangle::sourceName(desertion.duty->getCalledFunction()->getName()) + cause +
             "; the results of the other work-items are then undefined");
  }

  bool needsRounds(const Function& kernel, const Summary& summary) {
    warnOfDesertion(kernel, summary.desertions[traps::kCollective], ", which needs its whole group, as a barrier does");
    warnOfDesertion(kernel, summary.desertions[traps::kImport], ", which is imported and may hold a barrier");
    if (summary.desertions[traps::kBarrier].trap == nullptr) return false;
    if (summary.flatSize > inliningBudget_) {
      warnOfDesertion(kernel, summary.desertions[traps::kBarrier], ", and the functions on the way cannot be inlined");
      return false;
    }
    inliningBudget_ -= summary.flatSize;
    return true;
  }

  void warnOfOtherModules(const Function& function, const Summary& summary) {
    // A compiler puts a trap in the deleting destructor of an abstract class, which nothing can call.
    if (isLibrary_ && function.hasFnAttribute(kPointedTo) && !function.getName().ends_with("D0Ev")) {
      return warn(function, *summary.trap,
                  "cannot end a caller in another module that reaches " + mangle::sourceName(function.getName()) +
                      " through a pointer; it only returns there");
    }
    // Each module has its own copy of a linkonce function, and calls a kernel by its twin if there is one.
    if (!isLibrary_ || function.hasLocalLinkage() || function.hasLinkOnceLinkage()) return;
    if (isKernel(function) && !mayCallKernels(builder_.module())) return;
    if (builder_.module().getFunction((mangle::kKernelTwinPrefix + function.getName()).str()) != nullptr) return;
    warn(function, *summary.trap,
         "cannot end a caller in another module: the export " + mangle::sourceName(function.getName()) +
             " keeps its signature, so it only returns. Translate both modules together");
  }

  void addFlag(Function& function) {
    function.removeFnAttr(llvm::Attribute::NoReturn);
    Function* helper = &function;
    if (keepsSignature(function)) {
      helper = directCalls(function).empty() ? nullptr : &separateBody(function);
      if (helper != nullptr) held_.try_emplace(helper, held_.lookup(&function));
      builder_.SetInsertPointPastAllocas(&function);
      flags_[&function] = builder_.CreateAlloca(builder_.getInt32Ty());
    }
    if (helper == nullptr) return;
    const Held held = held_.lookup(helper);
    held_.erase(helper);
    helper = appendParameters(*helper, builder_.getPtrTy());
    held_[helper] = held;
    flags_[helper] = helper->getArg(helper->arg_size() - 1);
  }

  void returnAtTraps(Function& function, llvm::Value* flag) {
    const auto mayTrap = [&](const CallInst& call) {
      return callsTrap(call) || flags_.contains(call.getCalledFunction());
    };
    builder_.SetInsertPoint(llvm::BasicBlock::Create(function.getContext(), "", &function));
    builder_.SetCurrentDebugLocation({});
    llvm::BasicBlock* exit = builder_.GetInsertBlock();
    llvm::Type* result = function.getReturnType();
    if (result->isVoidTy()) {
      builder_.CreateRetVoid();
    } else {
      builder_.CreateRet(result->isTargetExtTy() ? llvm::PoisonValue::get(result)
                                                 : llvm::Constant::getNullValue(result));
    }

    const auto calls = callsIn(function, mayTrap);
    for (CallInst* call : llvm::reverse(calls)) {
      llvm::BasicBlock* rest = callsTrap(*call) ? nullptr : splitAfter(*call);
      call->getNextNode()->eraseFromParent();
      builder_.SetInsertPoint(call->getParent());
      builder_.SetCurrentDebugLocation(call->getDebugLoc());
      if (rest == nullptr) {
        builder_.CreateStore(builder_.getInt32(1), flag);
        builder_.CreateBr(exit);
        call->eraseFromParent();
        continue;
      }
      call->setArgOperand(call->arg_size() - 1, flag);
      call->setTailCall(false);
      builder_.CreateCondBr(builder_.CreateIsNull(builder_.CreateLoad(builder_.getInt32Ty(), flag)), rest, exit);
      // Cleared for each call, since PoCL lets the work-items share a flag that lives across a barrier.
      builder_.SetInsertPoint(call);
      builder_.CreateStore(builder_.getInt32(0), flag);
    }
  }

  void removeUncalledHelpers() {
    for (llvm::SmallVector<Function*> pending(llvm::make_pointer_range(builder_.module())); !pending.empty();) {
      Function* helper = pending.pop_back_val();
      if (!held_.lookup(helper).barrier || !helper->use_empty() || keepsSignature(*helper)) continue;
      for (CallInst* call : callsIn(*helper, [](const CallInst&) { return true; })) {
        pending.push_back(call->getCalledFunction());
      }
      held_.erase(helper);
      helper->eraseFromParent();
    }
  }

  Builder& builder_;
  bool isLibrary_;
  std::vector<Diagnostic>& diagnostics_;
  traps::Survey survey_;
  std::uint64_t inliningBudget_;
  llvm::DenseMap<const Function*, Held> held_;
  llvm::MapVector<Function*, llvm::Value*> flags_;  ///< Of each function that can trap.
};

}  // namespace

void endWorkItemsAtTraps(Builder& builder, bool isLibrary, std::vector<Diagnostic>& diagnostics) {
  const auto trapping = findTrappingFunctions(builder);
  if (trapping.empty()) return;
  for (Function* function : trapping) cutAfterTraps(builder, *function);
  expandBarrierIntrinsics(builder);
  TrapRewrite(builder, isLibrary, diagnostics).run();
}

}  // namespace ocl2spv::legalize
