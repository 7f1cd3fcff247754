#include "passes/emulate/passes.h"

#include <string>

namespace ocl2spv::passes::emulate {
namespace {

/// The narrowest clock that will do, or nothing. Only the device's is the same for all work-items.
std::optional<spv::Scope> clockFor(const target::Rules& rules, bool isSteady) {
  using enum spv::Scope;
  if (!rules.allowsCapability(spv::Capability::ShaderClockKHR) || !rules.allowsOpenClFeature("cl_khr_kernel_clock"))
    return {};
  const auto has = [&](spv::Scope scope) { return rules.allowsPart(target::clockPart(scope)); };
  if (!isSteady && has(Subgroup) && rules.allowsOpenClFeature("cl_khr_subgroups")) return Subgroup;
  if (!isSteady && has(Workgroup)) return Workgroup;
  return has(Device) ? std::optional(Device) : std::nullopt;
}

}  // namespace

void readCounters(Job& job) {
  for (const llvm::Intrinsic::ID id : {llvm::Intrinsic::readcyclecounter, llvm::Intrinsic::readsteadycounter}) {
    Function* counter = llvm::Intrinsic::getDeclarationIfExists(&job.module, id);
    if (counter == nullptr || counter->use_empty()) continue;
    // A compiler that gets the module back as LLVM IR knows the intrinsic best.
    const auto isImported = [&](const std::string& prefix) { return counter->getName().starts_with(prefix); };
    if (job.options.preserveAuxiliaryData && llvm::any_of(job.options.importedIntrinsics, isImported)) continue;

    const std::optional<spv::Scope> clock = clockFor(job.rules, id == llvm::Intrinsic::readsteadycounter);
    const auto calls = directCalls(*counter);
    // Zero is what LLVM defines for a target without a counter.
    if (!clock) {
      job.reporter.report({Code::TargetLacksFeature,
                           "always gives 0, since the target lacks cl_khr_kernel_clock or SPV_KHR_shader_clock"},
                          *calls.back(), Severity::Warning);
    }
    Builder& builder = job.builder;
    for (CallInst* call : calls) {
      builder.prepareToReplace(*call);
      call->replaceAllUsesWith(clock ? builder.callBuiltin(spv::Op::OpReadClockKHR, call->getType(),
                                                           builder.getInt32(static_cast<unsigned>(*clock)))
                                     : builder.getInt64(0));
      call->eraseFromParent();
    }
  }
}

}  // namespace ocl2spv::passes::emulate
