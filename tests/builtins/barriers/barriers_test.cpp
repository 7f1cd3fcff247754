// A barrier must make a neighbour's write visible. A fence alone shows nothing on a CPU, so here it only has to run:
// memory_model_test.cpp checks its operands.
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "batch.h"

namespace ocl2spv::test {
namespace {

/// Each work-item writes its cell, and after the barrier reads that of the one opposite in a group of `size`.
void addExchange(Batch& batch, const std::string& barrier, std::size_t size) {
  const Bits round = barrier.size();
  const std::string other = "[(int)(i ^ " + std::to_string(size - 1) + ") - (int)i]";
  batch.add("*localCell = *globalCell = i + " + std::to_string(round * 100) + "; " + barrier + ";");
  for (const std::string cell : {"localCell", "globalCell"}) {
    batch.check(kULong, cell + other, [=](std::size_t item) { return (item ^ (size - 1)) + round * 100; }, barrier);
  }
  batch.add("barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);");
}

TEST(Barriers, ConstantOperands) {
  SKIP_WITHOUT("__opencl_c_atomic_scope_device");
  Batch batch;
  batch.declare("void __spirv_ControlBarrier(int, int, int)");
  batch.declare("void __spirv_MemoryBarrier(int, int)");
  for (const char* barrier : {
           "barrier(3)",
           "work_group_barrier(3)",
           "work_group_barrier(3, memory_scope_device)",
           "__spirv_ControlBarrier(2, 2, 0x310)",
           "write_mem_fence(3); mem_fence(1); barrier(0); read_mem_fence(3)",
           "atomic_work_item_fence(3, memory_order_release, 1); barrier(0); __spirv_MemoryBarrier(2, 0x302)",
       }) {
    addExchange(batch, barrier, kWorkGroupSize);
  }
  for (const char* barrier : {"sub_group_barrier(3)", "sub_group_barrier(3, memory_scope_work_group)",
                              "__spirv_ControlBarrier(3, 3, 0x310)"}) {
    addExchange(batch, barrier, kSubGroupSize);
  }
  batch.run();
}

TEST(Barriers, SplitOnesMeetWhereTheyWait) {
  SKIP_WITHOUT("__opencl_c_atomic_scope_device");
  Batch batch;
  for (const char* half : {"arrive", "wait"}) {
    batch.declare(std::string("void intel_work_group_barrier_") + half + "(uint)");
    batch.declare(std::string("void intel_work_group_barrier_") + half + "(uint, memory_scope)");
  }
  batch.declare("void __spirv_ControlBarrierArriveINTEL(int, int, int)");
  batch.declare("void __spirv_ControlBarrierWaitINTEL(int, int, int)");
  for (const char* barrier : {
           "intel_work_group_barrier_arrive(3); intel_work_group_barrier_wait(3)",
           "intel_work_group_barrier_arrive(3, memory_scope_device); intel_work_group_barrier_wait(3, "
           "memory_scope_device)",
           "__spirv_ControlBarrierArriveINTEL(2, 2, 0x304); __spirv_ControlBarrierWaitINTEL(2, 2, 0x302)",
       }) {
    addExchange(batch, barrier, kWorkGroupSize);
  }
  batch.run();
}

TEST(Barriers, OperandsKnownAtRunTime) {
  Batch batch;
  // Each work-group has other operands, but a barrier needs the same ones in all of a group.
  const auto byGroup = [&](const std::vector<Bits>& choices) {
    return batch.input(kUInt, perItem([&](std::size_t item) { return choices[item / kWorkGroupSize]; }));
  };
  const std::string both = byGroup({3, 7, 3, 7});
  const std::string any = byGroup({0, 1, 2, 4});
  const std::string scope = "(memory_scope)" + byGroup({1, 2, 2, 1});
  addExchange(batch, "barrier(" + both + ")", kWorkGroupSize);
  addExchange(batch, "work_group_barrier(" + both + ", " + scope + ")", kWorkGroupSize);
  addExchange(batch, "sub_group_barrier(" + both + ", " + scope + ")", kSubGroupSize);
  addExchange(batch,
              "mem_fence(" + any + "); barrier(" + any + "); atomic_work_item_fence(" + any + ", (memory_order)" +
                  byGroup({0, 2, 3, 5}) + ", " + scope + "); barrier(3)",
              kWorkGroupSize);
  batch.run();
}

}  // namespace
}  // namespace ocl2spv::test
