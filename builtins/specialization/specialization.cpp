#include "builtins/specialization/specialization.h"

#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>

#include "builtins/registry/arguments.h"
#include "builtins/registry/composite.h"
#include "spirv/operations.h"
#include "support/refusal.h"

namespace ocl2spv::builtins::specialization {
namespace {

using enum spv::Op;

Value declareScalar(spirv::Module& module, spirv::Type type, std::uint64_t bits) {
  if (type.isBool()) return module.declare(bits != 0 ? OpSpecConstantTrue : OpSpecConstantFalse, type, {});
  const Literal low{static_cast<std::uint32_t>(bits)};
  if (type.width() <= 32) return module.declare(OpSpecConstant, type, {low});
  return module.declare(OpSpecConstant, type, {low, Literal{static_cast<std::uint32_t>(bits >> 32)}});
}

/// The generator of one declaration: __spirv_SpecConstant(id, default).
class ScalarConstants {
 public:
  Value operator()(Call& call) {
    const auto id = static_cast<std::uint32_t>(requireConstant(call, 0, "id of a specialisation constant"));
    const std::uint64_t bits = requireConstant(call, 1, "default of a specialisation constant");
    Value& constant = declared_[{id, bits}];
    if (!constant) {
      constant = declareScalar(call.module(), call.resultType(), bits);
      call.module().decorate(constant.id, spv::Decoration::SpecId, {Literal{id}});
    }
    return constant;
  }

 private:
  std::map<std::pair<std::uint32_t, std::uint64_t>, Value> declared_;
};

std::uint64_t memberCount(spirv::Type type) {
  if (type.opcode() == OpTypeStruct) return type.members().size();
  if (type.opcode() == OpTypeArray) return type.arrayLength();
  if (type.isVector()) return type.lanes();
  throw Refusal(Code::BuiltinSignature, "the result must be a struct, an array or a vector");
}

Value member(Call& call, std::size_t argument, spirv::Type type) {
  spirv::Module& module = call.module();
  const Value value = passedValue(call, argument);
  if (value.type == type) return value;
  // A bool is a byte inside a struct.
  if (value.type.isBool() && type.isInteger() && value.type.lanes() == type.lanes()) {
    const Value one = module.constant(type, 1);
    return spirv::select(module, value, one, module.null(type));
  }
  throw Refusal(Code::BuiltinSignature, "each argument must have the type of its member of the result");
}

}  // namespace

Builtin scalarConstants() { return ScalarConstants(); }

Value compose(Call& call) {
  spirv::Module& module = call.module();
  const CompositeResult result(call);
  const spirv::Type type = result.type();
  const std::size_t count = call.argumentCount() - result.firstArgument();
  if (count != memberCount(type))
    throw Refusal(Code::BuiltinSignature, "it needs one argument for each member of the result");

  std::vector<spirv::Operand> members;
  bool isConstant = true;
  for (std::size_t index = 0; index < count; ++index) {
    const spirv::Type wanted = type.opcode() == OpTypeStruct ? type.members()[index] : type.element();
    const Value value = member(call, result.firstArgument() + index, wanted);
    isConstant = isConstant && module.isConstant(value.id);
    members.emplace_back(value);
  }
  // Unoptimised code passes the members through memory, and then the same value is built at run time.
  return result.deliver(isConstant ? module.intern(OpSpecConstantComposite, type, members)
                                   : module.emit(OpCompositeConstruct, type, members));
}

}  // namespace ocl2spv::builtins::specialization
