// What running a group function cannot show: capabilities, versions and refusals.
#include <gtest/gtest.h>

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "harness/translate.h"
#include "ledger/ledger.h"
#include "operands.h"

namespace ocl2spv::test {
namespace {

using enum spv::Op;
using spv::Capability;

constexpr const char* kWrongOnIntel = "PoCL lacks it, and Intel's runtime computes it wrongly, from source too";

/// The call must pass `n != 0` to the instruction, and store 1 or 0 for its result.
void expectLogical(const std::string& name, spv::Op op, std::uint32_t scope, std::uint32_t operation,
                   const char* reason) {
  SCOPED_TRACE(name);
  const bool isSpirv = name.starts_with("__spirv_");
  const std::string leading = isSpirv ? std::to_string(scope) + ", " + std::to_string(operation) + ", " : "";
  const std::string ir =
      functionWith("*gi = " + name + "(" + leading + "(int)n)",
                   isSpirv ? "SPIRV bool " + name + "(int, int, bool);" : "SPIRV int " + name + "(int);");
  const ModuleView view(translateIr(ledger::inspected(ir, reason)));
  const Instruction scan = view.only(op);
  EXPECT_EQ(view.constant(scan[0]), scope);
  EXPECT_EQ(scan[1], operation);
  const Instruction test = view.only(OpINotEqual);
  EXPECT_EQ(scan[2], test.result);
  EXPECT_EQ(view.definition(test[0]).op, OpFunctionParameter);
  EXPECT_EQ(view.constant(test[1]), 0U);
  const Instruction select = view.only(OpSelect);
  EXPECT_EQ(select[0], scan.result);
  EXPECT_EQ(view.constant(select[1]), 1U);
  EXPECT_EQ(view.constant(select[2]), 0U);
}

TEST(GroupOperands, LogicalScans) {
  const char* const missing = "Neither runtime has the logical scans of cl_khr_work_group_uniform_arithmetic";
  for (const std::uint32_t operation : {1, 2}) {
    const std::string scan = operation == 1 ? "scan_inclusive_logical_" : "scan_exclusive_logical_";
    expectLogical("work_group_" + scan + "and", OpGroupLogicalAndKHR, kWorkgroup, operation, missing);
    expectLogical("work_group_" + scan + "or", OpGroupLogicalOrKHR, kWorkgroup, operation, missing);
    expectLogical("work_group_" + scan + "xor", OpGroupLogicalXorKHR, kWorkgroup, operation, missing);
    expectLogical("sub_group_non_uniform_" + scan + "xor", OpGroupNonUniformLogicalXor, kSubgroup, operation,
                  kWrongOnIntel);
  }
}

TEST(GroupOperands, LogicalXorOfAWorkGroup) {
  expectLogical("work_group_reduce_logical_xor", OpGroupLogicalXorKHR, kWorkgroup, 0, kWrongOnIntel);
  expectLogical("__spirv_GroupLogicalXorKHR", OpGroupLogicalXorKHR, kWorkgroup, 2, kWrongOnIntel);
}

void expectBlocksOfSixteen(bool hasLongsInImage) {
  const std::string macros = hasLongsInImage ? "-DTYPE=ushort -DIMAGE(f)=f##_ul16 -DBUFFER(f)=f##_us16"
                                             : "-DTYPE=ulong -DIMAGE(f)=f##_us16 -DBUFFER(f)=f##_ul16";
  // Clang's header lacks these two.
  const std::string ir = compile(R"(
      __attribute__((overloadable)) ulong16 intel_sub_group_block_read_ul16(const global ulong*);
      __attribute__((overloadable)) void intel_sub_group_block_write_ul16(global ulong*, ulong16);
      void f(read_write image2d_t image, int2 from, int2 to, global TYPE* in, global TYPE* out) {
        IMAGE(intel_sub_group_block_write)(image, to, IMAGE(intel_sub_group_block_read)(image, from));
        BUFFER(intel_sub_group_block_write)(out, BUFFER(intel_sub_group_block_read)(in));
      })",
                                 {.flags = macros, .fullHeader = true});
  const ModuleView view(translateIr(ledger::inspected(ir, "Neither runtime has blocks of 16 shorts or longs")));
  const std::vector<Instruction> parameters = view.all(OpFunctionParameter);
  const auto expectSixteen = [&](const Instruction& read, std::uint32_t width) {
    EXPECT_EQ(view.definition(read.type)[1], 16U);
    EXPECT_EQ(view.definition(view.definition(read.type)[0])[0], width);
  };

