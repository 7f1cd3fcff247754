// A random statement on a generic pointer that may point into several address spaces.
#include <array>

#include "ir_writer.h"

namespace ocl2spv::difftest {
namespace {

const std::string kGeneric = "ptr addrspace(4)";

std::string generic(IrWriter& ir, const std::string& instruction) { return kGeneric + " " + ir.name(instruction); }

/// A generic pointer to a new cell that holds a value.
std::string newCell(IrWriter& ir, Type type) {
  std::string pointer;
  const unsigned space = ir.random().below(ir.abilities().hasOwnLocalMemory ? 3 : 2);
  if (space == 0) pointer = ir.variable(type.text());
  if (space == 1) pointer = ir.reserveOutput(type.totalBits() / 8, 8, "a cell behind a generic pointer");
  if (space == 2) {
    const std::string name = "@" + ir.fresh();
    ir.define(fill("$0 = internal addrspace(3) global $1 undef", {name, type.text()}));
    pointer = "ptr addrspace(3) " + name;
  }
  ir.line(fill("store $0, $1, align 1", {ir.any(type).typed(), pointer}));
  return generic(ir, fill("addrspacecast $0 to $1", {pointer, kGeneric}));
}

/// The same pointer, after a detour.
std::string disguise(IrWriter& ir, const std::string& pointer) {
  switch (ir.random().below(6)) {
    case 0: {
      const std::string function = "@" + ir.fresh();
      ir.define(fill("define internal $0 $1($0 %p) noinline {\n  ret $0 %p\n}", {kGeneric, function}));
      return generic(ir, fill("call $0 $1($2)", {kGeneric, function, pointer}));
    }
    case 1: {
      const std::string variable = ir.variable(ir.random().percent(50) ? kGeneric : "{ " + kGeneric + " }");
      ir.line(fill("store $0, $1", {pointer, variable}));
      return generic(ir, fill("load $0, $1", {kGeneric, variable}));
    }
    case 2: return generic(ir, fill("inttoptr i64 $0 to $1", {ir.name("ptrtoint " + pointer + " to i64"), kGeneric}));
    case 3: {
      const Value step = ir.resize(ir.any({8}), 32, /*isSigned=*/true);
      const std::string away = generic(ir, fill("getelementptr i32, $0, $1", {pointer, step.typed()}));
      return generic(ir, fill("getelementptr i32, $0, $1", {away, ir.binary("sub", {{32}, "0"}, step).typed()}));
    }
    case 4: {
      const std::string pair = "{ i8, " + kGeneric + " } ";
      return generic(
          ir, "extractvalue " + pair + ir.name("insertvalue " + pair + "zeroinitializer, " + pointer + ", 1") + ", 1");
    }
    default: return pointer;
  }
}

void mixSpaces(IrWriter& ir) {
  const Type type{ir.random().number({8, 16, 32, 64}), ir.random().number({0, 0, 4})};
  const std::array cells{newCell(ir, type), newCell(ir, type), newCell(ir, type)};
  std::string pointer = cells[0];
  for (const std::string& other : {cells[1], cells[2]}) {
    pointer = disguise(ir, pointer);
    if (ir.random().percent(75))
      pointer = generic(ir, fill("select $0, $1, $2", {ir.any({1}).typed(), pointer, other}));
  }
  pointer = disguise(ir, pointer);
  ir.keep(ir.emit(type, fill("load $0, $1, align 1", {type.text(), pointer})));
  ir.line(fill("store $0, $1, align 1", {ir.any(type).typed(), pointer}));
  for (const std::string& cell : cells) ir.keep(ir.emit(type, fill("load $0, $1, align 1", {type.text(), cell})));
  ir.keep(ir.emit({1}, "icmp eq " + pointer + ", " + cells[1].substr(kGeneric.size() + 1)));
}

}  // namespace

std::vector<Statement> spaceStatements() { return {{mixSpaces, 4}}; }

}  // namespace ocl2spv::difftest
