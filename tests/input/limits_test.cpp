#include "support/input_limits.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Metadata.h>

#include <string>

#include "reading.h"

namespace ocl2spv::test {
namespace {

using input::kMaxMetadataNesting;
using input::kMaxNesting;
using testing::HasSubstr;

// Deep enough to overflow the stack of any walk that recurses.
constexpr unsigned kAbyss = 100'000;

const auto kIsPastLimit = HasSubstr("[limit-exceeded]");

std::string repeated(const std::string& text, unsigned count) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

// Defines 0 in terms of 1, and so on: `line` has '0' for the definition and '1' for the next.
std::string chain(const std::string& line, unsigned count) {
  std::string text;
  for (unsigned index = 0; index < count; ++index) {
    for (const char letter : line)
      text += letter == '0' || letter == '1' ? std::to_string(index + letter - '0') : std::string(1, letter);
  }
  return text;
}

TEST(Limits, FileSize) { EXPECT_THAT(refusalOf(std::string(input::kMaxInputBytes + 1, ' ')), HasSubstr("256 MiB")); }

TEST(Limits, BracketsInText) {
  const auto array = [](unsigned depth) {
    return spir64("@v = global " + repeated("[1 x ", depth) + "i8" + repeated("]", depth) + " zeroinitializer");
  };
  EXPECT_EQ(refusalOf(array(kMaxNesting)), "accepted");
  EXPECT_THAT(refusalOf(array(kMaxNesting + 1)), kIsPastLimit);
  EXPECT_THAT(refusalOf(spir64("!0 = " + repeated("!{", kAbyss))), kIsPastLimit);
  EXPECT_THAT(refusalOf(spir64("@v = global ptr " + repeated("no_cfi ", kAbyss))), kIsPastLimit);
  EXPECT_EQ(refusalOf(spir64("@v = global [999 x i8] c\"" + repeated("(", 999) + "\" ; " + repeated("[", 999))),
            "accepted");
}

TEST(Limits, DefinitionsInText) {
  const auto structs = [](const std::string& line, unsigned count) {
    return spir64(chain(line, count - 1) + "%s" + std::to_string(count - 1) +
                  " = type { i8 }\n@v = external global %s0");
  };
  EXPECT_EQ(refusalOf(structs("%s0 = type { %s1 }\n", kMaxNesting)), "accepted");
  EXPECT_THAT(refusalOf(structs("%s0 = type <{ %s1 }>\n", kMaxNesting + 1)), kIsPastLimit);
  EXPECT_EQ(refusalOf(structs("%s0 = type { %s1* }\n", 2 * kMaxNesting)), "accepted");

  const auto nodes = [](unsigned count) {
    return spir64("!list = !{!0}\n" + chain("!0 = !{!1}\n", count - 1) + "!" + std::to_string(count - 1) + " = !{}");
  };
  EXPECT_EQ(refusalOf(nodes(kMaxMetadataNesting)), "accepted");
  EXPECT_THAT(refusalOf(nodes(kMaxMetadataNesting + 1)), kIsPastLimit);
}

TEST(Limits, TypesInBitcode) {
  const auto nested = [](unsigned depth) {
    return assemble(spir64(""), [&](llvm::Module& module) {
      llvm::Type* type = llvm::Type::getInt8Ty(module.getContext());
      while (--depth > 0) type = llvm::ArrayType::get(type, 1);
      module.getOrInsertGlobal("v", type);
    });
  };
  EXPECT_EQ(refusalOf(nested(kMaxNesting)), "accepted");
  EXPECT_THAT(refusalOf(nested(kMaxNesting + 1)), kIsPastLimit);
}

TEST(Limits, ConstantsInBitcode) {
  // Each link is a variable of its own, which keeps LLVM's writer from recursing.
  const auto nested = [](unsigned depth) {
    return assemble(spir64("@base = addrspace(1) global i8 0\ndefine spir_kernel void @k() { ret void }"),
                    [&](llvm::Module& module) {
                      llvm::Type* byte = llvm::Type::getInt8Ty(module.getContext());
                      llvm::Constant* address = module.getNamedGlobal("base");
                      while (depth-- > 0) {
                        address = llvm::ConstantExpr::getGetElementPtr(byte, address, llvm::ConstantInt::get(byte, 1));
                        module.insertGlobalVariable(new llvm::GlobalVariable(
                            address->getType(), true, llvm::GlobalValue::PrivateLinkage, address));
                      }
                    });
  };
  EXPECT_EQ(refusalOf(nested(kMaxNesting)), "accepted");
  EXPECT_THAT(refusalOf(nested(kMaxNesting + 1)), kIsPastLimit);
  EXPECT_THAT(refusalOf(nested(kAbyss)), kIsPastLimit);
}

TEST(Limits, MetadataInBitcode) {
  const auto nested = [](unsigned depth) {
    return assemble(spir64("define spir_kernel void @k() { ret void }"), [&](llvm::Module& module) {
      llvm::MDNode* node = llvm::MDNode::get(module.getContext(), {});
      while (--depth > 0) node = llvm::MDNode::get(module.getContext(), {node});
      module.getFunction("k")->front().front().setMetadata("note", node);
    });
  };
  EXPECT_EQ(refusalOf(nested(kMaxMetadataNesting)), "accepted");
  EXPECT_THAT(refusalOf(nested(kAbyss)), testing::AllOf(kIsPastLimit, HasSubstr("function 'k'")));
}

}  // namespace
}  // namespace ocl2spv::test
