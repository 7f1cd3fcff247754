// Whatever a row accepts must give a valid module or a refusal. This test makes seeded declarations from the patterns
// of every row, filling what they leave open with odd types, and now and then breaks one type on purpose.
#include <gtest/gtest.h>
#include <ocl2spv/validate.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <random>
#include <span>
#include <string>
#include <vector>

#include "builtins/registry/table.h"
#include "harness/translate.h"

namespace ocl2spv::builtins {
namespace {

struct Spelling {
  std::string ir;
  std::string mangled;
};

/// By the members of Scalars.
const std::vector<Spelling> kScalarSpellings{{"i8", "c"},    {"i8", "h"},    {"i16", "s"},    {"i16", "t"},
                                             {"i32", "i"},   {"i32", "j"},   {"i64", "l"},    {"i64", "m"},
                                             {"half", "Dh"}, {"float", "f"}, {"double", "d"}, {"i1", "b"},
                                             {"i64", "m"},   {"i64", "l"},   {"i32", "j"}};

const std::vector<Spelling> kOddTypes{{"i1", "b"},
                                      {"i8", "c"},
                                      {"i32", "i"},
                                      {"i64", "m"},
                                      {"float", "f"},
                                      {"<2 x i32>", "Dv2_i"},
                                      {"<4 x float>", "Dv4_f"},
                                      {"ptr", "Pv"},
                                      {"ptr addrspace(1)", "PU3AS1i"},
                                      {"ptr addrspace(4)", "PU3AS4v"},
                                      {"{ i32, i32 }", "9ndrange_t"},
                                      {"[2 x i64]", "9ndrange_t"},
                                      {"target(\"spirv.Event\")", "9ocl_event"},
                                      {"target(\"spirv.Sampler\")", "11ocl_sampler"}};

class Author {
 public:
  explicit Author(unsigned seed) : random_(seed) {}

  std::string write(const std::string& name, const Overload& overload) {
    scalar_ = member(overload.scalars.bits);
    lanes_ = member(overload.lanes.bits);
    std::vector<Spelling> types{spell(overload.result)};
    for (const Pattern& pattern : overload.parameters) {
      if (pattern.form != Pattern::Form::Absent) types.push_back(spell(pattern));
    }
    types.resize(types.size() - below(overload.optional + 1));
    for (std::size_t more = overload.takesMore ? below(3) : 0; more > 0; --more) types.push_back(oddType());
    if (below(8) == 0) types[below(types.size())] = oddType();
    return caller(name, types, overload.result.form == Pattern::Form::ThroughPointer);
  }

 private:
  std::size_t below(std::size_t bound) { return random_() % bound; }
  Spelling oddType() { return kOddTypes[below(kOddTypes.size())]; }

  unsigned member(std::uint32_t bits) {
    for (std::size_t skipped = below(std::popcount(bits)); skipped > 0; --skipped) bits &= bits - 1;
    return std::countr_zero(bits);
  }

  unsigned scalarFor(const Pattern& pattern) {
    if (!pattern.scalars.empty()) return member(pattern.scalars.bits);
    const unsigned signedTwin = scalar_ < 8 ? scalar_ & ~1U : 2 * (scalar_ - 7);
    switch (pattern.relation) {
      case Pattern::Relation::Same: return scalar_;
      case Pattern::Relation::Signed: return signedTwin;
      case Pattern::Relation::Doubled: return scalar_ + 2;
      default: return signedTwin + 1;
    }
  }

  Spelling numberFor(const Pattern& pattern) {
    Spelling type = kScalarSpellings[scalarFor(pattern)];
    const std::string lanes = std::to_string(pattern.lanes.empty() ? lanes_ : member(pattern.lanes.bits));
    if (lanes != "1") type = {"<" + lanes + " x " + type.ir + ">", "Dv" + lanes + "_" + type.mangled};
    if (pattern.isAtomic) type.mangled = "VU7_Atomic" + type.mangled;
    return type;
  }

  std::string imageOperands() {
    const std::vector<std::string> shapes{"0, 0, 0, 0", "0, 0, 1, 0", "5, 0, 0, 0", "1, 0, 0, 0", "1, 0, 1, 0",
                                          "1, 1, 0, 0", "1, 1, 1, 1", "1, 0, 0, 1", "2, 0, 0, 0"};
    const std::string& shape = shapes[below(shapes.size())];
    return ", void, " + shape + ", 0, 0, " + std::to_string(below(3));
  }

