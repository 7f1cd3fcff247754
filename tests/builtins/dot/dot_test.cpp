#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "batch.h"
#include "harness/runtime.h"

namespace ocl2spv::test {
namespace {

/// The lanes of a factor, read with this type's sign. A scalar is four packed bytes.
Lanes factors(const Lanes& argument, Type type) {
  Lanes lanes;
  for (unsigned index = 0; index < type.lanes; ++index) {
    lanes.push_back(argument.size() == 1 ? type.fromBits(kUInt.bits(argument[0]) >> (8 * index))
                                         : type.fit(argument[index]));
  }
  return lanes;
}

Reference dotProduct(Type left, Type right, Type result, bool saturates) {
  return [=](const std::vector<Lanes>& arguments, unsigned) {
    const Lanes first = factors(arguments[0], left);
    const Lanes second = factors(arguments[1], right);
    Real sum = arguments.size() == 3 ? arguments[2][0] : 0;
    for (std::size_t index = 0; index < first.size(); ++index) sum += first[index] * second[index];
    return saturates ? std::clamp(sum, result.lowest(), result.highest()) : sum;
  };
}

struct Signs {
  std::string packedSuffix;
  std::string instruction;
  Type left, right, result;
};

void addSpirvForms(Batch& batch, const Signs& signs, const std::string& name, bool accumulates) {
  const Reference reference = dotProduct(signs.left, signs.right, signs.result, accumulates);
  Case vectors{name, signs.result, {signs.left, signs.right}, {}, reference};
  if (accumulates) vectors.parameters.push_back(signs.result);
  batch.add(vectors);

  Case packed = vectors;
  packed.parameters[0] = packed.parameters[1] = kUInt;
  packed.declaration =
      signs.result.name() + " " + name + "(uint, uint, " + (accumulates ? signs.result.name() + ", int)" : "int)");
  packed.body = "r = " + name + (accumulates ? "(a, b, c, 0);" : "(a, b, 0);");
  batch.add(packed);
}

TEST(Dot, IntegerDotProducts) {
  const std::vector<Signs> combinations{{"uu_uint", "UDot", kUChar[4], kUChar[4], kUInt},
                                        {"ss_int", "SDot", kChar[4], kChar[4], kInt},
                                        {"su_int", "SUDot", kChar[4], kUChar[4], kInt},
                                        {"us_int", "", kUChar[4], kChar[4], kInt}};
  Batch batch;
  for (const Signs& signs : combinations) {
    const Reference reference = dotProduct(signs.left, signs.right, signs.result, true);
    batch.add({"dot", signs.result, {signs.left, signs.right}, {}, reference});
    batch.add({"dot_acc_sat", signs.result, {signs.left, signs.right, signs.result}, {}, reference});
    batch.add({"dot_4x8packed_" + signs.packedSuffix, signs.result, {kUInt, kUInt}, {}, reference});
    batch.add(
        {"dot_acc_sat_4x8packed_" + signs.packedSuffix, signs.result, {kUInt, kUInt, signs.result}, {}, reference});
    if (signs.instruction.empty()) continue;
    for (const std::string vendor : {"", "KHR"}) {
      addSpirvForms(batch, signs, "__spirv_" + signs.instruction + vendor, false);
      addSpirvForms(batch, signs, "__spirv_" + signs.instruction + "AccSat" + vendor, true);
    }
  }
  batch.check(
      "-Dcl_khr_integer_dot_product -D__opencl_c_integer_dot_product_input_4x8bit "
      "-D__opencl_c_integer_dot_product_input_4x8bit_packed");
}

TEST(Dot, ArmDotProducts) {
  Batch batch;
  const auto add = [&](const std::string& name, const Types& parameters, Type result) {
    std::string types;
    for (const Type type : parameters) types += (types.empty() ? "" : ", ") + type.name();
    batch.add({.name = name,
               .result = result,
               .parameters = parameters,
               .whole = dotProduct(parameters[0], parameters[1], result, name.ends_with("_sat")),
               .declaration = result.name() + " " + name + "(" + types + ")"});
  };
  for (const Type sum : {kInt, kUInt}) {
    const Type bytes{sum.kind, 8, 4};
    const Type shorts{sum.kind, 16, 2};
    add("arm_dot", {bytes, bytes}, sum);
    add("arm_dot_acc", {bytes, bytes, sum}, sum);
    add("arm_dot_acc", {shorts, shorts, sum}, sum);
    add("arm_dot_acc_sat", {bytes, bytes, sum}, sum);
  }
  batch.check();
}

}  // namespace
}  // namespace ocl2spv::test
