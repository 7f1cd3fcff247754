// Every device has vload_half and vstore_half, and most have an instruction for each.
#include <bit>
#include <limits>

#include "builtins/halves/halves.h"
#include "builtins/integer/word.h"
#include "spirv/term.h"

namespace ocl2spv::builtins::halves {
namespace {

Value asHalves(Module& module, Value variable) {
  module.noteFallback("half");
  return spirv::bitcast(module, variable, module.pointerType(module.floatType(16), spv::StorageClass::Function));
}

/// A float that rounds to the same half as the double does, in every mode. Its last bit is set if any are lost, and so
/// it is never taken for a tie.
Value narrowedToOdd(Module& module, Value number) {
  const unsigned lanes = number.type.lanes();
  const Word bits(module, spirv::bitcast(module, number, module.vectorType(module.intType(64), lanes)));
  const auto constant = [&](double value) { return bits.constant(std::bit_cast<std::uint64_t>(value)); };
  constexpr std::uint64_t kLost = (std::uint64_t{1} << 32) - 1;
  const Word size = bits & std::numeric_limits<std::int64_t>::max();
  const Word lost = size & kLost;
  const Word odd = (size | (lost + bits.constant(kLost))) & ~kLost;
  // What lies past these bounds rounds as they do, and between them a float is normal.
  const Word raised = odd.apply(OpenCLLIB::UMax, constant(0x1p-100));
  const Word bounded = raised.apply(OpenCLLIB::UMin, constant(0x1p100));
  const Word withSign = bounded | (bits - size);
  const Word below = size - bits.constant(1);
  const Value isOrdinary =
      spirv::compare(module, spv::Op::OpULessThan, below.value(), constant(std::numeric_limits<double>::max()).value());
  const Value exact =
      spirv::bitcast(module, spirv::select(module, isOrdinary, withSign.value(), bits.value()), number.type);
  return module.emit(spv::Op::OpFConvert, module.vectorType(module.floatType(32), lanes), {exact});
}

// A shader has neither, and its own conversions may lose subnormal numbers. These two work on the bits.
Value widenInShader(const spirv::Term& bits, Type floats) {
  const spirv::Term whole = bits.resized(32);
  const spirv::Term size = whole & 0x7fff;
  const spirv::Term subnormal = size.converted(spv::Op::OpConvertUToF, floats) * 0x1p-24;
  const spirv::Term normal = (size << 13) + (size < 0x7c00).choose(size.like(112 << 23), 224 << 23);
  return ((size < 0x400).choose(subnormal.bits(), normal) | ((whole ^ size) << 16)).as(floats).value();
}

Value roundInShader(const spirv::Term& number, mangle::Rounding rounding) {
  using enum mangle::Rounding;
  using spirv::Term;
  const Term size = number.bits() & 0x7fffffff;
  const Term exponent = size >> 23;
  const Term isNormal = exponent > 112;
  const Term digits =
      isNormal.choose(size - (112 << 23), (size & 0x7fffff) | (exponent.apply(GLSLstd450UMin, 1) << 23));
  const Term dropped = isNormal.choose(size.like(13), (size.like(126) - exponent).apply(GLSLstd450UMin, 31));
  const Term mask = (size.like(1) << dropped) - 1;
  Term increment = rounding == NearestEven ? (mask >> 1) + ((digits >> dropped) & 1) : size.like(0);
  if (rounding == TowardPositive) increment = number.isNegative().choose(size.like(0), mask);
  if (rounding == TowardNegative) increment = number.isNegative().choose(mask, 0);
  const Term greatest = increment.equals(0).choose(size.like(0x7bff), 0x7c00);
  const Term finite = ((digits + increment) >> dropped).apply(GLSLstd450UMin, greatest);
  const Term other = (size > 0x7f800000).choose(size.like(0x7e00), 0x7c00);
  return ((size < 0x7f800000).choose(finite, other) | ((number.bits() ^ size) >> 16)).resized(16).value();
}

}  // namespace

Value widen(Module& module, Value bits) {
  const unsigned lanes = bits.type.lanes();
  const Type floats = module.vectorType(module.floatType(32), lanes);
  if (module.isShader()) return widenInShader({module, bits}, floats);
  const Value variable = module.temporary(bits.type);
  module.emitVoid(spv::Op::OpStore, {variable, bits});
  const Value first = module.constant(module.sizeType(), 0);
  const Value pointer = asHalves(module, variable);
  if (lanes == 1) return module.extended(OpenCLLIB::Vload_half, floats, {first, pointer});
  return module.extended(OpenCLLIB::Vload_halfn, floats, {first, pointer, Literal{lanes}});
}

Value round(Module& module, Value number, std::optional<mangle::Rounding> rounding) {
  using namespace OpenCLLIB;
  if (number.type.width() == 64) number = narrowedToOdd(module, number);
  if (module.isShader()) return roundInShader({module, number}, rounding.value_or(mangle::Rounding::NearestEven));
  const bool isVector = number.type.isVector();
  const Type bits = module.vectorType(module.intType(16), number.type.lanes());
  const Value variable = module.temporary(bits);
  const Value first = module.constant(module.sizeType(), 0);
  const Value pointer = asHalves(module, variable);
  if (rounding) {
    module.extended(isVector ? Vstore_halfn_r : Vstore_half_r, module.voidType(), {number, first, pointer, *rounding});
  } else {
    module.extended(isVector ? Vstore_halfn : Vstore_half, module.voidType(), {number, first, pointer});
  }
  return module.emit(spv::Op::OpLoad, bits, {variable});
}

}  // namespace ocl2spv::builtins::halves
