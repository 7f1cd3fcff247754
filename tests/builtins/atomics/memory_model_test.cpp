#include <gtest/gtest.h>

#include <array>
#include <string>
#include <utility>

#include "harness/translate.h"
#include "operands.h"

namespace ocl2spv::test {
namespace {

using enum spv::Op;

// By their numbers in OpenCL C.
constexpr std::array kScopes{kInvocation, kWorkgroup, kDevice, kCrossDevice, kSubgroup};
constexpr std::array<std::pair<std::uint32_t, std::uint32_t>, 5> kOrders{
    {{0, kRelaxed}, {2, kAcquire}, {3, kRelease}, {4, kAcqRel}, {5, kSeqCst}}};
constexpr std::array kFlags{0U,     kLocal,          kGlobal,          kLocal | kGlobal,
                            kImage, kImage | kLocal, kImage | kGlobal, kImage | kLocal | kGlobal};

TEST(MemoryModel, ConstantScopesOrdersAndFlagsAreRenumbered) {
  std::string source;
  Syncs expected;
  for (std::size_t flags = 0; flags < kFlags.size(); ++flags) {
    for (std::size_t scope = 0; scope < kScopes.size(); ++scope) {
      for (const auto& [order, bits] : kOrders) {
        source += "atomic_work_item_fence(" + std::to_string(flags) + ", " + std::to_string(order) + ", " +
                  std::to_string(scope) + ");";
        expected.push_back({OpMemoryBarrier, {kScopes[scope], bits | kFlags[flags]}});
      }
    }
  }
  EXPECT_EQ(syncsOf(functionWith(source)), expected);
}

TEST(MemoryModel, UnknownOperandsBecomeTheStrongestConstants) {
  constexpr std::uint32_t kAll = kLocal | kGlobal | kImage;
  EXPECT_EQ(syncsOf(functionWith("work_group_barrier(n, n); mem_fence(n); atomic_work_item_fence(1, n, n);"
                                 "atomic_load_explicit(g, n, n); atomic_store_explicit(l, 1, n)")),
            (Syncs{{OpControlBarrier, {kWorkgroup, kCrossDevice, kSeqCst | kAll}},
                   {OpMemoryBarrier, {kWorkgroup, kAcqRel | kAll}},
                   {OpMemoryBarrier, {kCrossDevice, kSeqCst | kLocal}},
                   {OpAtomicLoad, {kCrossDevice, kSeqCst | kGlobal}},
                   {OpAtomicStore, {kDevice, kSeqCst | kLocal}}}));
}

TEST(MemoryModel, AnAtomicOfWorkItemScopeIsWidened) {
  EXPECT_EQ(syncsOf(functionWith("atomic_exchange_explicit(g, 1, memory_order_relaxed, memory_scope_work_item)")),
            (Syncs{{OpAtomicExchange, {kSubgroup, kGlobal}}}));
}

TEST(MemoryModel, ChosenOperandsBecomeConstantsThatCoverTheChoice) {
  EXPECT_EQ(syncsOf(functionWith("work_group_barrier(n ? 1 : 2, n ? 1 : 2); mem_fence(n == 5);"
                                 "atomic_work_item_fence(n ? 4 : 1, n ? 2 : 3, n ? 4 : 1);"
                                 "atomic_load_explicit(g, n ? 0 : 4); atomic_store_explicit(l, 1, n ? 0 : 3);"
                                 "atomic_compare_exchange_weak_explicit(g, &e, 1, n ? 0 : 3, n ? 0 : 2)")),
            (Syncs{{OpControlBarrier, {kWorkgroup, kDevice, kSeqCst | kLocal | kGlobal}},
                   {OpMemoryBarrier, {kWorkgroup, kAcqRel | kLocal}},
                   {OpMemoryBarrier, {kWorkgroup, kAcqRel | kLocal | kImage}},
                   {OpAtomicLoad, {kDevice, kAcquire | kGlobal}},
                   {OpAtomicStore, {kDevice, kRelease | kLocal}},
                   {OpAtomicCompareExchange, {kDevice, kAcqRel | kGlobal, kAcquire | kGlobal}}}));
}

TEST(MemoryModel, OperandsAreFollowedThroughUnoptimisedHelpers) {
  EXPECT_EQ(syncsOf(compile(R"(
      void wait(cl_mem_fence_flags flags, memory_scope scope) { work_group_barrier(flags, scope); }
      kernel void k() { wait(1, memory_scope_work_group); wait(2, memory_scope_device); })",
                            {.flags = "-O0"})),
            (Syncs{{OpControlBarrier, {kWorkgroup, kDevice, kSeqCst | kLocal | kGlobal}}}));
}

TEST(MemoryModel, C11DefaultsAreSequentiallyConsistentOnTheDevice) {
  const std::string source =
      "atomic_init(g, 1); atomic_load(g); atomic_store(l, 1); atomic_exchange(any, 1); atomic_fetch_add(g, 1);"
      "atomic_fetch_or((atomic_int*)l, 1); atomic_compare_exchange_weak(g, &e, 1); atomic_flag_test_and_set(g);"
      "atomic_flag_clear(g); atomic_fetch_sub(gf, 1); atomic_fetch_xor_explicit(g, 1, memory_order_release)";
  EXPECT_EQ(syncsOf(functionWith(source)),
            (Syncs{{OpAtomicLoad, {kDevice, kSeqCst | kGlobal}},
                   {OpAtomicStore, {kDevice, kSeqCst | kLocal}},
                   {OpAtomicExchange, {kDevice, kSeqCst | kLocal | kGlobal}},
                   {OpAtomicIAdd, {kDevice, kSeqCst | kGlobal}},
                   {OpAtomicOr, {kDevice, kSeqCst | kLocal}},
                   {OpAtomicCompareExchange, {kDevice, kSeqCst | kGlobal, kSeqCst | kGlobal}},
                   {OpAtomicFlagTestAndSet, {kDevice, kSeqCst | kGlobal}},
                   {OpAtomicFlagClear, {kDevice, kSeqCst | kGlobal}},
                   {OpAtomicFAddEXT, {kDevice, kSeqCst | kGlobal}},
                   {OpAtomicXor, {kDevice, kRelease | kGlobal}}}));
}

TEST(MemoryModel, BarriersAndLegacyFunctions) {
  const std::string source =
      "barrier(0); work_group_barrier(2, memory_scope_device); sub_group_barrier(1);"
      "sub_group_barrier(2, memory_scope_device); mem_fence(1); read_mem_fence(2); write_mem_fence(3);"
      "atomic_inc(gi); atom_cmpxchg(li, 1, 2)";
  EXPECT_EQ(syncsOf(functionWith(source)), (Syncs{{OpControlBarrier, {kWorkgroup, kWorkgroup, kSeqCst}},
                                                  {OpControlBarrier, {kWorkgroup, kDevice, kSeqCst | kGlobal}},
                                                  {OpControlBarrier, {kSubgroup, kSubgroup, kSeqCst | kLocal}},
                                                  {OpControlBarrier, {kSubgroup, kDevice, kSeqCst | kGlobal}},
                                                  {OpMemoryBarrier, {kWorkgroup, kAcqRel | kLocal}},
                                                  {OpMemoryBarrier, {kWorkgroup, kAcquire | kGlobal}},
                                                  {OpMemoryBarrier, {kWorkgroup, kRelease | kLocal | kGlobal}},
                                                  {OpAtomicIIncrement, {kDevice, kGlobal}},
                                                  {OpAtomicCompareExchange, {kDevice, kLocal, kRelaxed}}}));
}

TEST(MemoryModel, CompareExchangeWritesExpectedOnlyOnFailure) {
  const ModuleView view(translateIr(functionWith("atomic_compare_exchange_strong(g, li, 1)")));
  const Instruction branch = view.only(OpBranchConditional);
  const Instruction& test = view.definition(branch[0]);
  EXPECT_EQ(test.op, OpIEqual);
  EXPECT_EQ(test[0], view.only(OpAtomicCompareExchange).result);
  const Instruction* const failed = &view.definition(branch[2]);
  EXPECT_EQ(failed[1].operands, view.only(OpStore).operands);
}

TEST(MemoryModel, SpirvSpellingKeepsItsOperands) {
  const std::string declarations =
      "SPIRV void __spirv_ControlBarrier(int, int, int); SPIRV void __spirv_MemoryBarrier(uint, uint);"
      "SPIRV int __spirv_AtomicIAdd(global int*, int, int, int);"
      "SPIRV int __spirv_AtomicCompareExchange(global int*, int, int, int, int, int);";
  const std::string source =
      "__spirv_ControlBarrier(2, 1, 0x388); __spirv_MemoryBarrier(0, 0x106); __spirv_AtomicIAdd(gi, 3, 0x104, 1);"
      "__spirv_AtomicCompareExchange(gi, 2, 0x208, 0x202, 1, 2); __spirv_ControlBarrier(n, n, n)";
  EXPECT_EQ(syncsOf(functionWith(source, declarations)),
            (Syncs{{OpControlBarrier, {kWorkgroup, kDevice, 0x388}},
                   {OpMemoryBarrier, {kCrossDevice, kAcqRel | kLocal}},
                   {OpAtomicIAdd, {kSubgroup, kRelease | kLocal}},
                   {OpAtomicCompareExchange, {kWorkgroup, kAcqRel | kGlobal, kAcquire | kGlobal}},
                   {OpControlBarrier, {kWorkgroup, kCrossDevice, kSeqCst | kLocal | kGlobal | kImage}},
                   {OpControlBarrier, {kSubgroup, kCrossDevice, kSeqCst | kLocal | kGlobal | kImage}}}));
}

TEST(MemoryModel, SpirvSpellingWithEnumsTemplatesAndPlainNames) {
  const std::string add = "@_Z18__spirv_AtomicIAddPU3AS1iN5__spv5Scope4FlagENS1_19MemorySemanticsMask4FlagEi";
  const std::string barrier = "@_Z22__spirv_ControlBarrierN5__spv5Scope4FlagES1_j";
  const std::string sum = "@_Z17__spirv_GroupFAddIfET_N5__spv5Scope4FlagEjS0_";
  const std::string block = "@_Z30__spirv_SubgroupBlockReadINTELIDv2_jET_PU3AS1Kj";
  const Words module =
      translateIr(irFunctionWith("call spir_func i32 " + add +
                                 "(ptr addrspace(1) %g, i32 1, i32 896, i32 1)\n"
                                 "call spir_func void " +
                                 barrier +
                                 "(i32 2, i32 2, i32 272)\n"
                                 "call spir_func float " +
                                 sum +
                                 "(i32 3, i32 0, float 1.0)\n"
                                 "call spir_func <2 x i32> " +
                                 block +
                                 "(ptr addrspace(1) %g)\n"
                                 "call spir_func i64 @__spirv_AtomicUMax(ptr addrspace(3) %l, i32 2, i32 0, i64 1)") +
                  "declare spir_func i32 " + add +
                  "(ptr addrspace(1), i32, i32, i32)\n"
                  "declare spir_func void " +
                  barrier +
                  "(i32, i32, i32)\n"
                  "declare spir_func float " +
                  sum +
                  "(i32, i32, float)\n"
                  "declare spir_func <2 x i32> " +
                  block +
                  "(ptr addrspace(1))\n"
                  "declare spir_func i64 @__spirv_AtomicUMax(ptr addrspace(3), i32, i32, i64)");
  EXPECT_EQ(syncsOf(module), (Syncs{{OpAtomicIAdd, {kDevice, 0x380}},
                                    {OpControlBarrier, {kWorkgroup, kWorkgroup, kSeqCst | kLocal}},
                                    {OpAtomicUMax, {kWorkgroup, kRelaxed}}}));
  EXPECT_EQ(ModuleView(module).count(OpGroupFAdd), 1U);
  EXPECT_EQ(ModuleView(module).count(OpSubgroupBlockReadINTEL), 1U);
}

TEST(MemoryModel, LlvmInstructions) {
  const std::string ir = irFunctionWith(R"(
      fence seq_cst
      fence syncscope("singlethread") acquire
      fence syncscope("subgroup") release
      fence syncscope("workgroup") acq_rel
      fence syncscope("device") seq_cst
      fence syncscope("unheard-of") seq_cst
      load atomic i32, ptr addrspace(1) %g unordered, align 4
      store atomic float 1.0, ptr addrspace(3) %l syncscope("workgroup") release, align 4
      atomicrmw umin ptr addrspace(4) %any, i32 1 syncscope("device") acq_rel
      cmpxchg ptr addrspace(1) %g, i32 0, i32 1 release acquire
      atomicrmw nand ptr addrspace(1) %g, i32 1 seq_cst)");
  constexpr std::uint32_t kBoth = kLocal | kGlobal;
  EXPECT_EQ(syncsOf(ir), (Syncs{{OpMemoryBarrier, {kCrossDevice, kSeqCst | kBoth}},
                                {OpMemoryBarrier, {kInvocation, kAcquire | kBoth}},
                                {OpMemoryBarrier, {kSubgroup, kRelease | kBoth}},
                                {OpMemoryBarrier, {kWorkgroup, kAcqRel | kBoth}},
                                {OpMemoryBarrier, {kDevice, kSeqCst | kBoth}},
                                {OpMemoryBarrier, {kCrossDevice, kSeqCst | kBoth}},
                                {OpAtomicLoad, {kCrossDevice, kGlobal}},
                                {OpAtomicStore, {kWorkgroup, kRelease | kBoth}},
                                {OpAtomicUMin, {kDevice, kAcqRel | kBoth}},
                                {OpAtomicCompareExchange, {kCrossDevice, kAcqRel | kBoth, kAcquire | kBoth}},
                                {OpAtomicCompareExchange, {kCrossDevice, kSeqCst | kBoth, kRelaxed}}}));
}

TEST(MemoryModel, AtomicsWorkOnlyOnWholeIntegerWords) {
  const ModuleView view(translateIr(irFunctionWith(R"(
      atomicrmw add ptr addrspace(1) %g, i8 1 monotonic
      load atomic half, ptr addrspace(3) %l monotonic, align 2
      atomicrmw xchg ptr addrspace(1) %g, float 1.0 monotonic)")));
  for (const spv::Op op : {OpAtomicLoad, OpAtomicCompareExchange, OpAtomicExchange}) {
    ASSERT_NE(view.count(op), 0U);
    for (const Instruction& atomic : view.all(op)) EXPECT_EQ(view.definition(atomic.type).operands, (Words{32, 0}));
  }
  EXPECT_FALSE(view.has(spv::Capability::Int64Atomics));
}

TEST(MemoryModel, RefusesWhatHasNoMeaning) {
  expectRefusal(irFunctionWith("atomicrmw add ptr addrspace(1) %g, i128 1 monotonic"), Code::UnsupportedConstruct,
                {"atomic"});
  expectRefusal(irFunctionWith("atomicrmw add ptr addrspace(2) null, i32 1 monotonic"), Code::UnsupportedConstruct,
                {"constant memory"});
  expectRefusal(functionWith("atomic_load_explicit(g, 7)"), Code::BuiltinSignature,
                {"atomic_load_explicit", "memory_order", "7"});
  expectRefusal(functionWith("work_group_barrier(1, 9)"), Code::BuiltinSignature, {"memory_scope", "9"});
  const std::string declaration = "SPIRV void __spirv_ControlBarrier(int, int, int);";
  expectRefusal(functionWith("__spirv_ControlBarrier(1, 1, 0)", declaration), Code::BuiltinSignature,
                {"execution scope"});
  expectRefusal(functionWith("__spirv_ControlBarrier(2, 5, 0)", declaration), Code::BuiltinSignature, {"scope", "5"});
}

}  // namespace
}  // namespace ocl2spv::test
