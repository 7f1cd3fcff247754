#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <llvm/Bitcode/LLVMBitCodes.h>
#include <llvm/Bitstream/BitstreamWriter.h>

#include <string>
#include <utility>

#include "harness/compile.h"
#include "reading.h"

namespace ocl2spv::test {
namespace {

using namespace std::string_literals;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

const std::string kKernel =
    "define spir_kernel void @k(ptr addrspace(1) %out) {\n  store i64 7, ptr addrspace(1) %out\n  ret void\n}\n";
const std::string kDebugInfo = R"(
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "k.cl", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
)";

TEST(Files, SaysWhatAnotherKindOfFileIs) {
  const std::pair<std::string, std::string> kinds[] = {
      {"", "is empty"},
      {" \r\n", "is empty"},
      {"\x03\x02\x23\x07\0\0\1\0"s, "already a SPIR-V module"},
      {"\x07\x23\x02\x03\0\1\0\0"s, "already a SPIR-V module"},
      {"; SPIR-V\n  OpCapability Kernel\n", "spirv-as"},
      {"\177ELF\2\1\1"s + std::string(60, '\0'), "object file"},
      {"!<arch>\nmember.bc/", "archive"},
      {"__CLANG_OFFLOAD_BUNDLE__\1\0\0\0"s, "offload bundle"},
      {"kernel void k(global int* p) { *p = 1; }", "OpenCL source"},
      {"\xEF\xBB\xBF/* Licence */\r\n#include \"k.h\"\r\n", "OpenCL source"},
      {"\x1f\x8b\x08\0\0"s, "neither LLVM bitcode nor"},
      {"Dear reader", "neither LLVM bitcode nor"},
  };
  for (const auto& [bytes, words] : kinds) {
    EXPECT_THAT(refusalOf(bytes), AllOf(testing::StartsWith("a: error"), HasSubstr(words), HasSubstr("[not-bitcode]")));
  }
}

TEST(Files, RefusesEveryTruncation) {
  const std::string whole = assemble(spir64(kKernel));
  ASSERT_EQ(refusalOf(whole), "accepted");
  for (std::size_t size = 4; size < whole.size(); ++size) {
    ASSERT_THAT(refusalOf(whole.substr(0, size)), HasSubstr("truncated")) << size;
  }
}

TEST(Files, NamesTheVersionOfNewerBitcode) {
  llvm::SmallVector<char> head;
  {
    llvm::BitstreamWriter writer(head);
    writer.Emit(0xDEC04342, 32);
    writer.EnterSubblock(llvm::bitc::IDENTIFICATION_BLOCK_ID, 5);
    const std::string producer = "LLVM31.0.0git";
    writer.EmitRecord(llvm::bitc::IDENTIFICATION_CODE_STRING, std::vector<unsigned>(producer.begin(), producer.end()));
    writer.ExitBlock();
  }
  EXPECT_THAT(refusalOf(std::string(head.begin(), head.end()) + assemble(spir64(kKernel)).substr(4)),
              AllOf(HasSubstr("[newer-input]"), HasSubstr("ocl2spv that is built with LLVM 31"),
                    HasSubstr("clang " + std::to_string(kOwnClang) + " or an older one")));
}

TEST(Files, ReadsTextAsEditorsSaveIt) {
  const std::string text = spir64("; A comment\n" + kKernel);
  std::string windows = "\xEF\xBB\xBF";
  std::string wide = "\xFF\xFE";
  for (const char letter : text) {
    windows += letter == '\n' ? "\r\n" : std::string(1, letter);
    wide += {letter, '\0'};
  }
  EXPECT_EQ(Reading({windows}).text(), Reading({text}).text());
  EXPECT_EQ(Reading({wide}).text(), Reading({text}).text());
}

TEST(Files, ReadsTheOldNameOfTheKernelConventionButLeavesStringsAlone) {
  const std::string text = spir64(kKernel + R"(
      !notes = !{!0, !1}
      !0 = !DISubroutineType(cc: DW_CC_LLVM_OpenCLKernel, types: !{null})
      !1 = !{!"cc: DW_CC_LLVM_OpenCLKernel"})");
  EXPECT_THAT(Reading({text}).text(),
              AllOf(HasSubstr("(cc: DW_CC_LLVM_DeviceKernel"), HasSubstr("\"cc: DW_CC_LLVM_OpenCLKernel\"")));
}

TEST(Files, AsksForBitcodeWhereTextHasAnOldConstantExpression) {
  EXPECT_THAT(
      refusalOf(spir64("@g = global i8 0\ndefine i64 @f() { ret i64 and (i64 ptrtoint (ptr @g to i64), i64 1) }")),
      AllOf(HasSubstr("older LLVM"), HasSubstr("and constexprs"), HasSubstr("bitcode instead")));
}

TEST(Files, PlacesASyntaxError) {
  EXPECT_THAT(refusalOf(spir64("define void @f() {\n  ret nothing\n}")), testing::StartsWith("a:3:7: error"));
}

TEST(Files, RefusesInvalidIrWithAndWithoutDebugInformation) {
  const std::string broken =
      spir64("define spir_kernel void @k() {\n  %x = add i32 %y, 1\n  %y = add i32 %x, 1\n  ret void\n}");
  for (const std::string& file : {broken, broken + kDebugInfo, assemble(broken), assemble(broken + kDebugInfo)}) {
    const Reading reading({file});
    EXPECT_THAT(reading.refusal(), AllOf(HasSubstr("function 'k'"), HasSubstr("dominate"), HasSubstr("[invalid-ir]")));
    EXPECT_EQ(reading.diagnostics().back().function, "k");
    EXPECT_THAT(Reading({spir64("@v = addrspace(1) global i32 0"), file}).refusal(), testing::StartsWith("b: error"));
  }
}

TEST(Files, DropsInvalidDebugInformationWithAWarning) {
  const Reading reading({spir64("define spir_kernel void @k() !dbg !1 { ret void }" + kDebugInfo)});
  EXPECT_THAT(reading.text(), Not(HasSubstr("!dbg")));
  ASSERT_EQ(reading.diagnostics().size(), 1);
  EXPECT_EQ(reading.diagnostics().front().severity, Severity::Warning);
}

TEST(Files, KeepsDebugInformationAndNamesOnlyOnRequest) {
  for (const int version : {14, kOwnClang}) {
    const std::string bitcode =
        compile("global int total; kernel void k(int count) { for (int i = 0; i < count; ++i) total += i; }",
                {.version = version, .flags = "-O0 -g -fno-discard-value-names"});
    const Reading full({bitcode}, {.keepNames = true});
    EXPECT_THAT(full.text(),
                AllOf(HasSubstr("#dbg_declare"), HasSubstr("%count"), Not(HasSubstr("@llvm.dbg.declare"))));
    const Reading bare({bitcode}, {.debugInfo = DebugInfo::None});
    EXPECT_THAT(bare.text(), AllOf(Not(HasSubstr("dbg")), Not(HasSubstr("!DI")), Not(HasSubstr("%count"))));
    EXPECT_TRUE(full.diagnostics().empty() && bare.diagnostics().empty());
  }
}

TEST(Files, TakesEverySpirTripleAndGivesItsLayout) {
  const std::pair<std::string, unsigned> triples[] = {{"spir", 32},
                                                      {"spirv32-unknown-unknown", 32},
                                                      {"spirv32v1.1", 32},
                                                      {"spir64-intel-linux-sycldevice", 64},
                                                      {"spir64_gen-unknown-unknown", 64},
                                                      {"spirv64v1.4-unknown-unknown", 64},
                                                      {"spirv64-amd-amdhsa", 64}};
  for (const auto& [triple, bits] : triples) {
    const std::string text = "target triple = \"" + triple + "\"\n" + kKernel;
    for (const std::string& file : {text, assemble(text, [](llvm::Module& module) { module.setDataLayout(""); })}) {
      const Reading reading({file});
      EXPECT_EQ(reading.program().module->getDataLayout().getPointerSizeInBits(1), bits) << triple;
      EXPECT_THAT(reading.text(), HasSubstr(", align 8")) << triple;
    }
  }
}

TEST(Files, RefusesAForeignTripleOrLayout) {
  for (const std::string triple : {"x86_64-pc-linux-gnu", "nvptx64", "spirv-unknown-vulkan", "spirv"}) {
    EXPECT_THAT(refusalOf("target triple = \"" + triple + "\"\n"),
                AllOf(HasSubstr(triple), HasSubstr("[foreign-target]")));
  }
  EXPECT_THAT(refusalOf(kKernel), HasSubstr("no target triple"));
  const auto withLayout = [](const std::string& layout) {
    return refusalOf(spir64("target datalayout = \"" + layout + "\"\n" + kKernel));
  };
  EXPECT_EQ(withLayout("e-i64:64-n8:16:32:64"), "accepted");
  EXPECT_THAT(withLayout("E-i64:64"), HasSubstr("big-endian"));
  EXPECT_THAT(withLayout("e-i64:32"), HasSubstr("64-bit numbers"));
  EXPECT_THAT(withLayout("e-i64:64-v96:32"), HasSubstr("96-bit vectors"));
  EXPECT_THAT(withLayout("e-i64:64-p3:32:32"), HasSubstr("address space 3"));
  EXPECT_THAT(withLayout("e-i64:64-A5"), HasSubstr("private variables"));
}

TEST(Files, RefusesWhatOnlyAHostLinkerHas) {
  EXPECT_THAT(refusalOf(spir64("module asm \"nop\"\n" + kKernel)), HasSubstr("inline assembly"));
  EXPECT_THAT(refusalOf(spir64("@f = ifunc void (), ptr @pick\ndefine ptr @pick() { ret ptr null }")),
              HasSubstr("ifunc"));
  EXPECT_THAT(
      refusalOf(spir64("@p = global ptr blockaddress(@f, %b)\ndefine internal void @f() { br label %b\nb: ret void }")),
      HasSubstr("function 'f' has a label"));
}

}  // namespace
}  // namespace ocl2spv::test
