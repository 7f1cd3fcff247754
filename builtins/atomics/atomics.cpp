#include "builtins/atomics/atomics.h"

#include "builtins/atomics/atomic_object.h"
#include "builtins/atomics/atomic_updates.h"
#include "builtins/atomics/memory_model.h"
#include "builtins/registry/arguments.h"
#include "spirv/operations.h"

namespace ocl2spv::builtins {
namespace atomics {
namespace {

using spv::Scope;

/// A pointer that is seen to come from one memory is used as such: it orders less, and is faster on most devices.
Value pointerTo(Call& call, std::size_t index, Type pointee) {
  if (call.module().isShader()) return call.pointerArgument(index, pointee);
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

Access accessForScope(Access access, OperandBits semantics, OperandBits onFailure) {
  return orderIn(semantics.known | onFailure.known) == Order::MaskNone ? Access::Relaxed : access;
}

/// The object that the first argument points to, for a call that passes `valueCount` values.
AtomicObject objectOf(Call& call, Spelling spelling, Access access, Type type, std::size_t valueCount,
                      OperandBits onFailure = {}) {
  Module& module = call.module();
  const Value pointer = pointerTo(call, 0, type);
  if (spelling == Legacy) return {module, pointer, legacyScope(module.rules()), semanticsFor(pointer, Order::MaskNone)};
  const OperandBits semantics = spelling == Spirv ? spirvSemanticsArgument(call, 2, access)
                                                  : semanticsFor(pointer, c11Order(call, valueCount + 1, access));
  access = accessForScope(access, semantics, onFailure);
  return {module, pointer,
          spelling == Spirv ? spirvScopeArgument(call, 1, access) : c11Scope(call, valueCount + 2, access), semantics};
}

Value c11CompareExchange(Call& call) {
  Module& module = call.module();
  const Value desired = call.argument(2);
  const Value pointer = pointerTo(call, 0, desired.type);
  const Value expected = pointerTo(call, 1, desired.type);
  const OperandBits success = semanticsFor(pointer, c11Order(call, 3, Access::Update));
  const OperandBits failure = semanticsFor(pointer, c11Order(call, 4, Access::Load));
  AtomicObject object{module, pointer, c11Scope(call, 5, accessForScope(Access::Update, success, failure)), success};
  const ExchangeResult result = object.compareExchange(module.emit(OpLoad, desired.type, {expected}), desired, failure);

  // Success writes nothing to *expected: it may have handed that memory to another work-item. Only in private memory
  // can nobody tell, since the same bits are stored.
  if (expected.type.storage() == spv::StorageClass::Function) {
    module.emitVoid(OpStore, {expected, result.old});
    return result.succeeded;
  }
  const spirv::Id failed = module.newId();
  const spirv::Id done = module.newId();
  module.branch(result.succeeded, done, failed, done);
  module.beginBlock(failed);
  module.emitVoid(OpStore, {expected, result.old});
  module.emitVoid(OpBranch, {done});
  module.beginBlock(done);
  return result.succeeded;
}

Value compareExchange(Call& call, Spelling spelling) {
  if (spelling == C11) return c11CompareExchange(call);
  const bool isLegacy = spelling == Legacy;
  const OperandBits failure = isLegacy ? Order::MaskNone : spirvSemanticsArgument(call, 3, Access::Load);
  // The two spellings have the values in opposite orders.
  const Value first = call.argument(isLegacy ? 1 : 4);
  const Value second = call.argument(isLegacy ? 2 : 5);
  AtomicObject object = objectOf(call, spelling, Access::Update, first.type, 2, failure);
  return (isLegacy ? object.compareExchange(first, second, failure) : object.compareExchange(second, first, failure))
      .old;
}

}  // namespace

Value initialise(Call& call) {
  const Value value = call.argument(1);
  call.module().emitVoid(OpStore, {pointerTo(call, 0, value.type), value});
  return {};
}

}  // namespace atomics

spirv::Value generate(Call& call, Atomic what) {
  using namespace atomics;
  const spv::Op opcode = what.opcodes.of(call);
  const Spelling spelling = what.spelling;
  const std::size_t place = spelling == Spirv ? 3 : 1;
  switch (opcode) {
    case OpAtomicLoad: return objectOf(call, spelling, Access::Load, call.resultType(), 0).load();
    case OpAtomicCompareExchange: return compareExchange(call, spelling);
    case OpAtomicFlagTestAndSet:
      return objectOf(call, spelling, Access::Update, call.module().intType(32), 0).testAndSet();
    case OpAtomicFlagClear: objectOf(call, spelling, Access::Store, call.module().intType(32), 0).clear(); return {};
    default: break;
  }
  const Value value = place < call.argumentCount() ? call.argument(place) : Value{};
  if (opcode == OpAtomicStore) {
    objectOf(call, spelling, Access::Store, value.type, 1).store(value);
    return {};
  }
  const bool negates = opcode == OpAtomicFAddEXT && what.opcodes.forSigned == OpAtomicISub;
  return objectOf(call, spelling, Access::Update, call.resultType(), 1)
      .update(negates ? Update::FloatSubtract : updateOf(opcode), value);
}

}  // namespace ocl2spv::builtins
