// Random statements that move or combine lanes.
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <bit>

#include "ir_writer.h"

namespace ocl2spv::difftest {
namespace {

Value anyVector(IrWriter& ir) { return ir.any(ir.asVector(ir.anyType())); }

/// The host's scalariser is wrong for an index type that cannot count all the lanes.
Value anyLane(IrWriter& ir, const Value& vector) {
  const unsigned leastBits = std::bit_width(vector.type.lanes - 1);
  return ir.below({std::max(ir.anyWidth(), leastBits)}, vector.type.lanes);
}

void extract(IrWriter& ir) {
  const Value vector = anyVector(ir);
  const Value index = anyLane(ir, vector);
  ir.keep(ir.emit(vector.type.withLanes(0), fill("extractelement $0, $1", {vector.typed(), index.typed()})));
}

void insert(IrWriter& ir) {
  const Value vector = anyVector(ir);
  ir.keep(ir.emit(vector.type,
                  fill("insertelement $0, $1, $2",
                       {vector.typed(), ir.any(vector.type.withLanes(0)).typed(), anyLane(ir, vector).typed()})));
}

void shuffle(IrWriter& ir) {
  const Value first = anyVector(ir);
  const Type result = ir.asVector(first.type.withLanes(0));
  std::vector<std::string> mask(result.lanes);
  for (std::string& lane : mask) lane = "i32 " + std::to_string(ir.random().below(2 * first.type.lanes));
  ir.keep(ir.emit(result, fill("shufflevector $0, $1, $2 <$3>", {first.typed(), ir.any(first.type).typed(),
                                                                 result.integer(32).text(), llvm::join(mask, ", ")})));
}

void bitCast(IrWriter& ir) {
  const Value source = ir.random().percent(70) ? anyVector(ir) : ir.any(ir.anyType());
  const unsigned total = source.type.totalBits();
  std::vector<Type> choices = {{total}};
  for (unsigned lanes = 1; lanes <= 33; ++lanes) {
    if (total % lanes != 0) continue;
    choices.push_back({total / lanes, lanes});
    if (total / lanes == 32 || total / lanes == 64) choices.push_back({total / lanes, lanes, true});
  }
  const Type result = ir.random().from(choices);
  // The host loses lanes of a bitcast such as <4 x i48> to <6 x float>.
  const bool defeatsHost =
      source.type.lanes > 0 && !std::has_single_bit(source.type.bits) && !std::has_single_bit(result.count());
  ir.keep(ir.cast("bitcast", source, defeatsHost ? Type{total} : result));
}

void reduce(IrWriter& ir) {
  const Value vector = anyVector(ir);
  const Type lane = vector.type.withLanes(0);
  const std::string name = lane.isFloat
                               ? ir.random().word({"fadd", "fmul", "fmin", "fmax", "fminimum", "fmaximum"})
                               : ir.random().word({"add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax"});
  std::vector<Value> arguments = {vector};
  if (name == "fadd" || name == "fmul") arguments.insert(arguments.begin(), ir.any(lane));
  const Value total = ir.call(lane, "vector.reduce." + name, arguments);
  ir.keep(name == "fmin" || name == "fmax" ? ir.withOneZero(total) : total);
}

void rearrange(IrWriter& ir) {
  const Value vector = anyVector(ir);
  const Type type = vector.type;
  const auto lane = [&] { return std::to_string(ir.random().below(type.lanes)); };
  switch (ir.random().below(4)) {
    case 0: return ir.keep(ir.call(type, "vector.reverse", {vector}));
    case 1: return ir.keep(ir.call(type, "vector.splice.left", {vector, ir.any(type), {{32}, lane()}}));
    case 2: return ir.keep(ir.call(type.withLanes(2 * type.lanes), "vector.interleave2", {vector, ir.any(type)}));
    default: return ir.keep(ir.call(type.withLanes(1), "vector.extract", {vector, {{64}, lane()}}));
  }
}

}  // namespace

std::vector<Statement> vectorStatements() {
  return {{extract, 2}, {insert, 2}, {shuffle, 2}, {bitCast, 4}, {reduce, 3}, {rearrange, 1}};
}

}  // namespace ocl2spv::difftest
