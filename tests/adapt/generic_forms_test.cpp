#include <gmock/gmock.h>

#include <cstddef>
#include <cstdint>
#include <string>

#include "harness/module_view.h"
#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

const Options kOpenCl12{.target = {.environment = Environment::OpenCL12}};

constexpr const char* kPlainUses = R"(
  __attribute__((noinline)) void bump(int* p) { ++*p; }
  kernel void k(global int* out, local int* shared) { int own = 1; bump(&own); bump(out); bump(shared); out[1] = own; })";

TEST(GenericForms, KnownSpacesNeedNoTags) {
  for (const char* flags : {"-O0", "-O2"}) {
    const ModuleView module(translateSource(kPlainUses, {.flags = flags}, kOpenCl12));
    EXPECT_EQ(module.count(spv::Op::OpConvertPtrToU) + module.count(spv::Op::OpSwitch), 0) << flags;
  }
}

TEST(GenericForms, ATargetThatHasThemKeepsThem) {
  EXPECT_TRUE(ModuleView(translateSource(kPlainUses)).has(spv::Capability::GenericPointer));
}

TEST(GenericForms, EachCopyHasItsOwnDebugScope) {
  Options options = kOpenCl12;
  options.debugInfo = DebugInfo::Forced;
  const ModuleView module(translateSource(kPlainUses, {.flags = "-O0 -g"}, options));
  constexpr std::uint32_t kDebugFunction = 20;
  std::size_t described = 0;
  for (const Instruction& one : module.all(spv::Op::OpExtInst)) described += one[1] == kDebugFunction ? 1 : 0;
  EXPECT_EQ(described, module.count(spv::Op::OpFunction));
}

TEST(GenericForms, ALibraryKeepsItsExportsAndImports) {
  Options options = kOpenCl12;
  options.library = true;
  const ModuleView module(translateSource(R"(
    int* elsewhere(int* p);
    int get(int* p) { int own = 2; return *elsewhere(p) + *elsewhere(&own); })",
                                          {}, options, {.imports = {"elsewhere"}}));
  EXPECT_THAT(module.exports(), testing::ElementsAre("get"));
  EXPECT_EQ(module.count(spv::Op::OpSwitch), 2);
}

TEST(GenericForms, ThirtyTwoBitsServeUntilATagMustBeStored) {
  const Clang clang{.triple = "spir", .flags = "-O0 -g"};
  EXPECT_NO_THROW(translateSource(R"(
    int* either(int* a, int* b) { return *a ? a : b; }
    kernel void k(global int* out, local int* shared) { *out = either(out, shared) - out + *either(shared, out); })",
                                  clang, kOpenCl12));
  const Diagnostic refusal =
      expectRefusal(compile(R"(kernel void k(global int* out, local int* shared) {
      int* cursor = shared;
      int* table[2];
      table[*out] = cursor;
      *out = *table[0];
    })",
                            clang),
                    Code::TargetLacksFeature, {"kernel k", "the pointer cursor", "local memory", "32 bits"}, kOpenCl12);
  EXPECT_EQ(refusal.line, 4);
}

TEST(GenericForms, WhatOnlyTheDriverKnowsIsRefused) {
  Options options = kOpenCl12;
  options.library = true;
  expectRefusal(compile("int amd_peek(int* p); kernel void k(local int* p) { amd_peek(p); }"), Code::TargetLacksFeature,
                {"__opencl_c_generic_address_space", "is passed to amd_peek"}, options);
}

TEST(GenericForms, AMovedConstantDoesNotPassForGlobalMemory) {
  expectRefusal(compile(R"(
    const global int table[] = {1, 2};
    __attribute__((noinline)) int at(const int* p, int i) { return to_global(p) ? to_global(p)[i] : 0; }
    kernel void k(global int* out) { *out = at(table, *out) + at(out, 1); })"),
                Code::TargetLacksFeature, {"function at", "constant memory", "cast to a global pointer"}, kOpenCl12);
}

TEST(GenericForms, HintsOnAnAmbiguousPointerAreDropped) {
  const ModuleView module(translateIr(R"(
    define spir_kernel void @k(ptr addrspace(1) %global, ptr addrspace(3) %local, i32 %n) {
      %first = addrspacecast ptr addrspace(1) %global to ptr addrspace(4)
      %second = addrspacecast ptr addrspace(3) %local to ptr addrspace(4)
      %which = icmp eq i32 %n, 0
      %either = select i1 %which, ptr addrspace(4) %first, ptr addrspace(4) %second, !spirv.Decorations !{!0}
      store i32 1, ptr addrspace(4) %either
      ret void
    }
    !0 = !{i32 44, i32 4})",
                                      kOpenCl12));
  EXPECT_FALSE(module.has(spv::Capability::GenericPointer));
}

}  // namespace
}  // namespace ocl2spv::test
