// Indirect calls as clang writes them for HIP: as numbers on every runtime, and as addresses on the one that has them.
#include <gmock/gmock.h>

#include <string>
#include <tuple>
#include <vector>

#include "harness/conditions.h"
#include "harness/module_view.h"
#include "harness/runtime.h"
#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

using Ints = std::vector<int>;

/// All of HIP's and OpenMP's pointers are generic.

constexpr std::string_view kShapes = R"(
    DEVICE unsigned long globalId(unsigned) __asm("_Z13get_global_idj");
    DEVICE inline void* operator new(unsigned long, void* place) { return place; }
    struct Shape { DEVICE virtual int area() const = 0; DEVICE virtual int sides() const { return 4; } };
    struct Square : Shape {
      int side;
      DEVICE Square(int side) : side(side) {}
      DEVICE int area() const override { return side * side; }
    };
    struct Named { DEVICE virtual int name() const { return 0; } };
    struct Triangle : Named, Shape {
      int base;
      DEVICE Triangle(int base) : base(base) {}
      DEVICE int area() const override { return base * 5; }
      DEVICE int sides() const override { return 3; }
    };
    DEVICE __attribute__((noinline)) int describe(const Shape& shape) { return 10 * shape.area() + shape.sides(); }
)";

class FunctionPointers : public testing::TestWithParam<std::tuple<const char*, bool>> {
 protected:
  static bool usesAddresses() { return std::get<bool>(GetParam()); }

  void SetUp() override {
    if (usesAddresses() && !Device::current().isIntel()) GTEST_SKIP() << "the runtime has no function pointers";
  }

  static Program build(std::string_view source, const std::vector<std::string>& kernels = {}) {
    Options options = usesAddresses() ? granting({"SPV_INTEL_function_pointers"}) : Options{};
    options.kernels = kernels;
    const Words words = translateIr(compileHip(std::string(kShapes).append(source), std::get<0>(GetParam())), options);
    if (kernels.empty()) {
      EXPECT_EQ(ModuleView(words).has(spv::Capability::FunctionPointersINTEL), usesAddresses());
    }
    return Program::fromSpirv(words);
  }

  static Ints run(const Program& program, Ints values) {
    program.run("k", {.global = {values.size()}, .local = {values.size()}}, {buffer(values)});
    return values;
  }
};

TEST_P(FunctionPointers, VirtualCallsReachTheirOverriders) {
  EXPECT_EQ(run(build(R"(
      KERNEL void k(int* values) {
        int& own = values[globalId(0)];
        Square square(own);
        Triangle triangle(own);
        own = describe(own % 2 == 0 ? static_cast<Shape&>(square) : triangle);
      })"),
                {2, 3, 4, 7}),
            (Ints{44, 153, 164, 353}));
}

TEST_P(FunctionPointers, TablesAndMemberPointersChooseAtRunTime) {
  EXPECT_EQ(run(build(R"(
      struct Triple { int x, y, z; };
      DEVICE int first(Triple triple, char scale) { return ++triple.x * scale; }
      DEVICE int last(Triple triple, char scale) { return triple.z * scale; }
      DEVICE int (*const table[2])(Triple, char) = {first, last};
      KERNEL void k(int* values) {
        int& own = values[globalId(0)];
        Triple triple{own, 0, 50};
        int (Shape::*query)() const = own < 3 ? &Shape::area : &Shape::sides;
        int picked = table[own % 2](triple, -1);
        own = 100 * (Square(own).*query)() + picked + triple.x;
      })"),
                {1, 2, 3, 4}),
            (Ints{100 - 50 + 1, 400 - 3 + 2, 400 - 50 + 3, 400 - 5 + 4}));
}

