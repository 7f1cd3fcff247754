// Matrices, Intel's blocks and bindless images, which only GPUs run.
#include <gmock/gmock.h>

#include <cstdint>
#include <string>
#include <vector>

#include "harness/module_view.h"
#include "harness/translate.h"
#include "ledger/ledger.h"
#include "sources.h"

namespace ocl2spv::test {
namespace {

using testing::ElementsAreArray;

constexpr std::string_view kOnlyGpus = "Only a GPU runs it";

/// One call in a function whose parameters are %p (global), %q (private), %a, %b and %c (matrices), %xy and %n.
struct GpuCall {
  std::string result;
  std::string name;
  std::string arguments;
  std::uint32_t opcode;
  /// The instruction's operands: a parameter by its name, "=N" for a constant, and a literal by itself.
  std::vector<std::string> operands;
};

std::string functionAround(const GpuCall& call) {
  const std::string callee = "spir_func " + call.result + " @__spirv_" + call.name + "(";
  std::string types;
  for (std::size_t start = 0; start < call.arguments.size();) {
    const std::size_t end = std::min(call.arguments.find(", ", start), call.arguments.size());
    types += (start == 0 ? "" : ", ") + call.arguments.substr(start, call.arguments.rfind(' ', end - 1) - start);
    start = end + 2;
  }
  const auto matrix = [](const std::string& rest) { return "target(\"spirv.CooperativeMatrixKHR\", " + rest + ")"; };
  return fill("declare " + callee + types +
                  ")\ndefine spir_func void @f($G %p, ptr %q, $A %a, $B %b, $C %c, <2 x i32> %xy, i32 %n) {\ncall " +
                  callee + call.arguments + ")\nret void\n}",
              {{"$G", "ptr addrspace(1)"},
               {"$A", matrix("i8, 3, 8, 32, 0")},
               {"$B", matrix("i8, 3, 32, 8, 1")},
               {"$C", matrix("i32, 3, 8, 8, 2")}});
}

ModuleView translateForGpu(const std::string& ir) {
  // No validator knows SPV_INTEL_joint_matrix.
  return ModuleView(translateIr(ledger::inspected(ir, kOnlyGpus), {.target = {.spirvExtensions = {.others = true}}},
                                {.validatorFault = "Invalid capability operand: 6"}));
}

void expectOperands(const GpuCall& call) {
  const ModuleView module = translateForGpu(functionAround(call));
  const Instruction instruction = module.only(static_cast<spv::Op>(call.opcode));
  const std::vector<std::string> names{"p", "q", "a", "b", "c", "xy", "n"};
  const std::vector<Instruction> parameters = module.all(spv::Op::OpFunctionParameter);
  std::vector<std::string> operands;
  for (std::uint32_t word : instruction.operands) {
    const std::string& expected = call.operands.at(operands.size());
    if (expected.find_first_not_of("0123456789") == std::string::npos) {
      operands.push_back(std::to_string(word));
    } else if (expected.starts_with('=')) {
      operands.push_back("=" + std::to_string(module.constant(word)));
    } else {
      while (module.definition(word).op == spv::Op::OpBitcast) word = module.definition(word)[0];
      operands.push_back(names.at(std::ranges::find(parameters, word, &Instruction::result) - parameters.begin()));
    }
  }
  EXPECT_THAT(operands, ElementsAreArray(call.operands)) << call.name;
}

TEST(Matrices, OperandsKeepTheirPlaces) {
  for (const GpuCall& call : std::vector<GpuCall>{
           {"$C", "CompositeConstruct", "i32 %n", 80, {"n"}},
           {"$A", "CooperativeMatrixLoadKHR", "$G %p, i32 1, i32 %n, i32 1", 4457, {"p", "=1", "n", "1"}},
           {"void", "CooperativeMatrixStoreKHR", "$G %p, $C %c, i32 0, i32 %n, i32 0", 4458, {"p", "c", "=0", "n"}},
           {"$C", "CooperativeMatrixMulAddKHR", "$A %a, $B %b, $C %c, i64 3", 4459, {"a", "b", "c", "3"}},
           {"$C",
            "CooperativeMatrixConstructCheckedINTEL",
            "i32 1, i32 2, i32 3, i32 4, i32 %n",
            6195,
            {"=1", "=2", "=3", "=4", "n"}},
           {"$B",
            "CooperativeMatrixLoadCheckedINTEL",
            "$G %p, i32 5, i32 6, i32 2, i32 7, i32 8, i32 %n",
            6193,
            {"p", "=5", "=6", "=2", "=7", "=8", "n"}},
           {"void",
            "CooperativeMatrixStoreCheckedINTEL",
            "$G %p, i32 5, i32 6, $C %c, i32 1, i32 7, i32 8, i32 %n",
            6194,
            {"p", "=5", "=6", "c", "=1", "=7", "=8", "n"}},
           {"$A",
            "CooperativeMatrixLoadOffsetINTEL",
            "$G %p, i32 5, i32 6, i32 1, i32 %n",
            6239,
            {"p", "=5", "=6", "=1", "n"}},
           {"void",
            "CooperativeMatrixStoreOffsetINTEL",
            "$G %p, i32 5, i32 6, $C %c, i32 1, i32 %n",
            6240,
            {"p", "=5", "=6", "c", "=1", "n"}},
           {"<2 x i32>", "JointMatrixGetElementCoordINTEL", "$C %c, i32 %n", 6440, {"c", "n"}},
           {"void",
            "CooperativeMatrixPrefetchINTEL",
            "$G %p, i32 8, i32 16, i32 2, i32 1, i32 %n",
            6449,
            {"p", "=8", "=16", "2", "=1", "n"}},
       }) {
    expectOperands(call);
  }
}

TEST(Matrices, IntelsBlocksAndHandlesKeepTheirOperands) {
  const std::string shape = "i32 4, i32 16, i32 8, i32 1, ";
  const std::string memory = "i32 %n, i32 64, i32 128, <2 x i32> %xy";
  const std::vector<std::string> load{"=4", "=16", "=8", "=1", "p", "n", "=64", "=128", "xy", "q"};
  const std::string image = "Image\", void, 1, 0, 0, 0, 0, 0, 0)";
  for (const GpuCall& call : std::vector<GpuCall>{
           {"void", "Subgroup2DBlockLoadINTEL", shape + "$G %p, " + memory + ", ptr %q", 6231, load},
           {"void", "Subgroup2DBlockLoadTransformINTEL", shape + "$G %p, " + memory + ", ptr %q", 6232, load},
           {"void", "Subgroup2DBlockLoadTransposeINTEL", shape + "$G %p, " + memory + ", ptr %q", 6233, load},
           {"void", "Subgroup2DBlockPrefetchINTEL", shape + "$G %p, " + memory, 6234, {load.begin(), load.end() - 1}},
           {"void",
            "Subgroup2DBlockStoreINTEL",
            shape + "ptr %q, $G %p, " + memory,
            6235,
            {"=4", "=16", "=8", "=1", "q", "p", "n", "=64", "=128", "xy"}},
           {"void", "SubgroupBlockPrefetchINTEL", "$G %p, i32 16, i32 4", 6221, {"p", "=16", "4"}},
           {"i32",
            "SubgroupMatrixMultiplyAccumulateINTEL",
            "i32 32, i32 %n, <2 x i32> %xy, i32 9, i32 3",
            6237,
            {"=32", "n", "xy", "=9", "3"}},
           {"target(\"spirv." + image, "ConvertHandleToImageINTEL", "i64 5", 6529, {"=5"}},
           {"target(\"spirv.Sampler\")", "ConvertHandleToSamplerINTEL", "i64 5", 6530, {"=5"}},
           {"target(\"spirv.Sampled" + image, "ConvertHandleToSampledImageINTEL", "i64 5", 6531, {"=5"}},
       }) {
    expectOperands(call);
  }
}

TEST(Matrices, APrefetchIsOnlyAHint) {
  const ModuleView module(translateIr(functionAround({"void", "SubgroupBlockPrefetchINTEL", "$G %p, i32 16"})));
  EXPECT_THAT(module.extensions(), testing::ElementsAre("SPV_KHR_cooperative_matrix"));
}

TEST(Matrices, ALayoutOfRunTimeGetsALoadForEach) {
  const ModuleView module = translateForGpu(functionAround({"$C", "CooperativeMatrixLoadKHR", "$G %p, i32 %n, i32 8"}));
  const std::vector<Instruction> loads = module.all(static_cast<spv::Op>(4457));
  ASSERT_EQ(loads.size(), 2);
  EXPECT_EQ(module.constant(module.only(spv::Op::OpIEqual)[1]), module.constant(loads[0][1]));
  EXPECT_EQ(module.constant(loads[0][1]) + module.constant(loads[1][1]), 1);
  EXPECT_THAT(module.only(spv::Op::OpPhi).operands,
              testing::ElementsAre(loads[0].result, testing::_, loads[1].result, testing::_));
}

TEST(Matrices, TheLengthIsThatOfTheType) {
  const ModuleView module = translateForGpu(functionAround({"i64", "CooperativeMatrixLengthKHR", "$C %c"}));
  EXPECT_EQ(module.only(static_cast<spv::Op>(4460))[0], module.all(spv::Op::OpFunctionParameter).at(4).type);
}

std::string elementOfWrappedMatrix(const std::string& step) {
  return R"(
      %wrapper = type { target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2) }
      declare spir_func ptr @__spirv_AccessChain(ptr, i32)
      define spir_func float @f(i32 %n) {
        %all = alloca [2 x %wrapper]
        %second = getelementptr )" +
         step + R"(
        %element = call spir_func ptr @__spirv_AccessChain(ptr %second, i32 %n)
        %value = load float, ptr %element
        ret float %value
      })";
}

