// The atomic builtins in their three spellings, run against the host's arithmetic.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "atomic_checks.h"
#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

constexpr std::array kWords{kInt, kUInt, kLong, kULong};

auto applying(const Number& type, const std::string& operation) {
  return [=](Bits a, Bits b) { return type.apply(operation, a, b); };
}

Bits keepOld(Bits a, Bits /*b*/) { return a; }
Bits takeNew(Bits /*a*/, Bits b) { return b; }

/// The comparisons below put in this value where the object equals `b`.
Bits replacement(const Number& type) { return type.isFloat() ? type.fromDouble(77) : 77; }

auto replacingEqual(const Number& type) {
  return [=](Bits a, Bits b) { return a == b ? replacement(type) : a; };
}

/// The object's pointee in C11 and, in turn, the plain name, the explicit one, and the explicit one with a scope.
void addC11(Batch& batch, AtomicCase test, const std::string& name, const std::string& values,
            const std::string& orders, const std::string& around = "") {
  test.pointee = std::string("atomic_") + test.type.name;
  std::size_t turn = name.size() + test.type.width / 32 + test.type.kind;
  for (const std::string& tail : {std::string(), orders + (turn % 2 == 0 ? "" : ", memory_scope_work_group")}) {
    test.space = spaceAt(turn++);
    test.call = name + (tail.empty() ? "" : "_explicit") + "(p" + values + tail + ")" + around;
    addCase(batch, test);
  }
}

TEST(Atomics, Legacy) {
  Batch batch;
  std::size_t turn = 0;
  for (const std::string prefix : {"atomic_", "atom_"}) {
    for (const Number& type : kWords) {
      if (prefix == "atomic_" && type.width == 64) continue;
      for (const std::string operation : {"add", "sub", "xchg", "inc", "dec", "min", "max", "and", "or", "xor"}) {
        const bool isStep = operation == "inc" || operation == "dec";
        addCase(batch, {type, spaceAt(turn++ % 2), prefix + operation + (isStep ? "(p)" : "(p, b)"),
                        applying(type, operation)});
      }
      addCase(batch,
              {type, spaceAt(turn++ % 2), prefix + "cmpxchg(p, b, (" + type.name + ")77)", replacingEqual(type)});
    }
  }
  for (const char* space : {"global", "local"}) addCase(batch, {kFloat, space, "atomic_xchg(p, b)", takeNew});
  batch.run();
}

TEST(Atomics, C11LoadsStoresAndExchanges) {
  SKIP_WITHOUT("__opencl_c_atomic_scope_device");
  Batch batch;
  for (const Number& type : {kInt, kULong, kHalf, kFloat, kDouble}) {
    addC11(batch, {.type = type, .stored = keepOld}, "atomic_load", "", ", memory_order_acquire");
    addC11(batch, {.type = type, .stored = takeNew, .returned = nullptr}, "atomic_store", ", b",
           ", memory_order_release");
    addC11(batch, {.type = type, .stored = takeNew}, "atomic_exchange", ", b", ", memory_order_acq_rel");
    if (type.width == 16) continue;
    addCase(batch, {type, spaceAt(2), "atomic_init(p, b)", takeNew, nullptr, std::string("atomic_") + type.name});
  }
  batch.run();
}

TEST(Atomics, C11Fetches) {
  SKIP_WITHOUT("__opencl_c_atomic_scope_device");
  Batch batch;
  for (const Number& type : {kInt, kUInt, kLong, kULong, kHalf, kFloat, kDouble}) {
    for (const std::string operation : {"add", "sub", "min", "max", "and", "or", "xor"}) {
      if (type.isFloat() && operation == "and") break;
      addC11(batch, {.type = type, .stored = applying(type, operation)}, "atomic_fetch_" + operation, ", b",
             ", memory_order_relaxed");
    }
  }
  addCase(batch, {.type = kULong,
                  .space = "global",
                  .call = "atomic_fetch_add(p, (ptrdiff_t)b)",
                  .stored = applying(kULong, "add"),
                  .pointee = "atomic_uintptr_t"});
  batch.run();
}

