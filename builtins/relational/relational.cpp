#include "builtins/relational/relational.h"

#include <cstdint>

#include "spirv/operations.h"

namespace ocl2spv::builtins {
namespace relational {
namespace {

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

}  // namespace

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

}  // namespace relational

spirv::Value generate(Call& call, LaneTest what) {
  using namespace relational;
  spirv::Module& module = call.module();
  Value value = call.argument(0);
  if (call.argumentCount() == 2) return asResult(call, spirv::compare(module, what.opcode, value, call.argument(1)));
  if (what.input == AsGiven && module.isShader() && value.type.isFloat())
    return asResult(call, spirv::compare(module, what.opcode, value, {}));
  if (what.input == AsGiven)
    return asResult(call, module.emit(what.opcode, module.vectorType(module.boolType(), value.type.lanes()), {value}));
  value = what.input == TopBits ? spirv::compare(module, OpSLessThan, value, module.null(value.type))
                                : asTruth(module, value);
  return asResult(call, value.type.isVector() ? module.emit(what.opcode, module.boolType(), {value}) : value);
}

}  // namespace ocl2spv::builtins