TEST_P(FunctionPointers, ATrapBehindAPointerEndsTheWorkItem) {
  EXPECT_EQ(run(build(R"(
      DEVICE int stop(int) { __builtin_trap(); }
      DEVICE int twice(int x) { return 2 * x; }
      DEVICE int (*const table[2])(int) = {twice, stop};
      KERNEL void k(int* values) {
        int& own = values[globalId(0)];
        own = table[own % 2](own) + 1000;
      })"),
                {1, 2, 3, 4}),
            (Ints{1, 1004, 3, 1008}));
}

TEST_P(FunctionPointers, ACalleeMayUseBarriersAndLocalMemory) {
  EXPECT_EQ(run(build(R"(
      DEVICE void barrier(unsigned) __asm("_Z7barrierj") __attribute__((convergent));
      DEVICE int mirrored(int x) {
        __attribute__((shared)) int cells[4];
        cells[globalId(0)] = x;
        barrier(1);
        return cells[3 - globalId(0)];
      }
      DEVICE int same(int x) { return x; }
      DEVICE int (*const table[2])(int) = {same, mirrored};
      KERNEL void k(int* values) { int& own = values[globalId(0)]; own = table[own % 2](own); })",
                      {"k"}),
                {1, 3, 5, 7}),
            (Ints{7, 5, 3, 1}));
}

TEST_P(FunctionPointers, AVirtualDestructorNeedsNoOperatorDelete) {
  EXPECT_EQ(run(build(R"(
      struct Base { DEVICE virtual ~Base() {} DEVICE virtual int get() { return 5; } };
      DEVICE __attribute__((noinline)) int ask(Base* base) { return base->get(); }
      KERNEL void k(int* values) { Base base; *values = ask(&base); })"),
                {0}),
            (Ints{5}));
}

TEST_P(FunctionPointers, AnEntryOfAVirtualTableMayBeCopied) {
  EXPECT_EQ(run(build(R"(
      struct Delegate { int (*method)(const Shape*); const Shape* object; };
      DEVICE __attribute__((noinline)) int call(Delegate* delegate) { return delegate->method(delegate->object); }
      KERNEL void k(int* values) {
        Square square(3);
        Delegate delegate{(*(int (***)(const Shape*))&square)[*values], &square};
        *values = call(&delegate);
      })"),
                {1}),
            (Ints{4}));
}

TEST_P(FunctionPointers, AnObjectPassesToAnotherModule) {
  SKIP_WITHOUT(kGlobalVariables);
  if (usesAddresses()) GTEST_SKIP() << "an address is that of one program's code";
  const std::string source = R"(
      DEVICE int twice(int x) { return 2 * x; }
      DEVICE int negated(int x) { return -x; }
      struct Job { int (*step)(int); int value; };
      KERNEL void plan(Job* jobs) { jobs[0] = {twice, 21}; jobs[1] = {negated, 5}; }
      KERNEL void work(Job* jobs) { Job& job = jobs[globalId(0)]; job.value = job.step(job.value); })";
  std::vector<std::int64_t> jobs{0, 0, 0, 0, 0x1234, 77};  // The third has no function's number, and so traps.
  build(source, {"plan"}).run("plan", {}, {buffer(jobs)});
  build(source, {"work"}).run("work", {.global = {3}}, {buffer(jobs)});
  EXPECT_EQ((Ints{static_cast<int>(jobs[1]), static_cast<int>(jobs[3]), static_cast<int>(jobs[5])}),
            (Ints{42, -5, 77}));
}

INSTANTIATE_TEST_SUITE_P(Hip, FunctionPointers, testing::Combine(testing::Values("-O0", "-O2"), testing::Bool()));

