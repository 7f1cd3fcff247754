#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <spirv/unified1/OpenCL.std.h>
#include <spirv/unified1/spirv.hpp11>

#include <cstdint>
#include <vector>

#include "harness/runtime.h"
#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

using enum CustomBuiltin::Kind;
using CustomOperand::Kind::Constant, CustomOperand::Kind::Literal, CustomOperand::Kind::LiteralArgument;
using Operands = std::vector<CustomOperand>;

constexpr auto kArgument = CustomOperand::Kind::Argument;

constexpr std::uint32_t numberOf(spv::Op opcode) { return static_cast<std::uint32_t>(opcode); }

TEST(CustomBuiltins, RunAsInstructionsAndImports) {
  Options options{
      .customBuiltins = {
          {.name = "quotient", .parameters = "int, int", .kind = Instruction, .opcode = numberOf(spv::Op::OpSDiv)},
          {.name = "quotient", .parameters = "uint, uint", .kind = Instruction, .opcode = numberOf(spv::Op::OpUDiv)},
          {.name = "lane",
           .kind = Instruction,
           .opcode = numberOf(spv::Op::OpCompositeExtract),
           .operands = Operands{{kArgument, 1}, {LiteralArgument, 0}}},
          {.name = "tally",
           .parameters = "global int*, int",
           .kind = Instruction,
           .opcode = numberOf(spv::Op::OpAtomicIAdd),
           .operands = Operands{{kArgument, 0}, {Constant, 2}, {Constant, 0}, {kArgument, 1}}},
          {.name = "put", .parameters = "global int*, int", .kind = Instruction, .opcode = numberOf(spv::Op::OpStore)},
          {.name = "within", .kind = ExtendedInstruction, .opcode = OpenCLLIB::SClamp},
          {.name = "pair",
           .parameters = "size_t, global const int*",
           .kind = ExtendedInstruction,
           .opcode = OpenCLLIB::Vloadn,
           .operands = Operands{{kArgument, 0}, {kArgument, 1}, {Literal, 2}}},
          // Intel's runtime and PoCL resolve this import from their own library.
          {.name = "rotate", .parameters = "int, int", .kind = Import},
      }};
  if (Device::current().isMesa()) options.customBuiltins.pop_back();
  const Words words = translateSource(R"(
    __attribute__((overloadable)) int quotient(int, int);
    __attribute__((overloadable)) uint quotient(uint, uint);
    int lane(int, int4);
    int tally(global int*, int);
    void put(global int*, int);
    int within(int, int, int);
    int2 pair(size_t, global const int*);
    kernel void k(global int* out, global const int* in) {
      tally(out, 5);
      out[1] = quotient(in[0], in[1]);
      out[2] = quotient((uint)in[0], (uint)in[1]);
      out[3] = lane(2, vload4(0, in));
      put(out + 4, within(in[0], -3, 3));
      out[5] = pair(1, in).y;
      out[6] = rotate(in[2], in[1]);
    })",
                                      {}, options, {.imports = {"_Z6rotateii"}});
  const std::vector<int> in{-8, 2, 30, 40};
  std::vector<int> out(7);
  Program::fromSpirv(words).run("k", {.global = {3}}, {buffer(out), buffer(in)});
  EXPECT_THAT(out, testing::ElementsAre(15, -4, 0x7ffffffc, 30, -3, 40, 120));
}

}  // namespace
}  // namespace ocl2spv::test
