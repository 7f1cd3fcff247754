// Names, imports, blocks and the layouts of linked inputs.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <set>
#include <string>
#include <vector>

#include "harness/module_view.h"
#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

std::vector<std::string> functionNames(const ModuleView& view) {
  std::map<std::uint32_t, std::string> names;
  for (const Instruction& name : view.all(spv::Op::OpName)) names[name[0]] = name.string(1);
  std::vector<std::string> result;
  for (const Instruction& function : view.all(spv::Op::OpFunction)) result.push_back(names[function.result]);
  return result;
}

TEST(FunctionNames, EveryFunctionHasOneOfItsOwn) {
  const ModuleView view(translateIr(R"(
    declare spir_func void @imported()
    define internal spir_func void @0() { ret void }
    define internal spir_func void @helper() { ret void }
    define spir_kernel void @k() {
      call spir_func void @0()
      call spir_func void @helper()
      call spir_func void @imported()
      ret void
    })",
                                    {.library = true}, {.imports = {"imported"}}));
  EXPECT_THAT(functionNames(view), UnorderedElementsAre("imported", testing::StartsWith("ocl2spv.unnamed."), "helper",
                                                        "k", "ocl2spv.body.k"));
  EXPECT_THAT(view.exports(), ElementsAre("k"));
}

TEST(FunctionNames, OnlyAnExportKeepsTheNameOfABuiltin) {
  const ModuleView view(translateIr(R"(
    define linkonce_odr spir_func i32 @_Z3minii(i32 %a, i32 %b) { ret i32 %a }
    define spir_func i32 @_Z3maxii(i32 %a, i32 %b) {
      %v = call spir_func i32 @_Z3minii(i32 %a, i32 %b)
      ret i32 %v
    })"));
  EXPECT_THAT(functionNames(view), UnorderedElementsAre("ocl2spv.own._Z3minii", "_Z3maxii"));
}

std::string logOfImport(const std::string& symbol, bool isVariable) {
  const std::string ir =
      isVariable
          ? "@" + symbol +
                " = external addrspace(2) constant i32\ndefine i32 @f() { %v = load i32, ptr addrspace(2) @" + symbol +
                "\nret i32 %v }"
          : "declare i32 @" + symbol + "(i32)\ndefine i32 @f() { %v = call i32 @" + symbol + "(i32 1)\nret i32 %v }";
  return buildLog(tryTranslate(ir, {.library = true}).diagnostics);
}

TEST(Imports, ANameLikeABuiltinsIsNeverImportedInSilence) {
  for (const std::string name : {"__spirv_Novel", "__builtin_spirv_Novel", "__builtin_IB_novel", "intel_novel",
                                 "intel_sub_group_novel", "sub_group_novel", "work_group_novel", "atomic_novel"}) {
    for (const bool isVariable : {false, true}) {
      EXPECT_THAT(logOfImport(name, isVariable), HasSubstr(name)) << isVariable;
      const std::string mangled = "_Z" + std::to_string(name.size()) + name + (isVariable ? "" : "i");
      EXPECT_THAT(logOfImport(mangled, isVariable), HasSubstr(name)) << isVariable;
    }
  }
  EXPECT_THAT(logOfImport("_Z15sub_group_novel3Own", false), HasSubstr("warning: sub_group_novel"));
  EXPECT_THAT(logOfImport("_ZN2cl13__spirv_NovelEi", false), HasSubstr("__spirv_Novel"));
  EXPECT_THAT(logOfImport("popcount", false), HasSubstr("warning: popcount is named like a builtin"));
}

TEST(Imports, TheProgramsOwnNamesGetNoWarning) {
  for (const char* symbol : {"blur", "_Z4bluri", "get_weight", "_ZN4mine10atomic_maxEi", "_Z3min3Own"}) {
    EXPECT_EQ(logOfImport(symbol, false), "") << symbol;
  }
  EXPECT_EQ(logOfImport("weights", true), "");
}

TEST(Blocks, AreNotKnownByTheirName) {
  const std::string function =
      "define internal spir_func void @__k_block_invoke(ptr addrspace(4) %literal) { ret void }\n";
  const std::string address = "ptr addrspace(4) addrspacecast (ptr @__k_block_invoke to ptr addrspace(4))";
  const auto kernel = [&](const std::string& body) {
    return function + "define spir_kernel void @k(ptr addrspace(1) %out) {\n" + body + "\nret void }";
  };
  const std::string literal =
      "%literal = alloca <{i32, i32, ptr addrspace(4)}>\n"
      "%field = getelementptr i8, ptr %literal, i64 8\nstore " +
      address + ", ptr %field\n";
  // Here a true address has no form, so a refusal shows that it was taken for one.
  const Options options{.target = {.spirvExtensions = {.others = false}}, .library = true};
  translateIr(kernel(literal), options);
  for (const std::string& body :
       {std::string("store i64 ptrtoint (ptr @__k_block_invoke to i64), ptr addrspace(1) %out"),
        "store " + address + ", ptr addrspace(1) %out",
        literal + "%v = load i64, ptr %field\nstore i64 %v, ptr addrspace(1) %out"}) {
    expectRefusal(kernel(body), Code::TargetLacksFeature, {"__k_block_invoke"}, options);
  }
}

TEST(Blocks, AreKnownByTheirUseUnderAnyName) {
  translateIr(R"(
    @literal = internal addrspace(1) constant {i32, i32, ptr addrspace(4)}
        {i32 16, i32 8, ptr addrspace(4) addrspacecast (ptr @renamed to ptr addrspace(4))}
    define internal spir_func void @renamed(ptr addrspace(4) %literal) { ret void }
    define spir_kernel void @k() {
      call spir_func void @renamed(ptr addrspace(4) addrspacecast (ptr addrspace(1) @literal to ptr addrspace(4)))
      ret void
    })");
}

TEST(Blocks, AKernelThatIsOnlyNamedLikeOneIsExported) {
  const ModuleView view(translateIr(R"(
    @llvm.used = appending global [1 x ptr] [ptr @my_block_invoke_kernel], section "llvm.metadata"
    define spir_kernel void @my_block_invoke_kernel() { ret void })",
                                    {.library = true}));
  EXPECT_THAT(view.exports(), ElementsAre("my_block_invoke_kernel"));
}

