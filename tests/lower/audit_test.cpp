// Holds docs/reference/annotations.md to what LLVM has and to what the translator does.
#include <gmock/gmock.h>
#include <llvm/AsmParser/Parser.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/SourceMgr.h>

#include <map>
#include <string>

#include "harness/files.h"
#include "harness/module_view.h"
#include "harness/paths.h"
#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

using testing::Contains;
using testing::Key;
using Fates = std::map<std::string, std::string>;

/// The names in the second column of a section's table, each with the first column.
Fates fatesIn(const std::string& heading) {
  const std::string page = readFile(sourcePath("docs/reference/annotations.md"));
  Fates fates;
  const llvm::StringRef section = llvm::StringRef(page).split("\n## " + heading + "\n").second.split("\n## ").first;
  for (const llvm::StringRef line : llvm::split(section, '\n')) {
    const auto [fate, rest] = line.split("| ").second.split(" | ");
    if (fate != "Kept" && fate != "Dropped" && fate != "Refused") continue;
    for (const llvm::StringRef name : llvm::split(rest.split(" |").first, ' ')) {
      EXPECT_TRUE(fates.emplace(name.trim('`'), fate).second) << name.str() << " is listed twice";
    }
  }
  return fates;
}

constexpr std::array kAttributeNames = {
#define GET_ATTR_NAMES
#define ATTRIBUTE_ALL(enumerator, name) #name,
#include <llvm/IR/Attributes.inc>
};

TEST(Audit, TheListHasAllThatLlvmHas) {
  const Fates attributes = fatesIn("Attributes");
  for (const char* name : kAttributeNames) EXPECT_THAT(attributes, Contains(Key(name)));

  const llvm::LLVMContext context;
  llvm::SmallVector<llvm::StringRef> names;
  context.getMDKindNames(names);
  for (const llvm::StringRef name : names) EXPECT_THAT(fatesIn("Metadata"), Contains(Key(name.str())));
  context.getOperandBundleTags(names);
  for (const llvm::StringRef name : names) EXPECT_THAT(fatesIn("Operand bundles"), Contains(Key(name.str())));

  const Fates atomics = fatesIn("Atomics");
  for (unsigned operation = 0; operation <= llvm::AtomicRMWInst::LAST_BINOP; ++operation) {
    const llvm::StringRef name = llvm::AtomicRMWInst::getOperationName(llvm::AtomicRMWInst::BinOp{operation});
    EXPECT_THAT(atomics, Contains(Key(name.str())));
  }
  for (unsigned ordering = 1; ordering <= static_cast<unsigned>(llvm::AtomicOrdering::LAST); ++ordering) {
    if (!llvm::isValidAtomicOrdering(ordering)) continue;
    EXPECT_THAT(atomics, Contains(Key(llvm::toIRString(llvm::AtomicOrdering{ordering}))));
  }
}

bool isValid(const std::string& ir) {
  llvm::LLVMContext context;
  llvm::SMDiagnostic error;
  const auto module = llvm::parseAssemblyString(ir, error, context);
  return module != nullptr && !llvm::verifyModule(*module);
}

std::string functionWith(const std::string& pointer, const std::string& number, const std::string& function) {
  return "define ptr @f(i32 " + number + " %n, float %x, ptr " + pointer + " %p) unnamed_addr " + function +
         " { ret ptr %p }";
}

/// Empty for the few that need more than a function of their own.
std::string sampleOf(const std::string& name) {
  const std::map<std::string, std::string> arguments = {
      {"dereferenceable", "(4)"}, {"dereferenceable_or_null", "(4)"},
      {"range", "(i32 0, 9)"},    {"initializes", "((0, 4))"},
      {"memory", "(none)"},       {"allocsize", "(0)"},
      {"alignstack", "(8)"},      {"allockind", "(\"alloc\")"},
      {"vscale_range", "(1)"},    {"inalloca", "(i32)"},
      {"preallocated", "(i32)"},  {"denormal_fpenv", "(preservesign)"}};
  if (llvm::Attribute::getAttrKindFromName(name) == llvm::Attribute::None) {
    return functionWith("", "", '"' + name + (name.starts_with("denormal") ? R"("="preserve-sign")" : R"("="true")"));
  }
  const std::string text = name + (arguments.contains(name) ? arguments.at(name) : "");
  for (const std::string& ir :
       {functionWith(text, "", ""), functionWith("", text, ""), functionWith("", "", text),
        "define void @f(ptr " + text + " %p) { ret void }", "define void @f() " + text + " { unreachable }"}) {
    if (isValid(ir)) return ir;
  }
  return "";
}

