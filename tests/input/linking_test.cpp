#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "harness/compile.h"
#include "reading.h"

namespace ocl2spv::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

const std::string kCaller = spir64("declare i32 @f()\ndefine spir_kernel void @k() { call i32 @f() ret void }");

std::string definition(const std::string& linkage, int value) {
  return assemble(spir64("define " + linkage + " i32 @f() { ret i32 " + std::to_string(value) + " }"));
}

TEST(Linking, KeepsWhatIsReachedAcrossInputsInAnyOrder) {
  std::vector<std::string> files = {
      assemble(kCaller),
      assemble(spir64("@v = external addrspace(1) global i32\ndefine void @idle() { ret void }\n"
                      "define linkonce_odr i32 @f() { %x = load i32, ptr addrspace(1) @v ret i32 %x }")),
      spir64("@v = addrspace(1) global i32 41")};
  std::ranges::sort(files);
  do {
    const Reading reading(files);
    EXPECT_EQ(reading.names(), (Names{"f", "k", "v"}));
    EXPECT_THAT(reading.text(), AllOf(HasSubstr("global i32 41"), HasSubstr("define internal i32 @f")));
  } while (std::ranges::next_permutation(files).found);
}

TEST(Linking, TheStrongestDefinitionWins) {
  EXPECT_THAT(Reading({definition("weak", 1), kCaller, definition("", 2)}).text(), HasSubstr("ret i32 2"));
  EXPECT_THAT(Reading({kCaller, definition("", 1), definition("weak", 2)}).text(), HasSubstr("ret i32 1"));
  EXPECT_THAT(Reading({definition("available_externally", 1), definition("weak", 2), kCaller}).text(),
              HasSubstr("ret i32 2"));
  EXPECT_TRUE(Reading({kCaller, definition("internal", 1)}).function("f").isDeclaration());
}

TEST(Linking, AConflictNamesBothInputs) {
  const auto isConflict = [](const std::string& words) {
    return AllOf(StartsWith("b: error"), HasSubstr(words), HasSubstr("[link-conflict]"));
  };
  EXPECT_THAT(Reading({definition("", 1), definition("", 1)}).refusal(),
              isConflict("'f' is defined here and also in a"));
  EXPECT_THAT(Reading({kCaller, spir64("define float @f() { ret float 0.0 }")}).refusal(),
              isConflict("float () here, but a function of type i32 () in a"));
  EXPECT_THAT(Reading({kCaller, spir64("@f = global i32 0")}).refusal(), isConflict("is a variable"));
  EXPECT_THAT(Reading({kCaller, "target triple = \"spir\""}).refusal(), isConflict("32-bit pointers, but a has 64"));
  const auto flag = [](const std::string& value) {
    return spir64("!llvm.module.flags = !{!0}\n!0 = !{i32 1, !\"mode\", i32 " + value + "}");
  };
  EXPECT_THAT(Reading({flag("1"), flag("2")}).refusal(), isConflict("mode"));
}

TEST(Linking, JoinsOldAndNewClangsWithImagesStructsAndDebugInformation) {
  const std::string head = "typedef struct { int a, b; } Pair; int width(read_only image2d_t image, Pair pair)";
  const std::string caller = head + "; kernel void k(read_only image2d_t i, global Pair* p) { p->a = width(i, *p); }";
  const std::string callee = head + " { return get_image_width(image) + pair.b; }";
  for (const int version : {14, kOwnClang}) {
    const Reading reading({compile(caller, {.version = 14, .flags = "-g"}),
                           compile(callee, {.version = version, .triple = "spirv64", .flags = "-g"})});
    EXPECT_FALSE(reading.function("width").isDeclaration());
    EXPECT_TRUE(reading.function("width").getArg(0)->getType()->isTargetExtTy());
    EXPECT_TRUE(reading.diagnostics().empty());
  }
}

}  // namespace
}  // namespace ocl2spv::test