  std::string objectFor(spv::Op opcode) {
    if (opcode == newer::OpTypeCooperativeMatrixKHR)
      return "CooperativeMatrixKHR\", " + kScalarSpellings[below(10)].ir + ", 3, 8, 8, " + std::to_string(below(3));
    switch (opcode) {
      case spv::Op::OpTypeImage: return "Image\"" + imageOperands();
      case spv::Op::OpTypeSampledImage: return "SampledImage\"" + imageOperands();
      case spv::Op::OpTypePipe: return "Pipe\", " + std::to_string(below(2));
      case spv::Op::OpTypeSampler: return "Sampler\"";
      case spv::Op::OpTypeDeviceEvent: return "DeviceEvent\"";
      case spv::Op::OpTypeQueue: return "Queue\"";
      case spv::Op::OpTypeReserveId: return "ReserveId\"";
      default: return "Event\"";
    }
  }

  Spelling spell(const Pattern& pattern) {
    Spelling type{"void", "v"};
    if (pattern.form == Pattern::Form::Number) type = numberFor(pattern);
    if (pattern.form == Pattern::Form::Anything) type = oddType();
    if (pattern.form == Pattern::Form::Object)
      type = {"target(\"spirv." + objectFor(pattern.opcode) + ")", "10ocl_object"};
    if (pattern.spaces.empty()) return type;
    const std::vector<Spaces> byNumber{kPrivate, kGlobal, kConstant, kLocal, kGeneric};
    const std::string space =
        std::to_string(std::ranges::find(byNumber, Spaces::of(member(pattern.spaces.bits))) - byNumber.begin());
    return {"ptr addrspace(" + space + ")", "PU3AS" + space + type.mangled};
  }

  /// The first type is the result's. Integer arguments are often constants, since many must be.
  std::string caller(const std::string& name, std::span<const Spelling> types, bool returnsThroughPointer) {
    std::string symbol = "_Z" + std::to_string(name.size()) + name + (types.size() == 1 ? "v" : "");
    std::string parameters = returnsThroughPointer ? "ptr sret(" + kOddTypes[10].ir + ") %out" : "";
    std::string arguments = parameters;
    for (std::size_t index = 1; index < types.size(); ++index) {
      const std::string start = (parameters.empty() ? "" : ", ") + types[index].ir + " ";
      const std::string variable = "%a" + std::to_string(index);
      symbol += types[index].mangled;
      arguments += start + (types[index].ir == "i32" && below(4) != 0 ? std::to_string(below(5)) : variable);
      parameters += start + variable;
    }
    const std::string& result = types[0].ir;
    const std::string callee = "spir_func " + result + " @" + (name.starts_with("__") && below(2) == 0 ? name : symbol);
    return "declare " + callee + "(" + parameters + ")\ndefine spir_func " + result + " @caller(" + parameters +
           ") {\n" + (result == "void" ? "call " : "%r = call ") + callee + "(" + arguments + ")\nret " + result +
           (result == "void" ? "" : " %r") + "\n}\n";
  }

  std::mt19937 random_;
  unsigned scalar_ = 0;
  unsigned lanes_ = 1;
};

/// Returns whether the declaration was translated.
bool expectValidOrRefused(const std::string& ir) {
  const Result result = test::tryTranslate(ir);
  for (const Diagnostic& diagnostic : result.diagnostics) {
    EXPECT_NE(diagnostic.code, Code::Internal) << diagnostic.message << "\n" << ir;
  }
  if (!result.ok()) return false;
  const std::string faults = test::buildLog(validate(result.words, {}));
  if (faults.find("cannot be checked") == std::string::npos) {
    EXPECT_EQ(faults, "") << ir;
  } else {  // No validator knows SPV_INTEL_joint_matrix.
    EXPECT_NO_THROW(test::requireValid(result.words, {}, {.validatorFault = "Invalid capability operand"})) << ir;
  }
  return true;
}

TEST(Declarations, AreValidOrRefused) {
  // --gtest_shuffle --gtest_repeat=N tries other seeds.
  Author author(GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed() : 0);
  int tried = 0;
  int translated = 0;
  const auto tryAll = [&](const std::string& name, std::span<const Overload> overloads) {
    for (const Overload& overload : overloads) {
      ++tried;
      translated += expectValidOrRefused(author.write(name, overload)) ? 1 : 0;
    }
  };
  for (const Family& family : families())
    forEachRow(family, [&](const Row& row) { tryAll(std::string(row.name), row.overloads); });
  EXPECT_GT(translated, tried / 2);
}

}  // namespace
}  // namespace ocl2spv::builtins
