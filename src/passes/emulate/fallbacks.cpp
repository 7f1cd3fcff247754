// A builtin that the target lacks becomes a call of a function in OpenCL C, whose own builtins get their turn in the
// next round. Some of these functions need the whole group, where the builtin needs only a part, or where a trap may
// have ended a work-item. Such a call waits until the pass for traps has brought everyone to it.
#include "passes/emulate/passes.h"

#include <map>

#include "ir/divergence.h"
#include "ir/fallback_notes.h"
#include "ir/metadata.h"
#include "passes/emulate/fallbacks/hoisting.h"
#include "passes/emulate/fallbacks/operations.h"
#include "passes/emulate/fallbacks/others.h"

namespace ocl2spv::passes::emulate {
namespace {

using builtins::Attendance;
using fallbacks::Library;

class FallbackLinker {
 public:
  FallbackLinker(Job& job, Attendance attendance)
      : job_(job), attendance_(attendance), writer_(job, library_, attendance) {}

  void replaceAll() {
    for (bool hasChanged = true; std::exchange(hasChanged, false);) {
      for (Function* function : functionsWhere(job_.module, isCalledDeclaration)) {
        const std::optional<MatchedBuiltin>& builtin = builtinOf(*function);
        if (!builtin) continue;
        for (CallInst* call : directCalls(*function)) hasChanged |= replace(*call, *builtin);
      }
    }
  }

  /// Only a kernel's own work-items can be gathered. Code that another module calls needs a fallback that does without.
  void prepareGathering() {
    if (!job_.sights.wholeGroupCalls) return;
    const Functions outside = fallbacks::reachedFromOutside(job_);
    for (const auto& [call, operation] : waitingInDivergence()) {
      const auto fallback = builtins::fallbackFor(job_.rules, operation, Attendance::Some);
      if (!fallback || !outside.contains(call->getFunction())) continue;
      job_.builder.prepareToReplace(*call);
      // An earlier replacement may have changed an operand.
      finish(*call, writer_.callFallback(*operationOf(*call), *fallback));
    }
    replaceAll();
    const auto waiting = waitingInDivergence();
    const Calls calls(llvm::make_first_range(waiting));

    if (calls.empty()) return;
    fallbacks::keepFromOtherModules(job_, calls, "must bring the whole sub-group to the call");
    const Divergence divergence(job_.module, job_.isLibrary, builtins::Group::Sub);
    for (const auto& [call, wish] : waiting) {
      if (!divergence.isReachedByAll(*call) && !fallbacks::hoist(job_.builder, *call, wish, divergence))
        call->addFnAttr(llvm::Attribute::get(call->getContext(), kMustGather));
    }
  }

  void orderCopies() {
    if (fences_.empty()) return;
    fallbacks::keepFromOtherModules(job_, fences_, "must see all async copies");
    for (Function* import : functionsWhere(job_.module, isCalledDeclaration)) {
      if (!job_.isLibrary || isBuiltin(*import)) continue;
      job_.reporter.report(
          {Code::TargetLacksFeature, "has a fence for async copies that cannot order those of the import " +
                                         sourceName(*import) + "; translate both modules together"},
          *fences_.front()->getFunction());
    }
    fallbacks::awaitAsyncCopies(job_);
  }

  /// What is left of real sub-groups would not agree with those of one.
  void checkLoneItems() {
    if (!usesFallbacks_ || !builtins::hasLoneItems(job_.rules)) return;
    for (Function& function : job_.module) {
      const llvm::MDNode* size = function.getMetadata(kRequiredSubGroupSize);
      if (size != nullptr && integerAt(*size, 0) == 1U) function.setMetadata(kRequiredSubGroupSize, nullptr);
      const builtins::Meeting meeting =
          hasLoneCalls_ && !function.use_empty() ? meetingOf(function) : builtins::Meeting();
      if (meeting.kind != builtins::Meeting::Kind::Access || meeting.group != builtins::Group::Sub) continue;
      for (const CallInst* call : directCalls(function))
        job_.reporter.report(MissingFeature("cl_khr_subgroups (it has no fallback for sub-groups of one)"), *call);
    }
  }

 private:
  static constexpr llvm::StringLiteral kRequiredSubGroupSize = "intel_reqd_sub_group_size";

  static bool isCalledDeclaration(const Function& function) {
    return function.isDeclaration() && !function.isIntrinsic() && !function.use_empty();
  }

  [[nodiscard]] bool isCandidate(llvm::StringRef symbol) const {
    const std::span<const builtins::Row> rows = builtins::rowsOf(symbol);
    bool is = !rows.empty() && !rows.front().function.empty();
    if (usesFallbacks_)
      builtins::forEachRow(builtins::stemOf(symbol),
                           [&](const builtins::Row& row) { is |= builtins::mayNeedFallback(row.writes); });
    return is;
  }

  const std::optional<MatchedBuiltin>& builtinOf(const Function& function) {
    const auto [entry, isNew] = builtins_.try_emplace(&function);
    if (isNew && isCandidate(function.getName())) entry->second = matchOf(job_.options, function);
    return entry->second;
  }

  std::optional<fallbacks::Operation> operationOf(const CallInst& call) {
    const MatchedBuiltin& builtin = *builtinOf(*call.getCalledFunction());
    return fallbacks::operationOf(call, builtin.signature, builtin.match.writes);
  }

