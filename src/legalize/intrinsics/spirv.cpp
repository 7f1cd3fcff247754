// The intrinsics of LLVM's own SPIR-V back end that clang emits for OpenCL become the builtins of the same meaning.
#include <llvm/IR/IntrinsicsSPIRV.h>

#include <algorithm>
#include <array>
#include <string>

#include "legalize/address_spaces.h"
#include "legalize/builder.h"
#include "legalize/intrinsics.h"

namespace ocl2spv::legalize {
namespace {

using llvm::CallInst;
using llvm::Value;
namespace intrinsic = llvm::Intrinsic;

struct Builtin {
  intrinsic::ID id;
  const char* name;
  const char* spirvName;
  bool returnsSize = false;
};

constexpr std::array kBuiltins = {
    Builtin{intrinsic::spv_thread_id, "get_global_id", "__spirv_BuiltInGlobalInvocationId", true},
    Builtin{intrinsic::spv_thread_id_in_group, "get_local_id", "__spirv_BuiltInLocalInvocationId", true},
    Builtin{intrinsic::spv_group_id, "get_group_id", "__spirv_BuiltInWorkgroupId", true},
    Builtin{intrinsic::spv_global_size, "get_global_size", "__spirv_BuiltInGlobalSize", true},
    Builtin{intrinsic::spv_global_offset, "get_global_offset", "__spirv_BuiltInGlobalOffset", true},
    Builtin{intrinsic::spv_workgroup_size, "get_local_size", "__spirv_BuiltInWorkgroupSize", true},
    Builtin{intrinsic::spv_num_workgroups, "get_num_groups", "__spirv_BuiltInNumWorkgroups", true},
    Builtin{intrinsic::spv_subgroup_id, "get_sub_group_id", "__spirv_BuiltInSubgroupId"},
    Builtin{intrinsic::spv_subgroup_size, "get_sub_group_size", "__spirv_BuiltInSubgroupSize"},
    Builtin{intrinsic::spv_subgroup_max_size, "get_max_sub_group_size", "__spirv_BuiltInSubgroupMaxSize"},
    Builtin{intrinsic::spv_num_subgroups, "get_num_sub_groups", "__spirv_BuiltInNumSubgroups"},
    Builtin{intrinsic::spv_subgroup_local_invocation_id, "get_sub_group_local_id",
            "__spirv_BuiltInSubgroupLocalInvocationId"},
    Builtin{intrinsic::spv_distance, "distance", "__spirv_ocl_distance"},
    Builtin{intrinsic::spv_length, "length", "__spirv_ocl_length"},
    Builtin{intrinsic::spv_normalize, "normalize", "__spirv_ocl_normalize"},
    Builtin{intrinsic::spv_smoothstep, "smoothstep", "__spirv_ocl_smoothstep"},
};

Value* callBuiltin(Builder& builder, CallInst& call) {
  const Builtin& builtin = *std::ranges::find(kBuiltins, call.getIntrinsicID(), &Builtin::id);
  llvm::Type* type = builtin.returnsSize ? builder.getIntPtrTy(builder.layout()) : call.getType();
  Value* result = builder.callBuiltin({builtin.name, builtin.spirvName}, type, Values(call.args()));
  return builtin.returnsSize ? builder.resize(result, bitsOf(&call)) : result;
}

Value* ballot(Builder& builder, CallInst& call) {
  return builder.callBuiltin({"sub_group_ballot"}, call.getType(), builder.resize(call.getArgOperand(0), 32),
                             /*isSigned=*/true);
}

Value* shuffle(Builder& builder, CallInst& call) {
  const std::string symbol = "_Z17sub_group_shuffle" + mangle(call.getType(), /*isSigned=*/false) + "j";
  return builder.callSymbol(symbol, call.getType(), Values(call.args()));
}

Value* groupBarrier(Builder& builder, CallInst& /*call*/) {
  constexpr unsigned kLocalAndGlobalFence = 3;
  return builder.callBuiltin({"barrier", "work_group_barrier"}, builder.getVoidTy(),
                             builder.getInt32(kLocalAndGlobalFence));
}

Value* castFromGeneric(Builder& builder, CallInst& call) {
  const unsigned space = call.getType()->getPointerAddressSpace();
  const char* symbol = space == kGlobalSpace ? "__to_global" : space == kLocalSpace ? "__to_local" : "__to_private";
  return builder.callSymbol(symbol, call.getType(), call.getArgOperand(0));
}

}  // namespace

Expansion spirvExpansion(llvm::Intrinsic::ID id, const CallInst& /*call*/) {
  if (!intrinsic::isTargetIntrinsic(id)) return nullptr;
  if (id == intrinsic::spv_generic_cast_to_ptr_explicit) return castFromGeneric;
  if (id == intrinsic::spv_wave_ballot) return ballot;
  if (id == intrinsic::spv_wave_readlane) return shuffle;
  if (id == intrinsic::spv_group_memory_barrier_with_group_sync) return groupBarrier;
  return std::ranges::find(kBuiltins, id, &Builtin::id) != kBuiltins.end() ? callBuiltin : nullptr;
}

}  // namespace ocl2spv::legalize