TEST(Atomics, C11CompareExchangeComparesBitsAndWritesBack) {
  SKIP_WITHOUT("__opencl_c_atomic_scope_device");
  Batch batch;
  for (const Number& type : {kInt, kULong, kFloat, kDouble}) {
    AtomicCase test{.type = type, .stored = replacingEqual(type)};
    if (type.isFloat()) {
      test.values[3] = type.fromDouble(-0.0);
      test.values[4] = type.mask();  // A NaN.
    }
    const std::string values = std::string(", &b, (") + type.name + ")77";
    test.returned = [=](Bits a, Bits b) { return a == b ? replacement(type) : a; };
    for (const std::string name : {"atomic_compare_exchange_strong", "atomic_compare_exchange_weak"}) {
      addC11(batch, test, name, values, ", memory_order_acq_rel, memory_order_acquire",
             std::string(" ? (") + type.name + ")77 : b");
    }
  }
  batch.run();
}

TEST(Atomics, CompareExchangeWithExpectedInSharedMemory) {
  SKIP_WITHOUT("cl_khr_int64_base_atomics");
  Batch batch;
  const Pairs pairs(kULong.edges());
  batch.add("*globalCell = " + batch.input(kULong, pairs.left) + "; *localCell = " + batch.input(kULong, pairs.right) +
            ";");
  const auto matches = [=](std::size_t item) { return pairs.left[item] == pairs.right[item]; };
  batch.check(kInt,
              "atomic_compare_exchange_strong((volatile global atomic_ulong*)globalCell, (local ulong*)localCell, 77)",
              matches);
  batch.check(kULong, "*localCell", [=](std::size_t item) { return pairs.left[item]; });
  batch.check(kULong, "*globalCell", [=](std::size_t item) { return matches(item) ? 77 : pairs.left[item]; });
  batch.run();
}

TEST(Atomics, Flags) {
  SKIP_WITHOUT("__opencl_c_atomic_scope_device");
  Batch batch;
  const std::array<std::array<std::string, 2>, 3> spellings{{
      {"atomic_flag_test_and_set(p)", "atomic_flag_clear(p)"},
      {"atomic_flag_test_and_set_explicit(p, memory_order_acquire, memory_scope_work_group)",
       "atomic_flag_clear_explicit(p, memory_order_release)"},
      {"__spirv_AtomicFlagTestAndSet(word, 1, 0x302)", "__spirv_AtomicFlagClear(word, 1, 0x304)"},
  }};
  for (std::size_t turn = 0; turn < spellings.size() * 3; ++turn) {
    const auto& [testAndSet, clear] = spellings[turn / 3];
    const std::string space = "volatile " + spaceAt(turn);
    batch.declare("bool __spirv_AtomicFlagTestAndSet(" + space + " int*, int, int)");
    batch.declare("void __spirv_AtomicFlagClear(" + space + " int*, int, int)");
    batch.add("{ *" + spaceAt(turn) + "Cell = 0; " + space + " int* word = (" + space + " int*)" + spaceAt(turn) +
              "Cell; " + space + " atomic_flag* p = (" + space + " atomic_flag*)word;");
    batch.check(kInt, testAndSet, [](std::size_t) { return 0; });
    batch.add("if (i % 2) " + clear + ";");
    batch.check(kInt, testAndSet, [](std::size_t item) { return item % 2 == 0; });
    batch.add("}");
  }
  batch.run();
}

TEST(Atomics, SpirvSpelling) {
  SKIP_WITHOUT("__opencl_c_atomic_scope_device");
  Batch batch;
  std::size_t turn = 0;
  const auto add = [&](AtomicCase test, const std::string& name, const std::string& parameters,
                       const std::string& values) {
    const std::string type = test.type.name;
    test.space = spaceAt(turn++);
    test.call = "__spirv_Atomic" + name + "(p, 1, 0x310" + values + ")";
    batch.declare((test.returned ? type : "void") + " __spirv_Atomic" + name + "(volatile " + test.space + " " + type +
                  "*, int, int" + parameters + ")");
    addCase(batch, test);
  };
  for (const Number& type : {kInt, kUInt, kLong, kULong, kFloat, kDouble}) {
    const std::string one = std::string(", ") + type.name;
    const auto update = [&](const std::string& name, const std::string& operation, const Number& as) {
      add({.type = type, .stored = applying(as, operation)}, name, one, ", b");
    };
    add({.type = type, .stored = keepOld}, "Load", "", "");
    add({.type = type, .stored = takeNew, .returned = nullptr}, "Store", one, ", b");
    update("Exchange", "xchg", type);
    if (type.isFloat()) {
      update("FAddEXT", "add", type);
      update("FMinEXT", "min", type);
      update("FMaxEXT", "max", type);
      continue;
    }
    for (const char* name : {"CompareExchange", "CompareExchangeWeak"}) {
      add({.type = type, .stored = replacingEqual(type)}, name, ", int" + one + one, ", 0x302, 77, b");
    }
    add({.type = type, .stored = applying(type, "inc")}, "IIncrement", "", "");
    add({.type = type, .stored = applying(type, "dec")}, "IDecrement", "", "");
    update("IAdd", "add", type);
    update("ISub", "sub", type);
    update("And", "and", type);
    update("Or", "or", type);
    update("Xor", "xor", type);
    // The instruction gives the sign, whatever the mangled type says.
    update("SMin", "min", {type.name, Number::Signed, type.width});
    update("SMax", "max", {type.name, Number::Signed, type.width});
    update("UMin", "min", {type.name, Number::Unsigned, type.width});
    update("UMax", "max", {type.name, Number::Unsigned, type.width});
  }
  batch.run();
}

