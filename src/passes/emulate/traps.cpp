// SPIR-V for OpenCL cannot stop a work-item, so a trap returns instead, and so does each caller up to the kernel. A
// function tells its caller by setting a flag that it gets as a hidden parameter.
#include "passes/emulate/passes.h"

#include <string>

#include "ir/cloning.h"
#include "ir/divergence.h"
#include "ir/loops.h"
#include "passes/emulate/traps/procession.h"
#include "passes/emulate/traps/survey.h"

namespace ocl2spv::passes::emulate {
namespace {

using traps::Summary;

// Inlining may write this many instructions, and this many more for each that the module has.
constexpr std::uint64_t kFreeInlinedInstructions = 100000;
constexpr std::uint64_t kInliningFactor = 8;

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
      builder.SetCurrentDebugLocation(call->getDebugLoc());
      builder.CreateIntrinsic(llvm::Intrinsic::trap, {});
    }
  }
  return trapping;
}

/// Without optimisation, clang lets the code go on after a trap.
void cutAfterTraps(Builder& builder, Function& function) {
  const auto calls = callsIn(function, traps::isTrap);
  for (CallInst* trap : llvm::reverse(calls)) {
    splitAfter(*trap);
    trap->getNextNode()->eraseFromParent();
    builder.SetInsertPoint(trap->getParent());
    builder.CreateUnreachable();
  }
  removeUnreachableBlocks(function);
}

class TrapRewrite {
 public:
  TrapRewrite(Job& job, const Functions& scope) : job_(job), survey_(scope) {}

  void run() {
    // The summaries point at instructions, so all that needs them comes first.
    llvm::SmallVector<Function*> trapping;
    llvm::SmallVector<Function*> processions;
    if (job_.rules.has("sub-groups-as-barriers")) findPartingSubGroups();
    for (Function* function : survey_.calleesFirst()) {
      const Summary summary = survey_.of(*function);
      if (summary.duties[traps::kAppointment] != nullptr) withAppointments_.insert(function);
      if (isKernel(*function) && needsProcession(*function, summary)) processions.push_back(function);
      if (summary.trap == nullptr) continue;
      trapping.push_back(function);
      if (job_.isLibrary) keepFromOtherModules(*function, *summary.trap);
    }

    for (Function* function : trapping) addFlag(*function);
    for (const auto& [function, flag] : flags_) returnAtTraps(const_cast<Function&>(*function), flag);
    // A kernel that another calls must be inlined as it was written.
    for (Function* kernel : processions)
      inlineCalls(*kernel, [&](const Function& callee) { return withAppointments_.contains(&callee); });
    if (!processions.empty()) makeProcessions(processions);
    eraseUncalled({llvm::from_range, llvm::make_pointer_range(job_.module)}, [&](const Function& helper) {
      return (withAppointments_.contains(&helper) || flags_.contains(&helper)) && !keepsSignature(helper);
    });
  }

 private:
  [[nodiscard]] bool keepsSignature(const Function& function) const {
    return isKernel(function) || (job_.isLibrary && !function.hasLocalLinkage()) || function.hasAddressTaken() ||
           function.hasFnAttribute(kPointedTo);
  }

  void report(Severity severity, Code code, const Function& function, const CallInst& trap,
              const std::string& consequence) {
    const std::string place = mangle::sourceName(trap.getFunction()->getName());
    job_.reporter.add({.severity = severity,
                       .code = code,
                       .message = "the trap in " + place + " " + consequence,
                       .function = function.getName().str()},
                      trap.getDebugLoc());
  }

  void reportDesertion(Severity severity, Code code, const Function& kernel, const traps::Desertion& desertion,
                       const std::string& cause) {
    if (desertion.trap == nullptr) return;
    report(severity, code, kernel, *desertion.trap,
           "can end a work-item of kernel " + mangle::sourceName(kernel.getName()) + " before it calls " +
               mangle::sourceName(desertion.duty->getCalledFunction()->getName()) + cause);
  }

  void findPartingSubGroups() {
    std::optional<Divergence> divergence;
    for (Function* function : survey_.calleesFirst()) {
      if (survey_.of(*function).duties[traps::kAppointment] == nullptr) continue;
      for (const auto& [call, meeting] : appointmentsOf(*function)) {
        if (meeting.group != builtins::Group::Sub) continue;
        if (!divergence) divergence.emplace(job_.module, job_.isLibrary, builtins::Group::Work);
        if (!divergence->isReachedByAll(*call)) withPartingSubGroups_.insert(function);
      }
    }
    withPartingSubGroups_ = withCallers(std::move(withPartingSubGroups_));
  }

