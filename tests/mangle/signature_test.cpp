#include "mangle/signature.h"

#include <gtest/gtest.h>

#include <string>

namespace ocl2spv::mangle {
namespace {

std::string repeat(const std::string& text, int count) {
  std::string all;
  for (int index = 0; index < count; ++index) all += text;
  return all;
}

TEST(Mangle, NumbersAndVectors) {
  EXPECT_EQ(describe("_Z4fminff"), "fmin(float, float)");
  EXPECT_EQ(describe("_Z1fcahstijlmxyb"),
            "f(char, char, uchar, short, ushort, int, uint, long, ulong, long, ulong, bool)");
  EXPECT_EQ(describe("_Z5clampDv16_DhS_S_"), "clamp(half16, half16, half16)");
  EXPECT_EQ(describe("_Z1fDF16_Dv3_DF16_d"), "f(half, half3, double)");
  EXPECT_EQ(describe("_Z12get_work_dimv"), "get_work_dim()");
}

TEST(Mangle, PointersAndAddressSpaces) {
  EXPECT_EQ(describe("_Z6vload4mPU3AS2Kf"), "vload4(ulong, constant float*)");
  EXPECT_EQ(describe("_Z5fractDv2_fPU3AS3S_"), "fract(float2, local float2*)");
  EXPECT_EQ(describe("_Z1fPU8CLglobaliRU3AS4i"), "f(global int*, generic int*)");
  const Type nested = parse("_Z1fPU3AS4PU3AS1i").parameters.at(0);
  EXPECT_EQ(nested.indirections, 2U);
  EXPECT_EQ(nested.addressSpace, 4U);
}

TEST(Mangle, AtomicTypesCountAsSubstitutions) {
  EXPECT_EQ(describe("_Z1fPU3AS1VU7_Atomici12memory_orderS2_"), "f(global atomic_int*, memory_order, memory_order)");
  EXPECT_EQ(describe("_Z1fPU3AS1U7_Atomici12memory_orderS2_"), "f(global atomic_int*, memory_order, memory_order)");
  EXPECT_EQ(describe("_Z1fPU7_Atomicj12memory_orderS1_"), "f(atomic_uint*, memory_order, memory_order)");
}

TEST(Mangle, PrivatePointeesCountAsSubstitutionsInOpenCl) {
  EXPECT_EQ(describe("_Z1fPU3AS1VU7_AtomiciPii12memory_orderS4_"),
            "f(global atomic_int*, int*, int, memory_order, memory_order)");
  EXPECT_EQ(describe("_Z1fPfS0_"), "f(float*, float*)");
  EXPECT_EQ(describe("_Z1fPfS_"), "f(float*, float*)");
}

TEST(Mangle, ScopesTemplatesAndEllipses) {
  EXPECT_EQ(describe("_ZN2ns5inner3maxEii"), "ns::inner::max(int, int)");
  EXPECT_EQ(describe("_Z6printfPU3AS2Kcz"), "printf(constant char*, ...)");
  EXPECT_EQ(describe("_Z1fN5__spv5Scope4FlagE"), "f(Flag)");
  EXPECT_EQ(describe("_Z3sinf.1"), "sin(float)");
  const Signature signature = parse("_Z4makeIDv4_jJifEET_DpT0_");
  EXPECT_TRUE(signature.isTemplate);
  EXPECT_EQ(signature.result, (Type{.kind = Kind::Unsigned, .width = 32, .lanes = 4}));
  EXPECT_EQ(describe("_Z4makeIDv4_jJifEET_DpT0_"), "make(int, float)");
}

TEST(Mangle, SuffixesOfSpirvNames) {
  const Signature signature = parse("_Z35__spirv_ConvertFToU_Ruchar4_sat_rtpDv4_f");
  EXPECT_EQ(signature.stem(), "__spirv_ConvertFToU");
  EXPECT_EQ(signature.result, (Type{.kind = Kind::Unsigned, .width = 8, .lanes = 4}));
  EXPECT_TRUE(signature.suffix.saturates);
  EXPECT_EQ(signature.suffix.rounding, Rounding::TowardPositive);
  EXPECT_EQ(parse("__spirv_ReadPipe").stem(), "__spirv_ReadPipe");
  EXPECT_EQ(parse("__spirv_Load_RPU3AS1i").stem(), "__spirv_Load");
  EXPECT_EQ(parse("__spirv_FConvert_Rhalf_rtx").stem(), "__spirv_FConvert_Rhalf_rtx");
  EXPECT_EQ(parse("mine_Rint").stem(), "mine_Rint");
}

TEST(Mangle, OtherSymbolsAreNotMangled) {
  for (const std::string symbol : {"", "sin", "i", "_Z", "_Z3sin", "_Z9sinf", "_Z3sinS_", "_Z3sinf!", "_ZTV1A"}) {
    EXPECT_FALSE(parse(symbol).isMangled) << symbol;
    EXPECT_EQ(parse(symbol).name, symbol);
    EXPECT_EQ(describe(symbol), symbol);
  }
}

TEST(Mangle, DeepSymbolsAreNotMangled) {
  for (const int depth : {500, 200000}) {
    for (const std::string& symbol :
         {"_Z1f" + repeat("P", depth) + "i", "_Z1f" + repeat("U1a", depth) + "i",
          "_Z" + repeat("Z", depth) + "1fv" + repeat("E1gv", depth),
          "_Z1fI" + repeat("J", depth) + "i" + repeat("E", depth) + "Evv", "_Z1fDT" + repeat("ng", depth) + "fp_E"}) {
      EXPECT_FALSE(parse(symbol).isMangled) << symbol.substr(0, 20);
    }
  }
}

// Each function type names the one before it twice, so the printed form would double 35 times.
TEST(Mangle, BackReferencesDoNotMultiplyTheWork) {
  std::string symbol = "_Z1fFvvEFvS_S_E";
  for (const char digit : std::string("0123456789ABCDEFGHIJKLMNOPQRSTUVWXY"))
    symbol += "Fv" + repeat({'S', digit, '_'}, 2) + "E";
  EXPECT_EQ(parse(symbol).parameters.size(), 37U);
  EXPECT_EQ(describe(symbol), symbol);
}

}  // namespace
}  // namespace ocl2spv::mangle
