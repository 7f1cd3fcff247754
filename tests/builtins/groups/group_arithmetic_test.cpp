// Reductions and scans in both spellings, run against a fold on the host.
#include <gtest/gtest.h>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "batch.h"
#include "harness/conditions.h"

namespace ocl2spv::test {
namespace {

struct Operator {
  std::string name;
  /// The instruction's name for signed, unsigned and floating-point values; empty where there is none.
  std::array<std::string, 3> instructions;

  [[nodiscard]] bool isLogical() const { return name.starts_with("logical"); }
};

std::vector<Operator> basicOperators() {
  return {{"add", {"IAdd", "IAdd", "FAdd"}}, {"min", {"SMin", "UMin", "FMin"}}, {"max", {"SMax", "UMax", "FMax"}}};
}

std::vector<Operator> furtherOperators() {
  return {{"mul", {"IMul", "IMul", "FMul"}}, {"and", {"BitwiseAnd"}},         {"or", {"", "BitwiseOr"}},
          {"xor", {"BitwiseXor"}},           {"logical_and", {"LogicalAnd"}}, {"logical_or", {"LogicalOr"}},
          {"logical_xor", {"LogicalXor"}}};
}

/// In the order of SPIR-V's group operations.
enum Operation : std::uint8_t { Reduce, Inclusive, Exclusive, Clustered };
constexpr std::array kOperationNames{"reduce_", "scan_inclusive_", "scan_exclusive_", "reduce_"};
constexpr std::size_t kClusterSize = 4;

struct Family {
  std::string prefix;
  std::string spirvPrefix;  ///< Empty if another family covers that spelling.
  std::string spirvSuffix;
  std::size_t groupSize = kSubGroupSize;
  unsigned activeLanes = 0xff;
  std::vector<Operation> operations = {Reduce, Inclusive, Exclusive};
};

Batch::Expected fold(const Family& family, Operation operation, const std::string& name, const Number& type,
                     const std::vector<Bits>& values) {
  return [=](std::size_t item) -> std::optional<Bits> {
    const auto isActive = [&](std::size_t other) { return (family.activeLanes >> other % kSubGroupSize & 1) != 0; };
    if (!isActive(item)) return std::nullopt;
    const std::size_t size = operation == Clustered ? kClusterSize : family.groupSize;
    const std::size_t first = item - item % size;
    const std::size_t end = operation == Inclusive ? item + 1 : operation == Exclusive ? item : first + size;
    Bits result = type.identity(name);
    for (std::size_t other = first; other < end; ++other) {
      if (isActive(other)) result = type.apply(name, result, values[other]);
    }
    return result;
  };
}

void addOperator(Batch& batch, const Family& family, const Operator& which, const Number& type, std::size_t turn) {
  const std::vector<Bits> values = which.isLogical() ? predicates() : scatteredValues(type);
  const std::string value = batch.input(type, values);
  // Intel's runtime has no logical scans of a work-group. Its logical_xor is right only as a sub-group's reduction,
  // from its own compiler too.  group_operands_test.cpp checks the others.
  const bool isIntels = Device::current().isIntel() && !conditions().isBare;
  if (isIntels && which.name == "logical_xor" && family.groupSize != kSubGroupSize) return;
  const bool canScan =
      !isIntels || !which.isLogical() || (family.groupSize == kSubGroupSize && which.name != "logical_xor");
  const std::vector<Operation> operations = canScan ? family.operations : std::vector{family.operations.front()};
  for (const Operation operation : operations) {
    const std::string cluster = operation == Clustered ? ", " + std::to_string(kClusterSize) : "";
    const Batch::Expected expected = fold(family, operation, which.name, type, values);
    const std::string builtin = family.prefix + kOperationNames[operation] + which.name;
    // Clang does not declare the functions of cl_khr_work_group_uniform_arithmetic.
    if (!family.spirvSuffix.empty()) batch.declare(type.name + (" " + builtin) + "(" + type.name + ")");
    batch.check(type, builtin + "(" + value + cluster + ")", expected);

    if (family.spirvPrefix.empty() || operation != operations[turn % operations.size()]) continue;
    const std::string name = family.spirvPrefix + which.instructions[type.kind] + family.spirvSuffix;
    const std::string spelled = which.isLogical() ? "bool" : type.name;
    batch.declare(spelled + " " + name + "(int, uint, " + spelled + (cluster.empty() ? ")" : ", uint)"));
    const std::string scope = family.groupSize == kSubGroupSize ? "3" : "2";
    batch.check(type,
                name + "(" + scope + ", " + std::to_string(operation) + ", (" + spelled + ")" + value + cluster + ")",
                expected);
  }
}

void run(const Family& family, const std::vector<Operator>& operators, const std::vector<Number>& types) {
  Batch batch;
  batch.add("if (" + std::to_string(family.activeLanes) + " >> lane & 1) {");
  std::size_t turn = 0;
  for (const Operator& which : operators) {
    for (const Number& type : which.isLogical() ? std::vector{kInt} : types) {
      if (!which.instructions[type.kind].empty()) addOperator(batch, family, which, type, turn++);
    }
  }
  batch.add("}");
  batch.run();
}

TEST(GroupArithmetic, WorkGroup) {
  run({.prefix = "work_group_", .spirvPrefix = "__spirv_Group", .groupSize = kWorkGroupSize}, basicOperators(),
      {kInt, kULong, kFloat});
}

TEST(GroupArithmetic, SubGroup) {
  run({.prefix = "sub_group_", .spirvPrefix = "__spirv_Group"}, basicOperators(),
      {kChar, kUChar, kShort, kUShort, kInt, kUInt, kLong, kULong, kHalf, kFloat, kDouble});
}

TEST(GroupArithmetic, IntelCharsAndShorts) {
  run({.prefix = "intel_sub_group_"}, basicOperators(), {kChar, kUChar, kShort, kUShort});
}

TEST(GroupArithmetic, WorkGroupUniformArithmetic) {
  run({.prefix = "work_group_", .spirvPrefix = "__spirv_Group", .spirvSuffix = "KHR", .groupSize = kWorkGroupSize},
      furtherOperators(), {kInt, kULong, kFloat});
}

TEST(GroupArithmetic, NonUniformAndClustered) {
  Family family{
      .prefix = "sub_group_non_uniform_", .spirvPrefix = "__spirv_GroupNonUniform", .activeLanes = 0b1011'0110};
  for (const bool isClustered : {false, true}) {
    if (isClustered) {
      family.prefix = "sub_group_clustered_";
      family.operations = {Clustered};
    }
    run(family, basicOperators(), {kChar, kUShort, kInt, kULong, kHalf, kDouble});
    run(family, furtherOperators(), {kShort, kUInt, kLong, kFloat});
  }
}

}  // namespace
}  // namespace ocl2spv::test
