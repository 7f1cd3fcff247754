#include "builtins/integer/amd_media.h"

#include <bit>

#include "builtins/integer/word.h"
#include "builtins/registry/arguments.h"

namespace ocl2spv::builtins::amd_media {
namespace {

using enum spv::Op;

/// The sum of term(0) to term(count - 1).
template <typename Term>
Word sumOf(unsigned count, Term term) {
  Word sum = term(0);
  for (unsigned index = 1; index < count; ++index) sum = sum + term(index);
  return sum;
}

Word differenceOf(Word left, Word right, Differences differences) {
  const unsigned width = differences.width;
  const Word sum = sumOf(32 / width, [&](unsigned index) {
    const Word reference = right.field(index * width, width);
    const Word difference = left.field(index * width, width).apply(OpenCLLIB::UAbs_diff, reference);
    return differences.skipsZeros ? difference.where(reference) : difference;
  });
  return sum << differences.shift;
}

struct Extremes {
  OpenCLLIB::Entrypoints least;
  OpenCLLIB::Entrypoints greatest;
};

Extremes extremesFor(const Call& call) {
  if (call.resultType().isFloat()) return {OpenCLLIB::Fmin, OpenCLLIB::Fmax};
  return isSigned(call, 0) ? Extremes{OpenCLLIB::SMin, OpenCLLIB::SMax} : Extremes{OpenCLLIB::UMin, OpenCLLIB::UMax};
}

}  // namespace

Value pack(Call& call) {
  spirv::Module& module = call.module();
  const Word words(module, module.emit(OpConvertFToU, module.vectorType(call.resultType(), 4), {call.argument(0)}));
  const Word bytes = words & 0xff;
  return sumOf(4, [&](unsigned index) { return bytes.lane(index) << (8 * index); }).value();
}

Value unpack(Call& call, unsigned byte) {
  return call.module().emit(OpConvertUToF, call.resultType(), {Word(call, 0).field(8 * byte, 8).value()});
}

Value align(Call& call, unsigned unit) {
  const Word count = (Word(call, 2) << std::countr_zero(unit)) & 31;
  const Word low = Word(call, 1) >> count;
  // Two shifts, since one by 32 - count would be undefined for a count of 0.
  const Word high = Word(call, 0) << 1;
  return (low | high << (count ^ 31)).value();
}

Value averageBytes(Call& call) {
  const Word left(call, 0);
  const Word right(call, 1);
  const Word roundings(call, 2);
  const auto average = [&](unsigned index) {
    Word sum = left.field(8 * index, 8);
    sum = sum + right.field(8 * index, 8);
    sum = sum + roundings.field(8 * index, 1);
    return sum >> 1 << (8 * index);
  };
  return sumOf(4, average).value();
}

Value sumDifferences(Call& call, Differences differences) {
  const Word left(call, 0);
  const Word right(call, 1);
  const Word start(call, 2);
  const Word sums = differenceOf(left, right, differences);
  return (start + (call.resultType().isVector() ? sums : sums.sumOfLanes())).value();
}

Value sumWindows(Call& call, Differences differences) {
  const Word bytes(call, 0);
  const Word reference(call, 1);
  const Word starts(call, 2);
  const auto window = [&](unsigned index) {
    const Word sum = differenceOf((bytes >> (8 * index)).resized(32), reference, differences).resized(64);
    return ((sum + (starts >> (16 * index))) & 0xffff) << (16 * index);
  };
  return sumOf(4, window).value();
}

Value makeMask(Call& call) {
  const Word width = Word(call, 0) & 31;
  const Word offset = Word(call, 1) & 31;
  const Word one = width.constant(1);
  return (((one << width) - one) << offset).value();
}

Value extractField(Call& call) {
  const spv::Op shiftRight = isSigned(call, 0) ? OpShiftRightArithmetic : OpShiftRightLogical;
  const Word offset = Word(call, 1) & 31;
  const Word width = Word(call, 2) & 31;
  const Word spare = (width.constant(32) - width) & 31;
  // A field that passes the top is already extended by the first shift, and the other two leave it alone.
  return (Word(call, 0).apply(shiftRight, offset) << spare).apply(shiftRight, spare).where(width).value();
}

Value rank(Call& call, Rank wanted) {
  const auto [least, greatest] = extremesFor(call);
  const Word first(call, 0);
  const Word second(call, 1);
  const Word third(call, 2);
  if (wanted == Rank::Least) return first.apply(least, second).apply(least, third).value();
  const Word upper = first.apply(greatest, second);
  if (wanted == Rank::Greatest) return upper.apply(greatest, third).value();
  const Word lower = first.apply(least, second);
  return lower.apply(greatest, upper.apply(least, third)).value();
}

}  // namespace ocl2spv::builtins::amd_media
