// The intrinsics that the differential tester does not make, and the corner cases of those that it does.
#include <gmock/gmock.h>

#include <bit>
#include <cmath>
#include <limits>

#include "harness/runtime.h"
#include "harness/translate.h"
#include "kernel.h"

namespace ocl2spv::test {
namespace {

using testing::ElementsAre;

std::uint64_t bits(double value) { return std::bit_cast<std::uint64_t>(value); }
constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kNan = std::numeric_limits<double>::quiet_NaN();

struct Call {
  std::string type;
  std::string intrinsic;
  std::uint64_t expected;
};

/// Runs all the calls in one kernel, after `body`.
void expectResults(std::string body, const Longs& input, const std::vector<Call>& calls) {
  for (std::size_t i = 0; i < calls.size(); ++i) {
    const std::string name = "%result" + std::to_string(i);
    body += "\n" + name + " = call " + calls[i].type + " @llvm." + calls[i].intrinsic + "\nkeep " + calls[i].type +
            " " + name;
  }
  const Longs results = keptValues(body, input);
  for (std::size_t i = 0; i < calls.size(); ++i) EXPECT_EQ(results[i], calls[i].expected) << calls[i].intrinsic;
}

TEST(Intrinsics, Integers) {
  expectResults("%x = input i32 0\n%n = input i32 1\n%odd = input i24 0\n%long = input i48 0", {0xbeef'12345678, 32},
                {{"i32", "fshl(i32 %x, i32 -1, i32 %n)", 0x12345678},
                 {"i32", "fshr(i32 -1, i32 %x, i32 %n)", 0x12345678},
                 {"i24", "fshl(i24 %odd, i24 %odd, i24 28)", 0x456783},
                 {"i48", "bswap(i48 %long)", 0x78563412efbe},
                 {"i24", "bitreverse(i24 %odd)", 0x1e6a2c},
                 {"i24", "sadd.sat(i24 %odd, i24 6000000)", 0x7fffff},
                 {"i32", "ushl.sat(i32 %x, i32 4)", 0xffffffff},
                 {"i32", "sshl.sat(i32 %x, i32 2)", 0x48d159e0},
                 {"i8", "scmp(i48 %long, i48 0)", 0xff},
                 {"i8", "ucmp(i48 %long, i48 0)", 1},
                 {"i32", "clmul(i32 %x, i32 5)", 0x12345678 ^ (0x12345678 << 2)}});
}

#if OCL2SPV_LLVM_MAJOR >= 23
TEST(Intrinsics, BitsUnderAMask) {
  expectResults("%x = input i32 0\n%mask = input i32 1\n%odd = input i24 0\n%long = input i64 0",
                {0xbeef0000'12345678, 0xf00f0f01},
                {{"i32", "pext(i32 %x, i32 %mask)", 0x28c},
                 {"i32", "pdep(i32 %x, i32 %mask)", 0xb0030c00},
                 {"i24", "pext(i24 %odd, i24 -1)", 0x345678},
                 {"i24", "pdep(i24 %odd, i24 0)", 0},
                 {"i64", "pext(i64 %long, i64 u0xff000000000000ff)", 0xbe78},
                 {"i64", "pdep(i64 %long, i64 u0xff000000000000ff)", 0x56000000'00000078}});
}

TEST(Intrinsics, MaskedDivisionSparesItsInactiveLanes) {
  const auto firstLane = [](const std::string& name) {
    return "\n%" + name + " = call <2 x i32> @llvm.masked." + name + "(<2 x i32> %x, <2 x i32> %y, <2 x i1> %mask)\n%" +
           name + "0 = extractelement <2 x i32> %" + name + ", i32 0\nkeep i32 %" + name + "0";
  };
  const std::string body =
      "%x = input <2 x i32> 0\n%y = input <2 x i32> 1\n%mask = icmp ne <2 x i32> %y, zeroinitializer" +
      firstLane("sdiv") + firstLane("srem") + firstLane("udiv") + firstLane("urem");
  EXPECT_THAT(keptValues(body, {0x5'ffffffe9, 7}), ElementsAre(0xfffffffd, 0xfffffffe, 0xffffffe9 / 7, 0xffffffe9 % 7));
}
#endif

TEST(Intrinsics, FloatingPoint) {
  const std::string exactly = R"(metadata !"round.dynamic", metadata !"fpexcept.strict"))";
  expectResults(
      "%x = input double 0\n%zero = input double 1\n%nan = input double 2\n%huge = input i64 3\n%half = input i16 4",
      {bits(-2.5), bits(-0.0), bits(kNan), (1ULL << 40) + 1, 0x4100},
      {{"double", "minimum(double 0.0, double %zero)", bits(-0.0)},
       {"double", "maximumnum(double %zero, double 0.0)", bits(0.0)},
       {"double", "maximum(double %x, double %nan)", bits(kNan)},
       {"double", "minimumnum(double %nan, double %x)", bits(-2.5)},
       {"double", "minimumnum(double %x, double %nan)", bits(-2.5)},
       {"i32", "lround(double %x)", static_cast<std::uint32_t>(-3)},
       {"i64", "llrint(double %x)", static_cast<std::uint64_t>(-2)},
       {"i8", "fptoui.sat(double %x)", 0},
       {"i8", "fptosi.sat(double %nan)", 0},
       {"i1", "is.fpclass(double %zero, i32 32)", 1},
       {"i1", "is.fpclass(double %zero, i32 991)", 0},
       {"double", "canonicalize(double %x)", bits(-2.5)},
       {"double", "arithmetic.fence(double %x)", bits(-2.5)},
       {"float", "ldexp(float -2.5, i64 %huge)", 0xff800000},
       {"double", "ldexp(double %x, i8 -1)", bits(-1.25)},
       {"double", "powi(double -1.0, i64 %huge)", bits(-1.0)},
       {"double", "experimental.constrained.fsub(double %x, double 1.0, " + exactly, bits(-3.5)},
       {"double", "experimental.constrained.fma(double %x, double 2.0, double 1.0, " + exactly, bits(-4.0)},
       {"double", "experimental.constrained.sitofp(i16 %half, " + exactly, bits(0x4100)},
       {"i1", R"(experimental.constrained.fcmps(double %x, double 0.0, metadata !"olt", metadata !"fpexcept.strict"))",
        1}});
}

TEST(Intrinsics, HalfAsAnInteger) {
  if (!Device::current().has("cl_khr_fp16")) GTEST_SKIP() << "The device has no half type";
  expectResults("%half = input i16 0\n%x = input double 1", {0x4100, bits(-0.75)},
                {{"double", "convert.from.fp16(i16 %half)", bits(2.5)}, {"i16", "convert.to.fp16(double %x)", 0xba00}});
}

TEST(Intrinsics, WithTwoResults) {
  const double subnormal = -3 * std::numeric_limits<double>::denorm_min();
  const Longs results = keptValues(R"(
      %tiny = input double 0
      %infinity = input double 1
      %angle = input double 2
      %parts = call { double, i32 } @llvm.frexp(double %tiny)
      %fraction = extractvalue { double, i32 } %parts, 0
      keep double %fraction
      %exponent = extractvalue { double, i32 } %parts, 1
      keep i32 %exponent
      %split = call { double, double } @llvm.modf(double %infinity)
      %rest = extractvalue { double, double } %split, 0
      keep double %rest
      %radians = call { double, double } @llvm.sincos(double %angle)
      %sine = extractvalue { double, double } %radians, 0
      keep double %sine
      %turns = call { double, double } @llvm.sincospi(double %angle)
      %cosine = extractvalue { double, double } %turns, 1
      keep double %cosine)",
                                   {bits(subnormal), bits(-kInfinity), bits(1.0)});
  EXPECT_EQ(results[0], bits(-0.75));
  EXPECT_EQ(static_cast<std::int32_t>(results[1]), -1072);
  EXPECT_EQ(results[2], bits(-0.0));
  EXPECT_DOUBLE_EQ(std::bit_cast<double>(results[3]), std::sin(1.0));
  EXPECT_EQ(results[4], bits(-1.0));
}

TEST(Intrinsics, Lanes) {
  expectResults(R"(
      %a = input <4 x i8> 0
      %b = input <4 x i8> 1
      %mask = input <4 x i1> 2
      %limit = input i32 2
      %woven = call <8 x i8> @llvm.vector.interleave2(<4 x i8> %a, <4 x i8> %b)
      %strands = call { <4 x i8>, <4 x i8> } @llvm.vector.deinterleave2(<8 x i8> %woven)
      %second = extractvalue { <4 x i8>, <4 x i8> } %strands, 1)",
                {0x04030201, 0x08070605, 0b0110},
                {{"<8 x i8>", "vector.reverse(<8 x i8> %woven)", 0x0105020603070408},
                 {"<4 x i8>", "vector.splice.left(<4 x i8> %a, <4 x i8> %second, i32 1)", 0x05040302},
                 {"<4 x i8>", "vector.splice.right(<4 x i8> %a, <4 x i8> %b, i32 1)", 0x07060504},
                 {"<8 x i8>", "vector.insert(<8 x i8> zeroinitializer, <4 x i8> %a, i64 4)", 0x0403020100000000},
                 {"<5 x i8>", "stepvector()", 0x0403020100},
                 {"<4 x i1>", "get.active.lane.mask(i32 3, i32 %limit)", 0b0111},
                 {"i32", "experimental.cttz.elts(<4 x i1> %mask, i1 false)", 1},
                 {"i8", "experimental.vector.extract.last.active(<4 x i8> %a, <4 x i1> %mask, i8 0)", 3},
                 {"<4 x i8>", "experimental.vector.compress(<4 x i8> %a, <4 x i1> %mask, <4 x i8> %b)", 0x08070302},
                 {"<1 x i8>", "vector.partial.reduce.add(<1 x i8> <i8 100>, <8 x i8> %woven)", 136},
                 {"i8", "vector.reduce.mul(<4 x i8> %a)", 24},
                 {"i1", "vector.reduce.xor(<4 x i1> %mask)", 0}});
}

TEST(Intrinsics, HintsChangeNothing) {
  expectResults(R"(
      %x = input i32 0
      %stack = call ptr @llvm.stacksave()
      %variable = alloca i32
      store i32 %x, ptr %variable
      %token = call ptr @llvm.invariant.start(i64 4, ptr %variable)
      call void @llvm.prefetch(ptr addrspace(1) %in, i32 0, i32 3, i32 1)
      %same = call ptr @llvm.launder.invariant.group(ptr %variable)
      %again = load i32, ptr %same
      call void @llvm.invariant.end(ptr %token, i64 4, ptr %variable)
      call void @llvm.stackrestore(ptr %stack))",
                {6},
                {{"i32", "expect.with.probability(i32 %again, i32 1, double 0.5)", 6},
                 {"i1", "is.constant(i32 %x)", 0},
                 {"i1", "is.constant(i32 3)", 1},
                 {"i32", "objectsize(ptr addrspace(1) %in, i1 false, i1 true, i1 false)", 0xffffffff},
                 {"i32", "objectsize(ptr addrspace(1) %in, i1 true, i1 true, i1 false)", 0},
                 {"i32", "get.rounding()", 1}});
}

TEST(Intrinsics, AnnotationsAndTheirStringsGo) {
  std::vector<int> out(1);
  const char* source = R"(
      struct Pair { __attribute__((annotate("field"))) int first; };
      kernel void k(global int* out) {
        __attribute__((annotate("variable"))) struct Pair pair = {4};
        *out = __builtin_annotation(pair.first + 1, "value");
      })";
  Program::fromSpirv(translateSource(source, {.flags = "-O0"})).run("k", {}, {buffer(out)});
  EXPECT_THAT(out, ElementsAre(5));
}

TEST(Intrinsics, ThoseOfTheSpirvBackEnd) {
  const char* source = R"(
      kernel void k(global uint* out, local uint* shared) {
        shared[__builtin_spirv_local_invocation_id(0)] = __builtin_spirv_workgroup_id(0);
        __builtin_spirv_group_barrier();
        if (__builtin_spirv_global_invocation_id(0) != 14) return;
        *out++ = __builtin_spirv_local_invocation_id(0);
        *out++ = shared[0];
        *out++ = __builtin_spirv_global_size(0);
        *out++ = __builtin_spirv_global_offset(0);
        *out++ = __builtin_spirv_workgroup_size(0);
        *out++ = __builtin_spirv_num_workgroups(0);
        *out++ = __builtin_spirv_length((float2)(3, 2 * shared[1])) + 0.5f;
        *out++ = __builtin_spirv_subgroup_id() * __builtin_spirv_subgroup_max_size() +
                 __builtin_spirv_subgroup_local_invocation_id();
      })";
  std::vector<std::uint32_t> out(8);
  Program::fromSpirv(translateSource(source, {.triple = "spirv64"}), "-cl-std=CL3.0")
      .run("k", {.global = {12}, .local = {4}, .offset = {5}}, {buffer(out), local(16)});
  EXPECT_THAT(out, ElementsAre(1, 2, 12, 5, 4, 3, 5, 1));
}

}  // namespace
}  // namespace ocl2spv::test
