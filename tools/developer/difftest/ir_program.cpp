// A random IR program is a few statements, some of them inside a branch, a switch or a loop.
#include <llvm/ADT/StringExtras.h>

#include <set>

#include "ir_writer.h"

namespace ocl2spv::difftest {
namespace {

constexpr unsigned kSteps = 10;

void writeStatement(IrWriter& ir) {
  std::vector<void (*)(IrWriter&)> tickets;
  for (const auto& family :
       {numberStatements(), vectorStatements(), memoryStatements(), poisonStatements(), spaceStatements()}) {
    for (const Statement& statement : family) tickets.insert(tickets.end(), statement.weight, statement.write);
  }
  ir.random().from(tickets)(ir);
}

/// Writes a block that leads to `join`, and returns its entry for a phi there.
std::string writeArm(IrWriter& ir, const std::string& label, const std::string& join, Type type) {
  const std::size_t mark = ir.mark();
  ir.startBlock(label);
  writeStatement(ir);
  std::string entry = fill("[ $0, %$1 ]", {ir.any(type).name, ir.block()});
  ir.line("br label %" + join);
  ir.forgetSince(mark);
  return entry;
}

void writeBranch(IrWriter& ir) {
  const Value skipped = ir.any(ir.anyType());
  const std::string arm = ir.fresh();
  const std::string join = ir.fresh();
  ir.line(fill("br $0, label %$1, label %$2", {ir.any({1}).typed(), arm, join}));
  const std::string entries =
      fill("[ $0, %$1 ], $2", {skipped.name, ir.block(), writeArm(ir, arm, join, skipped.type)});
  ir.startBlock(join);
  ir.keep(ir.emit(skipped.type, fill("phi $0 $1", {skipped.type.text(), entries})));
}

/// Several cases share each target, so the phi lists one block more than once.
void writeSwitch(IrWriter& ir) {
  const Value skipped = ir.any(ir.anyType());
  const Type type{ir.anyWidth()};
  const std::set<std::string> labels = {ir.constant(type).name, ir.constant(type).name, ir.constant(type).name};
  Value selector = ir.any(type);
  for (const std::string& label : labels) selector = ir.select(ir.any({1}), selector, {type, label});
  const std::string arm = ir.fresh();
  const std::string join = ir.fresh();
  const std::string direct = fill("[ $0, %$1 ], ", {skipped.name, ir.block()});
  std::string cases;
  std::string entries;
  for (const std::string& label : labels) {
    const bool skips = ir.random().percent(60);
    cases += fill(" $0 $1, label %$2", {type.text(), label, skips ? join : arm});
    if (skips) entries += direct;
  }
  ir.line(fill("switch $0, label %$1 [$2 ]", {selector.typed(), arm, cases}));
  entries += writeArm(ir, arm, join, skipped.type);
  ir.startBlock(join);
  ir.keep(ir.emit(skipped.type, fill("phi $0 $1", {skipped.type.text(), entries})));
}

/// With two ways in, the loop is irreducible.
void writeLoop(IrWriter& ir) {
  const Value start = ir.any(ir.integerType());
  const Value step = ir.any(start.type);
  const Value turns = ir.below({ir.random().between(4, 9)}, 5);
  const bool isIrreducible = ir.random().percent(30);
  const std::string before = ir.block();
  const std::string top = ir.fresh();
  const std::string bottom = ir.fresh();
  const std::string after = ir.fresh();
  const auto phi = [&](const Value& initial, const std::string& carried, const std::string& from) {
    return ir.emit(initial.type,
                   fill("phi $0 [ $1, %$2 ], [ $3, %$4 ]", {initial.type.text(), initial.name, before, carried, from}));
  };
  ir.line(isIrreducible ? fill("br $0, label %$1, label %$2", {ir.any({1}).typed(), top, bottom}) : "br label %" + top);

  const std::size_t mark = ir.mark();
  ir.startBlock(top);
  const Value left = phi(turns, "%" + bottom + ".left", bottom);
  const Value total = phi(start, "%" + bottom + ".total", bottom);
  ir.keep(total);
  writeStatement(ir);
  const Value mixed = ir.binary("xor", total, ir.any(start.type));
  ir.line("br label %" + bottom);
  ir.forgetSince(mark);

  ir.startBlock(bottom);
  const Value stillLeft = isIrreducible ? phi(turns, left.name, top) : left;
  const Value sum = isIrreducible ? phi(step, mixed.name, top) : mixed;
  ir.line(fill("%$0.total = add $1, $2", {bottom, sum.typed(), step.name}));
  ir.line(fill("%$0.left = sub $1, 1", {bottom, stillLeft.typed()}));
  ir.line(fill("br $0, label %$1, label %$2", {ir.compare("eq", stillLeft, {turns.type, "0"}).typed(), after, top}));
  ir.startBlock(after);
  ir.keep(ir.emit(start.type, fill("freeze $0 %$1.total", {start.type.text(), bottom})));
}

}  // namespace

Program randomIr(std::uint64_t seed, const Abilities& abilities) {
  IrWriter ir(seed, abilities);
  const bool mayTrap = ir.random().percent(10);
  ir.abilities().hasOwnLocalMemory = !mayTrap;
  for (unsigned step = 0; step < kSteps; ++step) {
    if (mayTrap && ir.random().percent(25)) writeTrap(ir);
    if (mayTrap && ir.random().percent(15)) ir.line("call void @meet()");
    switch (ir.random().below(30)) {
      case 0: writeBranch(ir); break;
      case 1: writeSwitch(ir); break;
      case 2: writeLoop(ir); break;
      default: writeStatement(ir);
    }
  }
  Program program = ir.finish();
  program.mayTrap = mayTrap;
  return program;
}

}  // namespace ocl2spv::difftest
