// What running cannot show: scopes that a CPU treats alike, hints, and 32-bit modules.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdint>
#include <string>
#include <vector>

#include "enqueue_kernels.h"
#include "function.h"

namespace ocl2spv::test {
namespace {

using enum spv::Op;
using Numbers = std::vector<std::uint64_t>;

constexpr std::uint64_t kDevice = 1;
constexpr std::uint64_t kWorkgroup = 2;
constexpr std::uint64_t kSubgroup = 3;

/// One constant operand of each instruction with this opcode.
Numbers constantsOf(const ModuleView& module, spv::Op opcode, std::size_t operand) {
  Numbers values;
  for (const Instruction& instruction : module.all(opcode)) values.push_back(module.constant(instruction[operand]));
  return values;
}

const Instruction& pointeeOf(const ModuleView& module, std::uint32_t pointer) {
  return module.definition(module.typeOf(pointer)[1]);
}

TEST(Clocks, EachNameHasItsScope) {
  const std::string ir = compile(R"(
    void f(global volatile ulong* whole, global volatile uint2* halves) {
      *whole = clock_read_device();
      *whole = clock_read_work_group();
      *whole = clock_read_sub_group();
      *halves = clock_read_hilo_device();
      *halves = clock_read_hilo_work_group();
      *halves = clock_read_hilo_sub_group();
    })",
                                 {.flags = "-cl-std=CL3.0", .fullHeader = true});
  const Function f(translateIr(ledger::inspected(ir, "A CPU has one clock for all scopes")));
  EXPECT_EQ(constantsOf(f, OpReadClockKHR, 0),
            (Numbers{kDevice, kWorkgroup, kSubgroup, kDevice, kWorkgroup, kSubgroup}));
}

TEST(Pipes, GroupFormsHaveTheirScope) {
  const Function f = Function::unrunnable("Intel's runtime lacks the sub-group forms, and PoCL has no pipes", R"(
    void f(read_only pipe int in, write_only pipe int out) {
      work_group_commit_read_pipe(in, work_group_reserve_read_pipe(in, 1));
      sub_group_commit_read_pipe(in, sub_group_reserve_read_pipe(in, 1));
      work_group_commit_write_pipe(out, work_group_reserve_write_pipe(out, 1));
      sub_group_commit_write_pipe(out, sub_group_reserve_write_pipe(out, 1));
    })");
  for (const spv::Op opcode :
       {OpGroupReserveReadPipePackets, OpGroupCommitReadPipe, OpGroupReserveWritePipePackets, OpGroupCommitWritePipe}) {
    EXPECT_EQ(constantsOf(f, opcode, 0), (Numbers{kWorkgroup, kSubgroup}));
  }
}

TEST(Pipes, AReadIsCommittedWithItsReservation) {
  for (const std::string call : {"commit_read_pipe(in, id)", "__spirv_CommitReadPipe(in, id, 4, 4)",
                                 "__spirv_GroupCommitReadPipe(2, in, id, 4, 4)"}) {
    const Function f(
        "void OVERLOAD __spirv_CommitReadPipe(read_only pipe int, reserve_id_t, int, int);"
        "void OVERLOAD __spirv_GroupCommitReadPipe(int, read_only pipe int, reserve_id_t, int, int);"
        "void f(read_only pipe int in, reserve_id_t id) {" +
        call + "; }");
    const std::size_t first = call.starts_with("__spirv_Group") ? 1 : 0;
    const Instruction commit = f.only(first == 1 ? OpGroupCommitReadPipe : OpCommitReadPipe);
    EXPECT_EQ((Words{commit[first], commit[first + 1]}), (Words{f.parameter(0), f.parameter(1)}));
  }
}

TEST(Enqueue, AnEventIsReleased) {
  for (const std::string name : {"release_event", "__spirv_ReleaseEvent"}) {
    const Function f("void OVERLOAD __spirv_ReleaseEvent(clk_event_t); void f(clk_event_t e) {" + name + "(e); }");
    EXPECT_EQ(f.only(OpReleaseEvent).operands, Words{f.parameter(0)});
  }
}

TEST(AddressSpaces, CastsAreCheckedAndNameTheirSpace) {
  const Function f(R"(
    void f(int* p, global bool* out) {
      out[0] = to_global(p);
      out[1] = to_local(p);
      out[2] = to_private(p);
    })");
  std::vector<spv::StorageClass> spaces;
  for (const Instruction& cast : f.all(OpGenericCastToPtrExplicit))
    spaces.push_back(static_cast<spv::StorageClass>(cast[1]));
  EXPECT_EQ(spaces, (std::vector{spv::StorageClass::CrossWorkgroup, spv::StorageClass::Workgroup,
                                 spv::StorageClass::Function}));
}

TEST(AddressSpaces, FenceFlagsAreTheTwoMemoryBitsOfTheSemantics) {
  const Function f("cl_mem_fence_flags f(int* p) { return get_fence(p); }");
  const Instruction shift = f.only(OpShiftRightLogical);
  const Instruction& flags = f.definition(f.returned());
  EXPECT_EQ(shift[0], f.only(OpGenericPtrMemSemantics).result);
  EXPECT_EQ(f.constant(shift[1]), 8U);
  EXPECT_EQ(flags.op, OpBitwiseAnd);
  EXPECT_EQ(flags[0], shift.result);
  EXPECT_EQ(f.constant(flags[1]), 3U);
}

TEST(AsyncCopies, PlainCopyHasAStrideOfOneAsWideAsAnAddressAndANullEvent) {
  for (const unsigned bits : {32, 64}) {
    const Function f(translateSource(
        "event_t f(local short3* to, global short3* from) { return async_work_group_copy(to, from, 9, 0); }",
        {.triple = bits == 32 ? "spir" : "spir64"}));
    const Instruction copy = f.only(OpGroupAsyncCopy);
    EXPECT_EQ(f.constant(copy[0]), kWorkgroup);
    EXPECT_EQ(pointeeOf(f, copy[1])[1], 4U) << "lanes";
    EXPECT_EQ(f.constant(copy[3]), 9U);
    EXPECT_EQ(f.constant(copy[4]), 1U);
    EXPECT_EQ(f.typeOf(copy[4])[0], bits);
    EXPECT_EQ(f.definition(copy[5]).op, OpConstantNull);
  }
}

TEST(AsyncCopies, PrefetchCountsElementsOfTheMangledType) {
  for (const std::string name : {"prefetch", "__spirv_ocl_prefetch"}) {
    const Function f(
        "void OVERLOAD __spirv_ocl_prefetch(global float8*, size_t);"
        "void f(global float8* from, size_t count) {" +
        name + "(from, count); }");
    const Instruction prefetch = f.only(OpExtInst);
    EXPECT_EQ(prefetch[1], 185U);
    EXPECT_EQ(pointeeOf(f, prefetch[2])[1], 8U) << "lanes";
    EXPECT_EQ(prefetch[3], f.parameter(1));
  }
}

TEST(Enqueue, EveryClangAndAddressWidthGivesAValidModule) {
  for (const Clang& clang :
       {Clang{.triple = "spir"}, Clang{.triple = "spirv32", .flags = "-O0"},
        Clang{.version = 19, .triple = "spir", .flags = "-O0"}, Clang{.version = 14, .triple = "spir"}}) {
    const ModuleView module(translateSource(kEnqueueKernels, clang));
    EXPECT_THAT(module.entryPoints(), testing::Contains("__forms_block_invoke_4_kernel"));
    for (const Instruction& range : module.all(OpBuildNDRange)) {
      const Instruction& type = module.typeOf(range[0]);
      EXPECT_EQ((type.op == OpTypeArray ? module.definition(type[0]) : type)[0], 32U);
    }
  }
}

TEST(Enqueue, PassesFlagsAndTheLayoutOfTheLiteral) {
  const ModuleView module(translateSource(R"(
    kernel void k(global long4* out, long4 value) {
      enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_WORK_GROUP, ndrange_1D(1), ^{ *out = value; });
    })",
                                          {.flags = "-O0"}));
  const Instruction launch = module.all(OpEnqueueKernel).at(0);
  ASSERT_EQ(launch.operands.size(), 10U);
  EXPECT_EQ(module.constant(launch[1]), static_cast<std::uint64_t>(spv::KernelEnqueueFlags::WaitWorkGroup));
  EXPECT_EQ(module.constant(launch[3]), 0U) << "events";
  EXPECT_EQ(module.definition(launch[6]).op, OpFunction);
  EXPECT_EQ(module.constant(launch[8]), 64U) << "size";
  EXPECT_EQ(module.constant(launch[9]), 32U) << "alignment";
}

