// The intrinsics of LLVM's own SPIR-V back end that clang emits for OpenCL become the builtins of the same meaning.
#include <llvm/IR/IntrinsicsSPIRV.h>

#include "passes/normalize/passes.h"

namespace ocl2spv::passes::normalize {
namespace {

namespace intrinsic = llvm::Intrinsic;

/// Null for any other intrinsic.
Value* builtinFor(Builder& builder, CallInst& call) {
  using enum spv::BuiltIn;
  const Values arguments(call.args());
  const auto read = [&](auto what) { return builder.callBuiltin(what, call.getType(), arguments); };
  const auto readSize = [&](spv::BuiltIn variable) {
    return builder.resize(builder.callBuiltin(variable, builder.getIntPtrTy(builder.layout()), arguments),
                          bitsOf(&call));
  };
  const auto inSubGroup = [&](spv::Op opcode) {
    Values operands{builder.getInt32(static_cast<unsigned>(spv::Scope::Subgroup))};
    operands.append(arguments);
    return builder.callBuiltin(opcode, call.getType(), operands);
  };
  // LLVM 23 renamed it, and does not know the older name when it reads.
  if (llvm::is_contained({"llvm.spv.wave.ballot", "llvm.spv.subgroup.ballot"}, call.getCalledFunction()->getName()))
    return inSubGroup(spv::Op::OpGroupNonUniformBallot);
  switch (call.getIntrinsicID()) {
    case intrinsic::spv_thread_id: return readSize(GlobalInvocationId);
    case intrinsic::spv_thread_id_in_group: return readSize(LocalInvocationId);
    case intrinsic::spv_group_id: return readSize(WorkgroupId);
    case intrinsic::spv_global_size: return readSize(GlobalSize);
    case intrinsic::spv_global_offset: return readSize(GlobalOffset);
    case intrinsic::spv_workgroup_size: return readSize(WorkgroupSize);
    case intrinsic::spv_num_workgroups: return readSize(NumWorkgroups);
    case intrinsic::spv_subgroup_id: return read(SubgroupId);
    case intrinsic::spv_subgroup_size: return read(SubgroupSize);
    case intrinsic::spv_subgroup_max_size: return read(SubgroupMaxSize);
    case intrinsic::spv_num_subgroups: return read(NumSubgroups);
    case intrinsic::spv_subgroup_local_invocation_id: return read(SubgroupLocalInvocationId);
    case intrinsic::spv_distance: return read(OpenCLLIB::Distance);
    case intrinsic::spv_length: return read(OpenCLLIB::Length);
    case intrinsic::spv_normalize: return read(OpenCLLIB::Normalize);
    case intrinsic::spv_smoothstep: return read(OpenCLLIB::Smoothstep);
    case intrinsic::spv_generic_cast_to_ptr_explicit: return read(spv::Op::OpGenericCastToPtrExplicit);
    case intrinsic::spv_wave_readlane: return inSubGroup(spv::Op::OpGroupNonUniformShuffle);
    case intrinsic::spv_group_memory_barrier_with_group_sync:
      return builder.meet(builtins::kLocalFence | builtins::kGlobalFence);
    default: return nullptr;
  }
}

}  // namespace

void replaceBackendIntrinsics(Job& job) {
  const auto isBackEnds = [](const Function& function) { return function.getName().starts_with("llvm.spv."); };
  for (const Function* function : functionsWhere(job.module, isBackEnds)) {
    for (CallInst* call : directCalls(*function)) {
      job.builder.prepareToReplace(*call);
      Value* result = builtinFor(job.builder, *call);
      if (result == nullptr) continue;
      call->replaceAllUsesWith(result);
      call->eraseFromParent();
    }
  }
}

}  // namespace ocl2spv::passes::normalize