TEST(VirtualCalls, NeedNeitherTypeInformationNorRecursion) {
  for (const char* flags : {"-cl-std=clc++1.0 -Xclang -cl-ext=+all -O0", "-cl-std=clc++1.0 -Xclang -cl-ext=+all -O2"}) {
    const Words words = translateSource(R"(
        #pragma OPENCL EXTENSION __cl_clang_function_pointers : enable
        struct Leaf { virtual int weigh(int x) { return x + 1; } };
        struct Heavy : Leaf { int weigh(int x) override { return x * 10; } };
        struct Branch { Leaf* leaf; __attribute__((noinline)) virtual int weigh(int x) { return leaf->weigh(x) + 500; } };
        __attribute__((noinline)) int total(Branch& branch, int x) { return branch.weigh(x); }
        kernel void k(global int* values) {
          Leaf light; Heavy heavy; Branch branch;
          int x = values[get_global_id(0)];
          branch.leaf = x > 2 ? &heavy : &light;
          values[get_global_id(0)] = total(branch, x);
        })",
                                        {.flags = flags});
    Ints values{1, 2, 3, 4};
    Program::fromSpirv(words).run("k", {.global = {4}}, {buffer(values)});
    EXPECT_EQ(values, (Ints{502, 503, 530, 540})) << flags;
  }
}

TEST(VirtualCalls, FindAVirtualBaseBesideATableOfLongs) {
  for (const char* level : {"-O0", "-O2"}) {
    const Words words = translateSource(R"(
        #pragma OPENCL EXTENSION __cl_clang_function_pointers : enable
        const ulong steps[4] = {10, 20, 30, 40};
        struct Root { int own = 1; virtual int get(int) { return own; } };
        struct Twig : virtual Root { int more = 2; int get(int x) override { return own + more + steps[x & 3]; } };
        kernel void k(global int* values) {
          Root root; Twig twig;
          int x = values[get_global_id(0)];
          values[get_global_id(0)] = (x > 1 ? (Root*)&twig : &root)->get(x);
        })",
                                        {.flags = std::string("-cl-std=clc++1.0 -Xclang -cl-ext=+all ") + level});
    Ints values{0, 1, 2, 3};
    Program::fromSpirv(words).run("k", {.global = {4}}, {buffer(values)});
    EXPECT_EQ(values, (Ints{1, 1, 33, 43})) << level;
  }
}

TEST(VirtualCalls, AnEntryMayMoveToAnotherSlotOfATableOfOnesOwn) {
  Ints values{3};
  Program::fromSpirv(translateIr(R"(
      @_ZTV3Box = internal addrspace(1) constant [4 x ptr] [ptr null, ptr null, ptr @width, ptr @height]
      define internal i32 @width(ptr %box) { ret i32 5 }
      define internal i32 @height(ptr %box) { ret i32 8 }
      define internal i32 @measure(ptr %box) noinline {
        %slots = load ptr, ptr %box
        %method = load ptr, ptr %slots
        %size = call i32 %method(ptr %box)
        ret i32 %size }
      define spir_kernel void @k(ptr addrspace(1) %v) {
        %box = alloca ptr
        %slots = alloca ptr
        %which = load i32, ptr addrspace(1) %v
        %from = getelementptr ptr, ptr addrspace(1) @_ZTV3Box, i32 %which
        %method = load ptr, ptr addrspace(1) %from
        store ptr %method, ptr %slots
        store ptr %slots, ptr %box
        %size = call i32 @measure(ptr %box)
        store i32 %size, ptr addrspace(1) %v
        ret void })"))
      .run("k", {}, {buffer(values)});
  EXPECT_EQ(values, Ints{8});
}

TEST(FunctionAddresses, ALibraryCallsAFunctionWithABarrier) {
  if (!Device::current().isIntel()) GTEST_SKIP() << "the runtime has no function pointers";
  const Words words = translateSource(R"(
      #pragma OPENCL EXTENSION __cl_clang_function_pointers : enable
      static int mirror(local int* cells, int x) {
        cells[get_local_id(0)] = x; barrier(CLK_LOCAL_MEM_FENCE); return cells[3 - get_local_id(0)];
      }
      static int keep(local int* cells, int x) { return x; }
      kernel void k(global int* values, int mirrors) {
        local int cells[4];
        values[get_local_id(0)] = (mirrors ? &mirror : &keep)(cells, values[get_local_id(0)]);
      })",
                                      {}, granting({"SPV_INTEL_function_pointers"}, {.library = true}));
  Ints values{1, 2, 3, 4};
  Program::fromSpirv(words).run("k", {.global = {4}, .local = {4}}, {buffer(values), scalar(1)});
  EXPECT_EQ(values, (Ints{4, 3, 2, 1}));
}

