#include "builtins/sync/atomics.h"

#include "builtins/arguments.h"
#include "builtins/sync/atomic_object.h"
#include "builtins/sync/memory_model.h"
#include "spirv/operations.h"

namespace ocl2spv::builtins::atomics {
namespace {

using enum spv::Op;
using spirv::Module;
using spirv::Type;
using spirv::Value;
using spv::Scope;

/// A pointer that is seen to come from one memory is used as such: it orders less, and is faster on most devices.
Value pointerTo(Call& call, std::size_t index, Type pointee) {
  const Value pointer = call.specificPointer(index);
  return spirv::bitcast(call.module(), pointer, call.module().pointerType(pointee, pointer.type.storage()));
}

OperandBits c11Order(Call& call, std::size_t index, Access access) {
  if (index < call.argumentCount()) return orderArgument(call, index, access);
  return fitOrder(call.module().rules(), access, Order::SequentiallyConsistent, Fit::Exact);
}

OperandBits c11Scope(Call& call, std::size_t index, Access access) {
  if (index < call.argumentCount()) return scopeArgument(call, index, access);
  return fitScope(call.module().rules(), access, Scope::Device, Fit::Exact);
}

/// The language promises only the work-group, but programs count on the device, and OpenCL 1.2 demands it.
Scope legacyScope(const target::Rules& rules) {
  const Scope scope = rules.allowsScope(target::MemoryUse::Atomic, Scope::Device) ? Scope::Device : Scope::Workgroup;
  return fitScope(rules, Access::Update, scope, Fit::AtLeast);
}

/// The object that the first argument points to, for a call that passes `valueCount` values.
AtomicObject objectOf(Call& call, Spelling spelling, Access access, Type type, std::size_t valueCount) {
  Module& module = call.module();
  const Value pointer = pointerTo(call, 0, type);
  if (spelling == Spirv) {
    return {module, pointer, spirvScopeArgument(call, 1, access), spirvSemanticsArgument(call, 2, access)};
  }
  if (spelling == Legacy) return {module, pointer, legacyScope(module.rules()), semanticsFor(pointer, Order::MaskNone)};
  return {module, pointer, c11Scope(call, valueCount + 2, access),
          semanticsFor(pointer, c11Order(call, valueCount + 1, access))};
}

Value valueArgument(Call& call, Spelling spelling) { return call.argument(spelling == Spirv ? 3 : 1); }

Update forTypeOf(const Call& call, Update operation) {
  const bool isFloat = call.resultType().isFloat();
  switch (operation) {
    case Add: return isFloat ? FloatAdd : Add;
    case Subtract: return isFloat ? FloatSubtract : Subtract;
    case SignedMin: return isFloat ? FloatMin : isSigned(call, 0) ? SignedMin : UnsignedMin;
    case SignedMax: return isFloat ? FloatMax : isSigned(call, 0) ? SignedMax : UnsignedMax;
    default: return operation;
  }
}

}  // namespace

Value initialise(Call& call) {
  const Value value = call.argument(1);
  call.module().emitVoid(OpStore, {pointerTo(call, 0, value.type), value});
  return {};
}

Value load(Call& call, Spelling spelling) {
  return objectOf(call, spelling, Access::Load, call.resultType(), 0).load();
}

Value store(Call& call, Spelling spelling) {
  const Value value = valueArgument(call, spelling);
  objectOf(call, spelling, Access::Store, value.type, 1).store(value);
  return {};
}

Value update(Call& call, Spelling spelling, Update operation) {
  const bool isStep = operation == Increment || operation == Decrement;
  const Value value = isStep ? Value{} : valueArgument(call, spelling);
  if (spelling != Spirv) operation = forTypeOf(call, operation);
  return objectOf(call, spelling, Access::Update, call.resultType(), 1).update(operation, value);
}

Value legacyCompareExchange(Call& call) {
  const Value expected = call.argument(1);
  const Value desired = call.argument(2);
  return objectOf(call, Legacy, Access::Update, desired.type, 2)
      .compareExchange(expected, desired, Order::MaskNone)
      .old;
}

Value compareExchange(Call& call) {
  Module& module = call.module();
  const Value desired = call.argument(2);
  const Value pointer = pointerTo(call, 0, desired.type);
  const Value expected = pointerTo(call, 1, desired.type);
  AtomicObject object{module, pointer, c11Scope(call, 5, Access::Update),
                      semanticsFor(pointer, c11Order(call, 3, Access::Update))};
  const OperandBits failure = semanticsFor(pointer, c11Order(call, 4, Access::Load));
  const ExchangeResult result = object.compareExchange(module.emit(OpLoad, desired.type, {expected}), desired, failure);

  // Success writes nothing to *expected: it may have handed that memory to another work-item. Only in private memory
  // can nobody tell, since the same bits are stored.
  if (expected.type.storage() == spv::StorageClass::Function) {
    module.emitVoid(OpStore, {expected, result.old});
    return result.succeeded;
  }
  const spirv::Id failed = module.newId();
  const spirv::Id done = module.newId();
  module.emitVoid(OpBranchConditional, {result.succeeded, done, failed});
  module.beginBlock(failed);
  module.emitVoid(OpStore, {expected, result.old});
  module.emitVoid(OpBranch, {done});
  module.beginBlock(done);
  return result.succeeded;
}

Value spirvCompareExchange(Call& call) {
  const OperandBits failure = spirvSemanticsArgument(call, 3, Access::Load);
  const Value desired = call.argument(4);
  const Value expected = call.argument(5);
  return objectOf(call, Spirv, Access::Update, desired.type, 2).compareExchange(expected, desired, failure).old;
}

Value testAndSet(Call& call, Spelling spelling) {
  return objectOf(call, spelling, Access::Update, call.module().intType(32), 0).testAndSet();
}

Value clear(Call& call, Spelling spelling) {
  objectOf(call, spelling, Access::Store, call.module().intType(32), 0).clear();
  return {};
}

}  // namespace ocl2spv::builtins::atomics
