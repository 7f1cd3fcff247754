// Random statements on memory, pointers and aggregates. The host aligns wide integers differently, so a struct or an
// array is only ever read through the type that it was written with.
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <bit>

#include "ir_writer.h"

namespace ocl2spv::difftest {
namespace {

using std::to_string;

/// The host's back end misreads a vector such as <6 x i52>, whose length is odd to it and whose lanes share bytes.
Type loadableType(IrWriter& ir) {
  Type type = ir.anyType();
  if (!std::has_single_bit(type.count()) && type.bits % 8 != 0) type.lanes = std::bit_floor(type.lanes);
  return type;
}

/// { first, [2 x second] }, packed or not.
struct Record {
  explicit Record(IrWriter& ir)
      : first(loadableType(ir)), second(loadableType(ir)), isPacked(ir.random().percent(25)) {}

  [[nodiscard]] std::string braced(const std::string& members) const {
    return isPacked ? "<{ " + members + " }>" : "{ " + members + " }";
  }
  [[nodiscard]] std::string text() const { return braced(fill("$0, [2 x $1]", {first.text(), second.text()})); }

  std::string constant(IrWriter& ir) const {
    return text() + " " +
           braced(fill("$0, [2 x $1] [$2, $3]", {ir.constant(first).typed(), second.text(), ir.constant(second).typed(),
                                                 ir.constant(second).typed()}));
  }

  std::string value(IrWriter& ir) const {
    const std::string partial = ir.name(fill("insertvalue $0, $1, 0", {constant(ir), ir.any(first).typed()}));
    return text() + " " +
           ir.name(fill("insertvalue $0 $1, $2, 1, $3",
                        {text(), partial, ir.any(second).typed(), to_string(ir.random().below(2))}));
  }

  void keepMembers(IrWriter& ir, const std::string& name) const {
    ir.keep(ir.emit(first, fill("extractvalue $0 $1, 0", {text(), name})));
    ir.keep(ir.emit(second, fill("extractvalue $0 $1, 1, $2", {text(), name, to_string(ir.random().below(2))})));
  }