  llvm::SmallVector<std::pair<CallInst*, builtins::Wish>> waitingInDivergence() {
    llvm::SmallVector<std::pair<CallInst*, builtins::Wish>> waiting;
    for (Function* function : functionsWhere(job_.module, isCalledDeclaration)) {
      for (CallInst* call : directCalls(*function)) {
        const auto operation = call->hasFnAttr(kNeedsWholeGroup) ? operationOf(*call) : std::nullopt;
        if (operation && fallbacks::mayDiverge(operation->opcode)) waiting.emplace_back(call, *operation);
      }
    }
    return waiting;
  }

  static void finish(CallInst& call, Value* replacement) {
    if (!call.getType()->isVoidTy()) call.replaceAllUsesWith(replacement);
    call.eraseFromParent();
  }

  bool replace(CallInst& call, const MatchedBuiltin& builtin) {
    const bool hasWaited = call.hasFnAttr(kNeedsWholeGroup);
    if (hasWaited && attendance_ == Attendance::Some) return false;
    job_.builder.prepareToReplace(call);
    Value* replacement = replacementFor(call, builtin);
    if (replacement == nullptr) return false;
    if (!hasWaited && attendance_ == Attendance::Some && !Library::isOwn(*call.getFunction()))
      noteFallback(*call.getFunction(), builtin.signature.stem());
    finish(call, replacement);
    return true;
  }

  /// Null if the call stays.
  Value* replacementFor(CallInst& call, const MatchedBuiltin& builtin) {
    const builtins::Match& match = builtin.match;
    if (!match.function.empty()) {
      Value* result = library_.call(match.function, call.getType(), Values(call.args()));
      if (match.function == builtins::kCopyFence) fences_.push_back(llvm::cast<CallInst>(result));
      return result;
    }
    if (!builtins::mayNeedFallback(match.writes)) return nullptr;
    if (const auto* variable = std::get_if<builtins::BuiltInVariable>(&match.writes))
      return query(call, variable->builtIn);
    if (const auto* barrier = std::get_if<builtins::Barrier>(&match.writes)) return meet(call, *barrier);
    const bool hasFeatures =
        llvm::all_of(match.features, [&](target::Feature one) { return job_.rules.allowsOpenClFeature(one); });
    std::optional<fallbacks::Operation> operation = fallbacks::operationOf(call, builtin.signature, match.writes);
    if (!operation) return nullptr;
    const bool isBlock =
        llvm::is_contained({spv::Op::OpSubgroupBlockReadINTEL, spv::Op::OpSubgroupBlockWriteINTEL}, operation->opcode);
    if (isBlock) operation->group = builtins::Group::Sub;
    if (!writer_.canWrite(*operation)) return nullptr;
    if (hasFeatures && (isBlock ? hasBlocks(call, *operation) : fallbacks::isNativeAsGiven(job_.rules, *operation)))
      return nullptr;
    hasLoneCalls_ |= operation->group == builtins::Group::Sub;
    return isBlock ? fallbacks::accessBlock(job_.builder, call) : writer_.write(*operation);
  }

  [[nodiscard]] bool hasBlocks(const CallInst& call, const builtins::Wish& wish) const {
    const unsigned bits = bitsOf(call.arg_size() == 2 ? call.getArgOperand(1) : &call);
    return builtins::isNative(job_.rules, wish) &&
           (bits != 8 || job_.rules.trustsOpenClFeature("cl_intel_subgroups_char")) &&
           (bits != 16 || job_.rules.trustsOpenClFeature("cl_intel_subgroups_short"));
  }

  Value* query(CallInst& call, spv::BuiltIn variable) {
    const std::string_view function = builtins::fallbackFor(job_.rules, variable);
    if (builtins::isNative(job_.rules, variable) || function.empty()) return nullptr;
    hasLoneCalls_ = true;
    return library_.call(function, call.getType(), {});
  }

  Value* meet(CallInst& call, const builtins::Barrier& barrier) {
    const bool isSpelled = barrier.group == builtins::Group::Argument;
    Value* ofSubGroup = job_.builder.getInt32(static_cast<unsigned>(spv::Scope::Subgroup));
    if (!builtins::hasLoneItems(job_.rules) || (isSpelled && call.getArgOperand(0) != ofSubGroup)) return nullptr;
    return fallbacks::fenceAlone(job_.builder, call, isSpelled);
  }

  Job& job_;
  Attendance attendance_;
  bool usesFallbacks_ = job_.rules.usesFallbacks() && !job_.rules.isOpen();
  Library library_{job_};
  fallbacks::OperationWriter writer_;
  std::map<const Function*, std::optional<MatchedBuiltin>> builtins_;
  Calls fences_;
  bool hasLoneCalls_ = false;
};

}  // namespace

void linkFallbacks(Job& job) {
  if ((job.rules.usesFallbacks() && !job.rules.isOpen()) || job.rules.isShader()) fallbacks::callForVariables(job);
  FallbackLinker linker(job, Attendance::Some);
  linker.replaceAll();
  linker.prepareGathering();
  linker.orderCopies();
  linker.checkLoneItems();
}

void linkGroupFallbacks(Job& job) { FallbackLinker(job, Attendance::All).replaceAll(); }

}  // namespace ocl2spv::passes::emulate
