#include "builtins/conversion/short_floats.h"

#include "builtins/integer/word.h"
#include "builtins/registry/arguments.h"
#include "mangle/words.h"

namespace ocl2spv::builtins::short_floats {
namespace {

/// No value unless the target grants the instruction.
Value withInstruction(Call& call, spv::Op opcode) {
  if (!call.module().rules().grantsCapability(grammar::find(opcode)->capabilities().front())) return {};
  return emitForCall(call, opcode, {call.argument(0)});
}

/// The bits of the float, rounded to nearest even at bit `dropped`. Those below it are left over from the sum.
Word roundedBits(Call& call, unsigned dropped) {
  spirv::Module& module = call.module();
  const Value value = call.argument(0);
  const Word bits(module, spirv::bitcast(module, value, module.vectorType(module.intType(32), value.type.lanes())));
  const Word parity = bits.field(dropped, 1);
  const Word bias = parity + bits.constant((1U << (dropped - 1)) - 1);
  const Word rounded = bits + bias;
  const Word quiet = bits | bits.constant(0x40'0000);
  const Word size = bits & 0x7fff'ffff;
  const Value isNan = spirv::compare(module, spv::Op::OpUGreaterThan, size.value(), bits.constant(0x7f80'0000).value());
  return {module, spirv::select(module, isNan, quiet.value(), rounded.value())};
}

/// Calls `visit(rest, row, lanes)` for each name, with the __spirv_ row that it stands for.
template <typename Visit>
void forEachConversion(Visit visit) {
  for (const unsigned lanes : mangle::kLaneCounts) {
    const std::string count = mangle::spellLanes(lanes);
    visit(std::string("bfloat16").append(count).append("_as_ushort").append(count), kRows[0], lanes);
    visit(std::string("as_bfloat16").append(count).append("_float").append(count), kRows[1], lanes);
  }
}

}  // namespace

Value toBfloat(Call& call) {
  if (const Value result = withInstruction(call, newer::OpConvertFToBF16INTEL)) return result;
  return (roundedBits(call, 16) >> 16).resized(16).value();
}

Value fromBfloat(Call& call) {
  if (const Value result = withInstruction(call, newer::OpConvertBF16ToFINTEL)) return result;
  return spirv::bitcast(call.module(), (Word(call, 0).resized(32) << 16).value(), call.resultType());
}

Value toTensorFloat(Call& call) {
  if (const Value result = withInstruction(call, newer::OpRoundFToTF32INTEL)) return result;
  return spirv::bitcast(call.module(), (roundedBits(call, 13) & 0xffff'e000).value(), call.resultType());
}

void parse(std::string_view rest, const RowVisitor& visit) {
  forEachConversion([&](const std::string& name, const Row& row, unsigned lanes) {
    if (name != rest) return;
    Overload overload = row.overloads.front();
    overload.lanes = Lanes::of(lanes);
    visit({.overloads = overload, .writes = row.writes});
  });
}

std::vector<std::string> list() {
  std::vector<std::string> rests;
  forEachConversion([&](const std::string& name, const Row&, unsigned) { rests.push_back(name); });
  return rests;
}

}  // namespace ocl2spv::builtins::short_floats
