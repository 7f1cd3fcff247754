// No kernel is enqueued for the constructors, yet the variables have their values.
#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "harness/runtime.h"
#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

class Constructors : public testing::TestWithParam<const char*> {
 protected:
  void SetUp() override { SKIP_WITHOUT(kGlobalVariables); }

  static std::string compiled(std::string_view source) {
    return compile(
        source,
        {.flags = std::string("-cl-std=clc++2021 -Xclang -cl-ext=+__opencl_c_generic_address_space ") + GetParam()});
  }
};

TEST_P(Constructors, RunInOrderWithLoopsCallsAndAddresses) {
  std::vector<int> values{7, 0, 0};
  Program::fromSpirv(translateIr(compiled(R"(
      __attribute__((noinline)) int triangle(int n) { int sum = 0; while (n > 0) sum += n--; return sum; }
      int made;
      struct Table {
        int cells[10], *largest;
        float half_;
        Table(int step) : largest(cells + 9), half_(step / 2.0f) {
          for (int i = 0; i < 10; ++i) cells[i] = triangle(i) * step;
          ++made;
        }
      };
      Table first(3), second(first.cells[2]);
      kernel void k(global int* v) { v[0] = first.cells[v[0]]; v[1] = *second.largest; v[2] = made + 100 * second.half_; })")))
      .run("k", {}, {buffer(values)});
  EXPECT_THAT(values, testing::ElementsAre(84, 405, 452));
}

TEST_P(Constructors, ComputeWithIntrinsicsBuiltinsAndDistances) {
  std::vector<int> values(6);
  Program::fromSpirv(translateIr(compiled(R"(
      struct Facts {
        uint cells[6];
        __attribute__((noinline)) Facts(uint x, int y) {
          uint* end = cells;
          *end++ = x << 30 | x >> 2;
          *end++ = __builtin_popcount(x) + (x > 100 ? x - 100 : 0);
          *end++ = max(x, (uint)y) >> 31;
          *end++ = max((int)x, y);
          *end++ = sqrt(x + 4.0f) + max(0.0f, (float)y);
          *end = end - cells;
        }
        ~Facts() { cells[0] = 0; }
      };
      uint twelve = 12;
      Facts facts(twelve, 11 - twelve);
      kernel void k(global int* v) { for (int i = 0; i < 6; ++i) v[i] = facts.cells[i]; })")))
      .run("k", {}, {buffer(values)});
  EXPECT_THAT(values, testing::ElementsAre(3, 2, 1, 12, 4, 5));
}

TEST_P(Constructors, SetUpAVirtualBase) {
  std::vector<int> values{1};
  Program::fromSpirv(translateIr(compiled(R"(
      struct Base { int number = 7; };
      struct Derived : virtual Base { Derived(int step) { number += step; } };
      Derived first(1), second(2);
      kernel void k(global int* v) { *v = (*v ? &second : &first)->number; })")))
      .run("k", {}, {buffer(values)});
  EXPECT_THAT(values, testing::ElementsAre(9));
}

TEST_P(Constructors, SetUpVirtualFunctions) {
  std::vector<int> values{1};
  Program::fromSpirv(translateIr(compiled(R"(
      #pragma OPENCL EXTENSION __cl_clang_function_pointers : enable
      struct Base { int number; Base(int n) { number = n; } virtual int get() { return number; } };
      struct Double : Base { Double(int n) : Base(n) {} int get() override { return 2 * number; } };
      Base plain(3);
      Double doubled(8);
      kernel void k(global int* v) { *v = (*v ? &doubled : &plain)->get() + 100 * (*v ? &plain : &doubled)->get(); })")))
      .run("k", {}, {buffer(values)});
  EXPECT_THAT(values, testing::ElementsAre(316));
}

TEST_P(Constructors, OneThatNeedsADeviceIsLeftToAnApplicationThatNamesIt) {
  const std::string ir = compiled("int size = get_global_size(0);\nkernel void k(global int* v) { *v = size; }");
  expectRefusal(ir, Code::UnsupportedConstruct, {"_GLOBAL__sub_I_test.cl", "get_global_size", "--kernel"});
  const Program program = Program::fromSpirv(translateIr(ir, {.kernels = {"k", "_GLOBAL__sub_I_test.cl"}}));
  std::vector<int> values(1);
  program.run("_GLOBAL__sub_I_test.cl", {}, {});
  program.run("k", {}, {buffer(values)});
  EXPECT_THAT(values, testing::ElementsAre(1));
}

TEST_P(Constructors, OneThatNeverEndsSpendsTheBudget) {
  expectRefusal(compiled("volatile int flag; int spin() { while (!flag) {} return 1; } int x = spin();"
                         "kernel void k(global int* v) { *v = x; }"),
                Code::UnsupportedConstruct, {"budget"}, {.budgetBase = 5000});
}

INSTANTIATE_TEST_SUITE_P(Levels, Constructors, testing::Values("-O0", "-O2"));

}  // namespace
}  // namespace ocl2spv::test
