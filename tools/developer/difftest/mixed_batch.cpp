// On the host, the work-items of a group are coroutines that take turns from one barrier to the next. One that has
// trapped takes no further part.

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "batch.h"
#include "compilers.h"
#include "harness/conditions.h"
#include "harness/files.h"
#include "harness/runtime.h"
#include "harness/translate.h"
#include "host.h"
#include "mixed_program.h"
#include "program.h"
#include "random.h"

namespace ocl2spv::difftest {
namespace {

using Numbers = std::vector<std::uint32_t>;

// No work-item of the first group traps.
constexpr std::size_t kMixedGroups = 3;
constexpr std::size_t kMixedItems = 8;
constexpr std::size_t kInputWords = 32;
/// Four for each work-item, and four that all update with atomics.
constexpr std::size_t kOutputWords = 4 * kMixedItems + 4;

constexpr std::string_view kCommonFrame = R"(
struct Item { global const uint* in; global uint *out, *sums; local uint *cells, *own; uint id; bool isArmed; };
typedef uint (*Step)(Item&, uint, uint);
#define APART __attribute__((noinline))
#define VARIABLES uint b = a * 7 + 1, c = 2, row[4] = {a, u, 5, it.id}, *p = &b;
#define RESULT a + 3 * b + 5 * c + 7 * u + row[a & 3] + *p
#define HIERARCHY(N) struct Base##N { virtual uint step(Item&, uint, uint) = 0; }; \
  template <class F> struct Call##N : Base##N { uint step(Item& it, uint a, uint u) { return F::go(it, a, u); } };
#define VIA(f) struct Via_##f { static uint go(Item& it, uint a, uint u) { return f(it, a, u); } };
APART static void require(bool holds) { if (!holds) TRAP; }
static void count(global uint* sum) { atomic_inc(sum); }
#define START(RUN, group, id, shared) \
  shared[id] = shared[9 + id] = id; if (id == 0) shared[8] = 0; MEET; \
  global uint* results = out + 36 * group; \
  Item it = {in + 32 * group, results + 4 * id, results + 32, shared, shared + 9, id, group != 0}; RUN(it);
)";

constexpr std::string_view kDeviceFrame = R"(
#pragma OPENCL EXTENSION __cl_clang_function_pointers : enable
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define TRAP __builtin_trap()
#define MEET barrier(CLK_LOCAL_MEM_FENCE)
#define KERNEL(P) kernel void run_##P(global const uint* in, global uint* out) { \
  local uint shared[17]; uint group = get_group_id(0), id = get_local_id(0); START(P::run, group, id, shared) }
)";

constexpr std::string_view kHostFrame = R"(
#include <ucontext.h>
typedef unsigned uint;
#define global
#define local
static ucontext_t scheduler, items[8];
static uint me, group, shared[17], *out;
static const uint* in;
static bool hasEnded[8], hasOffered[8];
static long offers[8];
[[noreturn]] static void end() { hasEnded[me] = true; setcontext(&scheduler); __builtin_unreachable(); }
#define TRAP end()
#define MEET swapcontext(&items[me], &scheduler)
static void runGroups(void (*start)(), const uint* inputs, uint* outputs) {
  static char stacks[8][1 << 16];
  in = inputs, out = outputs;
  for (group = 0; group < 3; ++group) {
    for (me = 0; me < 8; ++me) {
      getcontext(&items[me]);
      items[me].uc_stack = {stacks[me], 0, sizeof stacks[me]};
      makecontext(&items[me], start, 0);
      hasEnded[me] = false;
    }
    for (bool anyRan = true; anyRan;) {
      anyRan = false;
      for (me = 0; me < 8; ++me) if (!hasEnded[me]) anyRan = true, swapcontext(&scheduler, &items[me]);
    }
  }
}
template <class Combine> static long fold(long value, long result, uint count, Combine combine) {
  offers[me] = value, hasOffered[me] = true;
  MEET;
  for (uint i = 0; i < count; ++i) if (hasOffered[i]) result = combine(result, offers[i]);
  MEET;
  hasOffered[me] = false;
  return result;
}
static long plus(long x, long y) { return x + y; }
static long most(long x, long y) { return x > y ? x : y; }
static long least(long x, long y) { return x < y ? x : y; }
#define GROUP_FUNCTIONS(G) \
  static uint G##_group_reduce_add(uint x) { return fold(x, 0, 8, plus); } \
  static uint G##_group_scan_inclusive_add(uint x) { return fold(x, 0, me + 1, plus); } \
  static uint G##_group_scan_exclusive_max(uint x) { return fold(x, 0, me, most); } \
  static int G##_group_reduce_min(int x) { return fold(x, x, 8, least); } \
  static int G##_group_any(bool x) { return fold(x, 0, 8, most); } \
  static int G##_group_all(bool x) { return fold(x, 1, 8, least); }
