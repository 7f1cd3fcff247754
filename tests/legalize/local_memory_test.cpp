#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "harness/module_view.h"
#include "harness/runtime.h"
#include "harness/translate.h"
#include "kernel.h"

namespace ocl2spv::test {
namespace {

using std::to_string;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

// Each work-item sums all bytes, and then leaves its marks for whichever work-group gets the memory next. The kernel
// `outer` calls `k`, which must not clear again.
constexpr const char* kZeroed = R"(
  !opencl.ocl.version = !{!0}
  !0 = !{i32 2, i32 0}
  @words = internal addrspace(3) global [100 x i32] zeroinitializer
  @bytes = internal addrspace(3) global [7 x i8] zeroinitializer, align 2
  declare spir_func i64 @_Z20get_global_linear_idv()
  declare spir_func void @_Z7barrierj(i32)
  define internal spir_func i32 @sum(ptr addrspace(3) %memory, i32 %count) {
  entry:
    br label %loop
  loop:
    %i = phi i32 [0, %entry], [%next, %loop]
    %before = phi i32 [0, %entry], [%after, %loop]
    %at = getelementptr i8, ptr addrspace(3) %memory, i32 %i
    %byte = load volatile i8, ptr addrspace(3) %at
    %wide = zext i8 %byte to i32
    %after = add i32 %before, %wide
    %next = add i32 %i, 1
    %done = icmp eq i32 %next, %count
    br i1 %done, label %end, label %loop
  end:
    ret i32 %after
  }
  define spir_func i32 @sumOfBytes() noinline {
    %sum = call spir_func i32 @sum(ptr addrspace(3) @bytes, i32 7)
    ret i32 %sum
  }
  define spir_kernel void @k(ptr addrspace(1) %out) {
    %first = call spir_func i32 @sum(ptr addrspace(3) @words, i32 400)
    %second = call spir_func i32 @sumOfBytes()
    %both = add i32 %first, %second
    %id = call spir_func i64 @_Z20get_global_linear_idv()
    %own = getelementptr i32, ptr addrspace(1) %out, i64 %id
    store i32 %both, ptr addrspace(1) %own
    call spir_func void @_Z7barrierj(i32 1)
    call void @llvm.memset(ptr addrspace(3) @words, i8 1, i32 400, i1 true)
    call void @llvm.memset(ptr addrspace(3) @bytes, i8 1, i32 7, i1 true)
    ret void
  }
  define spir_kernel void @outer(ptr addrspace(1) %out) {
    store volatile i32 5, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @words, i32 99)
    call spir_func void @_Z7barrierj(i32 1)
    call spir_kernel void @k(ptr addrspace(1) %out)
    ret void
  })";

std::vector<int> sums(const Program& program, const std::string& name, const std::vector<std::size_t>& group) {
  std::vector<int> out(16 * group[0] * group[1] * group[2], -1);
  program.run(name, {.global = {16 * group[0], group[1], group[2]}, .local = group}, {buffer(out)});
  return out;
}

TEST(LocalMemory, WithAZeroInitialiserIsClearedInEveryWorkGroup) {
  const Program program = Program::fromSpirv(translateIr(kZeroed), "-cl-std=CL3.0");
  EXPECT_THAT(sums(program, "k", {1, 1, 1}), Each(0));
  EXPECT_THAT(sums(program, "k", {3, 5, 2}), Each(0));
  EXPECT_THAT(sums(program, "outer", {8, 4, 4}), Each(5));
}

TEST(LocalMemory, ThatMustBeZeroKeepsItsFunctionsFromOtherModules) {
  SKIP_ON_VULKAN("Vulkan has no linkage");
  expectRefusal(
      "@cell = internal addrspace(3) global i32 0 define i32 @f() { %x = load i32, ptr addrspace(3) @cell ret i32 %x }",
      Code::UnsupportedConstruct, {"function f", "cell starts as zero"});
  const Result result = tryTranslate(kZeroed, {.library = true});
  EXPECT_EQ(buildLog(result.diagnostics), "");
  EXPECT_THAT(ModuleView(result.words).exports(), testing::Not(testing::Contains("sumOfBytes")));
  requireValid(result.words);
  EXPECT_THAT(sums(Program::fromSpirv(result.words, "-cl-std=CL3.0"), "k", {4, 1, 1}), Each(0));
}

constexpr const char* kCells = R"(
  @first = internal addrspace(3) global i32 undef
  @pair = internal addrspace(3) global [2 x i32] undef
)";
constexpr const char* kFill = R"(
  store volatile i32 7, ptr addrspace(3) @first
  store volatile [2 x i32] [i32 8, i32 9], ptr addrspace(3) @pair
)";

