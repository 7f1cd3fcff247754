// What compilers write for everyday code, and SPIR-V or a driver does not take as it is.
#include <gmock/gmock.h>

#include <cmath>
#include <complex>
#include <string>
#include <vector>

#include "harness/conditions.h"
#include "harness/module_view.h"
#include "harness/runtime.h"
#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

using testing::ElementsAre;

class OrdinaryPrograms : public testing::TestWithParam<const char*> {
 protected:
  /// Runs `k(global T*)` in one work-item.
  template <class T>
  static std::vector<T> resultsOf(const std::string& source, std::vector<T> values) {
    Program::fromSpirv(translateSource(source, {.flags = GetParam()})).run("k", {}, {buffer(values)});
    return values;
  }
};

TEST_P(OrdinaryPrograms, BytesAndStringsCompareAsInC) {
  EXPECT_THAT(resultsOf<int>(R"(
      kernel void k(global int* v) {
        char left[8] = "abc\x80z", right[8] = "abc\x7fz";
        left[7] = v[0];
        int n = v[1];
        v[0] = __builtin_memcmp(left, right, n) == 0;
        v[1] = __builtin_memcmp(left, right, n + 1) > 0;
        v[2] = __builtin_strlen(left);
        v[3] = __builtin_strncmp(right, left, n + 2) < 0;
        v[4] = (__builtin_memchr(left, 'z', n + 2) != 0) + 2 * (__builtin_memchr(left, 'z', n + 1) != 0);
        v[5] = __builtin_strchr(left, 'q' + n) == 0;
      })",
                             {0, 3, 0, 0, 0, 0}),
              ElementsAre(1, 1, 5, 1, 1, 1));
}

TEST_P(OrdinaryPrograms, TheMathematicsOfCIsOpenCls) {
  const std::vector<float> results = resultsOf<float>(R"(
      kernel void k(global float* v) {
        v[0] = __builtin_cbrtf(v[0]); v[1] = __builtin_hypotf(v[1], v[2]); v[2] = __builtin_scalbnf(v[2], 3);
      })",
                                                      {27, 5, 12});
  EXPECT_THAT(results, ElementsAre(testing::FloatEq(3), testing::FloatEq(13), 96));
}

TEST_P(OrdinaryPrograms, ComplexNumbersKeepTheirInfinities) {
  const auto resultsFor = [](std::complex<float> left, std::complex<float> right) {
    return resultsOf<std::complex<float>>(
        "kernel void k(global _Complex float* v) { _Complex float a = v[0], b = v[1]; v[0] = a * b; v[1] = a / b; }",
        {left, right});
  };
  const auto finite = resultsFor({6, 8}, {1, -1});
  EXPECT_EQ(finite[0], std::complex<float>(14, 2));
  EXPECT_LT(std::abs(finite[1] - std::complex<float>(-1, 7)), 1e-5);
  for (const std::complex<float> result : resultsFor({INFINITY, NAN}, {2, 1}))
    EXPECT_TRUE(std::isinf(result.real()) || std::isinf(result.imag())) << result;
}

TEST_P(OrdinaryPrograms, EmptyAssemblyPassesItsValuesOn) {
  EXPECT_THAT(resultsOf<int>(R"(
      kernel void k(global int* v) {
        int a = v[0], b = v[1];
        __asm__ volatile("" : "+r"(a), "+r"(b));
        v[0] = a - b;
        __asm__ volatile("" ::: "memory");
        v[1] = v[0] * 2;
      })",
                             {9, 2}),
              ElementsAre(7, 14));
}

TEST_P(OrdinaryPrograms, AHelperTakesHundredsOfParametersAndALocalVariable) {
  std::string parameters;
  std::string arguments;
  std::string sum;
  int expected = 0;
  for (int i = 0; i < 300; ++i) {
    const std::string number = std::to_string(i);
    parameters += (i % 2 == 0 ? ", short p" : ", int p") + number;
    arguments += ", *v + " + number;
    sum += " + p" + number + " * " + number;
    expected += (2 + i) * i;
  }
  EXPECT_THAT(
      resultsOf<int>("__attribute__((noinline)) static int wide(local int* cell" + parameters + ") { return *cell" +
                         sum + "; }\n" + "kernel void k(global int* v) { local int cell; cell = *v; *v = wide(&cell" +
                         arguments + "); }",
                     {2}),
      ElementsAre(expected + 2));
}

TEST_P(OrdinaryPrograms, AddressesInInitialisersSurviveACopy) {
  EXPECT_THAT(resultsOf<int>(R"(
      typedef struct { char tag; constant int* start; } Row;
      constant int primes[] = {2, 3, 5, 7}, squares[] = {1, 4, 9};
      constant Row rows[] = {{1, primes + 1}, {2, squares}, {3, 0}};
      kernel void k(global int* v) {
        Row copies[2] = {rows[v[0]], rows[v[1]]};
        constant int* chosen = copies[v[2]].start;
        v[0] = copies[0].start[2]; v[1] = chosen[2]; v[2] = chosen == squares; v[3] = rows[v[3]].start == 0;
      })",
                             {0, 1, 1, 2}),
              ElementsAre(7, 9, 1, 1));
}

