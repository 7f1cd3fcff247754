#include <gmock/gmock.h>

#include <map>
#include <vector>

#include "harness/module_view.h"
#include "harness/runtime.h"
#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

// The default shares its target with a case, two cases go back to the header, and two go to a block without a phi.
constexpr const char* kKernel = R"(
  declare spir_func i64 @_Z13get_global_idj(i32)
  define spir_kernel void @k(ptr addrspace(1) %data) {
  entry:
    %id = call spir_func i64 @_Z13get_global_idj(i32 0)
    %own = getelementptr i32, ptr addrspace(1) %data, i64 %id
    %start = load i32, ptr addrspace(1) %own
    br label %loop
  loop:
    %n = phi i32 [%start, %entry], [%next, %loop], [%next, %loop]
    %next = add i32 %n, 1
    switch i32 %n, label %end [i32 1, label %loop  i32 2, label %loop  i32 4, label %end
                               i32 5, label %scale  i32 6, label %scale], !llvm.loop !0
  scale:
    %scaled = mul i32 %n, 100
    br label %end
  end:
    %result = phi i32 [%n, %loop], [%scaled, %scale], [%n, %loop]
    %bonus = phi i32 [10, %loop], [20, %scale], [10, %loop]
    %sum = add i32 %result, %bonus
    store i32 %sum, ptr addrspace(1) %own
    ret void
  }
  !0 = distinct !{!0, !{!"llvm.loop.unroll.disable"}})";

TEST(SwitchEdges, SeveralIntoOnePhiGiveItsValue) {
  std::vector<int> data{0, 1, 2, 3, 4, 5, 6, 7};
  Program::fromSpirv(translateIr(kKernel)).run("k", {.global = {8}}, {buffer(data)});
  EXPECT_THAT(data, testing::ElementsAre(10, 13, 13, 13, 14, 520, 620, 17));
}

TEST(SwitchEdges, ThatShareATargetNeverEndAtAPhi) {
  const ModuleView view(translateIr(kKernel, {.target = {.quirks = {{"switch-edges"}}}}));
  const Instruction choice = view.only(spv::Op::OpSwitch);
  std::map<std::uint32_t, int> edges;
  for (std::size_t index = 1; index < choice.operands.size(); index += 2) ++edges[choice[index]];
  EXPECT_EQ(edges.size(), 3);
  for (const auto& [label, count] : edges) {
    EXPECT_EQ(count, 2);
    EXPECT_NE((&view.definition(label))[1].op, spv::Op::OpPhi);
  }
}

}  // namespace
}  // namespace ocl2spv::test
