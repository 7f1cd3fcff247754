// The non-semantic formats of debug information, as the Khronos translator reads them back.
#include <gmock/gmock.h>

#include <string>

#include "harness/module_view.h"
#include "harness/translate.h"
#include "read_back.h"

namespace ocl2spv::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

constexpr std::string_view kListSource = R"(struct Node { Node* next; float weights[3]; };
DEVICE inline __attribute__((always_inline)) float heaviest(const Node& node) {
  float weight = node.weights[2];
  return weight;
}
KERNEL void k(Node* list, float* out) {
  Node copy = *list->next;
  *out = heaviest(copy);
})";

/// Clang's driver drops -g for this target.
std::string listProgram(const std::string& level) {
  return compileHip(kListSource, level + " -Xclang -debug-info-kind=standalone -Xclang -dwarf-version=5");
}

class NonSemanticDebugInfo : public testing::TestWithParam<DebugFormat> {};

TEST_P(NonSemanticDebugInfo, HasVariablesTypesAndInlinedCalls) {
  const Words words = translateIr(listProgram("-O0"), {.debugPointees = true, .debugFormat = GetParam()},
                                  {.validatorFault = "Base Type"});
  const ModuleView module(words);
  const bool is200 = GetParam() == DebugFormat::NonSemantic200;
  EXPECT_EQ(module.all(spv::Op::OpExtInstImport).front().string(0),
            std::string("NonSemantic.Shader.DebugInfo.") + (is200 ? "200" : "100"));
  EXPECT_THAT(module.extensions(), testing::ElementsAre("SPV_KHR_non_semantic_info"));

  SKIP_WITHOUT_READER();
  const std::string text = readBack(words);
  EXPECT_THAT(text, ContainsRegex("define spir_kernel void @k.*!dbg"));
  EXPECT_THAT(text, ContainsRegex("DILocalVariable.name: \"copy\", scope: ![0-9]+, file: ![0-9]+, line: 7"));
  EXPECT_THAT(text, ContainsRegex("DILocalVariable.name: \"weight\", scope: ![0-9]+, file: ![0-9]+, line: 3"));
  EXPECT_THAT(text, ContainsRegex("DW_TAG_member, name: \"weights\".*size: 96, offset: 64"));
  EXPECT_THAT(text, HasSubstr("DISubrange(count: 3"));
  EXPECT_THAT(text, ContainsRegex("DILocation.line: 3, column: [0-9]+, scope: ![0-9]+, inlinedAt"));
}

TEST_P(NonSemanticDebugInfo, IsValidAtEachLevel) {
  for (const char* flags : {"-O0", "-O2"})
    EXPECT_GT(ModuleView(translateIr(listProgram(flags), {.debugFormat = GetParam()})).count(spv::Op::OpExtInst), 10);
}

TEST_P(NonSemanticDebugInfo, LeavesLinesWhereTheTargetLacksIt) {
  const Options options{.target = {.environment = Environment::OpenCL20}, .debugFormat = GetParam()};
  const ModuleView module(translateIr(listProgram("-O0"), options));
  EXPECT_EQ(module.count(spv::Op::OpExtInst), 0);
  EXPECT_GT(module.count(spv::Op::OpLine), 0);
}

INSTANTIATE_TEST_SUITE_P(Both, NonSemanticDebugInfo,
                         testing::Values(DebugFormat::NonSemantic100, DebugFormat::NonSemantic200));

}  // namespace
}  // namespace ocl2spv::test