TEST(Matrices, AnElementIsReachedThroughItsMatrix) {
  const ModuleView module = translateForGpu(elementOfWrappedMatrix("%wrapper, ptr %all, i32 1"));
  const Instruction chain = module.only(spv::Op::OpAccessChain);
  EXPECT_EQ(module.definition(module.typeOf(chain[0])[1]).op, static_cast<spv::Op>(4456));
  EXPECT_EQ(chain[1], module.only(spv::Op::OpFunctionParameter).result);
  EXPECT_EQ(module.only(spv::Op::OpLoad)[0], chain.result);
  expectRefusal(elementOfWrappedMatrix("i8, ptr %all, i32 8"), Code::UnsupportedConstruct,
                {"only the driver knows its size"});
}

TEST(Matrices, FactorsMustMakeAProduct) {
  expectRefusal(functionAround({"$C", "CooperativeMatrixMulAddKHR", "$B %b, $A %a, $C %c"}), Code::BuiltinSignature,
                {"do not make a product"});
}

TEST(Abort, IsTheInstructionWhereGranted) {
  const std::string ir =
      "declare spir_func void @__spirv_AbortKHR(i32)\ndefine spir_kernel void @k(i32 %code) { call spir_func void "
      "@__spirv_AbortKHR(i32 %code) ret void }";
  const ModuleView module(translateIr(ledger::inspected(ir, "No runtime has the feature, or no value shows it"),
                                      granting({"SPV_KHR_abort"})));
  const Instruction code = module.all(spv::Op::OpFunctionParameter).front();
  EXPECT_EQ(module.only(static_cast<spv::Op>(5121)).operands, (Words{code.type, code.result}));
}

}  // namespace
}  // namespace ocl2spv::test
