#include "builtins/groups/group_arithmetic.h"

#include <algorithm>
#include <span>

namespace ocl2spv::builtins::groups {
namespace {

struct Operator {
  std::string_view name;
  Scalars scalars;
  Opcodes uniform;
  Opcodes nonUniform;
};

/// The first operators are those that every device with group functions has.
constexpr std::size_t kBasicOperators = 3;
constexpr auto kOperators = std::to_array<Operator>({
    {"add",
     kNumbers,
     {OpGroupIAdd, OpGroupIAdd, OpGroupFAdd},
     {OpGroupNonUniformIAdd, OpGroupNonUniformIAdd, OpGroupNonUniformFAdd}},
    {"min",
     kNumbers,
     {OpGroupSMin, OpGroupUMin, OpGroupFMin},
     {OpGroupNonUniformSMin, OpGroupNonUniformUMin, OpGroupNonUniformFMin}},
    {"max",
     kNumbers,
     {OpGroupSMax, OpGroupUMax, OpGroupFMax},
     {OpGroupNonUniformSMax, OpGroupNonUniformUMax, OpGroupNonUniformFMax}},
    {"mul",
     kNumbers,
     {OpGroupIMulKHR, OpGroupIMulKHR, OpGroupFMulKHR},
     {OpGroupNonUniformIMul, OpGroupNonUniformIMul, OpGroupNonUniformFMul}},
    {"and", kIntegers, {OpGroupBitwiseAndKHR}, {OpGroupNonUniformBitwiseAnd}},
    {"or", kIntegers, {OpGroupBitwiseOrKHR}, {OpGroupNonUniformBitwiseOr}},
    {"xor", kIntegers, {OpGroupBitwiseXorKHR}, {OpGroupNonUniformBitwiseXor}},
    {"logical_and", kInt, {OpGroupLogicalAndKHR}, {OpGroupNonUniformLogicalAnd}},
    {"logical_or", kInt, {OpGroupLogicalOrKHR}, {OpGroupNonUniformLogicalOr}},
    {"logical_xor", kInt, {OpGroupLogicalXorKHR}, {OpGroupNonUniformLogicalXor}},
});

struct Operation {
  std::string_view prefix;
  GroupOperation value;
};

constexpr auto kOperations = std::to_array<Operation>({
    {"reduce_", GroupOperation::Reduce},
    {"scan_inclusive_", GroupOperation::InclusiveScan},
    {"scan_exclusive_", GroupOperation::ExclusiveScan},
});
constexpr std::array kClusteredOperations{Operation{"reduce_", GroupOperation::ClusteredReduce}};

std::span<const Operation> operationsOf(Arithmetic kind) {
  if (kind == Arithmetic::Clustered) return kClusteredOperations;
  return kOperations;
}

std::span<const Operator> operatorsOf(Arithmetic kind) {
  const bool isBasic = kind == Arithmetic::SubGroup || kind == Arithmetic::Intel;
  return std::span(kOperators).first(isBasic ? kBasicOperators : kOperators.size());
}

std::vector<Overload> overloadsOf(Arithmetic kind, const Operator& which) {
  const auto over = [&](Scalars scalars, target::Feature feature) {
    return Overload{
        .scalars = {scalars.bits & which.scalars.bits}, .result = kT, .parameters = {kT}, .feature = feature};
  };
  switch (kind) {
    case Arithmetic::WorkGroup:
      return {over(kBasicTypes, &which < &kOperators[kBasicOperators]
                                    ? target::Feature()
                                    : target::Feature("cl_khr_work_group_uniform_arithmetic"))};
    case Arithmetic::SubGroup: return {over(kBasicTypes, ""), over(kChar | kUChar | kShort | kUShort, kExtendedTypes)};
    case Arithmetic::Intel:
      return {over(kChar | kUChar, "cl_intel_subgroups_char"), over(kShort | kUShort, "cl_intel_subgroups_short")};
    case Arithmetic::NonUniform: return {over(kNumbers, "cl_khr_subgroup_non_uniform_arithmetic")};
    case Arithmetic::Clustered: break;
  }
  Overload clustered = over(kNumbers, "cl_khr_subgroup_clustered_reduce");
  clustered.parameters = {kT, kIndex};
  return {clustered};
}

Collective collectiveOf(Arithmetic kind, GroupOperation operation, const Operator& which) {
  const bool isUniform = kind != Arithmetic::NonUniform && kind != Arithmetic::Clustered;
  return {.group = kind == Arithmetic::WorkGroup ? Work : Sub,
          .opcodes = isUniform ? which.uniform : which.nonUniform,
          .operation = operation,
          .truths = which.name.starts_with("logical") ? Truths::Both : Truths::None};
}

}  // namespace

void parseArithmetic(Arithmetic kind, std::string_view rest, const RowVisitor& visit) {
  for (const Operation& operation : operationsOf(kind)) {
    if (!rest.starts_with(operation.prefix)) continue;
    const std::span<const Operator> operators = operatorsOf(kind);
    const auto which = std::ranges::find(operators, rest.substr(operation.prefix.size()), &Operator::name);
    if (which != operators.end())
      visit({.overloads = overloadsOf(kind, *which), .writes = collectiveOf(kind, operation.value, *which)});
  }
}

std::vector<std::string> listArithmetic(Arithmetic kind) {
  std::vector<std::string> rests;
  for (const Operation& operation : operationsOf(kind)) {
    for (const Operator& which : operatorsOf(kind)) rests.push_back(std::string(operation.prefix).append(which.name));
  }
  return rests;
}

}  // namespace ocl2spv::builtins::groups
