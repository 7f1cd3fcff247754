#include "spirv/operations.h"

#include <vector>

namespace ocl2spv::spirv {

using enum spv::Op;

Value splat(Module& module, Value value, unsigned lanes) {
  if (value.type.lanes() == lanes) return value;
  return module.emit(OpCompositeConstruct, module.vectorType(value.type, lanes), std::vector<Operand>(lanes, value));
}

Value bitcast(Module& module, Value value, Type type) {
  return value.type == type ? value : module.emit(OpBitcast, type, {value});
}

Value resize(Module& module, Value value, Type type, bool isSigned) {
  return value.type == type ? value : module.emit(isSigned ? OpSConvert : OpUConvert, type, {value});
}

Value select(Module& module, Value condition, Value ifTrue, Value ifFalse) {
  return module.emit(OpSelect, ifTrue.type, {splat(module, condition, ifTrue.type.lanes()), ifTrue, ifFalse});
}

Value compare(Module& module, spv::Op opcode, Value left, Value right) {
  return module.emit(opcode, module.vectorType(module.boolType(), left.type.lanes()), {left, right});
}

}  // namespace ocl2spv::spirv
