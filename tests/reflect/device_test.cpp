// Reflection against what a runtime says of the same kernel, built from our module and by its own compiler.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "harness/runtime.h"
#include "reflected.h"

namespace ocl2spv::test {
namespace {

constexpr const char* kSource = R"(
  typedef struct { char c; double d; float3 v; } Record;
  __attribute__((reqd_work_group_size(4, 1, 1)))
  kernel void k(global ulong* restrict sizes, global const volatile int* in, constant uchar4* table, local float* scratch,
                short number, float3 vector, Record record, read_only image2d_t source, write_only image3d_t target,
                sampler_t sampler) {}
  kernel void measure(global ulong* out) {
    volatile local Record records[8];
    records[get_local_id(0)].c = 1;
    out[0] = sizeof(records); out[1] = sizeof(Record); out[2] = __alignof__(Record); out[3] = sizeof(float3);
  })";

template <typename Answer>
Answer argumentInfo(cl_kernel kernel, cl_uint index, cl_kernel_arg_info query) {
  Answer answer{};
  check(clGetKernelArgInfo(kernel, index, query, sizeof(answer), &answer, nullptr), "clGetKernelArgInfo");
  return answer;
}

void expectAgreement(const KernelArgument& ours, cl_kernel kernel, cl_uint index, bool isFromSource) {
  using Text = std::array<char, 64>;
  constexpr std::array<cl_uint, 4> kSpaces{CL_KERNEL_ARG_ADDRESS_PRIVATE, CL_KERNEL_ARG_ADDRESS_GLOBAL,
                                           CL_KERNEL_ARG_ADDRESS_CONSTANT, CL_KERNEL_ARG_ADDRESS_LOCAL};
  constexpr std::array<cl_uint, 4> kAccesses{CL_KERNEL_ARG_ACCESS_NONE, CL_KERNEL_ARG_ACCESS_READ_ONLY,
                                             CL_KERNEL_ARG_ACCESS_WRITE_ONLY, CL_KERNEL_ARG_ACCESS_READ_WRITE};
  SCOPED_TRACE(ours.name);
  EXPECT_EQ(kSpaces.at(static_cast<std::size_t>(ours.addressSpace)),
            argumentInfo<cl_uint>(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER));
  EXPECT_EQ(kAccesses.at(static_cast<std::size_t>(ours.access)),
            argumentInfo<cl_uint>(kernel, index, CL_KERNEL_ARG_ACCESS_QUALIFIER));
  if (!isFromSource) return;
  EXPECT_EQ(ours.name, argumentInfo<Text>(kernel, index, CL_KERNEL_ARG_NAME).data());
  EXPECT_EQ(ours.typeName, argumentInfo<Text>(kernel, index, CL_KERNEL_ARG_TYPE_NAME).data());
  EXPECT_EQ((ours.isConst ? CL_KERNEL_ARG_TYPE_CONST : 0) | (ours.isRestrict ? CL_KERNEL_ARG_TYPE_RESTRICT : 0) |
                (ours.isVolatile ? CL_KERNEL_ARG_TYPE_VOLATILE : 0),
            argumentInfo<cl_bitfield>(kernel, index, CL_KERNEL_ARG_TYPE_QUALIFIER));
  if (ours.kind != ArgumentKind::Value) return;
  const std::vector<char> bytes(ours.size);
  EXPECT_EQ(clSetKernelArg(kernel, index, bytes.size(), bytes.data()), CL_SUCCESS);
}

TEST(ReflectionOnDevice, AgreesWithTheRuntime) {
  const Reflected reflected(compile(kSource, {.flags = "-cl-kernel-arg-info"}));
  const Program theirs = Program::fromSource(kSource, "-cl-std=CL3.0 -cl-kernel-arg-info");
  const Kernel& facts = reflected["k"];
  ASSERT_EQ(facts.arguments.size(), 10);
  for (const Program& program : {theirs, Program::fromSpirv(reflected.words(), "-cl-kernel-arg-info")}) {
    const bool isFromSource = program.handle() == theirs.handle();
    SCOPED_TRACE(isFromSource ? "from source" : "from our module");
    const auto kernel = program.kernel("k");
    // For SPIR-V from any translator, Intel's runtime tells nothing of the arguments, and PoCL guesses their types.
    const bool answers = isFromSource || Device::current().isPocl();
    for (cl_uint index = 0; answers && index < facts.arguments.size(); ++index) {
      expectAgreement(facts.arguments[index], kernel.get(), index, isFromSource);
    }
    std::array<std::size_t, 3> size{};
    check(clGetKernelWorkGroupInfo(kernel.get(), Device::current().id(), CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                                   sizeof(size), size.data(), nullptr),
          "clGetKernelWorkGroupInfo");
    EXPECT_TRUE(std::ranges::equal(size, facts.requiredWorkGroupSize.value()));
  }

  std::vector<cl_ulong> measured(4);
  theirs.run("measure", {}, {buffer(measured)});
  EXPECT_EQ(reflected["measure"].localMemoryBytes, measured[0]);
  EXPECT_EQ(facts.arguments[6].size, measured[1]);
  EXPECT_EQ(facts.arguments[6].alignment, measured[2]);
  EXPECT_EQ(facts.arguments[5].size, measured[3]);
}

}  // namespace
}  // namespace ocl2spv::test