TEST(LocalMemory, AddressesInConstantsAreComputed) {
  EXPECT_THAT(keptValues(std::string(kFill) + R"(
      %view = alloca {i32, [1 x ptr addrspace(3)]}
      store volatile {i32, [1 x ptr addrspace(3)]} {i32 1, [1 x ptr addrspace(3)] [ptr addrspace(3) @first]}, ptr %view
      %field = getelementptr i8, ptr %view, i32 8
      %held = load volatile ptr addrspace(3), ptr %field
      %a = load volatile i32, ptr addrspace(3) %held
      keep i32 %a
      %index = input i32 0
      %entry.at = getelementptr ptr addrspace(3), ptr addrspace(2) @table, i32 %index
      %listed = load ptr addrspace(3), ptr addrspace(2) %entry.at
      %b = load volatile i32, ptr addrspace(3) %listed
      keep i32 %b)",
                         {1}, std::string(kCells) + R"(
      @table = addrspace(2) constant [2 x ptr addrspace(3)]
          [ptr addrspace(3) @first, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @pair, i32 1)])"),
              ElementsAre(7, 9));
}

TEST(LocalMemory, AnAddressInAWritableInitialiserIsRefused) {
  expectRefusal(kernel("store ptr addrspace(3) null, ptr addrspace(1) @pointer",
                       std::string(kCells) + "@pointer = addrspace(1) global ptr addrspace(3) @first"),
                Code::UnsupportedConstruct, {"pointer", "local memory"});
}

constexpr const char* kHelpers = R"(
  define spir_func ptr addrspace(3) @inner() noinline {
    ret ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @pair, i32 1)
  }
  define internal spir_func i32 @outer(i32 %factor) noinline {
    %address = call spir_func ptr addrspace(3) @inner()
    %a = load volatile i32, ptr addrspace(3) %address
    %b = load volatile i32, ptr addrspace(3) @first
    %scaled = mul i32 %a, %factor
    %sum = add i32 %scaled, %b
    ret i32 %sum
  })";

TEST(LocalMemory, HelpersSeeTheVariablesOfTheirKernel) {
  const std::string ir = kernel(std::string(kFill) + "%r = call spir_func i32 @outer(i32 10)\nkeep i32 %r",
                                std::string(kCells) + kHelpers);
  for (const bool isLibrary : {false, !Device::current().isVulkan()}) {
    const Words module = translateIr(ir, {.library = isLibrary});
    Longs out(1);
    Program::fromSpirv(module, "-cl-std=CL3.0").run("k", {}, {buffer(Longs(1)), buffer(out)});
    EXPECT_THAT(out, ElementsAre(97)) << isLibrary;
  }
}

TEST(LocalMemory, AnExportKeepsItsSignature) {
  SKIP_ON_VULKAN("Vulkan has no linkage");
  const ModuleView view(translateIr(std::string(kCells) + kHelpers + R"(
      define spir_func i32 @entry() {
        %r = call spir_func i32 @outer(i32 10)
        ret i32 %r
      })"));
  EXPECT_THAT(view.exports(), testing::UnorderedElementsAre("inner", "entry"));
  for (const Instruction& function : view.all(spv::Op::OpFunction)) {
    const bool isExported = view.decoration(function.result, spv::Decoration::LinkageAttributes).has_value();
    EXPECT_EQ(view.definition(function[1]).operands.size() == 1, isExported);
  }
}

TEST(LocalMemory, AHelperMayNameMoreVariablesThanItCanHaveParameters) {
  constexpr unsigned kVariables = 300;
  std::string variables;
  std::string stores;
  std::string sum = "%s0 = add i32 0, 0\n";
  for (unsigned i = 0; i < kVariables; ++i) {
    const std::string n = to_string(i);
    variables += "@v" + n + " = internal addrspace(3) global i32 undef\n";
    stores += "store volatile i32 " + n + ", ptr addrspace(3) @v" + n + "\n";
    sum += "%l" + n + " = load volatile i32, ptr addrspace(3) @v" + n + "\n%s" + to_string(i + 1) + " = add i32 %s" +
           n + ", %l" + n + "\n";
  }
  EXPECT_THAT(keptValues(stores + "%r = call i32 @between()\nkeep i32 %r", {0},
                         variables + "define i32 @sum() noinline {\n" + sum + "ret i32 %s" + to_string(kVariables) + R"(
      }
      define i32 @between() noinline {
        %r = call i32 @sum()
        ret i32 %r
      })"),
              ElementsAre(kVariables * (kVariables - 1) / 2));
}

TEST(LocalMemory, ReachesAHelperWithoutRoomForAnotherParameter) {
  std::string parameters;
  std::string arguments;
  for (int i = 1; i < 255; ++i) parameters += ", i32", arguments += ", i32 0";
  EXPECT_THAT(
      keptValues("call void @full(i32 9" + arguments + ")\n%r = load i32, ptr addrspace(3) @first\nkeep i32 %r", {0},
                 std::string(kCells) + "define void @full(i32 %x" + parameters +
                     ") noinline { store i32 %x, ptr addrspace(3) @first ret void }"),
      ElementsAre(9));
}