TEST(FunctionNumbers, NeedNothingOfTheDevice) {
  Ints values{0, 1, 2, 3};
  Program::fromSpirv(translateIr(R"(
      declare spir_func i64 @_Z13get_global_idj(i32)
      define internal spir_func i32 @twice(i32 %x) { %r = shl i32 %x, 1 ret i32 %r }
      define internal spir_func i32 @next(i32 %x) { %r = add i32 %x, 100 ret i32 %r }
      @rows = addrspace(2) constant [3 x {i8, ptr}] [{i8, ptr} {i8 1, ptr @twice}, {i8, ptr} {i8 2, ptr @next}, {i8, ptr} zeroinitializer]
      @words = addrspace(2) constant [2 x i64] [i64 ptrtoint (ptr @next to i64), i64 ptrtoint (ptr @twice to i64)]
      define spir_kernel void @k(ptr addrspace(1) %values) {
        %own = alloca [2 x ptr]
        store [2 x ptr] [ptr @twice, ptr @next], ptr %own
        %id = call spir_func i64 @_Z13get_global_idj(i32 0)
        %cell = getelementptr i32, ptr addrspace(1) %values, i64 %id
        %a = load i32, ptr addrspace(1) %cell
        %odd = and i32 %a, 1
        %inRows = getelementptr {i8, ptr}, ptr addrspace(2) @rows, i32 %odd, i32 1
        %first = load ptr, ptr addrspace(2) %inRows
        %b = call spir_func i32 %first(i32 %a)
        %inWords = getelementptr i64, ptr addrspace(2) @words, i32 %odd
        %word = load i64, ptr addrspace(2) %inWords
        %second = inttoptr i64 %word to ptr
        %c = call spir_func i32 %second(i32 %b)
        %inOwn = getelementptr ptr, ptr %own, i32 %odd
        %third = load ptr, ptr %inOwn
        %d = call spir_func i32 %third(i32 %c)
        store i32 %d, ptr addrspace(1) %cell
        ret void
      })"))
      .run("k", {.global = {values.size()}}, {buffer(values)});
  EXPECT_EQ(values, (Ints{200, 302, 208, 306}));
}

TEST(Recursion, RunsWhereThereIsACallStack) {
  if (!Device::current().isIntel()) GTEST_SKIP() << "the runtime inlines every call";
  // Intel's runtime has a call stack only for a module that says that it is C++.
  constexpr const char* kSource = "!spirv.Source = !{!9000}\n!9000 = !{i32 4, i32 100000}";
  const Result result = tryTranslate(compileHip(R"(
      DEVICE unsigned long globalId(unsigned) __asm("_Z13get_global_idj");
      DEVICE int odd(int n);
      DEVICE int even(int n) { if (n == 13) __builtin_trap(); return n == 0 ? 0 : n + odd(n - 1); }
      DEVICE int odd(int n) { return n == 0 ? 0 : 100 + even(n - 1); }
      KERNEL void k(int* values) { int& own = values[globalId(0)]; own = even(own); })",
                                                "-O0 -S") +
                                         kSource,
                                     {.allowRecursion = true});
  EXPECT_THAT(buildLog(result.diagnostics),
              testing::HasSubstr("warning: function odd calls even: recursion (even -> odd -> even)"));
  Ints values{2, 4, 15, 3};
  Program::fromSpirv(result.words).run("k", {.global = {values.size()}}, {buffer(values)});
  EXPECT_EQ(values, (Ints{102, 206, 15, 104}));
}

