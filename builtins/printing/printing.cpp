#include "builtins/printing/printing.h"

#include <cstddef>
#include <string>
#include <vector>

#include "builtins/registry/arguments.h"
#include "spirv/operations.h"
#include "support/refusal.h"

namespace ocl2spv::builtins::printing {
namespace {

Value asBytes(Module& module, Value pointer) {
  return spirv::bitcast(module, pointer, module.pointerType(module.intType(8), pointer.type.storage()));
}

Value formatArgument(Call& call) {
  const Value format = call.specificPointer(0);
  // HIP and SYCL keep string literals in global memory.
  if (format.type.storage() != spv::StorageClass::UniformConstant) {
    call.module().requireExtension("SPV_EXT_relaxed_printf_string_address_space");
  }
  return asBytes(call.module(), format);
}

/// C has promoted what it passes through "...", but SYCL declares printf as a template and passes values as they are.
Value promotedArgument(Call& call, std::size_t index) {
  Module& module = call.module();
  const Value value = call.argument(index);
  const Type type = value.type;
  if (type.isPointer()) return call.pointerArgument(index, module.intType(8));
  if (type == module.boolType()) return spirv::select(module, value, module.constant32(1), module.constant32(0));
  if (!type.isInteger() && !type.isFloat()) {
    throw Refusal(Code::BuiltinSignature, "argument " + std::to_string(index + 1) + " is no number, vector or pointer");
  }
  if (type.isVector() || type.width() >= 32) return value;
  if (type.isFloat()) return module.emit(spv::Op::OpFConvert, module.floatType(32), {value});
  const bool isMangled = index < call.signature().parameters.size();
  return spirv::resize(module, value, module.intType(32), isMangled && isSigned(call, index));
}

}  // namespace

Value print(Call& call) {
  std::vector<spirv::Operand> operands{formatArgument(call)};
  for (std::size_t index = 1; index < call.argumentCount(); ++index)
    operands.emplace_back(promotedArgument(call, index));
  return call.module().extended(OpenCLLIB::Printf, call.resultType(), operands);
}

}  // namespace ocl2spv::builtins::printing
