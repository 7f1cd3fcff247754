#include "spirv/operations.h"

#include <vector>

#include "spirv/shader_forms.h"

namespace ocl2spv::spirv {

using enum spv::Op;

Value splat(Module& module, Value value, unsigned lanes) {
  if (value.type.lanes() == lanes) return value;
  return module.emit(OpCompositeConstruct, module.vectorType(value.type, lanes), std::vector<Operand>(lanes, value));
}

Value bitcast(Module& module, Value value, Type type) {
  // A shader cannot cast the address of a variable. The passes leave one only where it has the type that is accessed.
  const bool isLogical =
      type.isPointer() && module.isShader() && type.storage() != spv::StorageClass::PhysicalStorageBuffer;
  return value.type == type || isLogical ? Value{value.id, type} : module.emit(OpBitcast, type, {value});
}

Value resize(Module& module, Value value, Type type, bool isSigned) {
  return value.type == type ? value : module.emit(isSigned ? OpSConvert : OpUConvert, type, {value});
}

Value select(Module& module, Value condition, Value ifTrue, Value ifFalse) {
  return module.emit(OpSelect, ifTrue.type, {splat(module, condition, ifTrue.type.lanes()), ifTrue, ifFalse});
}

Value compare(Module& module, spv::Op opcode, Value left, Value right) {
  if (module.isShader() && left.type.isFloat()) return shaderTest(module, opcode, left, right);
  return module.emit(opcode, module.vectorType(module.boolType(), left.type.lanes()), {left, right});
}

}  // namespace ocl2spv::spirv
