// What an entry point says of its kernel: execution modes and the types of arguments.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "harness/module_view.h"
#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

using spv::ExecutionMode;
using testing::ElementsAre;
using testing::IsEmpty;

std::vector<ExecutionMode> modesOf(const Words& words) {
  std::vector<ExecutionMode> modes;
  for (const Instruction& mode : ModuleView(words).all(spv::Op::OpExecutionMode)) {
    modes.push_back(static_cast<ExecutionMode>(mode[1]));
  }
  return modes;
}

bool forbidsFusing(const std::string& statements, const std::string& flags = "") {
  const std::string source =
      "#pragma OPENCL FP_CONTRACT OFF\nfloat __spirv_FAdd(float, float);\n"
      "kernel void k(global float* p, float a, float b, float c, int i) {" +
      statements + "}";
  return std::ranges::count(modesOf(translateSource(source, {.flags = flags})), ExecutionMode::ContractionOff) != 0;
}

TEST(Contraction, FollowsAProductThroughBuiltinsThatCanHandItOn) {
  for (const char* call :
       {"convert_float(a * b)", "fabs(a * b)", "select(c, a * b, i)", "fmax(a * b, c)", "ldexp(a * b, i)",
        "sub_group_broadcast(a * b, 0)", "(vstore2((float2)(a * b), 0, p), p[i])", "dot(a, b)"}) {
    EXPECT_TRUE(forbidsFusing(std::string("*p = c + ") + call + ";")) << call;
  }
}

TEST(Contraction, KnowsTheBuiltinsThatAdd) {
  for (const char* call : {"fdim(a * b, c)", "fma(a * b, 1.0f, c)", "__spirv_FAdd(a * b, c)"}) {
    EXPECT_TRUE(forbidsFusing(std::string("*p = ") + call + ";")) << call;
  }
  const Words words = translateIr(R"(define spir_kernel void @k(ptr addrspace(1) %p, float %a) {
    %product = fmul float %a, %a
    atomicrmw fadd ptr addrspace(1) %p, float %product monotonic
    ret void
  })");
  EXPECT_THAT(modesOf(words), ElementsAre(ExecutionMode::ContractionOff));
}

TEST(Contraction, IsLeftOnWhereABuiltinUsesTheProductUp) {
  for (const char* call : {"sqrt(a * b)", "native_sin(a * b)", "convert_int(a * b)", "fma(c, c, a * b)"}) {
    EXPECT_FALSE(forbidsFusing(std::string("*p = c + ") + call + ";")) << call;
  }
}

std::string withRequests(const std::string& attachment, const std::string& first, const std::string& second = "") {
  return "define spir_kernel void @k() " + attachment + " { ret void }\n!spirv.ExecutionMode = !{!0, !1}\n" +
         "!0 = !{ptr @k, " + first + "}\n!1 = !{ptr @k, " + (second.empty() ? first : second) + "}\n";
}

TEST(ExecutionModes, ARequiredSizeDisplacesTheHint) {
  const std::string bitcode =
      compile("__attribute__((reqd_work_group_size(2, 1, 1), work_group_size_hint(4, 1, 1))) kernel void k() {}");
  EXPECT_THAT(modesOf(translateIr(bitcode)), ElementsAre(ExecutionMode::LocalSize));
  const Kernel kernel = tryTranslate(bitcode, {.reflect = true}).reflection.value().kernels.at(0);
  EXPECT_EQ(kernel.requiredWorkGroupSize, (WorkGroupSize{2, 1, 1}));
  EXPECT_EQ(kernel.workGroupSizeHint, (WorkGroupSize{4, 1, 1}));

  const std::string size = "i32 17, i32 2, i32 1, i32 1";
  const std::string hint = "i32 18, i32 4, i32 1, i32 1";
  for (const std::string& ir : {withRequests("", size, hint), withRequests("!work_group_size_hint !{i32 4}", size),
                                withRequests("!reqd_work_group_size !{i32 2}", hint, size)}) {
    EXPECT_THAT(modesOf(translateIr(ir)), ElementsAre(ExecutionMode::LocalSize)) << ir;
  }
}

TEST(ExecutionModes, RefusesRequestsThatContradictOrAreMalformed) {
  expectRefusal(withRequests("!reqd_work_group_size !{i32 2}", "i32 17, i32 4"), Code::InvalidIr, {"k", "twice"});
  expectRefusal(withRequests("", "i32 35, i32 8", "i32 35, i32 16"), Code::InvalidIr, {"twice"});
  expectRefusal(withRequests("", "i32 17"), Code::InvalidIr, {"number of operands"});
  expectRefusal(withRequests("", "i32 17, i32 1, i32 1, i32 1, i32 2"), Code::InvalidIr, {"number of operands"});
}

