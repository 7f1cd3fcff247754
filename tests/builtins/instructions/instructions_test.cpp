// The __spirv_ names that have no OpenCL C function.
#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "batch.h"
#include "harness/module_view.h"
#include "harness/runtime.h"
#include "harness/translate.h"
#include "ledger/ledger.h"

namespace ocl2spv::test {
namespace {

using X = const Operands&;
using Arguments = const std::vector<Lanes>&;

Wide wide(Real value) { return static_cast<Wide>(value); }

struct Operation {
  std::string name;
  Type type;
  unsigned arity;
  LaneReference reference;
  std::string arguments;  ///< In place of "a, b", where some values would be undefined.
};

/// Never 0 or -1, and of either sign.
Wide divisor(X x) { return (wide(x.b) | 4) & ~Wide{1}; }
Wide floorModulo(Wide left, Wide right) { return (left % right + right) % right; }

Answer floatModulo(X x) {
  if (!std::isnormal(x.a) || !std::isnormal(x.b) || std::fabs(x.a / x.b) > 1000) return {};
  const Real rest = std::fmod(x.a, x.b);
  return rest == 0 ? Answer() : (rest < 0) == (x.b < 0) ? rest : rest + x.b;
}

TEST(Instructions, Arithmetic) {
  const std::string byDivisor = "a, (b | 4) & ~1";
  const std::vector<Operation> operations{
      {"SNegate", kInt, 1, [](X x) { return -x.a; }},
      {"Not", kUShort, 1, [](X x) { return -x.a - 1; }},
      {"BitCount", kLong, 1, [](X x) { return std::popcount(x.type.bits(x.a)); }},
      {"IAdd", kInt, 2, [](X x) { return x.a + x.b; }},
      {"ISub", kUChar, 2, [](X x) { return x.a - x.b; }},
      {"IMul", kInt, 2, [](X x) { return x.a * x.b; }},
      {"UDiv", kUInt, 2, [](X x) { return wide(x.a) / divisor(x); }, byDivisor},
      {"SDiv", kInt, 2, [](X x) { return wide(x.a) / divisor(x); }, byDivisor},
      {"UMod", kUInt, 2, [](X x) { return wide(x.a) % divisor(x); }, byDivisor},
      {"SRem", kInt, 2, [](X x) { return wide(x.a) % divisor(x); }, byDivisor},
      {"SMod", kInt, 2, [](X x) { return floorModulo(wide(x.a), divisor(x)); }, byDivisor},
      {"BitwiseAnd", kLong, 2, [](X x) { return wide(x.a) & wide(x.b); }},
      {"BitwiseOr", kLong, 2, [](X x) { return wide(x.a) | wide(x.b); }},
      {"BitwiseXor", kLong, 2, [](X x) { return wide(x.a) ^ wide(x.b); }},
      {"ShiftLeftLogical", kUInt, 2, [](X x) { return wide(x.a) << (wide(x.b) & 31); }, "a, b & 31"},
      {"ShiftRightLogical", kUInt, 2, [](X x) { return wide(x.a) >> (wide(x.b) & 31); }, "a, b & 31"},
      {"ShiftRightArithmetic", kInt, 2, [](X x) { return wide(x.a) >> (wide(x.b) & 31); }, "a, b & 31"},
      {"FNegate", kFloat, 1, [](X x) { return -x.a; }},
      {"FAdd", kFloat, 2, [](X x) { return x.a + x.b; }},
      {"FSub", kFloat, 2, [](X x) { return x.a - x.b; }},
      {"FMul", kFloat, 2, [](X x) { return x.a * x.b; }},
      {"FDiv", kFloat, 2, [](X x) { return x.a / x.b; }},
      {"FRem", kFloat, 2, [](X x) { return std::fmod(x.a, x.b); }},
      {"FMod", kFloat, 2, floatModulo},
  };
  Batch batch;
  for (const Operation& operation : operations) {
    for (const Type type : batch.shapes({operation.type})) {
      Case one{"__spirv_" + operation.name, type, Types(operation.arity, type),
               operation.reference,         {},   type.isFloat() ? 2.5L : 0};
      if (!operation.arguments.empty()) one.body = "r = " + one.name + "(" + operation.arguments + ");";
      batch.add(one);
    }
  }
  batch.add({"__spirv_VectorTimesScalar", kFloat[3], {kFloat[3], kFloat}, [](X x) { return x.a * x.b; }});
  batch.add({.name = "__spirv_VectorExtractDynamic",
             .result = kShort,
             .parameters = {kShort[8], kUInt},
             .whole = [](Arguments x, unsigned) { return x[0][wide(x[1][0]) & 7]; },
             .body = "r = __spirv_VectorExtractDynamic(a, b & 7);"});
  batch.add({.name = "__spirv_VectorInsertDynamic",
             .result = kFloat[4],
             .parameters = {kFloat[4], kFloat, kUInt},
             .whole = [](Arguments x, unsigned lane) { return lane == (wide(x[2][0]) & 3) ? x[1][0] : x[0][lane]; },
             .body = "r = __spirv_VectorInsertDynamic(a, b, c & 3);"});
  batch.check();
}

TEST(Instructions, Logic) {
  const std::vector<std::pair<std::string, LaneReference>> operations{
      {"And", [](X x) { return x.a < 0 && x.b < 0; }},
      {"Or", [](X x) { return x.a < 0 || x.b < 0; }},
      {"Equal", [](X x) { return (x.a < 0) == (x.b < 0); }},
      {"NotEqual", [](X x) { return (x.a < 0) != (x.b < 0); }},
      {"Not", [](X x) { return x.a >= 0; }},
  };
  Batch batch;
  for (const auto& [operation, reference] : operations) {
    const std::string name = "__spirv_Logical" + operation;
    const bool isUnary = operation == "Not";
    batch.add({.name = name,
               .result = kInt,
               .parameters = {kInt, kInt},
               .eachLane = reference,
               .body = "r = " + name + (isUnary ? "(a < 0);" : "(a < 0, b < 0);"),
               .declaration = "bool " + name + (isUnary ? "(bool)" : "(bool, bool)")});
  }
  batch.check();
}

TEST(Instructions, TruthTablesAndSigmoid) {
  Batch batch;
  for (const unsigned table : {0x00, 0x02, 0x1b, 0x96, 0xca, 0xe8, 0xff}) {
    for (const Type type : batch.shapes({kUInt, kUChar})) {
      const std::string name = "__spirv_BitwiseFunctionINTEL";
      const std::string operand = type.name() + ", ";
      const auto reference = [table](X x) {
        Wide result = 0;
        for (unsigned bit = 0; bit < x.type.width; ++bit) {
          const auto at = [bit](Real value) { return static_cast<unsigned>(wide(value) >> bit & 1); };
          result |= Wide{table >> (at(x.a) + 2 * at(x.b) + 4 * at(x.c)) & 1} << bit;
        }
        return result;
      };
      batch.add({.name = name,
                 .result = type,
                 .parameters = Types(3, type),
                 .eachLane = reference,
                 .body = "r = " + name + "(a, b, c, " + std::to_string(table) + ");",
                 .declaration = type.name() + " " + name + "(" + operand + operand + operand + "int)"});
    }
  }
  for (const Type type : batch.shapes({kFloat, kDouble}))
    batch.add({"__spirv_FSigmoidINTEL", type, {type}, [](X x) { return 1 / (1 + std::exp(-x.a)); }, {}, 16, 0x1p-100L});
  batch.check();
}

TEST(Instructions, PredicatedAccessesTouchNothingUnlessTold) {
  const Words words = translateIr(ledger::run(compile(R"(
    __attribute__((overloadable)) int __spirv_PredicatedLoadINTEL(global int*, bool, int);
    __attribute__((overloadable)) void __spirv_PredicatedStoreINTEL(global int*, int, bool);
    kernel void k(global int* p, global int* q) {
      const size_t i = get_global_id(0);
      const int value = __spirv_PredicatedLoadINTEL(i % 2 ? p + i : 0, i % 2, -1);
      __spirv_PredicatedStoreINTEL(q + i, value, i < 3);
    })")));
  std::vector<int> in{10, 11, 12, 13};
  std::vector<int> out(4, 7);
  Program::fromSpirv(words).run("k", {.global = {4}}, {buffer(in), buffer(out)});
  EXPECT_EQ(out, (std::vector<int>{-1, 11, -1, 7}));
}

TEST(Instructions, ArithmeticWithTwoResults) {
  // The reference gives both words as one number.
  const std::vector<Operation> operations{
      {"IAddCarry", kUInt, 2, [](X x) { return x.a + x.b; }},
      {"ISubBorrow", kUInt, 2, [](X x) { return x.a - x.b + (x.a < x.b ? 0x1p33L : 0); }},
      {"UMulExtended", kUInt, 2, [](X x) { return x.a * x.b; }},
      {"SMulExtended", kInt, 2, [](X x) { return x.a * x.b; }},
  };
  Batch batch;
  for (const Operation& operation : operations) {
    const std::string name = "__spirv_" + operation.name;
    const std::string type = operation.type.name();
    batch.add(
        {.name = name,
         .result = kULong,
         .parameters = Types(2, operation.type),
         .eachLane = operation.reference,
         .body = "struct " + operation.name + " pair = " + name + "(a, b); r = upsample(pair.high, pair.low);",
         .declaration = "struct " + operation.name + " { uint low, high; } " + name + "(" + type + ", " + type + ")"});
  }
  batch.check();
}

TEST(Instructions, LoadAndStoreKeepTheirMemoryOperands) {
  const Words words = translateIr(ledger::run(compile(R"(
    __attribute__((overloadable)) int2 __spirv_Load(global int2*, int, int);
    __attribute__((overloadable)) int __spirv_Load(global int*);
    __attribute__((overloadable)) void __spirv_Store(global int2*, int2, int, int);
    __attribute__((overloadable)) void __spirv_Store(global int*, int, int);
    kernel void k(global int* p) {
      __spirv_Store((global int2*)(p + 3), __spirv_Load((global int2*)(p + 1), 3, 4), 2, 4);
      __spirv_Store(p + 5, __spirv_Load(p), 1);
    })")));
  std::vector<Words> operands;
  const ModuleView module(words);
  for (const Instruction& one : module.all(spv::Op::OpLoad))
    operands.emplace_back(one.operands.begin() + 1, one.operands.end());
  for (const Instruction& one : module.all(spv::Op::OpStore))
    operands.emplace_back(one.operands.begin() + 2, one.operands.end());
  if (!Device::current().isVulkan()) {
    EXPECT_EQ(operands, (std::vector<Words>{{3, 4}, {}, {2, 4}, {1}}));
  }

  std::vector<int> data{7, -8, 9, 0, 0, 0};
  Program::fromSpirv(words).run("k", {}, {buffer(data)});
  EXPECT_EQ(data, (std::vector<int>{7, -8, 9, -8, 9, 7}));
}

constexpr const char* kSpecialised = R"(
  #define OVERLOADED __attribute__((overloadable))
  OVERLOADED int __spirv_SpecConstant(int, int);
  OVERLOADED bool __spirv_SpecConstant(int, bool);
  OVERLOADED char __spirv_SpecConstant(int, char);
  OVERLOADED double __spirv_SpecConstant(int, double);
  typedef struct { int2 pair; double real; } Composite;
  OVERLOADED int2 __spirv_SpecConstantComposite(int, int);
  OVERLOADED Composite __spirv_SpecConstantComposite(int2, double);
  kernel void k(global double* out) {
    Composite all = __spirv_SpecConstantComposite(
        __spirv_SpecConstantComposite(__spirv_SpecConstant(1, -5), 6), __spirv_SpecConstant(2, 0.1));
    out[0] = all.pair.x;
    out[1] = all.pair.y;
    out[2] = all.real;
    out[3] = __spirv_SpecConstant(3, (bool)true);
    out[4] = __spirv_SpecConstant(4, (char)-3);
    out[5] = __spirv_SpecConstant(1, -5);
  })";

template <typename T>
void specialise(const Program& program, cl_uint id, T value) {
  check(clSetProgramSpecializationConstant(program.handle(), id, sizeof(value), &value),
        "clSetProgramSpecializationConstant");
}

TEST(Instructions, SpecialisationConstantsCanBeOverridden) {
  const Words words = translateIr(ledger::run(compile(kSpecialised)));
  const unsigned groupSizes = Device::current().isVulkan() ? 1 : 0;
  EXPECT_EQ(ModuleView(words).count(spv::Op::OpSpecConstant), 3 + 3 * groupSizes);
  EXPECT_EQ(ModuleView(words).count(spv::Op::OpSpecConstantComposite), 2 + groupSizes);
  std::vector<double> out(6);
  Program::fromSpirv(words).run("k", {}, {buffer(out)});
  EXPECT_EQ(out, (std::vector<double>{-5, 6, 0.1, 1, -3, -5}));

  const Program program = Program::unbuilt(words);
  specialise(program, 1, 42);
  specialise(program, 2, 2.5);
  specialise(program, 3, std::uint8_t{0});
  program.build();
  program.run("k", {}, {buffer(out)});
  EXPECT_EQ(out, (std::vector<double>{42, 6, 2.5, 0, -3, 42}));
}

TEST(Instructions, ABooleanSpecialisationConstantMayBeGivenAsAByte) {
  const Words words = translateSource(R"(
    __attribute__((overloadable)) bool __spirv_SpecConstant(int, char);
    __attribute__((overloadable)) char __spirv_SpecConstant(int, bool);
    kernel void k(global int* out) {
      out[0] = __spirv_SpecConstant(1, (char)1);
      out[1] = __spirv_SpecConstant(2, (bool)false);
    })");
  std::vector<int> out(2, -1);
  Program::fromSpirv(words).run("k", {}, {buffer(out)});
  EXPECT_EQ(out, (std::vector<int>{1, 0}));

  const Program program = Program::unbuilt(words);
  specialise(program, 1, std::uint8_t{0});
  specialise(program, 2, std::uint8_t{1});
  program.build();
  program.run("k", {}, {buffer(out)});
  EXPECT_EQ(out, (std::vector<int>{0, 1}));
}

}  // namespace
}  // namespace ocl2spv::test