TEST(Audit, AttributesMeetTheirFate) {
  const Words plain = translateIr(functionWith("", "", ""));
  std::vector<std::string> untried;
  for (const auto& [name, fate] : fatesIn("Attributes")) {
    if (fate == "Kept") continue;
    const std::string ir = sampleOf(name);
    if (ir.empty()) {
      untried.push_back(name);
    } else if (fate == "Refused") {
      expectRefusal(ir, Code::UnsupportedConstruct, {"function f", "attribute " + name});
    } else {
      EXPECT_EQ(translateIr(ir), plain) << name;
    }
  }
  EXPECT_THAT(untried, testing::ElementsAre("builtin", "elementtype", "immarg", "nofpclass"));
}

TEST(Audit, DroppedMetadataChangesNothing) {
  const auto with = [](const std::string& attachment) {
    return "define ptr @f(ptr %p) { %q = load ptr, ptr %p" + attachment + " ret ptr %q }";
  };
  const Words plain = translateIr(with(""));
  unsigned tried = 0;
  for (const auto& [name, fate] : fatesIn("Metadata")) {
    const std::string ir = with(", !" + name + " !{}");
    if (fate != "Dropped" || name == "tbaa" || name == "DIAssignID" || !isValid(ir)) continue;
    EXPECT_EQ(translateIr(ir), plain) << name;
    ++tried;
  }
  EXPECT_GT(tried, 20);
}

TEST(Audit, RefusalsComeBeforeTheRewritesThatWouldHideThem) {
  const std::string callee = "define void @g(i35 %x) { ret void }\n";
  expectRefusal(callee + R"(define void @f() { call void @g(i35 1) [ "deopt"(i32 1) ] ret void })",
                Code::UnsupportedConstruct, {"function f", "operand bundle \"deopt\""});
  expectRefusal(callee + "define void @f() { call void @g(i35 1) returns_twice ret void }", Code::UnsupportedConstruct,
                {"function f", "returns_twice"});
  for (const std::string instruction : {"store i32 1, ptr %p", "store i35 1, ptr %p", "%x = add i35 1, 2",
                                        "%x = bitcast ptr %p to ptr", "fence seq_cst", "call void @llvm.donothing()"}) {
    expectRefusal("define void @f(ptr %p) { " + instruction + ", !spirv.Decorations !{!{i32 9999}} ret void }",
                  Code::UnsupportedConstruct, {"function f", "decoration 9999"});
  }
  expectRefusal(
      "@v = internal constant i32 1, !spirv.Decorations !{!{i32 9999}}\n"
      "define i32 @f() { %x = load i32, ptr @v  ret i32 %x }",
      Code::UnsupportedConstruct, {"variable v", "decoration 9999"});
  expectRefusal(
      "define float @f(i99 %n) { %x = sitofp i99 %n to float, !spirv.Decorations !{!{i32 39, i32 1}} ret float %x }",
      Code::UnsupportedConstruct, {"function f", "FPRoundingMode", "i99"});
}

TEST(Audit, PropertiesOfFunctions) {
  const std::map<std::string, std::string> refused = {{"define void @f() prefix i32 1", "prefix"},
                                                      {"define void @f() prologue i8 1", "prologue"},
                                                      {"define void @f() gc \"erlang\"", "garbage collector"},
                                                      {"define ptx_kernel void @f()", "spir_kernel"},
                                                      {"define void @f() !sycl_explicit_simd !{}", "ESIMD"}};
  for (const auto& [head, word] : refused) expectRefusal(head + " { ret void }", Code::UnsupportedConstruct, {word});
}

TEST(Audit, WhatTheHostInitialisesIsNotConstant) {
  const ModuleView module(translateIr("@setting = addrspace(1) externally_initialized constant i32 0"));
  EXPECT_FALSE(module.decoration(module.only(spv::Op::OpVariable).result, spv::Decoration::Constant));
}

}  // namespace
}  // namespace ocl2spv::test