TEST(ExecutionModes, ContractionOffPassesFromAHelperToItsKernels) {
  EXPECT_THAT(modesOf(translateIr(R"(
      define void @f() { ret void }
      define spir_kernel void @k() { call void @f() ret void }
      !spirv.ExecutionMode = !{!0}
      !0 = !{ptr @f, i32 31})")),
              ElementsAre(ExecutionMode::ContractionOff));
}

TEST(ExecutionModes, DropsAHintAtAVectorThatDoesNotExist) {
  EXPECT_THAT(modesOf(translateIr(withRequests("", "i32 30, i32 262149"))), ElementsAre(ExecutionMode::VecTypeHint));
  EXPECT_THAT(modesOf(translateIr(withRequests("", "i32 30, i32 7"))), IsEmpty());
  EXPECT_THAT(modesOf(translateIr(withRequests("", "i32 30, i32 327685"))), IsEmpty());
}

std::string taking(const std::string& parameters) {
  return "define spir_kernel void @k(" + parameters + ") { ret void }";
}

TEST(KernelArguments, RefusesWhatTheHostCannotPass) {
  for (const char* type : {R"(target("spirv.Event"))", R"(target("spirv.DeviceEvent"))", R"(target("spirv.ReserveId"))",
                           R"({i32, target("spirv.Sampler")})", R"(ptr byval({[2 x target("spirv.Event")]}))"}) {
    expectRefusal(taking(std::string("i32, ") + type), Code::UnsupportedConstruct, {"kernel k", "argument 1"});
  }
}

TEST(KernelArguments, AreReflectedAsTheHostPassesThem) {
  const std::string ir =
      taking("ptr addrspace(2) byref({i32, [3 x i32]}) align 8, [3 x i16], {i32, i1}, <4 x i1>, ptr addrspace(4)");
  translateIr(ir, {.target = {.environment = Environment::OpenCL20}});
  const std::vector arguments = tryTranslate(ir, {.reflect = true}).reflection.value().kernels.at(0).arguments;
  std::vector<std::uint64_t> sizes;
  sizes.reserve(arguments.size());
  for (const KernelArgument& argument : arguments) sizes.push_back(argument.size);
  EXPECT_THAT(sizes, ElementsAre(16, 6, 8, 4, 8));
  EXPECT_EQ(arguments[0].kind, ArgumentKind::Value);
  EXPECT_EQ(arguments[0].alignment, 8U);
  EXPECT_EQ(arguments[4].addressSpace, AddressSpace::Global);
}

TEST(KernelArguments, KeepTheirKernelsModes) {
  const std::string request = "\n!spirv.ExecutionMode = !{!0}\n!0 = !{ptr @k, i32 31}";
  const Words words =
      translateIr("define spir_kernel void @k([2 x i32]) !reqd_work_group_size !{i32 2} { ret void }" + request);
  EXPECT_THAT(modesOf(words), ElementsAre(ExecutionMode::LocalSize, ExecutionMode::ContractionOff));
}

TEST(KernelArguments, RefusesAReferenceThatMustStayInConstantMemory) {
  expectRefusal(R"(define spir_kernel void @k(ptr addrspace(2) byref({i32}) %s, ptr addrspace(1) %out) {
    store ptr addrspace(2) %s, ptr addrspace(1) %out
    ret void
  })",
                Code::UnsupportedConstruct, {"kernel k", "by reference", "is stored"});
}

TEST(LlvmAtomics, OrderAllMemoryUnlessRelaxed) {
  const ModuleView view(translateIr(R"(define spir_kernel void @k(ptr addrspace(1) %g, ptr addrspace(3) %l) {
    store atomic i32 1, ptr addrspace(3) %l syncscope("workgroup") release, align 4
    load atomic i32, ptr addrspace(1) %g acquire, align 4
    cmpxchg ptr addrspace(3) %l, i32 0, i32 1 acq_rel acquire
    atomicrmw add ptr addrspace(3) %l, i32 1 monotonic
    ret void
  })"));
  EXPECT_EQ(view.constant(view.only(spv::Op::OpAtomicStore)[2]), 0x304U);
  EXPECT_EQ(view.constant(view.only(spv::Op::OpAtomicLoad)[2]), 0x302U);
  EXPECT_EQ(view.constant(view.only(spv::Op::OpAtomicCompareExchange)[2]), 0x308U);
  EXPECT_EQ(view.constant(view.only(spv::Op::OpAtomicCompareExchange)[3]), 0x302U);
  EXPECT_EQ(view.constant(view.only(spv::Op::OpAtomicIAdd)[2]), 0x100U);
}

}  // namespace
}  // namespace ocl2spv::test