TEST(Enqueue, SubGroupQueriesTakeTheRangeAndThenTheBlock) {
  struct Query {
    std::string name;
    spv::Op opcode;
    bool isSpelled;
  };
  for (const Query& query :
       {Query{"__get_kernel_sub_group_count_for_ndrange_impl", OpGetKernelNDrangeSubGroupCount, false},
        Query{"__get_kernel_max_sub_group_size_for_ndrange_impl", OpGetKernelNDrangeMaxSubGroupSize, false},
        Query{"__spirv_GetKernelNDrangeSubGroupCount", OpGetKernelNDrangeSubGroupCount, true},
        Query{"__spirv_GetKernelNDrangeMaxSubGroupSize", OpGetKernelNDrangeMaxSubGroupSize, true}}) {
    const std::string ir = fill(R"(
      @literal = internal addrspace(1) constant { i32, i32, ptr addrspace(4) } { i32 16, i32 8, ptr addrspace(4) null }, align 8
      declare spir_func i32 @$NAME(ptr, ptr, ptr addrspace(4) $TYPES)
      define spir_func i32 @f(ptr %range) {
        %size = call spir_func i32 @$NAME(ptr %range, ptr @block, ptr addrspace(4) addrspacecast (ptr addrspace(1) @literal to ptr addrspace(4)) $LAYOUT)
        ret i32 %size
      }
      define spir_kernel void @block(ptr addrspace(4) %literal) { ret void })",
                                {{"$NAME", query.name},
                                 {"$TYPES", query.isSpelled ? ", i32, i32" : ""},
                                 {"$LAYOUT", query.isSpelled ? ", i32 16, i32 8" : ""}});
    const Function f(translateIr(
        ledger::inspected(ir, "Intel's compiler hangs on them, and PoCL has no device enqueue"), {.library = true}));
    const Instruction call = f.only(query.opcode);
    EXPECT_EQ(f.definition(call[0]).operands, Words{f.parameter(0)});
    EXPECT_EQ(pointeeOf(f, call[0]).op, OpTypeStruct);
    EXPECT_EQ(call[1], f.only(OpEntryPoint)[1]);
    EXPECT_EQ(pointeeOf(f, call[2])[0], 8U) << "bits";
    EXPECT_EQ(f.constant(call[3]), 16U) << "size";
    EXPECT_EQ(f.constant(call[4]), 8U) << "alignment";
  }
}

