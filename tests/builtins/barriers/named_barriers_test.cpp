#include <gtest/gtest.h>

#include "function.h"

namespace ocl2spv::test {
namespace {

TEST(NamedBarriers, PassTheirObjectScopeAndSemantics) {
  for (const char* level : {"-O0", "-O2"}) {
    const std::string source = spelled(Spelling::OpenClC, "", R"(
        typedef struct NamedBarrier_t NamedBarrier_t;
        local NamedBarrier_t* OVERLOAD named_barrier_init(int);
        void OVERLOAD work_group_named_barrier(local NamedBarrier_t*, uint);
        void OVERLOAD work_group_named_barrier(local NamedBarrier_t*, uint, memory_scope);
        local NamedBarrier_t* OVERLOAD __spirv_NamedBarrierInitialize(int);
        void OVERLOAD __spirv_MemoryNamedBarrier(local NamedBarrier_t*, int, int);
        kernel void k(void) {
          local NamedBarrier_t* pair = named_barrier_init(2);
          work_group_named_barrier(pair, CLK_LOCAL_MEM_FENCE);
          work_group_named_barrier(pair, CLK_GLOBAL_MEM_FENCE, memory_scope_device);
          __spirv_MemoryNamedBarrier(__spirv_NamedBarrierInitialize(3), 2, 0x108);
        })");
    const ModuleView module(translateIr(
        ledger::inspected(compile(source, {.flags = level}), "No runtime has the feature, or no value shows it")));
    EXPECT_TRUE(module.has(spv::Capability::NamedBarrier));
    std::vector<std::uint64_t> numbers;
    for (const Instruction& start : module.all(spv::Op::OpNamedBarrierInitialize))
      numbers.push_back(module.constant(start[0]));
    for (const Instruction& barrier : module.all(spv::Op::OpMemoryNamedBarrier)) {
      EXPECT_EQ(module.typeOf(barrier[0]).op, spv::Op::OpTypeNamedBarrier);
      numbers.insert(numbers.end(), {module.constant(barrier[1]), module.constant(barrier[2])});
    }
    EXPECT_EQ(numbers, (std::vector<std::uint64_t>{2, 3, 2, 0x110, 1, 0x210, 2, 0x108})) << level;
  }
}

}  // namespace
}  // namespace ocl2spv::test