  Type first;
  Type second;
  bool isPacked;
};

/// An index below `end`, of a width in which it is not negative.
Value index(IrWriter& ir, unsigned end) {
  const unsigned bits = ir.anyWidth();
  return ir.below({bits > 4 ? bits : 32}, end);
}

void selectAggregate(IrWriter& ir) {
  const Record record(ir);
  record.keepMembers(ir, ir.name(fill("select $0, $1, $2", {ir.any({1}).typed(), record.value(ir), record.value(ir)})));
}

void privateArray(IrWriter& ir) {
  const Type type = loadableType(ir);
  const std::string array = fill("[3 x $0]", {type.text()});
  const std::string variable = ir.variable(array);
  const auto element = [&](const std::string& at) {
    return ir.name(fill("getelementptr inbounds $0, $1, i32 0, $2", {array, variable, at}));
  };
  for (const char* at : {"i32 2", "i32 1", "i32 0"})
    ir.line(fill("store $0, ptr $1", {ir.any(type).typed(), element(at)}));
  ir.keep(ir.emit(type, fill("load $0$1, ptr $2",
                             {ir.random().word({"", "volatile "}), type.text(), element(index(ir, 3).typed())})));
}

void privateRecord(IrWriter& ir) {
  const Record record(ir);
  const std::string variable = ir.variable(record.text());
  ir.line(fill("store $0, $1", {record.value(ir), variable}));
  const std::string member =
      ir.name(fill("getelementptr $0, $1, i32 0, i32 1, $2", {record.text(), variable, index(ir, 2).typed()}));
  ir.line(fill("store $0, ptr $1, align 1", {ir.any(record.second).typed(), member}));
  record.keepMembers(ir, ir.name(fill("load $0, $1", {record.text(), variable})));
}

void constantTable(IrWriter& ir) {
  const Record record(ir);
  const std::string table = "@" + ir.fresh();
  const std::string space = ir.random().word({"addrspace(0)", "addrspace(2)"});
  ir.define(fill("$0 = private $1 constant [2 x $2] [$3, $4]",
                 {table, space, record.text(), record.constant(ir), record.constant(ir)}));
  const std::string row =
      ir.name(fill("getelementptr $0, ptr $1 $2, $3", {record.text(), space, table, index(ir, 2).typed()}));
  record.keepMembers(ir, ir.name(fill("load $0, ptr $1 $2, align 1", {record.text(), space, row})));
  ir.keep(ir.emit(record.second, fill("load $0, ptr $1 getelementptr ($2, ptr $1 $3, i32 1, i32 1, i32 1), align 1",
                                      {record.second.text(), space, record.text(), table})));
}

Value length(IrWriter& ir, unsigned most) {
  const Type type{ir.random().number({32, 64})};
  return ir.random().percent(50) ? Value{type, to_string(ir.random().below(most / 4 + 1) * 4)}
                                 : ir.below(type, most + 1);
}

std::string withAlignment(const std::string& pointer, unsigned alignment) {
  return std::string(pointer).insert(pointer.rfind(' '), " align " + to_string(alignment));
}

void setMemory(IrWriter& ir) {
  const unsigned size = ir.random().number({7, 40, 200});
  const unsigned alignment = ir.random().number({1, 2, 4, 16});
  ir.line(fill("call void @llvm.memset($0, $1, $2, i1 false)",
               {withAlignment(ir.reserveOutput(size, alignment, "memset"), alignment), ir.any({8}).typed(),
                length(ir, size).typed()}));
}

void moveMemory(IrWriter& ir) {
  const unsigned size = ir.random().number({24, 160});
  const unsigned alignment = ir.random().number({1, 4, 8});
  const std::string area = ir.reserveOutput(size + 16, alignment, "memmove");
  ir.line(
      fill("call void @llvm.memcpy($0, $1, i32 $2, i1 false)", {area, ir.inputAt(size + 16, 1), to_string(size + 16)}));
  const auto place = [&] {
    const std::string offset = to_string(ir.random().below(3) * alignment);
    return withAlignment("ptr addrspace(1) " + ir.name(fill("getelementptr i8, $0, i32 $1", {area, offset})),
                         alignment);
  };
  ir.line(fill("call void @llvm.memmove($0, $1, $2, i1 false)", {place(), place(), length(ir, size).typed()}));
}

void maskedAccess(IrWriter& ir) {
  const Type type = ir.asVector({ir.random().number({8, 16, 32, 64})});
  const unsigned size = type.totalBits() / 8;
  const unsigned alignment = type.bits / 8;
  const std::string name = ir.random().word({"load", "gather", "store", "scatter"});
  const bool reads = name == "load" || name == "gather";
  std::string address = reads ? ir.inputAt(size, alignment) : ir.reserveOutput(size, alignment, "masked." + name);
  if (name == "gather" || name == "scatter") {
    const Value indices = ir.below(type.integer(ir.random().number({7, 32, 64})), type.lanes);
    address = fill("<$0 x ptr addrspace(1)> $1",
                   {to_string(type.lanes),
                    ir.name(fill("getelementptr $0, $1, $2", {type.withLanes(0).text(), address, indices.typed()}))});
  }
  const std::string where = withAlignment(address, alignment) + ", " + ir.any(type.integer(1)).typed();
  const Value other = ir.any(type);
  if (!reads) return ir.line(fill("call void @llvm.masked.$0($1, $2)", {name, other.typed(), where}));
  ir.keep(ir.emit(type, fill("call $0 @llvm.masked.$1($2, $3)", {type.text(), name, where, other.typed()})));
}

/// These two intrinsics take only private pointers.
void packedAccess(IrWriter& ir) {
  const Type type = ir.asVector({ir.random().number({8, 16, 32, 64})});
  const std::string variable = ir.variable(type.text());
  ir.line(fill("store $0, $1", {ir.any(type).typed(), variable}));
  ir.line(fill("call void @llvm.masked.compressstore($0, $1, $2)",
               {ir.any(type).typed(), variable, ir.any(type.integer(1)).typed()}));
  ir.keep(ir.emit(type, fill("call $0 @llvm.masked.expandload($1, $2, $3)",
                             {type.text(), variable, ir.any(type.integer(1)).typed(), ir.any(type).typed()})));
}

void pointerDistance(IrWriter& ir) {
  const Type type{std::min(ir.anyWidth(), 64U)};
  const std::string element = fill("[$0 x i8]", {to_string(ir.random().between(1, 9))});
  const std::string moved =
      ir.name(fill("getelementptr $0, ptr addrspace(1) %in, $1", {element, ir.any({ir.anyWidth()}).typed()}));
  const Value end = ir.emit(type, fill("ptrtoint ptr addrspace(1) $0 to $1", {moved, type.text()}));
  ir.keep(ir.binary("sub", end, ir.emit(type, "ptrtoint ptr addrspace(1) %in to " + type.text())));
}

void callFunction(IrWriter& ir) {
  const Type first = ir.integerType();
  const Type second = ir.anyType();
  const std::string function = "@" + ir.fresh();
  const std::string pair = fill("{ $0, $1 }", {second.text(), first.text()});
  ir.define(fill(R"(define internal $0 $1($2 %a, $3 %b) noinline {
  %sum = add $2 %a, $4
  %half = insertvalue $0 poison, $3 %b, 0
  %both = insertvalue $0 %half, $2 %sum, 1
  ret $0 %both
})",
                 {pair, function, first.text(), second.text(), ir.constant(first).name}));
  const std::string both =
      ir.name(fill("call $0 $1($2, $3)", {pair, function, ir.any(first).typed(), ir.any(second).typed()}));
  ir.keep(ir.emit(second, fill("extractvalue $0 $1, 0", {pair, both})));
  ir.keep(ir.emit(first, fill("extractvalue $0 $1, 1", {pair, both})));
}

}  // namespace

std::vector<Statement> memoryStatements() {
  return {{selectAggregate, 1}, {privateArray, 2}, {privateRecord, 1}, {constantTable, 1},   {setMemory, 1},
          {moveMemory, 1},      {maskedAccess, 2}, {packedAccess, 1},  {pointerDistance, 1}, {callFunction, 2}};
}

}  // namespace ocl2spv::difftest