TEST(Hip, AFailedAssertionEndsTheWorkItem) {
  Ints values{1, 0};
  const Program program = Program::fromSpirv(translateIr(compileHip(R"(
      DEVICE unsigned long globalId(unsigned) __asm("_Z13get_global_idj");
      extern "C" DEVICE void __assert_fail(const char*, const char*, unsigned, const char*);
      KERNEL void k(int* values) {
        int& own = values[globalId(0)];
        if (own == 0) __assert_fail("own != 0", "a.hip", 12, "k");
        own += 10;
      })")));
  testing::internal::CaptureStdout();
  program.run("k", {.global = {values.size()}}, {buffer(values)});
  EXPECT_THAT(testing::internal::GetCapturedStdout(), testing::HasSubstr("a.hip:12: k: Assertion `own != 0' failed."));
  EXPECT_EQ(values, (Ints{11, 0}));
}

// The least of a run-time library: one team, in which each work-item takes one turn of the loop.
constexpr std::string_view kOpenMpRuntime = R"(
    target triple = "spirv64-intel"
    target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G1-P9-A0"
    declare spir_func i64 @_Z12get_local_idj(i32) addrspace(9)
    define spir_func i32 @__kmpc_target_init(ptr addrspace(4), ptr addrspace(4)) addrspace(9) { ret i32 -1 }
    define spir_func void @__kmpc_target_deinit() addrspace(9) { ret void }
    define spir_func void @__kmpc_for_static_fini(ptr addrspace(4), i32) addrspace(9) { ret void }
    define spir_func i32 @__kmpc_global_thread_num(ptr addrspace(4)) addrspace(9) {
      %wide = call spir_func addrspace(9) i64 @_Z12get_local_idj(i32 0)
      %id = trunc i64 %wide to i32
      ret i32 %id
    }
    define spir_func void @__kmpc_for_static_init_4(ptr addrspace(4), i32 %id, i32, ptr addrspace(4), ptr addrspace(4) %lower,
                                          ptr addrspace(4) %upper, ptr addrspace(4) %stride, i32, i32) addrspace(9) {
      store i32 %id, ptr addrspace(4) %lower
      store i32 %id, ptr addrspace(4) %upper
      store i32 8, ptr addrspace(4) %stride
      ret void
    }
    define spir_func void @__kmpc_parallel_60(ptr addrspace(4) %place, i32 %id, i32, i32, i32, ptr addrspace(9) %region,
                                              ptr addrspace(9), ptr addrspace(4) %shared, i64, i32) addrspace(9) {
      %cell = alloca i32
      store i32 %id, ptr %cell
      %thread = addrspacecast ptr %cell to ptr addrspace(4)
      %first = load ptr addrspace(4), ptr addrspace(4) %shared
      call addrspace(9) void %region(ptr addrspace(4) %thread, ptr addrspace(4) %thread, ptr addrspace(4) %first)
      ret void
    })";

TEST(OpenMp, AnOutlinedRegionRunsWithoutFunctionPointers) {
  SKIP_WITHOUT(kGlobalVariables);
  const std::string region = compileOpenMp(R"(
      void f(int* values) {
        #pragma omp target parallel for is_device_ptr(values)
        for (int i = 0; i < 8; ++i) values[i] = i * i;
      })");
  const std::vector<Input> inputs{{"region.bc", region}, {"runtime.ll", kOpenMpRuntime}};
  const Result result = translate(inputs, withDevice({}));
  ASSERT_EQ(buildLog(result.diagnostics), "");
  requireValid(result.words);
  Ints values(8);
  const Ints environment(1);
  std::vector<Argument> arguments{buffer(environment), buffer(values)};
  if (kOwnClang >= 23) std::ranges::reverse(arguments);
  Program::fromSpirv(result.words)
      .run(ModuleView(result.words).entryPoints().at(0), {.global = {8}, .local = {8}}, arguments);
  EXPECT_EQ(values, (Ints{0, 1, 4, 9, 16, 25, 36, 49}));
}

}  // namespace
}  // namespace ocl2spv::test
