// What Vulkan's own pointers cannot say. Each kernel runs without and with the optimiser.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <numeric>

#include "programs.h"

namespace ocl2spv::test {
namespace {

using testing::ElementsAre;

class ShaderMemory : public testing::TestWithParam<const char*> {
 protected:
  static Words outputsOf(std::string_view source, std::size_t items, std::vector<Argument> others = {}) {
    Words out(items);
    others.insert(others.begin(), buffer(out));
    shaderProgram(source, std::string("-fno-strict-aliasing ") + GetParam())
        .run("k", {.global = {items}, .local = {items}}, others);
    return out;
  }
};
INSTANTIATE_TEST_SUITE_P(Levels, ShaderMemory, testing::Values("-O0", "-O2"));

TEST_P(ShaderMemory, NeighboursWriteTheBytesOfAWordThatHasAtomicsBesideIt) {
  EXPECT_THAT(outputsOf(R"(
      kernel void k(global uint* out) {
        local union { uchar bytes[16]; uint words[4]; ulong longs[2]; } shared;
        uint i = get_local_id(0);
        if (i == 0) shared.words[1] = shared.longs[1] = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        shared.bytes[i] = 0x10 + i;
        atomic_add(&shared.words[1], i + 1);
        atom_add(&shared.longs[1], 0x180000000ul);
        barrier(CLK_LOCAL_MEM_FENCE);
        out[i] = shared.words[i];
      })",
                        4),
              ElementsAre(0x13121110, 10, 0, 6));
}

TEST_P(ShaderMemory, OfSeveralStoresToAByteBesideAnAtomicOneWins) {
  EXPECT_THAT(outputsOf(R"(
      kernel void k(global uint* out) {
        local struct { uint count; uchar bytes[4]; } shared;
        shared.bytes[out[0]] = 1 << get_local_id(0);
        atomic_inc(&shared.count);
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        out[get_local_id(0)] = popcount(shared.bytes[0]);
      })",
                        8),
              testing::Each(1));
}

TEST_P(ShaderMemory, PrivatePointersAreStoredComparedAndCast) {
  EXPECT_THAT(outputsOf(R"(
      typedef struct Node { private struct Node* next; short halves[2]; } Node;
      kernel void k(global uint* out) {
        uint i = get_global_id(0), sum = 0;
        Node last = {0, {1, 2}}, nodes[2] = {{&nodes[1], {3, 4}}, {&last, {5, 6}}};
        private Node* first = i == 0 ? &last : (private Node*)((size_t)nodes + (i - 1) * sizeof(Node));
        for (private Node* at = first; at != 0; at = at->next) sum += *(private uint*)at->halves;
        out[i] = sum + (first == &nodes[1] ? 0x100 : 0);
      })",
                        3),
              ElementsAre(0x20001, 0xc0009, 0x80106));
}

TEST_P(ShaderMemory, EachKernelHasAllOfTheLocalMemory) {
  EXPECT_THAT(outputsOf(R"(
      #define KERNEL(name, step) kernel void name(global uint* out) { \
        local uint first[3000], second[3000];                         \
        uint i = get_local_id(0);                                     \
        first[i] = i;                                                 \
        second[i] = step * i;                                         \
        barrier(CLK_LOCAL_MEM_FENCE);                                 \
        out[i] = first[2 - i] + second[2 - i];                        \
      }
      KERNEL(before, 5) KERNEL(k, 10) KERNEL(after, 20))",
                        3),
              ElementsAre(22, 11, 0));
}

TEST_P(ShaderMemory, LocalArgumentsDoNotOverlap) {
  EXPECT_THAT(outputsOf(R"(
      kernel void k(global uint* out, local uchar* few, local uint* many) {
        uint i = get_local_id(0);
        few[i] = i;
        many[i] = 100 * i;
        barrier(CLK_LOCAL_MEM_FENCE);
        local uchar* chosen = i == 1 ? few : (local uchar*)many;
        out[i] = chosen[i == 1 ? 2 : 4] + many[2 - i];
      })",
                        3, {local(3), local(12)}),
              ElementsAre(300, 102, 100));
}

TEST_P(ShaderMemory, LocalArgumentsAreAlignedAsTheirTypes) {
  EXPECT_THAT(outputsOf(R"(
      kernel void k(global uint* out, local uchar* few, local long16* wide, local float8* last) {
        local uchar own[5];
        uint i = get_local_id(0);
        local uchar* volatile all[] = {own, few, (local uchar*)wide, (local uchar*)last};
        all[i][i == 2 ? 127 : i == 3 ? 31 : 2] = 10 + i;
        barrier(CLK_LOCAL_MEM_FENCE);
        out[i] = i < 2 ? all[i][2] : all[i][i == 2 ? 127 : 31] + 100 * ((size_t)all[i] % (i == 2 ? 128 : 32));
      })",
                        4, {local(3), local(128), local(32)}),
              ElementsAre(10, 11, 12, 13));
}

TEST_P(ShaderMemory, SpelledBuiltinsTakeLongVectors) {
  EXPECT_THAT(outputsOf(R"(
      #define BUILTIN __attribute__((overloadable))
      BUILTIN float __spirv_Dot(float8, float8);
      BUILTIN float __spirv_SpecConstant(int, float);
      BUILTIN float8 __spirv_SpecConstantComposite(float, float, float, float, float, float, float, float);
      kernel void k(global uint* out) {
        float8 weights = __spirv_SpecConstantComposite(1.f, 2.f, 3.f, 4.f, 5.f, 6.f, 7.f, __spirv_SpecConstant(40, 8.f));
        out[get_global_id(0)] = __spirv_Dot(weights, (float8)((float4)1, (float4)(get_global_id(0))));
      })",
                        3),
              ElementsAre(10, 36, 62));
}

TEST_P(ShaderMemory, ArgumentsThatPassThePushConstantsAreInABuffer) {
  std::array<std::uint16_t, 300> numbers{};
  std::iota(numbers.begin(), numbers.end(), 1000);
  EXPECT_THAT(outputsOf(R"(
      typedef struct { ushort numbers[300]; } Many;
      kernel void k(global uint* out, char step, Many many) {
        out[get_global_id(0)] = many.numbers[299 + step * (int)get_global_id(0)];
      })",
                        3, {scalar(std::int8_t{-101}), scalar(numbers)}),
              ElementsAre(1299, 1198, 1097));
}

TEST_P(ShaderMemory, DataMayPassOneString) {
  EXPECT_THAT(outputsOf(R"(
      constant uint table[70000] = {7, [32765] = 8, 9, [69999] = 10};
      constant uint places[] = {0, 32765, 32766, 69999};
      kernel void k(global uint* out) { out[get_global_id(0)] = table[places[get_global_id(0)]]; })",
                        4),
              ElementsAre(7, 8, 9, 10));
}

}  // namespace
}  // namespace ocl2spv::test
