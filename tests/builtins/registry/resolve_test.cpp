#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "harness/module_view.h"
#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

/// A library whose one function calls the symbol. An argument is a type, or a type and a constant.
std::string calling(const std::string& result, const std::string& symbol, const std::vector<std::string>& arguments) {
  std::string types;
  std::string values;
  for (const std::string& argument : arguments) {
    const std::size_t equals = argument.find('=');
    const std::string separator = types.empty() ? "" : ", ";
    const std::string type = argument.substr(0, equals);
    values += separator + type + " " +
              (equals == std::string::npos ? "%" + std::to_string(&argument - arguments.data())
                                           : argument.substr(equals + 1));
    types += separator + type;
  }
  const bool isVoid = result == "void";
  return "declare spir_func " + result + " @" + symbol + "(" + types + ")\n" + "define spir_func " + result +
         " @caller(" + types + ") {\n" + (isVoid ? "" : "%r = ") + "call spir_func " + result + " @" + symbol + "(" +
         values + ")\nret " + result + (isVoid ? "" : " %r") + "\n}\n";
}

void expectMisfit(const std::string& ir, const std::string& part) {
  expectRefusal(ir, Code::BuiltinSignature, {"caller", part});
}

void expectImport(const std::string& result, const std::string& symbol, const std::vector<std::string>& arguments) {
  const Words words = translateIr(calling(result, symbol, arguments), {}, {.imports = {symbol}});
  EXPECT_EQ(ModuleView(words).imports(), std::vector{symbol});
}

TEST(Resolve, RefusesMangledTypesThatFitNoOverload) {
  expectMisfit(calling("i32", "_Z3sini", {"i32"}), "sin");
  expectMisfit(calling("float", "_Z3sinS7_", {"float"}), "cannot be read");
  expectMisfit(calling("float", "_Z3sinff", {"float", "float"}), "sin");
  expectMisfit(calling("i32", "_Z3maxij", {"i32", "i32"}), "max");
  expectMisfit(calling("<2 x float>", "_Z5crossDv2_fS_", {"<2 x float>", "<2 x float>"}), "cross");
  expectMisfit(calling("<4 x i32>", "_Z12convert_int4f", {"float"}), "convert_int4");
  expectMisfit(calling("float", "_Z5fractfPU3AS1i", {"float", "ptr addrspace(1)"}), "fract");
  expectMisfit(calling("<2 x float>", "_Z8shuffle2Dv2_fDv4_fDv2_j", {"<2 x float>", "<4 x float>", "<2 x i32>"}),
               "shuffle2");
}

TEST(Resolve, RefusesIrTypesThatContradictTheName) {
  expectMisfit(calling("double", "_Z3sinf", {"float"}), "sin");
  expectMisfit(calling("double", "_Z3sinf", {"double"}), "sin");
  expectMisfit(calling("float", "_Z3sinf", {}), "sin");
  expectMisfit(calling("void", "_Z3sinf", {"float"}), "sin");
  expectMisfit(calling("float", "_Z5fractfPU3AS1f", {"float", "ptr addrspace(2)"}), "fract");
  expectMisfit(calling("<4 x float>", "_Z6vload4jPU3AS1Kf", {"i32", "ptr addrspace(1)"}), "vload4");
  expectMisfit(calling("float", "__spirv_FAdd_Rfloat_rtz", {"float", "float"}), "__spirv_FAdd");
  expectMisfit(calling("i32", "__spirv_ConvertFToS_Rshort", {"float"}), "__spirv_ConvertFToS");
}