  const Instruction texels = view.only(OpSubgroupImageBlockReadINTEL);
  expectSixteen(texels, hasLongsInImage ? 64 : 16);
  EXPECT_EQ(texels.operands, (Words{parameters[0].result, parameters[1].result}));
  EXPECT_EQ(view.only(OpSubgroupImageBlockWriteINTEL).operands,
            (Words{parameters[0].result, parameters[2].result, texels.result}));

  const Instruction elements = view.only(OpSubgroupBlockReadINTEL);
  const Instruction write = view.only(OpSubgroupBlockWriteINTEL);
  expectSixteen(elements, hasLongsInImage ? 16 : 64);
  EXPECT_EQ(write[1], elements.result);
  for (const auto& [pointer, parameter] : {std::pair{elements[0], 3}, std::pair{write[0], 4}}) {
    EXPECT_EQ(view.typeOf(pointer)[1], view.definition(elements.type)[0]);
    const Instruction& source = view.definition(pointer);
    EXPECT_EQ(source.op == OpBitcast ? source[0] : pointer, parameters[parameter].result);
  }
}

TEST(GroupOperands, BlocksOfSixteenShortsAndLongs) {
  expectBlocksOfSixteen(true);
  expectBlocksOfSixteen(false);
}

TEST(GroupOperands, ClusteredReductionNeedsOnlyItsOwnCapability) {
  const ModuleView view(translateIr(functionWith("*gi = sub_group_clustered_reduce_min(n, 4)")));
  EXPECT_TRUE(view.has(Capability::GroupNonUniformClustered));
  EXPECT_FALSE(view.has(Capability::GroupNonUniformArithmetic));
  EXPECT_EQ(view.constant(view.only(OpGroupNonUniformUMin)[3]), 4U);
}

TEST(GroupOperands, BroadcastFromAComputedLaneTakesWhatTheTargetHas) {
  EXPECT_EQ(ModuleView(translateIr(functionWith("*gi = sub_group_non_uniform_broadcast(*gi, 2)")))
                .count(OpGroupNonUniformBroadcast),
            1U);

  const std::string computed = functionWith("*gi = sub_group_non_uniform_broadcast(*gi, n)");
  const ModuleView shuffled(translateIr(computed));
  EXPECT_EQ(shuffled.count(OpGroupNonUniformShuffle), 1U);
  EXPECT_EQ(shuffled.version(), 0x10300U);

  const DeviceProfile device{.spirvVersions = {{1, 5}}, .extensions = {"cl_khr_subgroups", "cl_khr_subgroup_ballot"}};
  const ModuleView broadcast(
      translateIr(computed, {.target = {.device = device, .quirks = {{"hollow-extensions", false}}}}));
  EXPECT_EQ(broadcast.count(OpGroupNonUniformBroadcast), 1U);
  EXPECT_EQ(broadcast.version(), 0x10500U);
}

TEST(GroupOperands, NarrowTypesNeedTheirExtension) {
  const Options options{
      .target = {.device = DeviceProfile{.extensions = {"cl_khr_subgroups"}}, .usesFallbacks = false}};
  translateIr(functionWith("*gi = sub_group_reduce_add(n)"), options);
  expectRefusal(functionWith("*gi = sub_group_reduce_add((char)n)"), Code::TargetLacksFeature,
                {"cl_khr_subgroup_extended_types"}, options);
}

TEST(GroupOperands, RefusesOperandsThatSpirvCannotHave) {
  const auto expect = [](const std::string& call, const std::string& reason) {
    const std::string declarations =
        "SPIRV int __spirv_GroupIAdd(int, int, int); SPIRV int __spirv_GroupNonUniformIAdd(int, int, int);";
    expectRefusal(functionWith("*gi = " + call, declarations), Code::BuiltinSignature, {reason});
  };
  expect("sub_group_clustered_reduce_add(n, n)", "cluster size must be a constant");
  expect("sub_group_clustered_rotate(n, 1, 6)", "power of two");
  expect("__spirv_GroupIAdd(2, n, 1)", "group operation must be a constant");
  expect("__spirv_GroupIAdd(2, 3, 1)", "no group operation numbered 3");
  expect("__spirv_GroupIAdd(1, 0, 1)", "execution scope");
  expect("__spirv_GroupNonUniformIAdd(2, 0, 1)", "only with the scope Subgroup");
  expect("__spirv_GroupNonUniformIAdd(3, 3, 1)", "takes a cluster size");
}

}  // namespace
}  // namespace ocl2spv::test
