#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <llvm/Support/JSON.h>

#include <algorithm>
#include <cstdint>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "reflected.h"

namespace ocl2spv::test {
namespace {

using std::to_string;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

TEST(Reflection, CostsNothingUnlessAskedAndChangesNoWord) {
  const std::string bitcode = compile("kernel void k(global int* p) { *p = 1; }");
  const Result plain = tryTranslate(bitcode);
  EXPECT_FALSE(plain.reflection);
  EXPECT_EQ(Reflected(bitcode).words(), plain.words);
}

TEST(Reflection, GivesTheSizesOfArgumentsInEitherAddressWidth) {
  const std::string source = R"(
    typedef struct { char c; double d; short s; } Padded;
    typedef struct __attribute__((packed)) { char c; int i; } Packed;
    typedef struct __attribute__((aligned(64))) { char c; } Wide;
    kernel void k(char a, float3 b, Padded c, Packed d, Wide e, global float4* f, read_only image2d_t g, ulong16 h) {})";
  for (const unsigned bytes : {4, 8}) {
    const Reflected reflected(compile(source, {.triple = bytes == 4 ? "spir" : "spir64"}));
    std::vector<std::uint64_t> sizes;
    std::vector<std::uint64_t> alignments;
    for (const KernelArgument& argument : reflected["k"].arguments) {
      sizes.push_back(argument.size);
      alignments.push_back(argument.alignment);
    }
    EXPECT_THAT(sizes, ElementsAre(1, 16, 24, 5, 64, bytes, bytes, 128));
    EXPECT_THAT(alignments, ElementsAre(1, 16, 8, 1, 64, bytes, bytes, 128));
    EXPECT_EQ(reflected["k"].arguments[5].pointeeAlignment, 16);
    EXPECT_EQ(reflected.all().addressBits, bytes * 8);
  }
}

TEST(Reflection, TellsTheKindsOfArgumentsFromEachClang) {
  using enum ArgumentKind;
  for (const int version : {14, 19, kOwnClang}) {
    const Reflected reflected(compile(
        "kernel void k(int a, local int* b, read_write image1d_t c, sampler_t d, write_only pipe int e, queue_t f) {}",
        {.version = version}));
    std::vector<ArgumentKind> kinds;
    for (const KernelArgument& argument : reflected["k"].arguments) kinds.push_back(argument.kind);
    EXPECT_THAT(kinds, ElementsAre(Value, Pointer, Image, Sampler, Pipe, Queue)) << version;
    EXPECT_EQ(reflected["k"].arguments[2].access, Access::ReadWrite);
    EXPECT_EQ(reflected["k"].arguments[4].access, Access::WriteOnly);
  }
}

TEST(Reflection, KeepsEachKernelsFactsApart) {
  const std::string source = R"(
    __attribute__((noinline)) void wait(void) { barrier(CLK_LOCAL_MEM_FENCE); }
    __attribute__((noinline)) void outer(global int* p) { wait(); atomic_inc(p); }
    __attribute__((reqd_work_group_size(8, 4, 2), intel_reqd_sub_group_size(16))) kernel void syncs(global int* p) { outer(p); }
    __attribute__((work_group_size_hint(64, 1, 1))) kernel void plain(global float* p) { vstore4(vload4(1, p), 0, p); }
    kernel void prints(void) { printf("%f", 0.1); }
    kernel void draws(write_only image3d_t out) { write_imagef(out, (int4)0, 1); }
    kernel void rotates(global int* p) { *p = sub_group_rotate(*p, 1); }
    kernel void spawns(global int* p) { enqueue_kernel(get_default_queue(), 0, ndrange_1D(1), ^{ atomic_inc(p); }); })";
  for (const char* flags : {"-O0", "-O2 -g"}) {
    SCOPED_TRACE(flags);
    const Reflected reflected(compile(source, {.flags = flags}));
    const auto usersOf = [&](bool Kernel::* use) {
      std::vector<std::string> names;
      for (const Kernel& kernel : reflected.all().kernels) {
        if (kernel.*use && !kernel.name.starts_with("__")) names.push_back(kernel.name);
      }
      return names;
    };
    EXPECT_THAT(usersOf(&Kernel::usesBarriers), ElementsAre("syncs"));
    EXPECT_THAT(usersOf(&Kernel::usesAtomics), ElementsAre("syncs"));
    EXPECT_THAT(usersOf(&Kernel::usesPrintf), ElementsAre("prints"));
    EXPECT_THAT(usersOf(&Kernel::usesImages), ElementsAre("draws"));
    EXPECT_THAT(usersOf(&Kernel::usesEnqueue), ElementsAre("spawns"));

    EXPECT_EQ(reflected["syncs"].requiredWorkGroupSize, (WorkGroupSize{8, 4, 2}));
    EXPECT_EQ(reflected["syncs"].requiredSubGroupSize, 16);
    EXPECT_EQ(reflected["plain"].workGroupSizeHint, (WorkGroupSize{64, 1, 1}));
    EXPECT_EQ(reflected["plain"].requiredWorkGroupSize, std::nullopt);

    EXPECT_THAT(reflected["prints"].capabilities, Contains("Float64"));
    EXPECT_THAT(reflected["draws"].openClFeatures,
                testing::IsSupersetOf({"__opencl_c_images", "cl_khr_3d_image_writes"}));
    EXPECT_THAT(reflected["rotates"].spirvExtensions, ElementsAre("SPV_KHR_subgroup_rotate"));
    EXPECT_THAT(reflected["plain"].spirvExtensions, IsEmpty());
    EXPECT_THAT(reflected["plain"].capabilities, Contains("Kernel"));
    EXPECT_THAT(reflected["plain"].capabilities,
                testing::IsSubsetOf({"Addresses", "GenericPointer", "Int64", "Int8", "Kernel", "Linkage"}));
  }
}