TEST(Resolve, RefusesArgumentsThatCannotBeOperands) {
  expectMisfit(calling("i32", "__spirv_SpecConstant", {"i32", "i32=1"}), "must be a constant");
  expectMisfit(calling("i32", "__spirv_Load", {"ptr", "i32=2", "i32=3"}), "power of two");
  expectMisfit(calling("i32", "__spirv_Load", {"ptr", "i32=8"}), "memory operands");
  expectMisfit(calling("<4 x i32>", "__spirv_ocl_vloadn", {"i64", "ptr", "i32=3"}), "number of lanes");
  expectMisfit(calling("void", "__spirv_ocl_vstore_half_r", {"float", "i64", "ptr", "i32=4"}), "rounding mode");
  expectMisfit(calling("<2 x i32>", "__spirv_SpecConstantComposite", {"i32=1"}), "each member");
  expectMisfit(calling("float", "__spirv_ConvertSToF_Rfloat_sat", {"i32"}), "saturate");
}

TEST(Resolve, RefusesOtherBuiltinsByName) {
  expectRefusal(calling("float", "_Z12__spirv_DPdxf", {"float"}), Code::UnsupportedBuiltin, {"caller", "__spirv_DPdx"});
  expectRefusal(calling("half", "_Z5vloadmPKDh", {"i64", "ptr"}), Code::UnsupportedBuiltin, {"vload"});
  expectRefusal(calling("float", "__spirv_ocl_nothing", {"float"}), Code::UnsupportedBuiltin, {"__spirv_ocl_nothing"});
  expectRefusal(calling("i32", "_Z30intel_convert_bfloat16_as_uintf", {"float"}), Code::UnsupportedBuiltin,
                {"intel_convert_bfloat16_as_uint"});
}

TEST(Resolve, LeavesTheProgramsOwnFunctionsAlone) {
  expectImport("float", "sin", {"float"});
  expectImport("float", "_ZN4mine3sinEf", {"float"});
  expectImport("float", "_Z3sinIfET_S0_", {"float"});
  expectImport("float", "_Z6lengthPU3AS15Curve", {"ptr addrspace(1)"});
  expectImport("i32", "_Z15convert_to_grayj", {"i32"});
  expectImport("float", "_Z17convert_float_sati", {"i32"});
  expectImport("float", "_Z6vload5mPf", {"i64", "ptr"});
}

TEST(Resolve, TakesTheSpellingsOfOtherCompilers) {
  // HIP mangles generic pointers without an address space, and SYCL has templates, _Float16 and plain C names.
  translateIr(calling("float", "_Z5fractfPf", {"float", "ptr addrspace(4)"}));
  translateIr(calling("half", "_Z15__spirv_ocl_sinDF16_", {"half"}));
  translateIr(calling("i32", "_Z20__spirv_SpecConstantIiET_iS0_", {"i32=1", "i32=2"}));
  translateIr(calling("i1", "__spirv_IsNan", {"double"}));
}

TEST(Resolve, TakesClangsTableAndItsHeader) {
  const char* source = R"(
    #pragma OPENCL EXTENSION cl_khr_fp16 : enable
    bool f(global atomic_half* p, global atomic_int* q, half x) {
      int expected = 0;
      atomic_store(p, x);
      return atomic_compare_exchange_strong_explicit(q, &expected, 1, memory_order_relaxed, memory_order_relaxed);
    })";
  for (const bool fullHeader : {false, true}) {
    EXPECT_NO_THROW(translateSource(source, {.flags = "-cl-std=CL3.0", .fullHeader = fullHeader}));
  }
}

TEST(Resolve, ChecksTheFeatureOfEachOverload) {
  const Options old{
      .target = {.environment = Environment::OpenCL12, .spirvExtensions = {.others = false}, .usesFallbacks = false}};
  translateIr(calling("float", "_Z3dotDv4_fS_", {"<4 x float>", "<4 x float>"}), old);
  translateIr(calling("i32", "_Z7arm_dotDv4_cS_", {"<4 x i8>", "<4 x i8>"}), old);
  expectRefusal(calling("i32", "_Z3dotDv4_cS_", {"<4 x i8>", "<4 x i8>"}), Code::TargetLacksFeature,
                {"integer_dot_product"}, old);
}

}  // namespace
}  // namespace ocl2spv::test