/// The `choices` in turn, as an expression whose value the compiler cannot know.
std::string chosenAtRunTime(Batch& batch, const std::string& type, const std::vector<Bits>& choices) {
  const std::vector<Bits> values = perItem([&](std::size_t item) { return choices[item % choices.size()]; });
  return ", (" + type + ")" + batch.input(kInt, values);
}

TEST(Atomics, OrderAndScopeKnownAtRunTime) {
  Batch batch;
  const std::string scope = chosenAtRunTime(batch, "memory_scope", {1, 2, 3, 4});
  const std::string any = chosenAtRunTime(batch, "memory_order", {0, 2, 3, 4, 5});
  const std::string loads = chosenAtRunTime(batch, "memory_order", {0, 2, 0, 2, 5});
  const std::string stores = chosenAtRunTime(batch, "memory_order", {0, 3, 5});
  for (const Number& type : {kInt, kULong, kFloat}) {
    const auto add = [&](AtomicCase test, const std::string& call) {
      test.space = spaceAt(call.size());
      test.call = call;
      test.pointee = std::string("atomic_") + type.name;
      addCase(batch, test);
    };
    add({.type = type, .stored = keepOld}, "atomic_load_explicit(p" + loads + scope + ")");
    add({.type = type, .stored = takeNew, .returned = nullptr}, "atomic_store_explicit(p, b" + stores + scope + ")");
    add({.type = type, .stored = applying(type, "add")}, "atomic_fetch_add_explicit(p, b" + any + scope + ")");
    add({.type = type, .stored = replacingEqual(type)}, "(atomic_compare_exchange_weak_explicit(p, &b, (" +
                                                            std::string(type.name) + ")77" + any + loads + scope +
                                                            "), b)");
  }
  batch.run();
}

TEST(Atomics, NoUpdateIsLostAmongManyWorkGroups) {
  SKIP_WITHOUT("__opencl_c_atomic_scope_device");
  constexpr std::uint32_t kCount = 1 << 15;
  // Without cl_ext_float_atomics there is no such builtin, but there is LLVM's instruction.
  const std::string addFloat = Device::current().has("cl_ext_float_atomics")
                                   ? "atomic_fetch_add((global atomic_float*)(p), 1.0f)"
                                   : "__atomic_fetch_add((global float*)(p), 1.0f, __ATOMIC_RELAXED)";
  const std::string source = "#define ADD_FLOAT(p) " + addFloat + R"(
    kernel void test(global uint* totals, global uint* tickets) {
      tickets[get_global_id(0)] = atomic_inc(totals);
      ADD_FLOAT(totals + 1);
      __atomic_fetch_add((global ushort*)(totals + 2) + get_global_id(0) % 2, 1, __ATOMIC_RELAXED);
    })";
  // Without the extension, the float addition is a loop.
  for (const bool hasExtensions : {true, false}) {
    std::vector<std::uint32_t> totals(3);
    std::vector<std::uint32_t> tickets(kCount);
    const Options options{.target = {.spirvExtensions = {.others = hasExtensions}}};
    Program::fromSpirv(translateSource(source, {}, options))
        .run("test", {.global = {kCount}, .local = {64}}, {buffer(totals), buffer(tickets)});
    EXPECT_EQ(totals[0], kCount);
    EXPECT_EQ(totals[1], kFloat.fromDouble(kCount));
    EXPECT_EQ(totals[2], kCount / 2 * 0x10001);
    std::ranges::sort(tickets);
    EXPECT_EQ(std::ranges::adjacent_find(tickets), tickets.end());
  }
}

}  // namespace
}  // namespace ocl2spv::test
