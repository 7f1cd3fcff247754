// Random statements that make poison and freeze it, or that trap. Where a frozen value is arbitrary, only a result that
// is the same for every fixed value is kept.
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

#include "ir_writer.h"

namespace ocl2spv::difftest {
namespace {

using std::to_string;

/// A value, and in which lanes it may be poison or undef.
struct Tainted {
  Value value;
  Value isBad;
};

Value always(Type type) { return IrWriter::splat(type.integer(1), "true"); }

Tainted wildShift(IrWriter& ir, Type type) {
  const Value value = ir.any(type);
  const Value amount = ir.random().percent(50) ? ir.constant(type) : ir.below(type, 2 * type.bits);
  const Value isBad = ir.compare("ugt", amount, IrWriter::splat(type, to_string(type.bits - 1)));
  return {ir.binary(ir.random().word({"shl", "lshr", "ashr"}), value, amount), isBad};
}

Tainted overflow(IrWriter& ir, Type type) {
  const Value left = ir.random().percent(50) ? ir.constant(type) : ir.any(type);
  const Value right = ir.constant(type);
  const bool isSigned = ir.random().percent(50);
  const std::string operation = ir.random().word({"add", "sub"});
  const std::string pair = fill("{ $0, $1 }", {type.text(), type.integer(1).text()});
  const std::string both = ir.call(pair, (isSigned ? "s" : "u") + operation + ".with.overflow", {left, right});
  const Value isBad = ir.emit(type.integer(1), fill("extractvalue $0 $1, 1", {pair, both}));
  return {ir.binary(operation + (isSigned ? " nsw" : " nuw"), left, right), isBad};
}

Tainted missingLane(IrWriter& ir, Type type) {
  const Value vector = ir.any(ir.asVector(type));
  if (type.lanes == 0) {
    // The host's scalariser crashes on a constant index that is out of range.
    const Value index = ir.binary("add", ir.below({32}, 2 * vector.type.lanes), {{32}, "0"});
    const Value isBad = ir.compare("uge", index, {{32}, to_string(vector.type.lanes)});
    return {ir.emit(type, fill("extractelement $0, $1", {vector.typed(), index.typed()})), isBad};
  }
  std::vector<std::string> mask;
  std::vector<std::string> isBad;
  for (unsigned lane = 0; lane < type.lanes; ++lane) {
    const unsigned source = ir.random().below(2 * type.lanes);
    const bool isUnset = ir.random().percent(20);
    mask.push_back("i32 " + (isUnset ? "poison" : to_string(source)));
    isBad.emplace_back(isUnset || source >= type.lanes ? "i1 true" : "i1 false");
  }
  return {ir.emit(type, fill("shufflevector $0, $1 poison, $2 <$3>",
                             {vector.typed(), type.text(), type.integer(32).text(), llvm::join(mask, ", ")})),
          {type.integer(1), "<" + llvm::join(isBad, ", ") + ">"}};
}

Tainted taint(IrWriter& ir, Type type) {
  switch (ir.random().below(6)) {
    case 0: return wildShift(ir, type);
    case 1: return overflow(ir, type);
    case 2: return missingLane(ir, type);
    case 3: return {ir.emit(type, fill("load $0, $1", {type.text(), ir.variable(type.text())})), always(type)};
    case 4: return {{type, ir.random().word({"poison", "undef"})}, always(type)};
    default: {
      const Value isBad = ir.any(type.integer(1));
      return {ir.select(isBad, {type, "poison"}, ir.any(type)), isBad};
    }
  }
}

/// Lane by lane, so that the same lanes are bad afterwards.
Value carry(IrWriter& ir, const Value& value) {
  const Type type = value.type;
  switch (ir.random().below(4)) {
    case 0: return ir.binary(ir.random().word({"add", "mul", "xor"}), value, ir.any(type));
    case 1: return ir.call(type, "umax", {value, ir.any(type)});
    case 2: {
      // Lanes that share a byte would share its poison.
      if (type.lanes > 0 && type.bits % 8 != 0) return value;
      const std::string variable = ir.variable(type.text());
      ir.line(fill("store $0, $1", {value.typed(), variable}));
      return ir.emit(type, fill("load $0, $1", {type.text(), variable}));
    }
    default: {
      const std::string function = "@" + ir.fresh();
      ir.define(fill("define internal $0 $1($0 %a) {\n  ret $0 %a\n}", {type.text(), function}));
      return ir.emit(type, fill("call $0 $1($2)", {type.text(), function, value.typed()}));
    }
  }
}

void freezePoison(IrWriter& ir) {
  const Type type = ir.integerType();
  Tainted tainted = taint(ir, type);
  for (unsigned steps = ir.random().below(3); steps > 0; --steps) tainted.value = carry(ir, tainted.value);

  // A zero that no optimiser knows to be one.
  const std::string variable = ir.variable("i8");
  ir.line("store volatile i8 0, " + variable);
  const Value isSet = ir.compare("ne", ir.emit({8}, "load volatile i8, " + variable), {{8}, "0"});
  const Value zero = ir.select(isSet, ir.any(type), IrWriter::splat(type, "0"));

  const Value frozen = ir.emit(type, "freeze " + tainted.value.typed());
  const Value cancelled = ir.binary("add", ir.binary("and", frozen, zero), ir.any(type));
  ir.keep(ir.select(tainted.isBad, cancelled, frozen));
}

}  // namespace

std::vector<Statement> poisonStatements() { return {{freezePoison, 8}}; }

void writeTrap(IrWriter& ir) {
  const std::string condition = ir.compare("eq", ir.below({8}, 6), {{8}, "1"}).typed();
  const std::string trap = ir.random().word({"call void @llvm.trap()", "call void @llvm.ubsantrap(i8 2)"});
  const std::string bad = ir.fresh();
  const std::string good = ir.fresh();
  // Without optimisation, clang writes no `unreachable`.
  const std::string end = ir.random().percent(50) ? "unreachable" : "br label %" + good;
  const auto check = [&](const std::string& holds) {
    return fill("br $0, label %$1, label %$2\n$1:\n  $3\n  $4", {holds, bad, good, trap, end});
  };
  const unsigned depth = ir.random().below(3);
  if (depth == 0) {
    ir.line(check(condition));
    return ir.startBlock(good);
  }
  std::string body = check("i1 %fails") + "\n" + good + ":";
  for (unsigned level = 0; level < depth; ++level) {
    const std::string function = "@" + ir.fresh();
    ir.define(fill("define internal void $0(i1 %fails) noinline {\n  $1\n  ret void\n}", {function, body}));
    body = fill("call void $0($1)", {function, level + 1 < depth ? "i1 %fails" : condition});
  }
  ir.line(body);
}

}  // namespace ocl2spv::difftest
