// SPIR-V for OpenCL cannot stop a work-item, so a trap returns instead, and so does each caller up to the kernel. A
// function tells its caller by setting a flag that it gets as a hidden parameter.
#include "legalize/traps.h"

#include <llvm/ADT/DenseSet.h>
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
#include "legalize/traps/procession.h"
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

class TrapRewrite {
 public:
  TrapRewrite(Builder& builder, const Needs& needs, std::vector<Diagnostic>& diagnostics)
      : builder_(builder),
        isLibrary_(needs.isLibrary),
        avoidsBranches_(needs.unconditionalBarriers),
        diagnostics_(diagnostics),
        survey_(builder.module()),
        inliningBudget_(kFreeInlinedInstructions + kInliningFactor * builder.module().getInstructionCount()) {}

  void run() {
    // The summaries point at instructions, so all that needs them comes first.
    llvm::SmallVector<Function*> trapping;
    llvm::SmallVector<Function*> processions;
    for (Function* function : survey_.calleesFirst()) {
      const Summary& summary = survey_.of(*function);
      if (summary.duties[traps::kAppointment] != nullptr) withAppointments_.insert(function);
      if (isKernel(*function) && needsProcession(*function, summary)) processions.push_back(function);
      if (summary.trap == nullptr) continue;
      trapping.push_back(function);
      if (isLibrary_) keepFromOtherModules(*function, *summary.trap);
    }

    for (Function* function : trapping) addFlag(*function);
    for (const auto& [function, flag] : flags_) returnAtTraps(*function, flag);
    // A kernel that another calls must be inlined as it was written.
    for (Function* kernel : processions)
      traps::inlineCalls(*kernel, [&](const Function& callee) { return withAppointments_.contains(&callee); });
    for (Function* kernel : processions)
      traps::makeProcession(builder_, *kernel, appointmentsOf(*kernel), avoidsBranches_);
    removeUncalledHelpers();
  }

 private:
  [[nodiscard]] bool keepsSignature(const Function& function) const {
    return isKernel(function) || (isLibrary_ && !function.hasLocalLinkage()) || function.hasAddressTaken() ||
           function.hasFnAttribute(kPointedTo);
  }

  void report(Severity severity, Code code, const Function& function, const CallInst& trap,
              const std::string& consequence) {
    const std::string place = mangle::sourceName(trap.getFunction()->getName());
    Diagnostic diagnostic{.severity = severity,
                          .code = code,
                          .message = "the trap in " + place + " " + consequence,
                          .function = function.getName().str()};
    locate(diagnostic, trap.getDebugLoc());
    diagnostics_.push_back(std::move(diagnostic));
  }

  void reportDesertion(Severity severity, Code code, const Function& kernel, const traps::Desertion& desertion,
                       const std::string& cause) {
    if (desertion.trap == nullptr) return;
    report(severity, code, kernel, *desertion.trap,
           "can end a work-item of kernel " + mangle::sourceName(kernel.getName()) + " before it calls " +
               mangle::sourceName(desertion.duty->getCalledFunction()->getName()) + cause);
  }

  bool needsProcession(const Function& kernel, const Summary& summary) {
    const std::string undefined = "; if that trap is taken, the results of the other work-items are undefined";
    reportDesertion(Severity::Warning, Code::UnsupportedConstruct, kernel, summary.desertions[traps::kAccess],
                    ", which needs its whole group" + undefined);
    reportDesertion(Severity::Warning, Code::UnsupportedConstruct, kernel, summary.desertions[traps::kImport],
                    ", which is imported and may hold a barrier" + undefined);
    const traps::Desertion& desertion = summary.desertions[traps::kAppointment];
    if (desertion.trap == nullptr && !(avoidsBranches_ && summary.branchesToAppointment)) return false;
    if (summary.flatSize > inliningBudget_) {
      reportDesertion(Severity::Error, summary.recursesToAppointment ? Code::Recursion : Code::LimitExceeded, kernel,
                      desertion,
                      std::string(", and the functions on the way cannot be inlined: they ") +
                          (summary.recursesToAppointment ? "are recursive" : "are too large, or decorate a parameter"));
      return false;
    }
    inliningBudget_ -= summary.flatSize;
    return true;
  }

