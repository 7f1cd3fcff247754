// Programs with generic pointers, on devices that are said to lack them.
#include <gmock/gmock.h>

#include <cstddef>
#include <string>
#include <vector>

#include "harness/conditions.h"
#include "harness/module_view.h"
#include "harness/runtime.h"
#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

using testing::ElementsAre;

class WithoutGeneric : public testing::TestWithParam<const char*> {
 protected:
  static Options lacking(Options options = {}) {
    DeviceProfile device = conditions().device.value_or(currentProfile());
    device.driver.clear();  // The GPU compiler gets these modules too.
    if (!isVulkan(device.environment)) device.environment = Environment::OpenCL30;
    std::erase(device.features, kGenericPointers);
    std::erase(device.features, kGlobalVariables);
    options.target.device = device;
    return options;
  }

  /// Runs `k(global int* out)` in one group of three, and returns the first words.
  static std::vector<int> run(const std::string& source, std::size_t words,
                              const std::string& flags = "-cl-std=CL2.0") {
    const Words module = translateSource(source, {.flags = flags + " -Xclang -cl-ext=+all " + GetParam()}, lacking());
    EXPECT_FALSE(ModuleView(module).has(spv::Capability::GenericPointer));
    std::vector<int> out(64);
    Program::fromSpirv(module).run("k", {.global = {3}, .local = {3}}, {buffer(out)});
    out.resize(words);
    return out;
  }
};

INSTANTIATE_TEST_SUITE_P(, WithoutGeneric, testing::Values("-O0", "-O2", "-O0 -g"));

TEST_P(WithoutGeneric, EachCallKeepsItsOwnSpaces) {
  EXPECT_THAT(run(R"(
    __attribute__((noinline)) int* add(int* to, const int* from) { *to += *from; return to + 1; }
    kernel void k(global int* out) {
      local int shared[4];
      const int i = get_local_id(0);
      int own[2] = {i + 1, 7};
      shared[i] = 10;
      out[i] = 100;
      add(&shared[i], own);
      *add(own, &shared[i]) += 1000;
      add(&out[i], own)[2] = own[1];
    })",
                  6),
              ElementsAre(112, 114, 116, 1007, 1007, 1007));
}

TEST_P(WithoutGeneric, ADriverMayOptimiseTheOnlyPrivateVariableAway) {
  EXPECT_THAT(run(R"(
    __attribute__((noinline)) void copy(global int* out, int isOwn) {
      int own = 5;
      int* from = isOwn ? (int*)&own : (int*)out;
      out[3] = *from + 1;
    }
    kernel void k(global int* out) { copy(out, 0); })",
                  4),
              ElementsAre(0, 0, 0, 1));
}

TEST_P(WithoutGeneric, APointerCarriesItsSpaceThroughChoicesAndMemory) {
  EXPECT_THAT(run(R"(
    typedef struct { char before; int* cells[3]; } Table;
    __attribute__((noinline)) int* pick(const Table* table, int i) { return table->cells[i]; }
    kernel void k(global int* out) {
      local int shared[6];
      const int i = get_local_id(0);
      int own[2] = {0, 0};
      shared[2 * i] = shared[2 * i + 1] = 0;
      const Table table = {1, {own, &shared[2 * i], &out[9 + 2 * i]}};
      int* p = pick(&table, i);
      int* before = p - 1;
      for (int* q = p; q < p + 2; ++q) *q = 5 + (q - before);
      int* again = (int*)((size_t)p + sizeof(int));
      *again *= 10;
      out[3 * i] = own[0] + own[1];
      out[3 * i + 1] = shared[2 * i] + shared[2 * i + 1];
      out[3 * i + 2] = out[9 + 2 * i] + out[10 + 2 * i];
    })",
                  9),
              ElementsAre(76, 0, 0, 0, 76, 0, 0, 0, 76));
}

TEST_P(WithoutGeneric, QuestionsAboutTheSpaceGetTrueAnswers) {
  EXPECT_THAT(run(R"(
    __attribute__((noinline)) int classify(int* p) {
      return (to_global(p) != 0) + 2 * (to_local(p) != 0) + 4 * (to_private(p) != 0) + 8 * (p == 0) +
             (p != 0 ? 16 * get_fence(p) : 0);
    }
    kernel void k(global int* out) {
      local int shared;
      int own = 3;
      const int i = get_local_id(0);
      local int* volatile none = 0;
      int* volatile all[] = {out, &shared, &own, none};
      out[i] = classify(all[i]);
      if (i != 0) return;
      out[3] = classify(all[3]);
      out[4] = classify(out) + 100 * classify(&shared) + 10000 * classify(&own);
      out[5] = *to_private(all[2]) + (all[1] == &shared) + (all[1] == all[2]) + ((local int*)all[3] == none);
    })",
                  6),
              ElementsAre(1 + 32, 2 + 16, 4, 8, 41833, 5));
}

