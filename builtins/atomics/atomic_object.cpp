#include "builtins/atomics/atomic_object.h"

#include <vector>

#include "builtins/atomics/atomic_updates.h"
#include "builtins/halves/halves.h"
#include "spirv/operations.h"
#include "support/refusal.h"

namespace ocl2spv::builtins {
namespace {

using enum spv::Op;
using spirv::Id;
using spv::Capability;

unsigned bitsOfValue(const Module& module, Type type) {
  const unsigned bits = type.isPointer() ? module.addressBits() : type.width() * type.lanes();
  if (bits == 8 || bits == 16 || bits == 32 || bits == 64) return bits;
  throw Refusal(Code::UnsupportedConstruct, "OpenCL has atomics only for numbers and pointers of up to 64 bits");
}

Capability floatCapability(bool isAddition, unsigned width) {
  if (width == 16) return isAddition ? Capability::AtomicFloat16AddEXT : Capability::AtomicFloat16MinMaxEXT;
  if (width == 32) return isAddition ? Capability::AtomicFloat32AddEXT : Capability::AtomicFloat32MinMaxEXT;
  return isAddition ? Capability::AtomicFloat64AddEXT : Capability::AtomicFloat64MinMaxEXT;
}

/// Minimum, maximum and the bitwise operations on 64 bits have an extension of their own.
bool hasInstruction(const Module& module, spv::Op opcode, unsigned bits) {
  const bool isExtended = opcode >= OpAtomicSMin && opcode <= OpAtomicXor;
  return bits != 64 || !isExtended || module.rules().allowsOpenClFeature("cl_khr_int64_extended_atomics");
}

}  // namespace

AtomicObject::AtomicObject(Module& module, Value pointer, OperandBits scope, OperandBits semantics)
    : module_(module), pointer_(pointer), bits_(bitsOfValue(module, type())), scope_(scope), semantics_(semantics) {
  if (isShared() && !module.rules().allowsScope(target::MemoryUse::Atomic, static_cast<spv::Scope>(scope.known)))
    module.noteFallback("memory_scope_device");
}

Value AtomicObject::load() {
  if (!isShared()) return module_.emit(OpLoad, type(), {pointer_});
  const Word place = word();
  if (mustUpdate()) {
    const Type type = place.pointer.type.element();
    return extract(place, module_.emit(OpAtomicOr, type,
                                       {place.pointer, scopeOperand(module_, scope_),
                                        semanticsOperand(module_, semantics_), module_.constant(type, 0)}));
  }
  return extract(place,
                 module_.emit(OpAtomicLoad, place.pointer.type.element(),
                              {place.pointer, scopeOperand(module_, scope_), semanticsOperand(module_, semantics_)}));
}

void AtomicObject::store(Value value) {
  if (!isShared() || !fillsWord()) {
    modify([&](Value) { return value; });
    return;
  }
  if (mustUpdate()) {
    update(Update::Exchange, value);
    return;
  }
  module_.emitVoid(OpAtomicStore, {word().pointer, scopeOperand(module_, scope_), semanticsOperand(module_, semantics_),
                                   toBits(value)});
}

Value AtomicObject::update(Update update, Value value) {
  if (isShared()) {
    if (const Value old = floatUpdate(update, value)) return old;
    const bool isOneNumber = type().lanes() == 1 || update == Update::Exchange;
    if (const auto opcode = integerInstruction(update);
        opcode && isOneNumber && fillsWord() && hasInstruction(module_, *opcode, bits_)) {
      std::vector<spirv::Operand> operands{word().pointer, scopeOperand(module_, scope_),
                                           semanticsOperand(module_, semantics_)};
      if (value) operands.emplace_back(toBits(value));
      return fromBits(module_.emit(*opcode, module_.intType(bits_), operands));
    }
  }
  const bool isOfHalfBits = type().isInteger() && update >= Update::FloatAdd && update <= Update::FloatMinimumNumber;
  if (!isOfHalfBits) return modify([&](Value old) { return updatedValue(module_, update, old, value); });
  const Value operand = halves::widen(module_, value);
  return modify([&](Value old) {
    return halves::round(module_, updatedValue(module_, update, halves::widen(module_, old), operand));
  });
}

ExchangeResult AtomicObject::compareExchange(Value expected, Value desired, OperandBits failureSemantics) {
  const Value comparator = toBits(expected);
  const Value replacement = toBits(desired);
  const auto matches = [&](Value bits) { return spirv::compare(module_, OpIEqual, bits, comparator); };

  OperandBits& success = semantics_;
  const Order order = orderIn(success.known);
  success.known ^= OperandBits(order).known ^ OperandBits(coverFailure(order, orderIn(failureSemantics.known))).known;
  if (!isShared() || !fillsWord()) {
    const Value old = modify([&](Value current) {
      const Value bits = toBits(current);
      return fromBits(spirv::select(module_, matches(bits), replacement, bits));
    });
    return {old, matches(toBits(old))};
  }
  const Value old = module_.emit(OpAtomicCompareExchange, comparator.type,
                                 {word().pointer, scopeOperand(module_, scope_), semanticsOperand(module_, success),
                                  semanticsOperand(module_, failureSemantics, Access::Load), replacement, comparator});
  return {fromBits(old), matches(old)};
}

Value AtomicObject::testAndSet() {
  if (!isShared() || module_.isShader()) {
    return spirv::compare(module_, OpINotEqual, update(Update::Exchange, module_.constant32(1)), module_.constant32(0));
  }
  return module_.emit(OpAtomicFlagTestAndSet, module_.boolType(),
                      {pointer_, scopeOperand(module_, scope_), semanticsOperand(module_, semantics_)});
}

void AtomicObject::clear() {
  if (!isShared() || module_.isShader()) {
    store(module_.constant32(0));
    return;
  }
  module_.emitVoid(OpAtomicFlagClear, {pointer_, scopeOperand(module_, scope_), semanticsOperand(module_, semantics_)});
}

bool AtomicObject::isShared() const {
  const spv::StorageClass storage = pointer_.type.storage();
  return storage != spv::StorageClass::Function && storage != spv::StorageClass::UniformConstant;
}

// Updates that all acquire and release are sequentially consistent, since each one reads from the one before it.
bool AtomicObject::mustUpdate() const {
  return module_.isShader() && orderIn(semantics_.known) == Order::SequentiallyConsistent;
}

AtomicObject::Word AtomicObject::word() {
  const auto pointerTo = [&](Value pointer, unsigned bits) {
    return spirv::bitcast(module_, pointer, module_.pointerType(module_.intType(bits), pointer.type.storage()));
  };
  if (fillsWord()) return {pointerTo(pointer_, bits_), {}};

  // Stepping back from the pointer, and not masking its address, lets a driver still see where it points.
  const Type size = module_.sizeType();
  const Value address = module_.emit(OpConvertPtrToU, size, {pointer_});
  const Value offset = module_.emit(OpBitwiseAnd, size, {address, module_.constant(size, 3)});
  const Value bytes = pointerTo(pointer_, 8);
  const Value start =
      module_.isShader() ? module_.emit(OpConvertUToPtr, bytes.type, {module_.emit(OpISub, size, {address, offset})})
                         : module_.emit(OpPtrAccessChain, bytes.type, {bytes, module_.emit(OpSNegate, size, {offset})});
  // SPIR is little-endian.
  const Value offset32 = spirv::resize(module_, offset, module_.intType(32), false);
  return {pointerTo(start, 32), module_.emit(OpIMul, offset32.type, {offset32, module_.constant32(8)})};
}

Value AtomicObject::toBits(Value value) {
  const Type bits = module_.intType(bits_);
  return type().isPointer() ? module_.emit(OpConvertPtrToU, bits, {value}) : spirv::bitcast(module_, value, bits);
}

Value AtomicObject::fromBits(Value bits) {
  return type().isPointer() ? module_.emit(OpConvertUToPtr, type(), {bits}) : spirv::bitcast(module_, bits, type());
}

Value AtomicObject::extract(const Word& word, Value contents) {
  if (fillsWord()) return fromBits(contents);
  const Value lowered = module_.emit(OpShiftRightLogical, contents.type, {contents, word.shift});
  return fromBits(spirv::resize(module_, lowered, module_.intType(bits_), false));
}

Value AtomicObject::insert(const Word& word, Value contents, Value value) {
  if (fillsWord()) return toBits(value);
  const auto inPlace = [&](Value bits) { return module_.emit(OpShiftLeftLogical, contents.type, {bits, word.shift}); };
  const Value others = module_.emit(OpNot, contents.type, {inPlace(module_.constant32((1U << bits_) - 1))});
  return module_.emit(OpBitwiseOr, contents.type,
                      {module_.emit(OpBitwiseAnd, contents.type, {contents, others}),
                       inPlace(spirv::resize(module_, toBits(value), contents.type, false))});
}

Value AtomicObject::modify(const Change& change) {
  if (pointer_.type.storage() == spv::StorageClass::UniformConstant) {
    throw Refusal(Code::UnsupportedConstruct, "an atomic cannot write to constant memory");
  }
  if (!isShared()) {
    const Value old = load();
    module_.emitVoid(OpStore, {pointer_, change(old)});
    return old;
  }

  const Word place = word();
  const Type wordType = place.pointer.type.element();
  const Value scope = scopeOperand(module_, scope_);
  const Value semantics = semanticsOperand(module_, semantics_);
  const Value relaxed = semanticsOperand(module_, Order::MaskNone);
  // Only a guess, which the exchange checks. An atomic load can cost as much as that.
  const Value first = module_.isShader()
                          ? module_.emit(OpAtomicLoad, wordType, {place.pointer, scope, relaxed})
                          : module_.emit(OpLoad, wordType, {place.pointer, spv::MemoryAccessMask::Volatile});
  const Id before = module_.currentBlock();
  const Id loop = module_.newId();
  const Id after = module_.newId();
  module_.emitVoid(OpBranch, {loop});

  module_.beginBlock(loop);
  const Value assumed = module_.emit(OpPhi, wordType, {first, before, Id{}, loop});
  const std::size_t retryOperand = module_.position() - 2;
  const Value old = extract(place, assumed);
  const Value found =
      module_.emit(OpAtomicCompareExchange, wordType,
                   {place.pointer, scope, semantics, relaxed, insert(place, assumed, change(old)), assumed});
  module_.patch(retryOperand, found);
  const Value isDone = spirv::compare(module_, OpIEqual, found, assumed);
  if (module_.isShader()) module_.emitVoid(OpLoopMerge, {after, loop, spv::LoopControlMask::MaskNone});
  module_.emitVoid(OpBranchConditional, {isDone, after, loop});
  module_.beginBlock(after);
  return old;
}

Value AtomicObject::floatUpdate(Update update, Value value) {
  const bool isAddition = update == Update::FloatAdd || update == Update::FloatSubtract;
  if ((!isAddition && update != Update::FloatMin && update != Update::FloatMax) || type().isVector() ||
      !type().isFloat())
    return {};

  // The extension for half addition adds only a capability to the one that has the instruction.
  const Capability capability = floatCapability(isAddition, bits_);
  const spirv::Extension instructionExtension = target::factsOf(floatCapability(isAddition, 32)).extension;
  const target::Rules& rules = module_.rules();
  if (!rules.allowsCapability(capability) || !rules.allowsSpirvExtension(instructionExtension) ||
      !rules.allowsSpirvExtension(target::factsOf(capability).extension)) {
    return {};
  }
  for (const auto& part : target::floatAtomicParts(bits_, pointer_.type.storage(), isAddition ? "add" : "min_max")) {
    if (!rules.allowsPart(part)) return {};
  }

  if (update == Update::FloatSubtract) value = module_.emit(OpFNegate, type(), {value});
  const spv::Op extremum = update == Update::FloatMin ? OpAtomicFMinEXT : OpAtomicFMaxEXT;
  return module_.emit(isAddition ? OpAtomicFAddEXT : extremum, type(),
                      {pointer_, scopeOperand(module_, scope_), semanticsOperand(module_, semantics_), value});
}

}  // namespace ocl2spv::builtins