GROUP_FUNCTIONS(work) GROUP_FUNCTIONS(sub)
typedef _Float16 half;
static uint bitfield_insert(uint base, uint field, uint at, uint bits) { return base ^ ((base ^ field << at) & ((1u << bits) - 1) << at); }
static uint sub_group_non_uniform_reduce_add(uint x) { return x; }
static uint sub_group_non_uniform_scan_inclusive_xor(uint x) { return x; }
static uint sub_group_non_uniform_scan_exclusive_xor(uint x) { return 0; }
static bool sub_group_elect() { return true; }
static void atomic_add(uint* p, uint x) { *p += x; }
static void atomic_inc(uint* p) { ++*p; }
static void atomic_max(uint* p, uint x) { *p = most(*p, x); }
static void atomic_xor(uint* p, uint x) { *p ^= x; }
#define KERNEL(P) extern "C" void run_##P(const uint* inputs, uint* outputs) { \
  runGroups([] { uint id = me; START(P::run, group, id, shared) end(); }, inputs, outputs); }
)";

GroupAbilities groupAbilities() {
  const test::Device& device = test::Device::current();
  const auto& profile = test::conditions().device;
  const bool isNarrow = profile && std::ranges::any_of(profile->subGroupSizes, [](auto size) { return size < 8; });
  return {.hasOneSubGroup = device.has("__opencl_c_subgroups") && !isNarrow};
}

std::string describeDifference(const Numbers& expected, const Numbers& actual) {
  const auto [host, device] = std::ranges::mismatch(expected, actual);
  if (host == expected.end()) return "";
  const std::size_t word = host - expected.begin();
  return fill("word $0 of group $1 is $2 on the host and $3 on the device",
              {std::to_string(word % kOutputWords), std::to_string(word / kOutputWords), std::to_string(*host),
               std::to_string(*device)});
}

}  // namespace

std::vector<WrongValue> runMixedBatch(const Batch& batch, const std::string& folder, Coverage& coverage) {
  // A driver takes far longer to compile a program than we take to write another, so each gets one of the levels.
  const std::array<std::string, 2> levels{"-O0", batch.level};
  std::array<std::string, 2> programs;
  const std::uint64_t endSeed = batch.firstSeed + batch.count;
  for (std::uint64_t seed = batch.firstSeed; seed < endSeed; ++seed)
    programs[seed % 2] += randomMixed(seed, groupAbilities()) + "KERNEL(" + functionName(seed) + ")\n";
  const std::string common(kCommonFrame);
  test::writeFile(folder + "/host.cpp", std::string(kHostFrame) + common + programs[0] + programs[1]);
  Numbers input(kMixedGroups * kInputWords);
  Random random(0);
  for (std::uint32_t& word : input) word = static_cast<std::uint32_t>(random.bits());

  announce("computing the answers on the host");
  clang({"-O0", "-shared", "-fPIC", "-fno-rtti", "-fno-exceptions", "-Xclang", "-ffloat16-excess-precision=none",
         "-Wl,--defsym=__cxa_pure_virtual=0", folder + "/host.cpp", "-o", folder + "/host.so"});
  const HostLibrary host(folder + "/host.so");

  std::vector<WrongValue> wrong;
  for (std::uint64_t first = batch.firstSeed; first < std::min(batch.firstSeed + 2, endSeed); ++first) {
    const std::string& level = levels[first % 2];
    const std::string stem = fill("$0/device$1", {folder, level});
    test::writeFile(stem + ".cl", std::string(kDeviceFrame) + common + programs[first % 2]);
    compileForDevice(stem + ".cl", {level, "-cl-std=clc++2021"}, stem + ".bc");
    const std::string ir = test::readFile(stem + ".bc");
    coverage.addModule(ir);
    announce("translating and validating " + level);
    Options options{.aggregateAtomics = true};
    options.target.device = test::currentProfile();
    if (batch.hasAllQuirks) options.target.quirks = {{"all"}};
    const test::Words module = test::translateIr(ir, options);
    test::writeFile(stem + ".spv", test::asBytes(module));
    announce("building and running " + level + " on the device");
    const test::Program program = test::Program::fromSpirv(module);
    for (std::uint64_t seed = first; seed < endSeed; seed += 2) {
      const std::string kernel = "run_" + functionName(seed);
      Numbers expected(kMixedGroups * kOutputWords);
      Numbers actual = expected;
      host.call(kernel, input.data(), expected.data());
      program.run(kernel, {.global = {kMixedGroups * kMixedItems}, .local = {kMixedItems}},
                  {test::buffer(std::as_const(input)), test::buffer(actual)});
      const std::string difference = describeDifference(expected, actual);
      if (!difference.empty()) wrong.push_back({seed, fill("$0: $1", {level, difference})});
    }
  }
  return wrong;
}

}  // namespace ocl2spv::difftest