TEST_P(OrdinaryPrograms, AnAddressInAnInitialiserMayBeReadAsANumber) {
  EXPECT_THAT(resultsOf<int>(R"(
      constant int cells[4] = {0};
      constant union { constant int* pointer; ulong number; } places[] = {{cells + 1}, {cells + 3}};
      kernel void k(global int* v) { *v = places[*v].number - (ulong)cells; })",
                             {1}),
              ElementsAre(12));
}

TEST_P(OrdinaryPrograms, AddressesInInitialisersMayBeSubtractedBesideOtherLongs) {
  EXPECT_THAT(resultsOf<int>(R"(
      constant int low[] = {1, 2}, high[] = {8, 9};
      constant struct { constant int* start; ulong count; } rows[] = {{low, 0}, {high + 1, 0xf2000000001000}};
      kernel void k(global int* v) {
        ulong steps[2] = {1, 0};
        constant int* start = rows[*v].start;
        v[1] = rows[*v].count >> 12 & 0xff;
        v[0] = start[steps[*v]] + 10 * (start - high);
      })",
                             {1, 0}),
              ElementsAre(19, 1));
}

TEST_P(OrdinaryPrograms, BytesCompareAcrossAddressSpaces) {
  EXPECT_THAT(resultsOf<int>(R"(
      kernel void k(global int* v) {
        int own[2] = {v[0], v[1]}, same = __builtin_memcmp(own, v, 4 * v[1]), less = __builtin_memcmp(v, v + 1, 4 * v[0]);
        v[0] = same == 0; v[1] = less < 0;
      })",
                             {1, 2}),
              ElementsAre(1, 1));
}

TEST_P(OrdinaryPrograms, AHelperCopiesEachOfHundredsOfStructs) {
  std::string parameters = "Pair first";
  std::string arguments = "pair";
  for (int i = 0; i < 260; ++i) parameters += ", Pair p" + std::to_string(i), arguments += ", pair";
  EXPECT_THAT(resultsOf<int>("typedef struct { int a, b; } Pair; __attribute__((noinline)) int f(" + parameters +
                                 ") { p259.a += first.b; return p259.a + p258.a; }"
                                 "kernel void k(global int* v) { Pair pair = {v[0], v[1]}; v[0] = f(" +
                                 arguments + "); v[1] = pair.a; }",
                             {3, 40}),
              ElementsAre(46, 3));
}

TEST_P(OrdinaryPrograms, ALoadThroughAChosenPointerSeesAnAssignmentByName) {
  EXPECT_THAT(resultsOf<int>(R"(
      __attribute__((noinline)) int peek(private int* p) { return *p; }
      kernel void k(global int* v) {
        int a = v[0], b = v[1];
        private int* p = v[2] ? &a : &b;
        v[0] = *p;
        a = v[3];
        v[1] = *p;
        a += 10;
        v[2] = peek(p);
      })",
                             {1, 2, 1, 4}),
              ElementsAre(1, 4, 14, 4));
}

TEST_P(OrdinaryPrograms, ALoadedValueOutlastsBarriersAndAStoreToItsPlace) {
  const Options options{.target = {.device = currentProfile()}};
  for (const std::string cells : {"local int cells[4];", "global int* cells = v + 4;"}) {
    std::vector<int> values{50, 60, 70, 80, 0, 0, 0, 0};
    Program::fromSpirv(translateSource("kernel void k(global int* v) {" + cells + R"(
        #define MEET barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
        uint id = get_local_id(0);
        cells[id] = id; MEET; int early = cells[3 - id]; MEET;
        cells[id] = v[id]; MEET; int late = cells[id ^ 1]; MEET;
        v[id] = early + late; })",
                                       {.flags = GetParam()}, options))
        .run("k", {.global = {4}, .local = {4}}, {buffer(values)});
    values.resize(4);
    EXPECT_THAT(values, ElementsAre(63, 52, 81, 70)) << cells;
  }
}

TEST_P(OrdinaryPrograms, TheLargestFloatIsFoundInALoop) {
  std::vector<float> values{6, 1, 9, -3, 4, 2, 0, 0};
  Program::fromSpirv(translateSource(R"(
      kernel void k(global float* out, global const float* in, int count) {
        float most = -100, least = 100;
        for (int j = 0; j < count; ++j) { float x = in[get_global_id(0) + j]; most = max(most, x); least = min(least, x); }
        out[get_global_id(0)] = most - least;
      })",
                                     {.flags = GetParam()}))
      .run("k", {.global = {4}}, {buffer(values), buffer(std::as_const(values)), scalar(3)});
  EXPECT_THAT(values, ElementsAre(8, 12, 12, 7, 4, 2, 0, 0));
}

