#include "spirv/module.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "harness/module_view.h"
#include "harness/translate.h"
#include "spirv/operations.h"
#include "support/refusal.h"

namespace ocl2spv::spirv {
namespace {

using enum spv::Op;
using spv::Capability;
using test::ModuleView;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

class Writer : public testing::Test {
 protected:
  ModuleView finish() { return ModuleView(module.finish()); }

  Id beginKernel() {
    const Id function = module.newId();
    module.beginFunction(function, module.functionType(module.voidType(), {}), spv::FunctionControlMask::MaskNone);
    module.beginBlock(module.newId());
    return function;
  }

  void endKernel(Id function, std::string_view name) {
    module.emitVoid(OpReturn);
    module.entryPoint(function, name, module.endFunction(), {});
  }

  Target target;
  target::Rules rules{target};
  Module module{rules, 64};
};

TEST(Section, EndsAndPadsStrings) {
  const auto encode = [](std::string_view text) {
    Section section;
    section.addWithString(OpName, {Id{7}}, text, {Literal{9}});
    return std::vector(section.words().begin(), section.words().end());
  };
  EXPECT_THAT(encode(""), ElementsAre(0x40005, 7, 0, 9));
  EXPECT_THAT(encode("ab\xff"), ElementsAre(0x40005, 7, 0x00ff6261, 9));
  EXPECT_THAT(encode("abcd"), ElementsAre(0x50005, 7, 0x64636261, 0, 9));
  EXPECT_EQ(encode(std::string_view("a\0bcdef", 7)), encode("a"));
}

TEST(Section, TakesTheLongestInstructionAndNoLonger) {
  Section section;
  std::vector<Operand> operands(kMaxInstructionWords - 1, Literal{1});
  section.add(OpConstantComposite, operands);
  EXPECT_EQ(section[0] >> spv::WordCountShift, 0xffff);
  operands.emplace_back(Literal{1});
  EXPECT_THAT([&] { section.add(OpConstantComposite, operands); }, ThrowsMessage<Refusal>(HasSubstr("65536 words")));
  EXPECT_EQ(section.size(), kMaxInstructionWords);
}

TEST_F(Writer, DeclaresEqualTypesOnceButKeepsStructsApart) {
  const Type word = module.intType(32);
  EXPECT_EQ(module.vectorType(word, 4), module.vectorType(word, 4));
  EXPECT_NE(module.vectorType(word, 4), module.vectorType(module.floatType(32), 4));
  EXPECT_EQ(module.vectorType(word, 1), word);
  EXPECT_EQ(module.arrayType(word, 3), module.arrayType(word, 3));
  EXPECT_NE(module.pointerType(word, spv::StorageClass::Function),
            module.pointerType(word, spv::StorageClass::Workgroup));
  EXPECT_NE(module.imageType({}), module.imageType({.access = spv::AccessQualifier::WriteOnly}));
  EXPECT_NE(module.structType({&word, 1}), module.structType({&word, 1}));
  test::requireValid(module.finish());
}

TEST_F(Writer, GivesEqualConstantsOneIdAndOthersTheirOwn) {
  std::mt19937_64 random(1);
  std::map<std::pair<unsigned, std::uint64_t>, Id> ids;
  for (int i = 0; i < 5000; ++i) {
    const unsigned width = 8U << random() % 4;
    const std::uint64_t bits = random() % 40 * 0x0101010101010101 ^ random() % 40 << 40;
    const Id id = module.constant(module.intType(width), bits).id;
    const std::uint64_t kept = bits & ~std::uint64_t{0} >> (64 - width);
    ASSERT_EQ(ids.try_emplace({width, kept}, id).first->second, id);
  }
  const ModuleView view = finish();
  EXPECT_EQ(view.count(OpConstant), ids.size());
  for (const auto& [value, id] : ids) ASSERT_EQ(view.constant(id.word), value.second);
}

TEST_F(Writer, DeclaresOnlyWhatIsUsed) {
  endKernel(beginKernel(), "k");
  const ModuleView view = finish();
  EXPECT_EQ(view.version(), version1(0));
  EXPECT_EQ(view.count(OpCapability), 2);
  EXPECT_THAT(view.extensions(), testing::IsEmpty());
}

TEST_F(Writer, AsksForFloat16OnlyForAValue) {
  const Type half = module.floatType(16);
  module.pointerType(half, spv::StorageClass::CrossWorkgroup);
  EXPECT_TRUE(finish().has(Capability::Float16Buffer));
  EXPECT_FALSE(finish().has(Capability::Float16));
  module.null(module.vectorType(half, 2));
  EXPECT_TRUE(finish().has(Capability::Float16));
}

TEST_F(Writer, TakesTheExtensionAndVersionOfAnInstruction) {
  const Id kernel = beginKernel();
  const Value three = module.constant32(3);
  module.emit(OpGroupNonUniformRotateKHR, three.type, {three, three, three});
  endKernel(kernel, "k");
  test::requireValid(module.finish());
  EXPECT_EQ(finish().version(), version1(3));
  EXPECT_THAT(finish().extensions(), ElementsAre("SPV_KHR_subgroup_rotate"));
}

TEST_F(Writer, TakesWhatAVendorsInstructionNeedsFromTheGrammar) {
  beginKernel();
  const Value two = module.constant32(2);
  module.emitVoid(OpControlBarrierArriveINTEL, {two, two, two});
  EXPECT_TRUE(finish().has(Capability::SplitBarrierINTEL));
  EXPECT_THAT(finish().extensions(), ElementsAre("SPV_INTEL_split_barrier"));
}

TEST_F(Writer, AsksAgainWhenTheOperandsMatter) {
  beginKernel();
  const Value three = module.constant32(3);
  module.emit(OpGroupNonUniformIAdd, three.type, {three, spv::GroupOperation::ClusteredReduce, three, three});
  EXPECT_FALSE(finish().has(Capability::GroupNonUniformArithmetic));
  module.emit(OpGroupNonUniformIAdd, three.type, {three, spv::GroupOperation::Reduce, three});
  EXPECT_TRUE(finish().has(Capability::GroupNonUniformArithmetic));

  const auto storeTo = [&](unsigned width) {
    const Type type = module.intType(width);
    const Value pointer = module.emit(OpCopyObject, module.variable(type).type, {module.variable(type)});
    module.emitVoid(OpAtomicStore, {pointer, three, three, module.null(type)});
  };
  storeTo(32);
  EXPECT_FALSE(finish().has(Capability::Int64Atomics));
  storeTo(64);
  EXPECT_TRUE(finish().has(Capability::Int64Atomics));
}

TEST_F(Writer, TakesWhatEachBitOfAMaskNeeds) {
  using enum spv::MemoryAccessMask;
  beginKernel();
  const Value pointer = module.variable(module.intType(32));
  module.emit(OpLoad, pointer.type.element(), {pointer, Aligned, Literal{4}});
  EXPECT_EQ(finish().count(OpExtension), 0);
  module.emit(OpLoad, pointer.type.element(), {pointer, Aligned | NoAliasINTELMask, Literal{4}, pointer});
  EXPECT_TRUE(finish().has(Capability::MemoryAccessAliasingINTEL));
  module.emitVoid(OpLoopMerge, {pointer, pointer, spv::LoopControlMask::PartialCount, Literal{2}});
  EXPECT_EQ(module.version(), version1(4));
}

TEST_F(Writer, TakesAnExtensionOnlyBelowTheVersionThatHasTheDecoration) {
  Module newer(rules, 64);
  newer.requireVersion(version1(4));
  newer.decorate(newer.newId(), spv::Decoration::NoSignedWrap);
  EXPECT_EQ(ModuleView(newer.finish()).count(OpExtension), 0);
  module.decorate(module.newId(), spv::Decoration::NoSignedWrap);
  EXPECT_THAT(finish().extensions(), ElementsAre("SPV_KHR_no_integer_wrap_decoration"));
}

TEST_F(Writer, GoesOnAfterARefusedConstant) {
  target.device = DeviceProfile{};
  EXPECT_THROW(module.null(module.floatType(16)), MissingFeature);
  EXPECT_NO_THROW(module.intType(8));
  EXPECT_TRUE(finish().has(Capability::Int8));
}

TEST_F(Writer, RefusesWhatTheTargetLacksEachTime) {
  target.environment = Environment::OpenCL12;
  EXPECT_THROW(module.pipeType(spv::AccessQualifier::ReadOnly), MissingFeature);
  EXPECT_THROW(module.pipeType(spv::AccessQualifier::ReadOnly), MissingFeature);
  EXPECT_FALSE(finish().has(Capability::Pipes));
}

TEST_F(Writer, RaisesTheVersionForAHintOnlyIfGranted) {
  EXPECT_FALSE(module.takeVersionForHint(version1(4)));
  EXPECT_EQ(module.version(), version1(0));
  target.maxSpirvVersion = {1, 4};
  EXPECT_FALSE(module.takeVersionForHint(version1(5)));
  EXPECT_TRUE(module.takeVersionForHint(version1(4)));
  EXPECT_EQ(module.version(), version1(4));
}

TEST_F(Writer, MovesVariablesToTheFirstBlockAndListsEachKernelsInputs) {
  const Type word = module.intType(32);
  const Id first = beginKernel();
  const Id next = module.newId();
  module.emitVoid(OpBranch, {next});
  module.beginBlock(next);
  const Value input = module.builtInVariable(spv::BuiltIn::WorkDim, word);
  module.emitVoid(OpStore, {module.variable(word), module.emit(OpLoad, word, {input})});
  endKernel(first, "a");
  endKernel(beginKernel(), "b");
  test::requireValid(module.finish());
  const auto entryPoints = finish().all(OpEntryPoint);
  EXPECT_THAT(entryPoints.at(0).operands, ElementsAre(testing::_, first.word, 'a', input.id.word));
  EXPECT_THAT(entryPoints.at(1).operands, ElementsAre(testing::_, testing::_, 'b'));
}

TEST_F(Writer, SelectsVectorsByAScalarInVersion10) {
  const Id kernel = beginKernel();
  const Type vector = module.vectorType(module.intType(32), 4);
  select(module, module.constant(module.boolType(), 1), module.constant(vector, 1), module.constant(vector, 2));
  endKernel(kernel, "k");
  test::requireValid(module.finish(), {.environment = Environment::OpenCL12});
}

TEST_F(Writer, NamesTheLimitThatIsPassed) {
  const Type word = module.intType(32);
  EXPECT_NO_THROW(module.functionType(word, std::vector(255, word)));
  EXPECT_THAT([&] { module.functionType(word, std::vector(256, word)); },
              ThrowsMessage<Refusal>(HasSubstr("limit of 255")));
  EXPECT_THAT([&] { module.structType(std::vector(16384, word)); },
              ThrowsMessage<Refusal>(HasSubstr("limit of 16383")));
  while (module.newId().word < 4194303) {
  }
  EXPECT_THAT([&] { module.finish(); }, ThrowsMessage<Refusal>(HasSubstr("limit of 4194303")));
}

}  // namespace
}  // namespace ocl2spv::spirv
