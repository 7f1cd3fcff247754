// What cannot keep its meaning is refused, by name.
#include <gtest/gtest.h>

#include "harness/translate.h"
#include "kernel.h"

namespace ocl2spv::test {
namespace {

void expectRefusedInKernel(const std::string& body, Code code, const std::string& part,
                           const std::string& globals = "") {
  EXPECT_EQ(expectRefusal(kernel(body, globals), code, {"kernel k", part}).function, "k");
}

TEST(Refusals, OfSizesPastTheLimits) {
  expectRefusedInKernel("%x = input i4097 0", Code::LimitExceeded, "4097 bits");
  expectRefusedInKernel("%x = input <1025 x i8> 0", Code::LimitExceeded, "1025 lanes");
  expectRefusedInKernel("%x = input [4000000000 x i3] 0", Code::LimitExceeded, "16384 members");
  expectRefusedInKernel("%x = input <vscale x 2 x i8> 0", Code::UnsupportedConstruct, "scalable");
}

TEST(Refusals, OfAtomicsThatCannotBeSplit) {
  expectRefusedInKernel("%x = load atomic i128, ptr addrspace(1) %in seq_cst, align 16", Code::UnsupportedConstruct,
                        "atomic load on the type i128");
  expectRefusedInKernel("%x = atomicrmw add ptr addrspace(1) %in, i128 1 seq_cst", Code::UnsupportedConstruct,
                        "atomicrmw on the type i128");
}

TEST(Refusals, OfIntrinsicsWithoutATranslation) {
  expectRefusedInKernel("%x = call i33 @llvm.smul.fix(i33 1, i33 2, i32 3)", Code::UnsupportedBuiltin, "llvm.smul.fix");
  expectRefusal(
      kernel(
          R"(%x = call float @llvm.experimental.constrained.fadd(float 1.0, float 2.0, metadata !"round.upward", metadata !"fpexcept.ignore"))"),
      Code::UnsupportedBuiltin, {"llvm.experimental.constrained.fadd"});
}

TEST(Refusals, OfKernelArgumentsThatTheHostCannotPass) {
  expectRefusal("define spir_kernel void @k(i128 %x) { ret void }", Code::UnsupportedConstruct, {"kernel k", "i128"});
  expectRefusal("define spir_kernel void @k(<5 x float> %x) { ret void }", Code::UnsupportedConstruct, {"<5 x float>"});
}

TEST(Refusals, OfAnAddressSpaceZeroVariableThatEscapes) {
  expectRefusal(
      kernel("%p = call ptr @address()", "@table = private constant i32 1\ndefine ptr @address() { ret ptr @table }"),
      Code::UnsupportedConstruct, {"function address", "table", "address space 0"}, {.library = true});
  expectRefusedInKernel("keep ptr @counter", Code::UnsupportedConstruct, "counter", "@counter = global i32 1");
}

TEST(Refusals, OfAnInitialiserThatNeedsArithmetic) {
  expectRefusal(
      "@a = addrspace(1) global i32 0\n@b = addrspace(1) global i64 xor (i64 ptrtoint (ptr addrspace(1) @a to i64), "
      "i64 1)",
      Code::UnsupportedConstruct, {"variable b", "xor"});
}

TEST(Refusals, NameTheSourceLineOfEachFunction) {
  const Result result = tryTranslate(compile(R"(
      kernel void first(global int* out) {
        out[0] = *(global unsigned _BitInt(4500)*)out >> 4000;
      }
      kernel void second(global unsigned _BitInt(5000)* out) {

        out[0] += 1;
      })",
                                             {.flags = "-g -O0 -Xclang -fexperimental-max-bitint-width=5000"}));
  ASSERT_EQ(result.diagnostics.size(), 2) << buildLog(result.diagnostics);
  EXPECT_EQ(result.diagnostics[0].file, "test.cl");
  EXPECT_EQ(result.diagnostics[0].line, 3);
  EXPECT_EQ(result.diagnostics[1].line, 7);
}

}  // namespace
}  // namespace ocl2spv::test
