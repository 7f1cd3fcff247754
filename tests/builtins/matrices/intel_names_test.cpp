// OpenCL C's names for Intel's 2D blocks, prefetches and matrix products, which hold the instruction's constants.
#include <gtest/gtest.h>
#include <ocl2spv/builtins.hpp>

#include <array>
#include <map>
#include <string>
#include <vector>

#include "harness/module_view.h"
#include "harness/paths.h"
#include "harness/translate.h"
#include "ledger/ledger.h"

namespace ocl2spv::test {
namespace {

std::vector<std::string> namesWith(const std::string& part) {
  std::vector<std::string> names;
  for (const BuiltinInfo& builtin : listBuiltins()) {
    if (builtin.name.starts_with("intel_sub_group_") && builtin.name.find(part) != std::string::npos)
      names.push_back(builtin.name);
  }
  return names;
}

/// The function `f` of this text, with the declarations that ocl2spv gives source.
ModuleView translateNames(const std::string& text, bool grants = true) {
  const std::string flags =
      "-Dcl_intel_subgroup_2d_block_io -Dcl_intel_subgroup_matrix_multiply_accumulate "
      "-Dcl_intel_subgroup_buffer_prefetch "
      "-Dcl_intel_subgroup_matrix_multiply_accumulate_tf32 -include " +
      sourcePath("src/frontend/extensions.cl");
  const Options options = granting(
      {"SPV_INTEL_2d_block_io", "SPV_INTEL_subgroup_buffer_prefetch", "SPV_INTEL_subgroup_matrix_multiply_accumulate"});
  return ModuleView(
      translateIr(ledger::inspected(compile(text, {.flags = flags, .fullHeader = true}), "Only a GPU runs it"),
                  grants ? options : Options()));
}

std::vector<Instruction> instructionsBetween(const ModuleView& module, unsigned first, unsigned last) {
  std::vector<Instruction> found;
  for (const Instruction& one : module.instructions()) {
    if (static_cast<unsigned>(one.op) >= first && static_cast<unsigned>(one.op) <= last) found.push_back(one);
  }
  return found;
}

TEST(IntelNames, ABlockHasTheShapeThatItsNameSays) {
  const std::vector<std::string> names = namesWith("2d_block_");
  std::string text = "void f(global void* base, int width, int height, int pitch, int2 place, private void* own) {\n";
  for (const std::string& name : names)
    text += name + "(base, width, height, pitch, place" +
            (name.find("prefetch") != std::string::npos ? ");\n" : ", own);\n");
  const ModuleView module = translateNames(text + "}");
  const std::vector<Instruction> written = instructionsBetween(module, 6231, 6235);
  ASSERT_EQ(written.size(), 117);
  Words given;
  for (const Instruction& parameter : module.all(spv::Op::OpFunctionParameter)) given.push_back(parameter.result);
  const std::map<std::string, unsigned> opcodes{
      {"read", 6231}, {"read_transform", 6232}, {"read_transpose", 6233}, {"prefetch", 6234}, {"write", 6235}};
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Instruction& one = written[i];
    const auto number = [&](std::size_t operand, unsigned factor = 1) {
      return std::to_string(factor * module.constant(one[operand]));
    };
    const std::size_t shape = names[i].rfind('_', names[i].rfind('_') - 1);
    EXPECT_EQ(names[i].substr(shape), "_" + number(0, 8) + "b_" + number(2) + "r" + number(1) + "x" + number(3) + "c");
    const std::string action = names[i].substr(0, shape).substr(std::string_view("intel_sub_group_2d_block_").size());
    EXPECT_EQ(static_cast<unsigned>(one.op), opcodes.at(action)) << names[i];
    Words expected(given.begin(), given.end() - 1);
    if (action != "prefetch") expected.insert(action == "write" ? expected.begin() : expected.end(), given.back());
    EXPECT_EQ(Words(one.operands.begin() + 4, one.operands.end()), expected) << names[i];
  }
}

TEST(IntelNames, APrefetchCountsBytesAndIsOnlyAHint) {
  std::string text = "void f(global void* p) {\n";
  for (const std::string& name : namesWith("group_block_prefetch_")) text += name + "(p);\n";
  const ModuleView module = translateNames(text + "}");
  std::vector<std::uint64_t> bytes;
  for (const Instruction& one : instructionsBetween(module, 6221, 6221)) bytes.push_back(module.constant(one[1]));
  EXPECT_EQ(bytes, (std::vector<std::uint64_t>{1, 2, 4, 8, 16, 2, 4, 8, 16, 32, 4, 8, 16, 32, 8, 16, 32, 64}));
  EXPECT_TRUE(instructionsBetween(translateNames(text + "}", false), 6221, 6221).empty());
}

TEST(IntelNames, AProductSaysWhatItsFactorsHold) {
  struct Product {
    std::string name;
    std::array<std::string, 3> types;
    std::uint32_t mask;
  };
  const std::vector<Product> products{{"i8_i8_matrix_mad_k32", {"int", "int8", "int"}, 0x33},
                                      {"i8_u8_matrix_mad_k32", {"short2", "uint8", "int2"}, 0x31},
                                      {"u8_i8_matrix_mad_k32", {"uint4", "int8", "int4"}, 0x32},
                                      {"u8_u8_matrix_mad_k32", {"ushort8", "uint8", "int8"}, 0x30},
                                      {"i4_i4_matrix_mad_k64", {"short", "int8", "int"}, 0xc3},
                                      {"i4_u4_matrix_mad_k64", {"int2", "uint8", "int2"}, 0xc1},
                                      {"u4_i4_matrix_mad_k64", {"ushort4", "int8", "int4"}, 0xc2},
                                      {"u4_u4_matrix_mad_k64", {"uint8", "uint8", "int8"}, 0xc0},
                                      {"tf32_tf32_matrix_mad_k8", {"float2", "float8", "float4"}, 0x300},
                                      {"f16_f16_matrix_mad_k16", {"short2", "int8", "half2"}, 0xc00},
                                      {"bf16_bf16_matrix_mad_k16", {"int4", "int8", "float4"}, 0x3000},
                                      {"bf16_bf16_matrix_mad_k16", {"short8", "int8", "short8"}, 0x300c}};
  std::string text = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n";
  for (const auto& [name, types, mask] : products) {
    text += types[2] + " f" + std::to_string(mask) + "(" + types[0] + " a, " + types[1] + " b, " + types[2] +
            " c) { return intel_sub_group_" + name + "(a, b, c); }\n";
  }
  const ModuleView module = translateNames(text);
  const std::vector<Instruction> written = instructionsBetween(module, 6237, 6237);
  const std::vector<Instruction> given = module.all(spv::Op::OpFunctionParameter);
  ASSERT_EQ(written.size(), products.size());
  for (std::size_t i = 0; i < products.size(); ++i) {
    const Words last(written[i].operands.end() - 5, written[i].operands.end());
    EXPECT_TRUE(products[i].name.ends_with("_k" + std::to_string(module.constant(last[0]))));
    EXPECT_EQ(last, (Words{last[0], given[3 * i].result, given[3 * i + 1].result, given[3 * i + 2].result,
                           products[i].mask}));
  }
}

}  // namespace
}  // namespace ocl2spv::test
