#include "spirv/shader_forms.h"

#include <limits>
#include <numbers>

#include "spirv/facts.h"
#include "spirv/term.h"

namespace ocl2spv::spirv {
namespace {

using enum spv::Op;
using Terms = std::span<const Term>;
using Formula = Term (*)(Terms);

template <GLSLstd450 kInstruction>
Term glsl(Terms x) {
  if (x.size() == 1) return x[0].apply(kInstruction);
  return x.size() == 2 ? x[0].apply(kInstruction, x[1]) : x[0].apply(kInstruction, x[1], x[2]);
}

Term signFill(const Term& x) { return x.apply(OpShiftRightArithmetic, x.width() - 1); }
Term magnitudeBits(const Term& x) { return x.bits() & (x.signBit() - 1); }
Term withSignOf(const Term& x, const Term& sign) {
  return (magnitudeBits(x) | (sign.bits() & x.signBit())).as(x.type());
}

Term roundedAway(Terms x) {
  const Term whole = x[0].apply(GLSLstd450Trunc);
  return ((x[0] - whole).apply(GLSLstd450FAbs) >= 0.5).choose(whole + withSignOf(whole.like(1.0), x[0]), whole);
}

/// Vulkan's is undefined at zero and below.
Term inverseRoot(Terms x) {
  const Term infinite = withSignOf(x[0].like(std::numeric_limits<double>::infinity()), x[0]);
  const Term other = x[0].equals(0.0).choose(infinite, std::numeric_limits<double>::quiet_NaN());
  return (x[0] > 0.0).choose(x[0].apply(GLSLstd450InverseSqrt), other);
}

// Vulkan counts bits only in words of 32.
Term countOfOnes(const Term& x) {
  const Term low = x.resized(32).apply(OpBitCount);
  return (x.width() == 64 ? low + (x >> 32).resized(32).apply(OpBitCount) : low).resized(x.width());
}

Term leadingZeros(Terms x) {
  Term top = x[0].resized(32).apply(GLSLstd450FindUMsb);
  if (x[0].width() == 64) {
    const Term high = (x[0] >> 32).resized(32);
    top = high.equals(0).choose(top, high.apply(GLSLstd450FindUMsb) + 32);
  }
  return (top.like(x[0].width() - 1) - top).resized(x[0].width());
}

template <bool kIsSigned>
Term highProduct(Terms x) {
  const unsigned width = x[0].width();
  if (width < 64)
    return ((x[0].resized(2 * width, kIsSigned) * x[1].resized(2 * width, kIsSigned)) >> width).resized(width);
  constexpr std::uint64_t kLow = 0xffffffff;
  const Term first = (x[0] >> 32) * (x[1] & kLow) + (((x[0] & kLow) * (x[1] & kLow)) >> 32);
  const Term second = (x[0] & kLow) * (x[1] >> 32) + (first & kLow);
  const Term high = (x[0] >> 32) * (x[1] >> 32) + (first >> 32) + (second >> 32);
  return kIsSigned ? high - (signFill(x[0]) & x[1]) - (signFill(x[1]) & x[0]) : high;
}

/// `result` is right unless the top bit of `overflow` is set, and then the right one has the sign of `direction`.
Term saturatedBy(const Term& overflow, const Term& direction, const Term& result) {
  return overflow.isNegative().choose(signFill(direction) ^ (result.signBit() - 1), result);
}

Term unsignedSum(const Term& left, const Term& right) { return left + right.apply(GLSLstd450UMin, ~left); }

Term signedMultiplyAdd(Terms x) {
  const Term low = x[0] * x[1] + x[2];
  const Term high = highProduct<true>(x) + signFill(x[2]) + (low < x[2]).choose(low.like(1), 0);
  return high.equals(signFill(low)).choose(low, signFill(high) ^ (low.signBit() - 1));
}

Term rotated(Terms x) {
  const unsigned mask = x[0].width() - 1;
  return (x[0] << (x[1] & mask)) | (x[0] >> (x[1].apply(OpSNegate) & mask));
}

Term upsampled(Terms x) { return (x[0].resized(2 * x[0].width()) << x[0].width()) | x[1].resized(2 * x[0].width()); }

// clang-format off
Formula formulaFor(OpenCLLIB::Entrypoints instruction) {
  using namespace OpenCLLIB;
  switch (instruction) {
    // LLVM makes this of a mask on the bits too, and a driver's own may flush or keep the sign of a zero.
    case Fabs: return [](Terms x) { return magnitudeBits(x[0]).as(x[0].type()); };
    case Floor: return glsl<GLSLstd450Floor>;
    case Ceil: return glsl<GLSLstd450Ceil>;
    case Trunc: return glsl<GLSLstd450Trunc>;
    case Rint: return glsl<GLSLstd450RoundEven>;
    case Round: return roundedAway;
    case Copysign: return [](Terms x) { return withSignOf(x[0], x[1]); };
    case Fmax: case FMax_common: return glsl<GLSLstd450NMax>;
    case Fmin: case FMin_common: return glsl<GLSLstd450NMin>;
    case FClamp: return [](Terms x) { return x[0].apply(GLSLstd450NMax, x[1]).apply(GLSLstd450NMin, x[2]); };
    case Mad: return glsl<GLSLstd450Fma>;
    case Native_sin: return glsl<GLSLstd450Sin>;
    case Native_cos: return glsl<GLSLstd450Cos>;
    case Native_tan: return glsl<GLSLstd450Tan>;
    case Native_exp: return glsl<GLSLstd450Exp>;
    case Native_exp2: return glsl<GLSLstd450Exp2>;
    case Native_exp10: return [](Terms x) { return (x[0] * std::numbers::ln10).apply(GLSLstd450Exp); };
    case Native_log: return glsl<GLSLstd450Log>;
    case Native_log2: return glsl<GLSLstd450Log2>;
    case Native_log10: return [](Terms x) { return x[0].apply(GLSLstd450Log) * std::numbers::log10e; };
    case Native_powr: return glsl<GLSLstd450Pow>;
    case Native_sqrt: return glsl<GLSLstd450Sqrt>;
    case Native_rsqrt: return inverseRoot;
    case Native_divide: return [](Terms x) { return x[0] / x[1]; };
    case Native_recip: return [](Terms x) { return x[0].like(1.0) / x[0]; };

    case SMax: return glsl<GLSLstd450SMax>;
    case SMin: return glsl<GLSLstd450SMin>;
    case UMax: return glsl<GLSLstd450UMax>;
    case UMin: return glsl<GLSLstd450UMin>;
    case SClamp: return glsl<GLSLstd450SClamp>;
    case UClamp: return glsl<GLSLstd450UClamp>;
    case SAbs: return [](Terms x) { return x[0].isNegative().choose(x[0].apply(OpSNegate), x[0]); };
    case UAbs: return [](Terms x) { return x[0]; };
    case SAbs_diff: return [](Terms x) { return glsl<GLSLstd450SMax>(x) - glsl<GLSLstd450SMin>(x); };
    case UAbs_diff: return [](Terms x) { return glsl<GLSLstd450UMax>(x) - glsl<GLSLstd450UMin>(x); };
    case SAdd_sat: return [](Terms x) { const Term sum = x[0] + x[1]; return saturatedBy((x[0] ^ sum) & (x[1] ^ sum), x[0], sum); };
    case SSub_sat: return [](Terms x) { const Term rest = x[0] - x[1]; return saturatedBy((x[0] ^ rest) & (x[0] ^ x[1]), x[0], rest); };
    case UAdd_sat: return [](Terms x) { return unsignedSum(x[0], x[1]); };
    case USub_sat: return [](Terms x) { return glsl<GLSLstd450UMax>(x) - x[1]; };
    case SHadd: return [](Terms x) { return (x[0] & x[1]) + (x[0] ^ x[1]).apply(OpShiftRightArithmetic, 1); };
    case SRhadd: return [](Terms x) { return (x[0] | x[1]) - (x[0] ^ x[1]).apply(OpShiftRightArithmetic, 1); };
    case UHadd: return [](Terms x) { return (x[0] & x[1]) + ((x[0] ^ x[1]) >> 1); };
    case URhadd: return [](Terms x) { return (x[0] | x[1]) - ((x[0] ^ x[1]) >> 1); };
    case SMul_hi: return highProduct<true>;
    case UMul_hi: return highProduct<false>;
    case SMad_hi: return [](Terms x) { return highProduct<true>(x) + x[2]; };
    case UMad_hi: return [](Terms x) { return highProduct<false>(x) + x[2]; };
    case SMad_sat: return signedMultiplyAdd;
    case UMad_sat: return [](Terms x) { return highProduct<false>(x).equals(0).choose(unsignedSum(x[0] * x[1], x[2]), -1); };
    case SMul24: case UMul24: return [](Terms x) { return x[0] * x[1]; };
    case SMad24: case UMad24: return [](Terms x) { return x[0] * x[1] + x[2]; };
    case Clz: return leadingZeros;
    case Ctz: return [](Terms x) { return countOfOnes(~x[0] & (x[0] - 1)); };
    case Popcount: return [](Terms x) { return countOfOnes(x[0]); };
    case Rotate: return rotated;
    case S_Upsample: case U_Upsample: return upsampled;
    case Bitselect: return [](Terms x) { return (x[0].bits() ^ ((x[0].bits() ^ x[1].bits()) & x[2].bits())).as(x[0].type()); };
    default: return nullptr;
  }
}
// clang-format on

}  // namespace

bool hasShaderForm(OpenCLLIB::Entrypoints instruction) { return formulaFor(instruction) != nullptr; }

Value shaderForm(Module& module, OpenCLLIB::Entrypoints instruction, Type type, Operands operands) {
  const Formula formula = formulaFor(instruction);
  if (formula == nullptr) throw notImplemented("this use of " + std::string(nameOf(instruction)) + " for Vulkan");
  if (instruction == OpenCLLIB::S_Upsample || instruction == OpenCLLIB::U_Upsample)
    type = module.vectorType(module.intType(type.width() / 2), type.lanes());
  std::vector<Term> terms;
  for (const Operand operand : operands) terms.emplace_back(module, Value{Id{operand.word}, type});
  return formula(terms).value();
}

// Classes go by the bits, since a device need not promise to know NaN.
Value shaderTest(Module& module, spv::Op opcode, Value left, Value right) {
  const Term x(module, left);
  const Term y(module, right);
  const std::uint64_t infinity = x.width() == 64 ? std::uint64_t{0x7ff} << 52 : 0xff << 23;
  const std::uint64_t leastNormal = infinity & -infinity;
  const auto isNan = [&](const Term& number) { return magnitudeBits(number) > infinity; };
  switch (opcode) {
    case OpIsNan: return isNan(x).value();
    case OpIsInf: return magnitudeBits(x).equals(infinity).value();
    case OpIsFinite: return (magnitudeBits(x) < infinity).value();
    case OpIsNormal: return (magnitudeBits(x) - leastNormal < infinity - leastNormal).value();
    case OpSignBitSet: return x.isNegative().value();
    case OpUnordered: return isNan(x).orElse(isNan(y)).value();
    case OpOrdered: return isNan(x).orElse(isNan(y)).apply(OpLogicalNot).value();
    case OpLessOrGreater: return x.test(OpFOrdNotEqual, y).value();
    default: return x.test(opcode, y).value();
  }
}

// A device may multiply by the reciprocal, which is out of range for the largest divisors and for subnormal ones.
Value shaderQuotient(Module& module, Value dividend, Value divisor) {
  const Term y(module, divisor);
  const Term size = y.apply(GLSLstd450FAbs);
  const std::optional<DeviceProfile>& device = module.rules().device();
  const bool keepsSubnormals = device && std::ranges::count(device->floatControls, "DenormPreserve32") != 0;
  const Term scale =
      (size > 0x1p126)
          .choose(y.like(0.25), keepsSubnormals ? (size < 0x1p-126).choose(y.like(0x1p24), 1.0) : y.like(1.0));
  const Term x(module, dividend);
  // Mesa gives garbage where it finds that a divisor is zero.
  const Term infinity =
      ((y.bits() & y.signBit()) | y.like(std::numeric_limits<double>::infinity()).bits()).as(y.type());
  return y.equals(0.0).choose(x * infinity, x / (y * scale) * scale).value();
}

}  // namespace ocl2spv::spirv
