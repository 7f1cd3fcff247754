// What values on a runtime cannot show.
#include <gtest/gtest.h>
#include <ocl2spv/builtins.hpp>
#include <ocl2spv/validate.hpp>

#include <sstream>
#include <string>

#include "harness/module_view.h"
#include "harness/translate.h"
#include "ledger/ledger.h"

namespace ocl2spv::test {
namespace {

// Values cannot tell sin from native_sin, or fma from mad. The disassembler knows each instruction's name.
TEST(Output, FunctionsThatAgreeInValueKeepTheirOwnInstruction) {
  std::string source = "void all(global float* p) {\n";
  std::string expected;
  const auto add = [&](const std::string& call, const std::string& instruction) {
    source += "*p = " + call + ";\n";
    expected += instruction + " ";
  };
  for (const BuiltinInfo& builtin : listBuiltins()) {
    const std::string& name = builtin.name;
    if (!name.starts_with("half_") && !name.starts_with("native_") && !name.starts_with("fast_")) continue;
    const bool isBinary = name.ends_with("divide") || name.ends_with("powr") || name.ends_with("distance");
    const std::string plain = name.substr(name.find('_') + 1);
    const std::string arguments = isBinary ? "(*p, p[1])" : "(*p)";
    add(name + arguments, name);
    if (plain != "divide" && plain != "recip") add(plain + arguments, plain);
  }
  for (const std::string name : {"fma", "mad"}) add(name + "(*p, p[1], p[2])", name);
  for (const std::string name : {"max", "min"}) {
    add(name + "(*p, p[1])", "f" + name);
    add("f" + name + "(*p, p[1])", "f" + name);
  }
  add("pow(*p, p[1])", "pow");
  add("lgamma(*p)", "lgamma");

  std::istringstream text(disassemble(translateIr(ledger::inspected(compile(source + "}", {.flags = "-O0"}),
                                                                    "Values cannot tell them apart")))
                              .text);
  std::string found;
  for (std::string word; text >> word;) {
    if (word == "OpExtInst" && text >> word >> word >> word) found += word + " ";
  }
  EXPECT_EQ(found, expected);
}

TEST(Output, AConversionThatChangesNoBitIsNoInstruction) {
  const ModuleView module(translateSource(
      "int f(uint x) { return convert_int_rtp(x); } float g(float x) { return convert_float_rtz(x); }"));
  for (const Instruction& returned : module.all(spv::Op::OpReturnValue)) {
    EXPECT_EQ(module.definition(returned[0]).op, spv::Op::OpFunctionParameter);
  }
}

TEST(Output, RoundingBetweenIntegersIsDropped) {
  const ModuleView module(translateSource("char f(int x) { return convert_char_rte(x); }"));
  EXPECT_FALSE(module.decoration(module.only(spv::Op::OpSConvert).result, spv::Decoration::FPRoundingMode));
}

TEST(Output, HalvesInMemoryNeedNoHalfArithmetic) {
  const ModuleView module(
      translateSource("kernel void k(global half* p) { vstore_half4_rtz(vloada_half4(0, p), 1, p); }"));
  EXPECT_TRUE(module.has(spv::Capability::Float16Buffer));
  EXPECT_FALSE(module.has(spv::Capability::Float16));
}

TEST(Output, VendorExtensionsBecomeCoreInstructions) {
  const ModuleView module(translateSource(R"(
    __attribute__((overloadable)) uint arm_dot(uchar4, uchar4);
    uint f(uint x, uchar4 y) { return amd_bitalign(x, amd_bfe(x, x, x), arm_dot(y, y)); })"));
  EXPECT_TRUE(module.extensions().empty());
  EXPECT_FALSE(module.has(spv::Capability::Int64));
}

}  // namespace
}  // namespace ocl2spv::test
