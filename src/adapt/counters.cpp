#include "adapt/counters.h"

#include <llvm/ADT/STLExtras.h>

#include <string>

#include "legalize/builder.h"
#include "legalize/calls.h"

namespace ocl2spv::adapt {
namespace {

/// The builtin for the narrowest clock that will do, or nothing. Only the device's is the same for all work-items.
llvm::StringRef clockFor(const target::Rules& rules, bool isSteady) {
  using enum spv::Scope;
  if (!rules.allowsCapability(spv::Capability::ShaderClockKHR) || !rules.allowsOpenClFeature("cl_khr_kernel_clock"))
    return {};
  const auto has = [&](spv::Scope scope) { return rules.allowsPart(target::clockPart(scope)); };
  if (!isSteady && has(Subgroup) && rules.allowsOpenClFeature("cl_khr_subgroups")) return "clock_read_sub_group";
  if (!isSteady && has(Workgroup)) return "clock_read_work_group";
  return has(Device) ? "clock_read_device" : "";
}

void warnOfZero(const Job& job, const llvm::CallInst& call) {
  report(job, call, Severity::Warning,
         call.getCalledOperand()->getName().str() +
             " always gives 0, since the target lacks cl_khr_kernel_clock or SPV_KHR_shader_clock");
}

}  // namespace

void readCounters(const Job& job) {
  for (const llvm::Intrinsic::ID id : {llvm::Intrinsic::readcyclecounter, llvm::Intrinsic::readsteadycounter}) {
    llvm::Function* counter = llvm::Intrinsic::getDeclarationIfExists(&job.module, id);
    if (counter == nullptr || counter->use_empty()) continue;
    // A compiler that gets the module back as LLVM IR knows the intrinsic best.
    const auto isImported = [&](const std::string& prefix) { return counter->getName().starts_with(prefix); };
    if (job.options.preserveAuxiliaryData && llvm::any_of(job.options.importedIntrinsics, isImported)) continue;

    const llvm::StringRef clock = clockFor(job.rules, id == llvm::Intrinsic::readsteadycounter);
    const auto calls = legalize::directCalls(*counter);
    // Zero is what LLVM defines for a target without a counter.
    if (clock.empty()) warnOfZero(job, *calls.back());
    legalize::Builder::Helpers helpers;
    legalize::Builder builder(job.module, helpers);
    for (llvm::CallInst* call : calls) {
      builder.prepareToReplace(*call);
      call->replaceAllUsesWith(clock.empty() ? builder.getInt64(0) : builder.callBuiltin({clock}, call->getType(), {}));
      call->eraseFromParent();
    }
  }
}

}  // namespace ocl2spv::adapt
