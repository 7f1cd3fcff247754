// Holds the generated tables to a second reading of the grammar that SPIRV-Headers ships.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <llvm/Support/JSON.h>

#include <set>
#include <string>
#include <type_traits>
#include <vector>

#include "harness/files.h"
#include "spirv/facts.h"
#include "spirv/requirements.h"
#include "spirv/section.h"

namespace ocl2spv::spirv {
namespace {

namespace json = llvm::json;
using enum spv::Op;
using grammar::Kind;
using testing::ElementsAre;

static_assert(nameOf(OpenCLLIB::SAbs) == "s_abs");

template <typename Name, auto text>
constexpr bool kCompiles = requires { typename std::bool_constant<Name(text()).empty()>; };
static_assert(kCompiles<target::Feature, [] { return "cl_khr_fp16"; }>);
static_assert(!kCompiles<target::Feature, [] { return "cl_khr_fp61"; }>);
static_assert(kCompiles<Extension, [] { return "SPV_INTEL_subgroups"; }>);
static_assert(!kCompiles<Extension, [] { return "SPV_INTEL_subgroup"; }>);

const json::Array& arrayIn(const json::Value& object, llvm::StringRef key) {
  static const json::Array empty;
  const json::Array* array = object.getAsObject()->getArray(key);
  return array != nullptr ? *array : empty;
}

void expectEntries(Kind kind, const json::Array& array, const char* nameKey, const char* numberKey) {
  std::set<std::uint32_t> seen;
  for (const json::Value& value : array) {
    const json::Object& object = *value.getAsObject();
    const auto mask = object.getString(numberKey);
    const std::uint32_t number = mask ? std::stoul(mask->str(), nullptr, 0) : *object.getInteger(numberKey);
    if (!seen.insert(number).second) continue;
    const std::string name = object.getString(nameKey)->str();
    SCOPED_TRACE(name);
    const grammar::Entry* entry = grammar::find(kind, number);
    ASSERT_NE(entry, nullptr);
    const bool keepsIntelsName = entry->name() != name;
    if (keepsIntelsName) {
      EXPECT_TRUE(entry->name().ends_with("INTEL"));
      EXPECT_TRUE(llvm::is_contained(arrayIn(value, "aliases"), json::Value(std::string(entry->name()))));
    }
    EXPECT_EQ(entry->capabilities().size(), arrayIn(value, "capabilities").size());
    std::size_t operands = arrayIn(value, "parameters").size();
    for (const json::Value& operand : arrayIn(value, "operands")) {
      operands += operand.getAsObject()->getString("kind")->starts_with("IdResult") ? 0 : 1;
    }
    EXPECT_EQ(entry->parameters().size(), operands);
    json::Array extensions;
    for (const json::Value& extension : arrayIn(value, "extensions")) {
      if (!keepsIntelsName || extension.getAsString()->starts_with("SPV_INTEL_")) extensions.push_back(extension);
    }
    const llvm::StringRef version = object.getString("version").value_or("1.0");
    if (extensions.size() != 1 || entry->extension().empty()) {
      EXPECT_TRUE(extensions.empty() || entry->minorVersion == grammar::kNoVersion);
    } else {
      EXPECT_EQ(entry->extension(), extensions[0].getAsString()->str());
    }
    if (entry->minorVersion != grammar::kNoVersion || extensions.empty()) {
      EXPECT_EQ(entry->minorVersion, version == "None" ? grammar::kNoVersion : version.back() - '0');
    }
  }
}

TEST(Grammar, HasEveryInstructionAndEnumerant) {
  const json::Value root = llvm::cantFail(json::parse(test::readFile(OCL2SPV_GRAMMAR)));
  expectEntries(Kind::Op, arrayIn(root, "instructions"), "opname", "opcode");
  unsigned kind = 0;
  for (const json::Value& each : arrayIn(root, "operand_kinds")) {
    expectEntries(static_cast<Kind>(++kind), arrayIn(each, "enumerants"), "enumerant", "value");
  }
  EXPECT_EQ(describe(Kind::Op, OpIAdd), "OpIAdd");
  EXPECT_EQ(describe(Kind::Op, 9), "9");
  EXPECT_EQ(describe(Kind::Decoration, std::uint64_t{1} << 32), "4294967296");
}

TEST(Grammar, NamesEveryListedExtension) {
  const std::string text = test::readFile(OCL2SPV_GRAMMAR) + test::readFile(OCL2SPV_ADDITIONS);
  for (const target::ExtensionFacts& row : target::kExtensions) {
    // These only relax a rule.
    if (row.name == "SPV_EXT_relaxed_printf_string_address_space" || row.name == "SPV_KHR_non_semantic_info") continue;
    EXPECT_NE(text.find(row.name), std::string::npos) << row.name;
  }
}

TEST(Grammar, GivesACapabilityItsExtensionVersionAndFeature) {
  const target::CapabilityFacts rotate = target::factsOf(spv::Capability::GroupNonUniformRotateKHR);
  EXPECT_EQ(rotate.extension.name(), "SPV_KHR_subgroup_rotate");
  EXPECT_EQ(rotate.feature.name(), "cl_khr_subgroup_rotate");
  EXPECT_EQ(rotate.version, version1(3));
  const target::CapabilityFacts dot = target::factsOf(spv::Capability::DotProduct);
  EXPECT_EQ(dot.extension.name(), "SPV_KHR_integer_dot_product");
  EXPECT_EQ(dot.version, version1(0));
  EXPECT_FALSE(target::factsOf(spv::Capability::Matrix).isOpenCl);
}

std::vector<std::uint32_t> referencesOf(spv::Op opcode, const std::vector<std::uint32_t>& words) {
  std::vector<Operand> operands;
  operands.reserve(words.size());
  for (const std::uint32_t word : words) operands.emplace_back(Literal{word});
  Section section;
  section.add(opcode, operands);
  std::vector<std::uint32_t> ids;
  section.at(0).appendReferences(ids);
  return ids;
}

TEST(Grammar, TellsIdsFromLiterals) {
  EXPECT_THAT(referencesOf(OpStore, {10, 11, 2, 16}), ElementsAre(10, 11));
  EXPECT_THAT(referencesOf(OpImageWrite, {10, 11, 12, 2, 13}), ElementsAre(10, 11, 12, 13));
  EXPECT_THAT(referencesOf(OpPhi, {1, 2, 10, 11, 12, 13}), ElementsAre(10, 11, 12, 13));
  EXPECT_THAT(referencesOf(OpConstant, {1, 2, 10, 11}), ElementsAre());
  EXPECT_THAT(referencesOf(OpSpecConstantOp, {1, 2, 124, 10}), ElementsAre(10));
  EXPECT_THAT(referencesOf(OpEntryPoint, {6, 10, 0x61616161, 0, 11}), ElementsAre(10, 11));
}

}  // namespace
}  // namespace ocl2spv::spirv
