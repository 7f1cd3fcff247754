#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <spirv/unified1/OpenCLDebugInfo100.h>

#include <map>
#include <set>
#include <string>

#include "harness/module_view.h"
#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

using enum spv::Op;
using testing::Contains;
using testing::Key;

constexpr std::string_view kSource = R"(enum side { LEFT, RIGHT };
typedef struct tree { struct tree* child[2]; uint weight; float4 colour; } tree;
constant int table[2] = {1, 2};
static int twice(int x) {
  { int doubled = x * 2; return doubled; }
}
kernel void k(global int* out, enum side side) {
  tree root = {{0, 0}, out[1]};
  root.child[side] = &root;
  out[0] = twice(root.child[out[2]]->weight) + table[side];
})";

constexpr std::size_t kFirstOperand = 2;  // After the set and the instruction's number.

// The records of one kind, by the name that is their first operand.
std::map<std::string, Instruction> named(const ModuleView& module, OpenCLDebugInfo100Instructions kind) {
  std::map<std::string, Instruction> records;
  for (const Instruction& record : module.all(OpExtInst)) {
    if (record[1] == kind && module.definition(record[0]).string(0) == "OpenCL.DebugInfo.100") {
      records[module.definition(record[kFirstOperand]).string(0)] = record;
    }
  }
  return records;
}

std::set<std::uint32_t> linesOf(const ModuleView& module) {
  std::set<std::uint32_t> lines;
  for (const Instruction& line : module.all(OpLine)) lines.insert(line[1]);
  return lines;
}

TEST(DebugInfo, DescribesFunctionsScopesVariablesAndTypes) {
  for (const int version : {14, 19, kOwnClang}) {
    const ModuleView module(translateSource(kSource, {.version = version, .flags = "-g -O0"}));
    EXPECT_THAT(linesOf(module), testing::IsSupersetOf({5, 8, 9, 10}));
    const Instruction twice = named(module, OpenCLDebugInfo100DebugFunction).at("twice");
    EXPECT_EQ(twice[kFirstOperand + 3], 4U);
    EXPECT_EQ(module.definition(twice[kFirstOperand + 9]).op, OpFunction);

    const Instruction doubled = named(module, OpenCLDebugInfo100DebugLocalVariable).at("doubled");
    const Instruction& block = module.definition(doubled[kFirstOperand + 5]);
    EXPECT_EQ(block[1], OpenCLDebugInfo100DebugLexicalBlock);
    EXPECT_EQ(block[kFirstOperand + 3], twice.result);

    const Instruction colour = named(module, OpenCLDebugInfo100DebugTypeMember).at("colour");
    EXPECT_EQ(module.constant(colour[kFirstOperand + 6]), 256U);
    EXPECT_EQ(module.definition(colour[kFirstOperand + 1])[1], OpenCLDebugInfo100DebugTypeVector);
    EXPECT_THAT(named(module, OpenCLDebugInfo100DebugTypeEnum), Contains(Key("side")));
    EXPECT_THAT(named(module, OpenCLDebugInfo100DebugGlobalVariable), Contains(Key("table")));
  }
}

TEST(DebugInfo, KeepsInlinedFunctionsAndValues) {
  const ModuleView module(translateSource(kSource, {.flags = "-g -O2"}));
  const Instruction twice = named(module, OpenCLDebugInfo100DebugFunction).at("twice");
  EXPECT_EQ(module.definition(twice[kFirstOperand + 9])[1], OpenCLDebugInfo100DebugInfoNone);
  const std::uint32_t doubled = named(module, OpenCLDebugInfo100DebugLocalVariable).at("doubled").result;
  std::set<spv::Op> values;
  for (const Instruction& record : module.all(OpExtInst)) {
    if (record[1] == OpenCLDebugInfo100DebugValue && record[kFirstOperand] == doubled) {
      values.insert(module.definition(record[kFirstOperand + 1]).op);
    }
  }
  EXPECT_THAT(values, Contains(OpShiftLeftLogical));
}

TEST(DebugInfo, PointeesAreExactOnRequest) {
  const auto pointsToStruct = [](const Options& options) {
    const ModuleView module(translateSource(kSource, {.flags = "-g -O0"}, options));
    const std::uint32_t tree = named(module, OpenCLDebugInfo100DebugTypeComposite).at("tree").result;
    return std::ranges::any_of(module.all(OpExtInst), [&](const Instruction& record) {
      return record[1] == OpenCLDebugInfo100DebugTypePointer && record[kFirstOperand] == tree;
    });
  };
  EXPECT_FALSE(pointsToStruct({}));
  EXPECT_TRUE(pointsToStruct({.debugPointees = true}));
}

TEST(DebugInfo, CanBeCutToLinesOrToNothing) {
  const std::string bitcode = compile(kSource, {.flags = "-g -O0"});
  const ModuleView lines(translateIr(bitcode, {.debugInfo = DebugInfo::Lines}));
  EXPECT_THAT(linesOf(lines), Contains(10));
  EXPECT_EQ(lines.count(OpExtInst), 0U);
  const ModuleView none(translateIr(bitcode, {.debugInfo = DebugInfo::None}));
  EXPECT_EQ(none.count(OpLine) + none.count(OpExtInst), 0U);
}

}  // namespace
}  // namespace ocl2spv::test