TEST_P(OrdinaryPrograms, AtomicsMayBeDeclaredOnPlainPointers) {
  EXPECT_THAT(resultsOf<int>(R"(
      __attribute__((overloadable)) int atomic_fetch_xor_explicit(volatile global int*, int, memory_order, memory_scope);
      kernel void k(global int* v) {
        v[1] = atomic_fetch_xor_explicit(v, 6, memory_order_relaxed, memory_scope_work_group);
        atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item);
      })",
                             {3, 0}),
              ElementsAre(5, 3));
}

INSTANTIATE_TEST_SUITE_P(Levels, OrdinaryPrograms, testing::Values("-O0", "-O2"));

TEST(OrdinaryIr, TheLesserOfTwoZerosIsNegative) {
  std::vector<std::uint32_t> bits{0, 1U << 31, 7, 7};
  Program::fromSpirv(translateIr(R"(
      define spir_kernel void @k(ptr addrspace(1) %v) {
        %pair = load <2 x float>, ptr addrspace(1) %v
        %swapped = shufflevector <2 x float> %pair, <2 x float> poison, <2 x i32> <i32 1, i32 0>
        %least = call <2 x float> @llvm.minnum(<2 x float> %pair, <2 x float> %swapped)
        %most = call <2 x float> @llvm.maxnum(<2 x float> %pair, <2 x float> %swapped)
        %all = shufflevector <2 x float> %least, <2 x float> %most, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
        store <4 x float> %all, ptr addrspace(1) %v
        ret void })"))
      .run("k", {}, {buffer(bits)});
  EXPECT_THAT(bits, ElementsAre(1U << 31, 1U << 31, 0, 0));
}

TEST(OrdinaryIr, AWideIntegerCrossesAHelperInAStruct) {
  const Words words = translateIr(R"(
      define internal i128 @square(i128 %x) noinline { %y = mul i128 %x, %x  ret i128 %y }
      define spir_kernel void @k(ptr addrspace(1) %v) {
        %x = load i128, ptr addrspace(1) %v, align 8
        %y = call i128 @square(i128 %x)
        store i128 %y, ptr addrspace(1) %v, align 8
        ret void })",
                                  {.target = {.quirks = {{"array-signatures"}}}});
  const ModuleView module(words);
  for (const Instruction& type : module.all(spv::Op::OpTypeFunction)) {
    for (const std::uint32_t part : type.operands) EXPECT_NE(module.definition(part).op, spv::Op::OpTypeArray);
  }
  std::vector<std::uint64_t> limbs{(1ULL << 40) + 1, 0};
  Program::fromSpirv(words).run("k", {}, {buffer(limbs)});
  EXPECT_THAT(limbs, ElementsAre((1ULL << 41) + 1, 1ULL << 16));
}

TEST(OrdinaryIr, ANarrowSignIsExtendedBesideASwitch) {
  std::vector<int> values{3, 30, 17, 9};
  Program::fromSpirv(translateIr(R"(
      declare i64 @_Z13get_global_idj(i32)
      define spir_kernel void @k(ptr addrspace(1) %v) {
      start:
        %id = call i64 @_Z13get_global_idj(i32 0)
        %own = getelementptr i32, ptr addrspace(1) %v, i64 %id
        %word = load i32, ptr addrspace(1) %own
        %narrow = trunc i32 %word to i5
        %wide = sext i5 %narrow to i32
        switch i5 %narrow, label %end [ i5 -2, label %listed  i5 3, label %listed ]
      listed:
        br label %end
      end:
        %chosen = phi i32 [ %wide, %start ], [ 50, %listed ]
        %rest = srem i5 %narrow, 4
        %more = sext i5 %rest to i32
        %sum = add i32 %chosen, %more
        store i32 %sum, ptr addrspace(1) %own
        ret void })"))
      .run("k", {.global = {4}}, {buffer(values)});
  EXPECT_THAT(values, ElementsAre(53, 48, -18, 10));
}

TEST(OrdinaryIr, LoopsWithTwoEntriesMayNestDeeply) {
  constexpr int kStates = 40;
  const auto label = [](int state) { return state < 0 || state == kStates ? "done" : "s" + std::to_string(state); };
  std::string source = "kernel void k(global uint* v) { uint walk = v[0], sum = 0; if (walk & 1) goto s20;\n";
  for (int state = 0; state < kStates; ++state) {
    source += label(state) + ": sum = sum * 3 + " + std::to_string(state) +
              "; walk = walk * 1103515245 + 12345; if (walk >> 30 == 0) goto " + label(state - 1) + ";\n";
  }
  const Program program = Program::fromSpirv(translateSource(source + "done: v[0] = sum; }", {.flags = "-O1"}));
  for (const std::uint32_t seed : {5U, 77U, 1000U}) {
    std::uint32_t walk = seed;
    std::uint32_t sum = 0;
    for (int state = seed % 2 == 1 ? 20 : 0; state >= 0 && state < kStates; state += walk >> 30 == 0 ? -1 : 1) {
      sum = sum * 3 + state;
      walk = walk * 1103515245 + 12345;
    }
    std::vector values{seed};
    program.run("k", {}, {buffer(values)});
    EXPECT_THAT(values, ElementsAre(sum)) << seed;
  }
}

}  // namespace
}  // namespace ocl2spv::test