TEST(Reflection, FindsSpecializationConstants) {
  const Reflected reflected(R"(
    declare spir_func i1 @_Z20__spirv_SpecConstantib(i32, i1)
    declare spir_func double @_Z20__spirv_SpecConstantid(i32, double)
    define spir_kernel void @a(ptr addrspace(1) %p) {
      %d = call spir_func double @_Z20__spirv_SpecConstantid(i32 7, double 1.0)
      %b = call spir_func i1 @_Z20__spirv_SpecConstantib(i32 3, i1 true)
      %v = select i1 %b, double %d, double 0.0
      store double %v, ptr addrspace(1) %p
      ret void
    }
    define spir_kernel void @b() { ret void })");
  using testing::FieldsAre;
  EXPECT_THAT(reflected["a"].specializationConstants,
              ElementsAre(FieldsAre(3, "bool", 1, 1), FieldsAre(7, "double", 8, 0x3ff0000000000000)));
  EXPECT_THAT(reflected["b"].specializationConstants, IsEmpty());
  EXPECT_EQ(reflected.all().specializationConstants.size(), 2);
}

TEST(Reflection, LaysMemoryOutAsOpenClDoes) {
  const Reflected reflected(R"(
    @flag = internal addrspace(3) global i8 undef, align 1
    @points = internal addrspace(3) global [5 x { i8, <3 x float> }] undef, align 16
    @tight = internal addrspace(3) global <{ i8, i32 }> undef, align 64
    declare spir_func void @elsewhere()
    define spir_kernel void @k() {
      %a = alloca i16, align 2
      %b = alloca [3 x { i64, i8 }], align 8
      store volatile i16 0, ptr %a
      store volatile i8 0, ptr %b
      store i8 0, ptr addrspace(3) @flag
      store i8 0, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @points, i64 32)
      store i8 0, ptr addrspace(3) @tight
      call spir_func void @elsewhere()
      ret void
    })",
                            {.target = {.device = DeviceProfile{.localMemoryBytes = 1000}}, .library = true});
  EXPECT_EQ(reflected["k"].localMemoryBytes, 192 + 5);  // 1, padded to 16; 5 * 32, padded to 192; 5.
  EXPECT_EQ(reflected["k"].privateMemoryBytes, 8 + (3 * 16));
  EXPECT_EQ(reflected["k"].workGroupsInLocalMemory, 5);
  EXPECT_TRUE(reflected["k"].callsImports);
}