  bool needsProcession(Function& kernel, const Summary& summary) {
    const std::string undefined = "; if that trap is taken, the results of the other work-items are undefined";
    reportDesertion(Severity::Warning, Code::UnsupportedConstruct, kernel, summary.desertions[traps::kAccess],
                    ", which needs its whole group" + undefined);
    reportDesertion(Severity::Warning, Code::UnsupportedConstruct, kernel, summary.desertions[traps::kImport],
                    ", which is imported and may hold a barrier" + undefined);
    const traps::Desertion& desertion = summary.desertions[traps::kAppointment];
    if (desertion.trap == nullptr && summary.gathering == nullptr && !withPartingSubGroups_.contains(&kernel) &&
        !(job_.rules.has("conditional-barriers") && summary.branchesToAppointment))
      return false;
    if (summary.flatSize > inliningBudget_ && !std::exchange(isSizeCounted_, true))
      inliningBudget_ += kInliningFactor * job_.module.getInstructionCount();
    if (summary.flatSize > inliningBudget_) {
      const Code code = summary.recursesToAppointment ? Code::Recursion : Code::LimitExceeded;
      const std::string cause =
          std::string(", and the functions on the way cannot be inlined: they ") +
          (summary.recursesToAppointment ? "are recursive" : "are too large, or decorate a parameter");
      reportDesertion(Severity::Error, code, kernel, desertion, cause);
      if (summary.gathering != nullptr)
        job_.reporter.report(
            {code, "the fallback for a sub-group function must bring all work-items to the call" + cause}, kernel,
            summary.gathering->getDebugLoc());
      return false;
    }
    inliningBudget_ -= summary.flatSize;
    return true;
  }

  void makeProcessions(llvm::ArrayRef<Function*> kernels) {
    const traps::Company company(job_.module);
    ReducibilityTest test;
    for (Function* kernel : kernels) {
      makeReducible(*kernel, job_.budget, test);
      traps::makeProcession(job_, *kernel, appointmentsOf(*kernel), company);
    }
  }

  llvm::SmallVector<traps::Appointment> appointmentsOf(Function& function) {
    llvm::SmallVector<traps::Appointment> appointments;
    for (CallInst* call : callsIn(function)) {
      if (survey_.dutyOf(*call) == traps::kAppointment) appointments.push_back({call, survey_.meetingOf(*call)});
    }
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
      flags_[&function] = addVariable(function, builder_.getInt32Ty());
    }
    if (helper == nullptr) return;
    withAppointments_.erase(helper);
    helper = &appendParameters(*helper, builder_.getPtrTy());
    if (holdsAppointment) withAppointments_.insert(helper);
    flags_[helper] = helper->getArg(helper->arg_size() - 1);
  }

  void returnAtTraps(Function& function, Value* flag) {
    const auto mayTrap = [&](const Function& callee) { return traps::isTrap(callee) || flags_.contains(&callee); };
    builder_.SetInsertPoint(BasicBlock::Create(function.getContext(), "", &function));
    builder_.SetCurrentDebugLocation({});
    BasicBlock* exit = builder_.GetInsertBlock();
    Type* result = function.getReturnType();
    builder_.CreateRet(result->isVoidTy() ? nullptr : nothingOf(result));

    const auto calls = callsIn(function, mayTrap);
    for (CallInst* call : llvm::reverse(calls)) {
      BasicBlock* rest = callsTrap(*call) ? nullptr : splitAfter(*call);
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
      // Cleared for each call, so that it lives across no barrier: see the quirk visible-places.
      builder_.SetInsertPoint(call);
      builder_.CreateStore(builder_.getInt32(0), flag);
    }
  }

  Job& job_;
  Builder& builder_ = job_.builder;
  bool hasKernels_ = llvm::any_of(job_.module, isEntryPoint);
  traps::Survey survey_;
  std::uint64_t inliningBudget_ = kFreeInlinedInstructions;
  bool isSizeCounted_ = false;
  Functions withPartingSubGroups_;  ///< They lead to a sub-group function that not all sub-groups call alike.
  llvm::DenseSet<const Function*> withAppointments_;  ///< Anywhere in their call trees.
  llvm::MapVector<const Function*, Value*> flags_;    ///< Of each function that can trap.
};

}  // namespace

void endWorkItemsAtTraps(Job& job) {
  const auto trapping = findTrappingFunctions(job.builder);
  for (Function* function : trapping) cutAfterTraps(job.builder, *function);
  Functions scope;
  if (!trapping.empty() || job.sights.wholeGroupCalls) {
    scope.insert_range(llvm::make_pointer_range(job.module));
  } else if (job.rules.has("conditional-barriers") || job.rules.has("sub-groups-as-barriers")) {
    const Functions meeting = withCallers(functionsWhere(job.module, isMeeting));
    if (!meeting.empty())
      scope = functionsWhere(job.module, [&](const Function& one) { return meeting.contains(&one); });
  }
  if (!scope.empty()) TrapRewrite(job, scope).run();
}

}  // namespace ocl2spv::passes::emulate
