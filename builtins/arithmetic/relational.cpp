#include "builtins/arithmetic/relational.h"

#include <cstdint>

#include "spirv/operations.h"

namespace ocl2spv::builtins::relational {
namespace {

using spirv::Value;

Value asResult(Call& call, Value truth) {
  spirv::Module& module = call.module();
  const spirv::Type type = call.resultType();
  if (type.isBool()) return truth;
  const std::uint64_t allBits = ~std::uint64_t{0} >> (64 - type.width());
  const Value ifTrue = module.constant(type, type.isVector() ? allBits : 1);
  return spirv::select(module, truth, ifTrue, module.null(type));
}

Value asTruth(spirv::Module& module, Value value) {
  return value.type.isBool() ? value : spirv::compare(module, OpINotEqual, value, module.null(value.type));
}

Value reduce(Call& call, spv::Op opcode, Value lanes) {
  spirv::Module& module = call.module();
  return asResult(call, lanes.type.isVector() ? module.emit(opcode, module.boolType(), {lanes}) : lanes);
}

}  // namespace

Value test(Call& call, spv::Op opcode) {
  spirv::Module& module = call.module();
  const Value first = call.argument(0);
  if (call.argumentCount() == 2) return asResult(call, spirv::compare(module, opcode, first, call.argument(1)));
  return asResult(call, module.emit(opcode, module.vectorType(module.boolType(), first.type.lanes()), {first}));
}

Value testTopBits(Call& call, spv::Op opcode) {
  const Value value = call.argument(0);
  return reduce(call, opcode, spirv::compare(call.module(), OpSLessThan, value, call.module().null(value.type)));
}

Value testLanes(Call& call, spv::Op opcode) { return reduce(call, opcode, asTruth(call.module(), call.argument(0))); }

Value choose(Call& call) {
  spirv::Module& module = call.module();
  const Value condition = asTruth(module, call.argument(0));
  const Value ifTrue = call.argument(1);
  // Two pointers may come with different pointees.
  return spirv::select(module, condition, ifTrue, spirv::bitcast(module, call.argument(2), ifTrue.type));
}

bool choosesBetweenPointers(const Declaration& declaration) {
  const spirv::Type type = declaration.result;
  return type.isPointer() && declaration.parameters[1] == type && declaration.parameters[2] == type;
}

}  // namespace ocl2spv::builtins::relational
