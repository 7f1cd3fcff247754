// A builtin that only moves halves gets their bits. One that computes gets floats, and its result is rounded once. The
// few whose meaning depends on the format have a form of their own.
#include "builtins/halves/halves.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include <utility>

#include "builtins/integer/word.h"
#include "builtins/registry/symbols.h"
#include "support/refusal.h"

namespace ocl2spv::builtins::halves {
namespace {

using enum spv::Op;

bool isHalf(Type type) { return type.isFloat() && type.width() == 16; }

Type floatsLike(Module& module, Type model) { return module.vectorType(module.floatType(32), model.lanes()); }

Value floatConstant(Module& module, Type type, float number) {
  return module.constant(type, std::bit_cast<std::uint32_t>(number));
}

/// Where a declaration has halves.
struct Places {
  bool result;
  std::vector<bool> parameters;
};

/// The call as it would be with floats in place of halves.
class FloatCall final : public Call {
 public:
  FloatCall(Call& call, const Places& places) : call_(call), places_(places), floats_(call.argumentCount()) {}

  [[nodiscard]] Module& module() const override { return call_.module(); }
  [[nodiscard]] const mangle::Signature& signature() const override { return call_.signature(); }
  [[nodiscard]] Type resultType() const override {
    return places_.result ? floatsLike(module(), call_.resultType()) : call_.resultType();
  }
  [[nodiscard]] std::size_t argumentCount() const override { return call_.argumentCount(); }

  Value argument(std::size_t index) override {
    if (index >= places_.parameters.size() || !places_.parameters[index]) return call_.argument(index);
    if (!floats_[index]) floats_[index] = widen(module(), call_.argument(index));
    return floats_[index];
  }

  /// A second result, as of sincos, goes by way of a variable.
  Value pointerArgument(std::size_t index, Type pointee) override {
    if (!places_.result || pointee != resultType()) return call_.pointerArgument(index, pointee);
    output_ = call_.pointerArgument(index, call_.resultType());
    return module().temporary(pointee);
  }

  [[nodiscard]] std::optional<std::uint64_t> constantArgument(std::size_t index) const override {
    return call_.constantArgument(index);
  }
  [[nodiscard]] std::vector<std::uint64_t> possibleArguments(std::size_t index) const override {
    return call_.possibleArguments(index);
  }
  Type passedType(std::size_t index) override { return call_.passedType(index); }
  [[nodiscard]] std::optional<ObjectLayout> pointedObject(std::size_t index) const override {
    return call_.pointedObject(index);
  }
  Value specificPointer(std::size_t index) override { return call_.specificPointer(index); }
  Value kernelArgument(std::size_t index) override { return call_.kernelArgument(index); }

  void setArgument(std::size_t index, Value number) { floats_[index] = number; }

  /// What the real call gives for this result.
  Value finish(Value result, std::optional<mangle::Rounding> rounding = {}) {
    if (output_) {
      const Value second = module().emit(OpLoad, result.type, {module().temporary(result.type)});
      module().emitVoid(OpStore, {output_, round(module(), second)});
    }
    return places_.result ? round(module(), result, rounding) : result;
  }

