#include <gtest/gtest.h>

#include "function.h"

namespace ocl2spv::test {
namespace {

void expectOperands(const std::string& ir) {
  const ModuleView module(translateIr(ir));
  EXPECT_TRUE(module.has(spv::Capability::NamedBarrier));
  std::vector<std::uint64_t> numbers;
  for (const Instruction& start : module.all(spv::Op::OpNamedBarrierInitialize))
    numbers.push_back(module.constant(start[0]));
  for (const Instruction& barrier : module.all(spv::Op::OpMemoryNamedBarrier)) {
    EXPECT_EQ(module.typeOf(barrier[0]).op, spv::Op::OpTypeNamedBarrier);
    numbers.insert(numbers.end(), {module.constant(barrier[1]), module.constant(barrier[2])});
  }
  EXPECT_EQ(numbers, (std::vector<std::uint64_t>{2, 3, 2, 0x110, 1, 0x210, 2, 0x108}));
}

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
    expectOperands(compile(source, {.flags = level}));
  }
}

TEST(NamedBarriers, MayHaveATypeOfTheirOwn) {
  std::string ir = R"(
      target triple = "spir64"
      declare spir_func $ @_Z18named_barrier_initi(i32)
      declare spir_func void @_Z24work_group_named_barrierPU3AS314NamedBarrier_tj($, i32)
      declare spir_func void @_Z24work_group_named_barrierPU3AS314NamedBarrier_tj12memory_scope($, i32, i32)
      declare spir_func $ @_Z30__spirv_NamedBarrierInitializei(i32)
      declare spir_func void @_Z26__spirv_MemoryNamedBarrierPU3AS314NamedBarrier_tii($, i32, i32)
      define spir_kernel void @k() {
        %pair = call spir_func $ @_Z18named_barrier_initi(i32 2)
        call spir_func void @_Z24work_group_named_barrierPU3AS314NamedBarrier_tj($ %pair, i32 1)
        call spir_func void @_Z24work_group_named_barrierPU3AS314NamedBarrier_tj12memory_scope($ %pair, i32 2, i32 2)
        %trio = call spir_func $ @_Z30__spirv_NamedBarrierInitializei(i32 3)
        call spir_func void @_Z26__spirv_MemoryNamedBarrierPU3AS314NamedBarrier_tii($ %trio, i32 2, i32 264)
        ret void
      })";
  for (std::size_t at = 0; (at = ir.find('$', at)) != std::string::npos;)
    ir.replace(at, 1, "target(\"spirv.NamedBarrier\")");
  expectOperands(ledger::inspected(ir, "No runtime has the feature, or no value shows it"));
}

}  // namespace
}  // namespace ocl2spv::test
