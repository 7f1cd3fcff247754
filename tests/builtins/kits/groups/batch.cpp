#include "batch.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <random>
#include <ranges>
#include <stdexcept>
#include <utility>

#include "harness/conditions.h"
#include "harness/translate.h"
#include "ledger/ledger.h"

namespace ocl2spv::test {
namespace {

constexpr const char* kExtensions = R"(
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
)";

constexpr const char* kKernelHead = R"(
__attribute__((intel_reqd_sub_group_size(8)))
kernel void test(global const ulong* in, global ulong* out, global ulong* cells) {
  const uint i = get_global_id(0), lane = i % 8;
  local ulong localCells[16];
  volatile global ulong* const globalCell = cells + i;
  volatile local ulong* const localCell = localCells + get_local_id(0);
#ifdef __opencl_c_generic_address_space
  volatile ulong* const genericCell = i % 3 ? (volatile ulong*)globalCell : (volatile ulong*)localCell;
#endif
)";

Words translateLinked(const std::string& source, const std::string& ir) {
  const Clang clang{.fullHeader = source.find("intel_sub_group") != std::string::npos};
  const std::string kernel = ledger::run(compile(source, clang));
  if (ir.empty()) return translateIr(kernel, withFallbacks());
  const Result result = translate(std::array{Input{"kernel.bc", kernel}, Input{"functions.ll", ir}}, withFallbacks());
  if (!result.ok()) throw std::runtime_error(format(result.diagnostics.front()));
  requireValid(result.words);
  return result.words;
}

}  // namespace

std::string Batch::input(const Number& type, const std::vector<Bits>& values) {
  auto place = std::ranges::search(inputs_, values).begin() - inputs_.begin();
  if (std::cmp_equal(place, inputs_.size())) inputs_.insert(inputs_.end(), values.begin(), values.end());
  return std::string("as_") + type.name + "((" + type.bitsName() + ")in[" + std::to_string(place) + " + i])";
}

void Batch::declare(const std::string& prototype) {
  declarations_.insert("__attribute__((overloadable, convergent)) " + prototype + ";\n");
}

void Batch::check(const Number& type, const std::string& expression, Expected expected, const std::string& about) {
  add("out[" + std::to_string(checks_.size() * kItems) + " + i] = as_" + type.bitsName() + "((" + type.name + ")(" +
      expression + "));");
  checks_.push_back({expression + " " + about, std::move(expected)});
}

void Batch::run(const std::string& ir) const {
  ASSERT_FALSE(checks_.empty());
  std::string source = kExtensions;
  for (const std::string& declaration : declarations_) source += declaration;
  source += kKernelHead + body_ + "}\n";

  std::vector<Bits> in = inputs_;
  in.push_back(0);  // A buffer cannot be empty.
  std::vector<Bits> out(checks_.size() * kItems, 0xdead'beef'dead'beef);
  std::vector<Bits> cells(kItems);
  // Without the option, Intel's runtime has only the atomics of OpenCL 1.2, which take no generic pointer.
  Program::fromSpirv(translateLinked(source, ir), "-cl-std=CL3.0")
      .run("test", {.global = {kItems}, .local = {kWorkGroupSize}}, {buffer(in), buffer(out), buffer(cells)});

  for (std::size_t index = 0; index < checks_.size(); ++index) {
    const auto isExpected = [&](std::size_t item) { return checks_[index].expected(item).has_value(); };
    EXPECT_TRUE(std::ranges::any_of(std::views::iota(std::size_t{0}, kItems), isExpected))
        << checks_[index].about << " has no expected value";
    for (std::size_t item = 0; item < kItems; ++item) {
      const Bits actual = out[index * kItems + item];
      const Bits expected = checks_[index].expected(item).value_or(actual);
      if (actual == expected) continue;
      ADD_FAILURE() << checks_[index].about << ": work-item " << item << " has 0x" << std::hex << actual << ", not 0x"
                    << expected;
      break;
    }
  }
}

std::vector<Bits> perItem(const std::function<Bits(std::size_t item)>& value) {
  std::vector<Bits> values(kItems);
  for (std::size_t item = 0; item < kItems; ++item) values[item] = value(item);
  return values;
}

std::vector<Bits> predicates() {
  return perItem([](std::size_t item) { return (kTruths >> item & 1) << (item % 31 + 1); });
}

Pairs::Pairs(const std::vector<Bits>& eight) {
  for (std::size_t item = 0; item < kItems; ++item) {
    left.push_back(eight.at(item / 8));
    right.push_back(eight.at(item % 8));
  }
}

std::vector<Bits> scatteredValues(const Number& type) {
  std::mt19937_64 random(type.width);
  const std::vector<Bits> edges = type.edges();
  std::vector<Bits> values;
  for (std::size_t item = 0; item < kItems; ++item) {
    const Bits bits = random();
    if (type.isFloat()) {
      values.push_back(type.fromDouble(std::ldexp(bits % 2 == 0 ? 1 : -1, static_cast<int>(bits / 2 % 3) - 1)));
    } else {
      // Odd numbers keep a product from ending as zero.
      values.push_back(item >= kItems / 2 && bits % 2 == 0 ? edges[bits / 2 % 8] : (bits | 1) & type.mask());
    }
  }
  return values;
}

}  // namespace ocl2spv::test