TEST(Reflection, AgreesWithPlainSumsOverARandomCallGraph) {
  constexpr int kFunctions = 120;
  constexpr int kVariables = 40;
  std::mt19937 random(1);
  std::string ir;
  for (int v = 0; v < kVariables; ++v) {
    ir += "@v" + to_string(v) + " = internal addrspace(3) global [" + to_string(v + 1) + " x i32] undef, align 4\n";
  }
  std::vector<std::set<int>> reached(kFunctions);
  std::vector<std::uint64_t> stack(kFunctions);
  for (int f = 0; f < kFunctions; ++f) {
    const auto frame = 1 + (random() % 50);
    ir += "define spir_func void @f" + to_string(f) + "() {\n%a = alloca [" + to_string(frame) + " x i8]\n" +
          "store volatile i8 0, ptr %a\n";
    for (auto uses = random() % 3; uses > 0; --uses) {
      const int v = *reached[f].insert(static_cast<int>(random() % kVariables)).first;
      ir += "store i32 0, ptr addrspace(3) @v" + to_string(v) + "\n";
    }
    for (auto calls = f == 0 ? 0 : random() % 4; calls > 0; --calls) {
      const auto callee = random() % f;
      reached[f].insert(reached[callee].begin(), reached[callee].end());
      stack[f] = std::max(stack[f], stack[callee]);
      ir += "call spir_func void @f" + to_string(callee) + "()\n";
    }
    stack[f] += frame;
    ir += "ret void }\ndefine spir_kernel void @k" + to_string(f) + "() { call spir_func void @f" + to_string(f) +
          "() ret void }\n";
  }
  const Reflected reflected(ir);
  for (int f = 0; f < kFunctions; ++f) {
    std::uint64_t local = 0;
    for (const int v : reached[f]) local += 4 * (v + 1);
    EXPECT_EQ(reflected["k" + to_string(f)].localMemoryBytes, local) << f;
    EXPECT_EQ(reflected["k" + to_string(f)].privateMemoryBytes, stack[f]) << f;
  }
}

Reflection sample() {
  return {
      .capabilities = {"Kernel"},
      .kernels = {{.name = "a\"\x1b\xff",
                   .arguments = {{.name = "tile",
                                  .typeName = "int*",
                                  .kind = ArgumentKind::Pointer,
                                  .addressSpace = AddressSpace::Local,
                                  .isConst = true,
                                  .size = 8,
                                  .alignment = 8}},
                   .requiredWorkGroupSize = {{8, 4, 1}},
                   .localMemoryBytes = 64,
                   .workGroupsInLocalMemory = 3,
                   .usesBarriers = true,
                   .specializationConstants = {{.id = 2, .typeName = "long", .size = 8, .defaultBits = UINT64_MAX}}}}};
}

TEST(Report, KeepsVersion1OfTheJson) {
  const auto parse = [](const std::string& text) { return llvm::cantFail(llvm::json::parse(text)); };
  const std::string json = toJson(sample());
  EXPECT_TRUE(parse(json) == parse(R"({
    "format": "ocl2spv-reflection", "version": 1, "spirvVersion": "1.0", "addressBits": 64, "capabilities": ["Kernel"],
    "spirvExtensions": [], "specializationConstants": [],
    "kernels": [{
      "name": "a\"\u001b\ufffd",
      "arguments": [{"name": "tile", "type": "int*", "kind": "pointer", "addressSpace": "local", "access": "none",
                     "qualifiers": ["const"], "size": 8, "alignment": 8, "pointeeAlignment": null}],
      "requiredWorkGroupSize": [8, 4, 1], "workGroupSizeHint": null, "requiredSubGroupSize": null,
      "requiredSubGroupCount": null, "localMemoryBytes": 64, "privateMemoryBytes": 0, "workGroupsInLocalMemory": 3,
      "occupancy": null,
      "uses": ["barriers"], "fallbacks": [], "capabilities": [], "spirvExtensions": [], "openClFeatures": [],
      "specializationConstants": [{"id": 2, "type": "long", "size": 8, "defaultBits": "0xffffffffffffffff"}]}]})"))
      << json;
}

TEST(Report, LinesTheTableUpAndHidesControlCharacters) {
  const std::string table = toTable(sample());
  EXPECT_THAT(table, HasSubstr("  #  argument  type  space  access  size  alignment\n"
                               "  0  tile      int*  local  const   8     8\n"));
  EXPECT_THAT(table, HasSubstr("8 x 4 x 1"));
  EXPECT_THAT(table, HasSubstr("at most 3"));
  EXPECT_THAT(table, Not(HasSubstr("\x1b")));
}

}  // namespace
}  // namespace ocl2spv::test