 private:
  Call& call_;
  const Places& places_;
  std::vector<Value> floats_;
  Value output_;
};

Value nextAfter(Call& call) {
  Module& module = call.module();
  const Word from(call, 0);
  const Word to(call, 1);
  const Value x = widen(module, from.value());
  const Value y = widen(module, to.value());
  const auto holds = [&](spv::Op test, Value left, Value right) { return spirv::compare(module, test, left, right); };
  const auto choose = [&](Value condition, Word one, Word other) {
    return Word(module, spirv::select(module, condition, one.value(), other.value()));
  };
  const Word one = from.constant(1);
  const Word minusOne = from.constant(0xffff);
  const Value zero = module.null(x.type);
  const Value rises = holds(OpFOrdLessThan, x, y);
  const Word ifPositive = choose(rises, one, minusOne);
  const Word ifNegative = choose(rises, minusOne, one);
  Word next = from + choose(holds(OpFOrdGreaterThan, x, zero), ifPositive, ifNegative);
  const Word least = (to & 0x8000) | one;
  next = choose(holds(OpFOrdEqual, x, zero), least, next);
  next = choose(holds(OpFOrdEqual, x, y), to, next);
  const Word notANumber = from.constant(0x7e00);
  return choose(holds(OpUnordered, x, y), notANumber, next).value();
}

Value quietNan(Call& call) {
  const Word code = Word(call, 0) & 0x1ff;
  return (code | code.constant(0x7e00)).value();
}

/// The float that a test of a class must get to answer for the half.
Value standIn(Call& call, spv::Op test) {
  Module& module = call.module();
  const Type floats = floatsLike(module, call.argument(0).type);
  if (test == OpSignBitSet) return spirv::bitcast(module, (Word(call, 0).resized(32) << 16).value(), floats);
  // The least normal half becomes the least normal float.
  const Value number = widen(module, call.argument(0));
  return module.emit(OpFMul, floats, {number, floatConstant(module, floats, 0x1p-112F)});
}

/// A sine of either is NaN, but on PoCL an infinite lane spoils the tiny ones beside it.
Value nanForInfinity(Module& module, Value angle) {
  const Value isInfinite = module.emit(OpIsInf, module.vectorType(module.boolType(), angle.type.lanes()), {angle});
  return spirv::select(module, isInfinite, floatConstant(module, angle.type, NAN), angle);
}

/// A fraction stays below 1, also when it is rounded.
Value belowOne(Module& module, Value fraction) {
  const Value greatest = floatConstant(module, fraction.type, 0x1.ffcp-1F);
  return spirv::select(module, spirv::compare(module, OpFOrdGreaterThan, fraction, greatest), greatest, fraction);
}

bool isExtended(const Writes& writes, std::initializer_list<OpenCLLIB::Entrypoints> instructions) {
  const auto* extended = std::get_if<Extended>(&writes);
  return extended != nullptr && std::ranges::count(instructions, extended->instruction) != 0;
}

bool onlyMoves(const Writes& writes) {
  using namespace OpenCLLIB;
  return std::holds_alternative<VectorAccess>(writes) || std::holds_alternative<Atomic>(writes) ||
         isExtended(writes, {Select, Bitselect, Shuffle, Shuffle2}) ||
         holdsAnyOf(writes, {OpBitcast, OpSelect, OpLoad, OpStore, OpSpecConstant, OpSpecConstantComposite});
}

bool takesFloatsToo(const Writes& writes) {
  const auto* custom = std::get_if<Custom>(&writes);
  if (custom == nullptr) return !std::holds_alternative<ByGrammar>(writes) && !std::holds_alternative<Shaped>(writes);
  return custom->opcodes.front() == OpNop ||
         holdsAnyOf(writes, {OpDot, OpGroupBroadcast, OpImageRead, OpImageSampleExplicitLod, OpImageWrite});
}

Value computeAsFloats(Call& call, const Builtin& generator, const Writes& writes, const Places& places) {
  FloatCall floats(call, places);
  std::optional<mangle::Rounding> rounding;
  if (const auto* conversion = std::get_if<Conversion>(&writes); conversion != nullptr && places.result) {
    const mangle::Suffix suffix = conversion->suffix.value_or(call.signature().suffix);
    rounding = suffix.rounding;
    if (call.argument(0).type.isFloat() && !suffix.saturates) return round(call.module(), call.argument(0), rounding);
  }
  if (holdsAnyOf(writes, {OpIsNormal, OpSignBitSet}))
    floats.setArgument(0, standIn(call, std::get<LaneTest>(writes).opcode));
  if (isExtended(writes, {OpenCLLIB::Sin, OpenCLLIB::Cos, OpenCLLIB::Tan, OpenCLLIB::Sincos}) &&
      call.resultType().isVector())
    floats.setArgument(0, nanForInfinity(call.module(), floats.argument(0)));
  const Value result = generator(floats);
  return floats.finish(isExtended(writes, {OpenCLLIB::Fract}) ? belowOne(call.module(), result) : result, rounding);
}

}  // namespace

bool areAmong(const Declaration& declaration) {
  return isHalf(declaration.result) || std::ranges::any_of(declaration.parameters, isHalf);
}

Builtin adapt(Builtin generator, const Writes& writes, const Declaration& declaration) {
  if (onlyMoves(writes)) return generator;
  if (!takesFloatsToo(writes)) refuse();
  if (isExtended(writes, {OpenCLLIB::Nextafter})) return nextAfter;
  if (isExtended(writes, {OpenCLLIB::Nan})) return quietNan;
  Places places{.result = isHalf(declaration.result)};
  for (const Type type : declaration.parameters) places.parameters.push_back(isHalf(type));
  return [generator = std::move(generator), writes, places = std::move(places)](Call& call) {
    return computeAsFloats(call, generator, writes, places);
  };
}

void refuse() { throw MissingFeature("cl_khr_fp16 (not on the device, and no fallback serves here)"); }

}  // namespace ocl2spv::builtins::halves