TEST_P(WithoutGeneric, BuiltinsTakeAnySpace) {
  EXPECT_THAT(run(R"(
    kernel void k(global int* out) {
      local int shared[3][4];
      const int i = get_local_id(0);
      int own[4];
      int* p = i == 0 ? (int*)own : i == 1 ? (int*)shared[i] : (int*)&out[16];
      vstore2((int2)(3, 4), 0, p);
      frexp(40.0f, p + 2);
      atomic_init((atomic_int*)p + 3, 5);
      atomic_fetch_add_explicit((atomic_int*)p + 3, 2, memory_order_relaxed, memory_scope_work_group);
      int* expected = i == 0 ? (int*)shared[i] : (int*)own;
      *expected = 9;
      atomic_compare_exchange_strong_explicit((atomic_int*)p, expected, 1, memory_order_relaxed, memory_order_relaxed,
                                              memory_scope_work_group);
      const int4 all = vload4(0, p);
      out[i] = all.x + 10 * all.y + 100 * all.z + 1000 * all.w + 10000 * *expected;
    })",
                  3),
              ElementsAre(37643, 37643, 37643));
}

TEST_P(WithoutGeneric, ClassesAndLambdasRunInAllSpaces) {
  EXPECT_THAT(run(R"(
    struct Sum {
      int total;
      int history[24];
      Sum& add(const int& value) { total += value; return *this; }
      Sum doubled() const { Sum copy = *this; copy.total *= 2; return copy; }
    };
    template <class F> void twice(F f) { f(); f(); }
    __attribute__((noinline)) int at(const int* table, int i) { return table[i]; }
    static constexpr int kPrimes[] = {2, 3, 5};
    kernel void k(global int* out) {
      local Sum shared[3];
      const int i = get_local_id(0);
      Sum own{1};
      shared[i].total = 10;
      twice([&] { own.add(i); shared[i].add(own.total); });
      out[i] = (i == 1 ? (Sum&)own : (Sum&)shared[i]).doubled().total;
      out[3 + i] = at(kPrimes, i) + at(&own.total, 0);
    })",
                  6, "-cl-std=clc++1.0"),
              ElementsAre(24, 6, 36, 3, 6, 10));
}

TEST_P(WithoutGeneric, ManyCombinationsShareOneCopy) {
  std::string calls;
  for (int n = 0; n < 81; ++n) {
    calls += "total += weigh(";
    for (int place = 0, rest = n; place < 4; ++place, rest /= 3)
      calls += std::string(place == 0 ? "" : ", ") + std::vector{"&own", "&shared[i]", "&out[3 + i]"}[rest % 3];
    calls += ");\n";
  }
  EXPECT_THAT(run(R"(
    __attribute__((noinline)) int weigh(int* a, int* b, int* c, int* d) { return *a + 2 * *b + 3 * *c + 4 * *d; }
    kernel void k(global int* out) {
      local int shared[3];
      const int i = get_local_id(0);
      int own = i, total = 0;
      shared[i] = 10;
      out[3 + i] = 100;)" +
                      calls + "out[i] = total; }",
                  3),
              ElementsAre(270 * 110, 270 * 111, 270 * 112));
}

TEST_P(WithoutGeneric, ABlockReachesWhatItCaptured) {
  EXPECT_THAT(run(R"(kernel void k(global int* out) {
      const int i = get_local_id(0);
      int (^plusOwn)(int) = ^(int x) { return x + i; };
      int (^twice)(int) = ^(int x) { return 2 * x; };
      out[i] = twice(plusOwn(10));
    })",
                  3),
              ElementsAre(20, 22, 24));
}

TEST_P(WithoutGeneric, APackedStructMayLieInLocalMemory) {
  EXPECT_THAT(run(R"(
    typedef struct __attribute__((packed)) { char tag; int count; } Cell;
    __attribute__((noinline)) void add(Cell* cell, int n) { cell->count += n; }
    kernel void k(global int* out) {
      local Cell cells[3];
      const int i = get_local_id(0);
      cells[i].tag = 1;
      cells[i].count = 256 * i;
      add(&cells[i], 300);
      out[i] = cells[i].count + cells[i].tag;
    })",
                  3),
              ElementsAre(301, 557, 813));
}

}  // namespace
}  // namespace ocl2spv::test