std::string withLayout(const std::string& addition, const std::string& text) {
  return "target datalayout = \"e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024" +
         addition + "\"\ntarget triple = \"spir64\"\n" + text;
}

const std::string kWideField = R"(define spir_func void @set(ptr addrspace(1) %p) {
  %field = getelementptr {i8, i128}, ptr addrspace(1) %p, i64 0, i32 1
  store i8 1, ptr addrspace(1) %field
  ret void
})";

std::string caller(const std::string& body) {
  return "declare spir_func void @set(ptr addrspace(1))\ndefine spir_kernel void @k(ptr addrspace(1) %p) {\n" + body +
         "\ncall spir_func void @set(ptr addrspace(1) %p)\nret void }";
}

std::set<std::uint64_t> constantsOf(const Words& words) {
  std::set<std::uint64_t> values;
  const ModuleView view(words);
  for (const Instruction& constant : view.all(spv::Op::OpConstant)) values.insert(view.constant(constant.result));
  return values;
}

TEST(LinkedLayouts, EachInputKeepsItsOffsetsInEitherOrder) {
  const std::string wide = withLayout("-i128:128", kWideField);
  const std::string plain = withLayout("", caller(""));
  for (const auto& inputs : {std::vector<Input>{{"a", plain}, {"b", wide}}, {{"b", wide}, {"a", plain}}}) {
    const Result result = translate(inputs);
    ASSERT_THAT(result.diagnostics, IsEmpty());
    EXPECT_TRUE(constantsOf(result.words).contains(16));
    EXPECT_FALSE(constantsOf(result.words).contains(8));
  }
}

TEST(LinkedLayouts, ConflictIfBothDependOnTheDifference) {
  const std::string wide = withLayout("-i128:128", kWideField);
  const std::string narrow = withLayout("", caller("%v = alloca {i8, i128}"));
  for (const auto& inputs : {std::vector<Input>{{"a", narrow}, {"b", wide}}, {{"b", wide}, {"a", narrow}}}) {
    EXPECT_THAT(buildLog(translate(inputs).diagnostics), testing::ContainsRegex("i128.*link-conflict"));
  }
}

}  // namespace
}  // namespace ocl2spv::test