TEST(LocalMemory, OfOpenClCWithArraysOfAddressesAndCalledKernels) {
  constexpr const char* kSource = R"(
    kernel void mirror(global int* data) {
      local int even[4], odd[4];
      local int* halves[] = {even, odd};
      const size_t i = get_local_id(0);
      halves[i % 2][i / 2] = data[get_global_id(0)];
      barrier(CLK_LOCAL_MEM_FENCE);
      data[get_global_id(0)] = halves[1 - i % 2][3 - i / 2];
    }
    kernel void k(global int* data) {
      mirror(data);
      data[get_global_id(0)] *= 10;
    })";
  for (const Clang& clang : {Clang{}, Clang{.flags = "-O0 -g"}, Clang{.version = 14, .flags = "-O0"}}) {
    std::vector<int> data{1, 2, 3, 4, 5, 6, 7, 8};
    Program::fromSpirv(translateSource(kSource, clang), "-cl-std=CL3.0")
        .run("k", {.global = {8}, .local = {8}}, {buffer(data)});
    EXPECT_THAT(data, ElementsAre(80, 70, 60, 50, 40, 30, 20, 10)) << clang.version << ' ' << clang.flags;
  }
}

TEST(LocalMemory, NumbersMayBeAlignedToLessThanTheirSize) {
  EXPECT_THAT(keptValues(R"(
      %three = input i32 0
      %bytes = input <4 x i64> 1
      store <4 x i64> %bytes, ptr addrspace(3) @shared
      %odd = getelementptr i8, ptr addrspace(3) @shared, i32 %three
      %pair = load <2 x i32>, ptr addrspace(3) %odd, align 1
      keep <2 x i32> %pair
      %half = getelementptr i8, ptr addrspace(3) %odd, i32 1
      %long = load i64, ptr addrspace(3) %half, align 4
      keep i64 %long
      %triple = load <3 x i16>, ptr addrspace(3) %odd, align 1
      keep <3 x i16> %triple
      store float 1.0, ptr addrspace(3) %odd, align 1
      %first = load i64, ptr addrspace(3) @shared
      keep i64 %first)",
                         {3, 0x0706050403020100, 0x0f0e0d0c0b0a0908, 0, 0},
                         "@shared = internal addrspace(3) global [4 x i64] undef, align 32"),
              ElementsAre(0x0a09080706050403, 0x0b0a090807060504, 0x080706050403, 0x073f800000020100));
}

TEST(LocalMemory, SoMayPointersAndTheMembersOfAggregates) {
  EXPECT_THAT(keptValues(R"(
      %one = input i32 0
      %odd = getelementptr i8, ptr addrspace(3) @shared, i32 %one
      %record = insertvalue <{i8, ptr addrspace(1), [2 x i16]}> <{i8 5, ptr addrspace(1) null, [2 x i16] [i16 6, i16 7]}>,
                            ptr addrspace(1) %in, 1
      store i8 9, ptr addrspace(3) @shared
      store <{i8, ptr addrspace(1), [2 x i16]}> %record, ptr addrspace(3) %odd, align 1
      %head = load i16, ptr addrspace(3) @shared
      keep i16 %head
      %next = getelementptr i8, ptr addrspace(3) %odd, i32 1
      %pointer = load ptr addrspace(1), ptr addrspace(3) %next, align 2
      %pointee = load i32, ptr addrspace(1) %pointer
      keep i32 %pointee
      %last = getelementptr i8, ptr addrspace(3) %next, i32 8
      %tail = load {i32}, ptr addrspace(3) %last, align 2
      %both = extractvalue {i32} %tail, 0
      keep i32 %both)",
                         {1}, "@shared = internal addrspace(3) global [4 x i64] undef"),
              ElementsAre(0x0509, 1, 0x0007'0006));
}

TEST(LocalMemory, AMisalignedPointerStillLeadsToItsVariable) {
  std::vector<int> data{9, 1};
  Program::fromSpirv(translateIr(R"(
      @cell = internal addrspace(3) global i32 undef
      @bytes = internal addrspace(3) global [16 x i8] undef, align 8
      define spir_kernel void @k(ptr addrspace(1) %data) {
        %both = load <2 x i32>, ptr addrspace(1) %data
        %x = extractelement <2 x i32> %both, i32 0
        %offset = extractelement <2 x i32> %both, i32 1
        %place = getelementptr i8, ptr addrspace(3) @bytes, i64 1
        %same = getelementptr i8, ptr addrspace(3) @bytes, i32 %offset
        store ptr addrspace(3) @cell, ptr addrspace(3) %place, align 1
        store i32 1, ptr addrspace(3) @cell
        %pointer = load ptr addrspace(3), ptr addrspace(3) %same, align 1
        store i32 %x, ptr addrspace(3) %pointer
        %y = load i32, ptr addrspace(3) @cell
        %z = add i32 %y, 100
        store i32 %z, ptr addrspace(1) %data
        ret void
      })"))
      .run("k", {}, {buffer(data)});
  EXPECT_EQ(data[0], 109);
}

}  // namespace
}  // namespace ocl2spv::test