TEST(Enqueue, ReadsTheLayoutFromALiteralThatItCannotSee) {
  const Function f(translateIr(R"(
    declare spir_func i32 @__get_kernel_work_group_size_impl(ptr, ptr addrspace(4))
    define spir_func i32 @f(ptr addrspace(4) %literal) {
      %size = call spir_func i32 @__get_kernel_work_group_size_impl(ptr @block, ptr addrspace(4) %literal)
      ret i32 %size
    }
    define spir_kernel void @block(ptr addrspace(4) %literal) { ret void })",
                               {.library = true}));
  const Instruction query = f.only(OpGetKernelWorkGroupSize);
  const Instruction second = f.only(OpInBoundsPtrAccessChain);
  EXPECT_EQ(f.constant(second[1]), 1U);
  EXPECT_EQ(f.definition(query[2])[0], second[0]);
  EXPECT_EQ(f.definition(query[3])[0], second.result);
}

TEST(Printing, OnlyAnUnknownFormatOutsideConstantMemoryNeedsAnExtension) {
  const auto extensionsFor = [](const std::string& space, const std::string& format) {
    return ModuleView(translateIr(fill(R"(
      @format = private addrspace($S) constant [3 x i8] c"%d\00"
      declare spir_func i32 @printf(ptr addrspace($S), ...)
      define spir_kernel void @k(ptr addrspace($S) %unknown) {
        call spir_func i32 (ptr addrspace($S), ...) @printf(ptr addrspace($S) $F, i32 1)
        ret void
      })",
                                       {{"$S", space}, {"$F", format}})))
        .extensions();
  };
  EXPECT_THAT(extensionsFor("1", "@format"), testing::IsEmpty());
  EXPECT_THAT(extensionsFor("1", "%unknown"), testing::ElementsAre("SPV_EXT_relaxed_printf_string_address_space"));
  EXPECT_THAT(extensionsFor("2", "@format"), testing::IsEmpty());
}

TEST(WorkItems, VariablesAreInputsAsWideAsAnAddress) {
  const Function f(translateSource("size_t f(uint d) { return get_num_groups(d); }", {.triple = "spir"}));
  const Instruction variable = f.only(OpVariable);
  EXPECT_EQ(variable[0], static_cast<std::uint32_t>(spv::StorageClass::Input));
  EXPECT_EQ(f.decoration(variable.result, spv::Decoration::BuiltIn),
            Words{static_cast<std::uint32_t>(spv::BuiltIn::NumWorkgroups)});
  EXPECT_EQ(pointeeOf(f, variable.result)[1], 3U);
  EXPECT_EQ(f.definition(pointeeOf(f, variable.result)[0])[0], 32U);
  EXPECT_EQ(f.definition(f.only(OpVectorExtractDynamic)[1]).op, OpSelect) << "the lane must exist";
}

}  // namespace
}  // namespace ocl2spv::test
