#include "builtins/arithmetic/extended.h"

#include <cstddef>

#include "spirv/operations.h"

namespace ocl2spv::builtins {
namespace {

spirv::Value withOutput(Call& call, OpenCLLIB::Entrypoints instruction, spirv::Type output) {
  spirv::Module& module = call.module();
  if (call.argumentCount() == 2) {
    return module.extended(instruction, call.resultType(), {call.argument(0), call.pointerArgument(1, output)});
  }
  return module.extended(instruction, call.resultType(),
                         {call.argument(0), call.argument(1), call.pointerArgument(2, output)});
}

}  // namespace

spirv::Value extended(Call& call, OpenCLLIB::Entrypoints instruction) {
  spirv::Module& module = call.module();
  const spirv::Type type = call.resultType();
  const auto operand = [&](std::size_t index) {
    const spirv::Value value = call.argument(index);
    return value.type.isVector() ? value : spirv::splat(module, value, type.lanes());
  };
  // Spelled out by count, so that the commonest calls allocate nothing.
  switch (call.argumentCount()) {
    case 1: return module.extended(instruction, type, {operand(0)});
    case 2: return module.extended(instruction, type, {operand(0), operand(1)});
    default: return module.extended(instruction, type, {operand(0), operand(1), operand(2)});
  }
}

spirv::Value extendedWithOutput(Call& call, OpenCLLIB::Entrypoints instruction) {
  return withOutput(call, instruction, call.resultType());
}

spirv::Value extendedWithIntegerOutput(Call& call, OpenCLLIB::Entrypoints instruction) {
  spirv::Module& module = call.module();
  return withOutput(call, instruction, module.vectorType(module.intType(32), call.resultType().lanes()));
}

}  // namespace ocl2spv::builtins
