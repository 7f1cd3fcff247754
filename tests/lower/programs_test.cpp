// One ordinary program through each clang and level, against the same arithmetic on the host.
#include <gtest/gtest.h>

#include <array>
#include <cstdint>
#include <ostream>
#include <string>

#include "harness/runtime.h"
#include "harness/translate.h"

namespace ocl2spv::test {

void PrintTo(const Clang& clang, std::ostream* out) {
  *out << "clang " << clang.version << " " << clang.triple << " " << clang.flags;
}

namespace {

constexpr std::string_view kSource = R"(
  typedef struct { char tag; uint3 lanes; short tail[3]; } Record;
  typedef struct __attribute__((packed)) { char tag; uint value; } Packed;
  typedef struct node { struct node* next; uint value; } Node;

  constant Packed packed[2] = {{1, 1000}, {2, 2000}};
  constant uint digits[4] = {3, 1, 4, 1};
  #ifdef __opencl_c_program_scope_global_variables
  constant uint* constant starts[2] = {digits + 2, digits};
  global uint cells[2] = {10, 20};
  global uint* global cursor = &cells[1];
  #define START(n) starts[n]
  #else  // Mesa also aborts on an address in an initialiser.
  constant uint cells[2] = {10, 20};
  #define cursor (cells + 1)
  #define START(n) (digits + 2 - 2 * (n))
  #endif

  __attribute__((noinline)) Record changed(Record record, uint by) {
    record.lanes = record.lanes.zxy + by;
    record.tail[by % 3] = -5;
    return record;
  }
  __attribute__((noinline)) uint fold(const Node* node) {
    uint hash = 0;
    for (; node; node = node->next) hash = hash * 31 + node->value;
    return hash;
  }
  kernel void put(global uint* out, uint value) { out[get_global_id(0)] = value; }

  kernel void test(global uint* out, Record given, local uint* scratch) {
    local uint tile[4];
    uint i = get_global_id(0), l = get_local_id(0), n = get_global_size(0);
    tile[l] = i * i;
    scratch[l] = i + 100;
    barrier(CLK_LOCAL_MEM_FENCE);
    put(out, tile[3 - l] + scratch[l ^ 1]);

    Record copy = changed(given, i);
    out[n + i] = copy.lanes.x * 100 + given.lanes.x + copy.tail[1] + given.tail[1] + copy.tag;
    out[2 * n + i] = packed[i & 1].value + START(i & 1)[0] + cursor[-(int)(i & 1)];

    Node tail = {0, i}, head = {&tail, 2};
    uint steps = 0;
    #pragma unroll 2
    for (uint x = i + 1; x != 1; steps++) x = x & 1 ? 3 * x + 1 : x / 2;
    switch (i % 3) {
      case 0: steps += 1000;
      case 1: steps += fold(&head); break;
      default: steps -= fold(&tail);
    }
    out[3 * n + i] = steps;
  })";

struct Record {
  char tag;
  alignas(16) std::array<std::uint32_t, 4> lanes;
  std::array<std::int16_t, 3> tail;
};

constexpr std::uint32_t kWorkItems = 8;

Words expectedOutput() {
  Words out(4 * kWorkItems);
  for (std::uint32_t i = 0; i < kWorkItems; ++i) {
    out[i] = (i ^ 3) * (i ^ 3) + (i ^ 1) + 100;
    out[kWorkItems + i] = (30 + i) * 100 + 10 + (i % 3 == 1 ? -5 : 8) + 8 + 3;
    out[2 * kWorkItems + i] = i % 2 != 0 ? 2000 + 3 + 10 : 1000 + 4 + 20;
    std::uint32_t steps = 0;
    for (std::uint32_t x = i + 1; x != 1; ++steps) x = x % 2 != 0 ? 3 * x + 1 : x / 2;
    out[3 * kWorkItems + i] = steps + std::array{1000 + 62 + i, 62 + i, -i}.at(i % 3);
  }
  return out;
}

void expectRightOutput(const Words& module) {
  Words out(4 * kWorkItems);
  const Record given{.tag = 3, .lanes = {10, 20, 30}, .tail = {7, 8, 9}};
  Program::fromSpirv(module).run("test", {.global = {kWorkItems}, .local = {4}},
                                 {buffer(out), scalar(given), local(16)});
  EXPECT_EQ(out, expectedOutput());
}

class OrdinaryProgram : public testing::TestWithParam<Clang> {};

TEST_P(OrdinaryProgram, ComputesTheHostsValues) {
  // C++ copies a struct through a reference, which is a generic pointer.
  if (GetParam().flags.ends_with("clc++2021")) {
    SKIP_WITHOUT(kGenericPointers);
  }
  expectRightOutput(translateSource(kSource, GetParam()));
}

INSTANTIATE_TEST_SUITE_P(Compilers, OrdinaryProgram,
                         testing::Values(Clang{.flags = "-O0"}, Clang{.flags = "-O2"}, Clang{.flags = "-O0 -g"},
                                         Clang{.flags = "-O2 -g"}, Clang{.triple = "spirv64"},
                                         Clang{.flags = "-O0 -g -cl-std=clc++2021"},
                                         Clang{.version = 19, .flags = "-O0 -g"}, Clang{.version = 19},
                                         Clang{.version = 14, .flags = "-O0"}, Clang{.version = 14, .flags = "-g"}));

TEST(OrdinaryProgramOptions, HintsNamesAndLinkageChangeNoValue) {
  SKIP_ON_VULKAN("Vulkan has no linkage");
  const Options options{
      .target = {.maxSpirvVersion = SpirvVersion{1, 4}}, .library = true, .debugPointees = true, .keepNames = true};
  for (const int version : {19, kOwnClang}) {
    expectRightOutput(translateSource(kSource, {.version = version, .flags = "-g -fno-discard-value-names"}, options));
  }
}

TEST(OrdinaryProgramOptions, ConstexprTablesCanBeIndexed) {
  SKIP_WITHOUT(kGenericPointers);
  constexpr std::string_view source = R"(
    constexpr uint evens[] = {2, 4, 6, 8}, odds[] = {1, 3, 5, 7};
    kernel void k(global uint* out) {
      constexpr uint tens[] = {10, 20, 30, 40};
      uint i = get_global_id(0);
      out[i] = (i & 1 ? odds[i] : evens[i]) + [](uint n) { return tens[n]; }(3 - i);
    })";
  for (Clang clang : {Clang{.flags = "-O0"}, Clang{}, Clang{.version = 14}}) {
    clang.flags += " -cl-std=clc++2021";
    Words out(4);
    Program::fromSpirv(translateSource(source, clang)).run("k", {.global = {4}}, {buffer(out)});
    EXPECT_EQ(out, (Words{42, 33, 26, 17})) << testing::PrintToString(clang);
    // From this version on, the validator wants the copies listed with the entry point.
    translateSource(source, clang, {.target = {.maxSpirvVersion = SpirvVersion{1, 4}}});
  }
}

TEST(OrdinaryProgramOptions, AnUncontractedProductIsRounded) {
  const Words module = translateSource("kernel void k(global float* p) { float t = p[0] * p[0]; p[0] = t + p[1]; }");
  // The square is 1 + 2^-11 + 2^-24, whose last term only a fused operation keeps.
  std::vector<float> values{1 + 0x1p-12F, -(1 + 0x1p-11F)};
  Program::fromSpirv(module).run("k", {}, {buffer(values)});
  EXPECT_EQ(values[0], 0.0F);
}

}  // namespace
}  // namespace ocl2spv::test
