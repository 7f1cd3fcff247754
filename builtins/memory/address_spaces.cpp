#include "builtins/memory/address_spaces.h"

#include <cstdint>

#include "builtins/registry/arguments.h"
#include "support/refusal.h"

namespace ocl2spv::builtins::address_spaces {
namespace {

Type castType(const Call& call) {
  const spv::StorageClass storage = call.resultType().storage();
  if (call.argumentCount() == 2 && requireConstant(call, 1, "storage class") != static_cast<std::uint64_t>(storage)) {
    throw Refusal(Code::BuiltinSignature, "the storage class is not that of the result");
  }
  return call.module().pointerType(call.module().intType(8), storage);
}

}  // namespace

Value checkedCast(Call& call) {
  const Type type = castType(call);
  return call.module().emit(OpGenericCastToPtrExplicit, type, {argumentAs(call, 0, Pointee::Bytes), type.storage()});
}

Value uncheckedCast(Call& call) {
  return call.module().emit(OpGenericCastToPtr, castType(call), {argumentAs(call, 0, Pointee::Bytes)});
}

Value fenceFlags(Call& call) {
  // WorkgroupMemory (0x100) becomes CLK_LOCAL_MEM_FENCE (1), and CrossWorkgroupMemory (0x200) CLK_GLOBAL_MEM_FENCE (2).
  Module& module = call.module();
  const Value semantics = generate(call, Instruction{OpGenericPtrMemSemantics});
  const Value shifted = module.emit(OpShiftRightLogical, semantics.type, {semantics, module.constant32(8)});
  return module.emit(OpBitwiseAnd, semantics.type, {shifted, module.constant32(3)});
}

}  // namespace ocl2spv::builtins::address_spaces