  llvm::SmallVector<traps::Appointment> appointmentsOf(Function& kernel) {
    llvm::SmallVector<traps::Appointment> appointments;
    const auto isAppointment = [&](const CallInst& call) { return survey_.dutyOf(call) == traps::kAppointment; };
    for (CallInst* call : callsIn(kernel, isAppointment)) appointments.push_back({call, survey_.meetingOf(*call)});
    return appointments;
  }

  /// A caller in another module passes no flag, and would run on.
  void keepFromOtherModules(Function& function, const CallInst& trap) {
    const std::string name = mangle::sourceName(function.getName());
    // A compiler puts a trap in the deleting destructor of an abstract class, which nothing can call.
    const bool isUncallable = function.getName().ends_with("D0Ev") && &trap.getFunction()->front() == trap.getParent();
    if (function.hasFnAttribute(kPointedTo) && !isUncallable) {
      report(hasKernels_ ? Severity::Warning : Severity::Error, Code::UnsupportedConstruct, function, trap,
             "cannot end a caller in another module that reaches " + name +
                 " through a pointer; translate both modules together");
    }
    if (function.hasLocalLinkage()) return;
    // Each module that calls a linkonce function has a copy of its own.
    if (!hasKernels_ && !function.hasLinkOnceLinkage() && !isUncallable) {
      report(Severity::Error, Code::UnsupportedConstruct, function, trap,
             "cannot end a caller of the export " + name + " in another module; translate both modules together");
    }
    if (!isUncallable) function.setLinkage(llvm::GlobalValue::InternalLinkage);
  }

  void addFlag(Function& function) {
    function.removeFnAttr(llvm::Attribute::NoReturn);
    const bool holdsAppointment = withAppointments_.contains(&function);
    Function* helper = &function;
    if (keepsSignature(function)) {
      helper = directCalls(function).empty() ? nullptr : &separateBody(function);
      builder_.SetInsertPointPastAllocas(&function);
      flags_[&function] = builder_.CreateAlloca(builder_.getInt32Ty());
    }
    if (helper == nullptr) return;
    withAppointments_.erase(helper);
    helper = appendParameters(*helper, builder_.getPtrTy());
    if (holdsAppointment) withAppointments_.insert(helper);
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
    builder_.CreateRet(result->isVoidTy() ? nullptr : nothingOf(result));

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
    llvm::SetVector<Function*> pending;
    pending.insert_range(llvm::make_pointer_range(builder_.module()));
    while (!pending.empty()) {
      Function* helper = pending.pop_back_val();
      const bool isOurs = withAppointments_.contains(helper) || flags_.contains(helper);
      if (!isOurs || !helper->use_empty() || keepsSignature(*helper)) continue;
      for (CallInst* call : callsIn(*helper, [](const CallInst&) { return true; }))
        pending.insert(call->getCalledFunction());
      helper->eraseFromParent();
    }
  }

  Builder& builder_;
  bool isLibrary_;
  bool avoidsBranches_;
  bool hasKernels_ = llvm::any_of(
      builder_.module(), [](const Function& function) { return isKernel(function) && !function.isDeclaration(); });
  std::vector<Diagnostic>& diagnostics_;
  traps::Survey survey_;
  std::uint64_t inliningBudget_;
  llvm::DenseSet<const Function*> withAppointments_;  ///< Anywhere in their call trees.
  llvm::MapVector<Function*, llvm::Value*> flags_;    ///< Of each function that can trap.
};

}  // namespace

void endWorkItemsAtTraps(Builder& builder, const Needs& needs, std::vector<Diagnostic>& diagnostics) {
  const auto trapping = findTrappingFunctions(builder);
  if (trapping.empty() && !needs.unconditionalBarriers) return;
  for (Function* function : trapping) cutAfterTraps(builder, *function);
  expandBarrierIntrinsics(builder);
  TrapRewrite(builder, needs, diagnostics).run();
}

}  // namespace ocl2spv::legalize
