// A trap ends its own work-item, and no other.
#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <span>

#include "harness/runtime.h"
#include "harness/translate.h"
#include "kernel.h"

namespace ocl2spv::test {
namespace {

using testing::ElementsAre;
using Values = std::vector<std::uint32_t>;

constexpr std::size_t kGroupSize = 16;
constexpr std::size_t kItems = 3 * kGroupSize;
constexpr std::uint32_t kNever = 99;

constexpr std::string_view kHelpers = R"(
    #define APART __attribute__((noinline))
    APART void require(bool holds) { if (!holds) __builtin_trap(); }
    APART void die(void) { __builtin_trap(); }
    APART void meet(void) { barrier(CLK_LOCAL_MEM_FENCE); }
    #define ID get_global_id(0)
    #define LOCAL_ID get_local_id(0)
)";

/// The step at which each work-item traps: some of the first group, none of the second and all of the third.
Values fates() {
  Values fate(kItems, kNever);
  fate[0] = 0;
  fate[5] = 1;
  fate[6] = 3;
  fate[15] = 2;
  for (std::size_t item = 2 * kGroupSize; item < kItems; ++item) fate[item] = item % 3;
  return fate;
}

class Trap : public testing::TestWithParam<const char*> {
 protected:
  /// Builds kernels that take `fate` and `out`, and requires that no warning is given.
  static Program build(std::string_view source) {
    const Result result = tryTranslate(compile(std::string(kHelpers).append(source), {.flags = GetParam()}));
    EXPECT_EQ(buildLog(result.diagnostics), "");
    requireValid(result.words);
    return Program::fromSpirv(result.words);
  }

  static Values run(const Program& program, const std::string& kernel) {
    const Values fate = fates();
    Values out(kItems);
    program.run(kernel, {.global = {kItems}, .local = {kGroupSize}}, {buffer(fate), buffer(out)});
    return out;
  }
};

TEST_P(Trap, NoStoreFollowsAtAnyDepth) {
  const Program program = build(R"(
      APART uint checked(uint fate, uint step, global uint* out) { require(fate != step); *out += 1; return 1; }
      APART float4 outer(uint fate, uint step, global uint* out) { return (float)checked(fate, step, out); }
      kernel void direct(global uint* fate, global uint* out) {
        for (uint step = 0; step < 4; ++step) { if (fate[ID] == step) __builtin_trap(); out[ID] += 2; }
      }
      kernel void deep(global uint* fate, global uint* out) {
        for (uint step = 0; step < 4; ++step) { uint more = outer(fate[ID], step, out + ID).y; out[ID] += more; }
      }
      kernel void neverReturning(global uint* fate, global uint* out) {
        for (uint step = 0; step < 4; ++step) { if (fate[ID] == step) die(); atomic_add(out + ID, 2); }
      }
      kernel void throughKernel(global uint* fate, global uint* out) {
        deep(fate, out);
        if (out[ID] != 8) out[ID] = 1000;
      })");
  Values expected = fates();
  for (std::uint32_t& value : expected) value = 2 * std::min(value, 4U);
  for (const char* kernel : {"direct", "deep", "neverReturning", "throughKernel"}) {
    EXPECT_EQ(run(program, kernel), expected) << kernel;
  }
}

TEST_P(Trap, ManyInOneFunction) {
  std::string steps;
  for (int step = 0; step < 40; step += 2) {
    steps += "if (fate[ID] == " + std::to_string(step) + ") __builtin_trap(); atomic_inc(out + ID);";
    steps += "require(fate[ID] != " + std::to_string(step + 1) + "); atomic_inc(out + ID);";
  }
  Values expected = fates();
  for (std::uint32_t& value : expected) value = std::min(value, 40U);
  EXPECT_EQ(run(build("kernel void k(global uint* fate, global uint* out) {" + steps + "}"), "k"), expected);
}

TEST_P(Trap, PointersToLocalMemoryLiveAcrossABarrier) {
  const Program program = build(R"(
      kernel void k(global uint* fate, global uint* out) {
        local uint cells[16], one, two;
        local uint *p = cells, *chosen = ID % 2 ? &two : &one;
        p[LOCAL_ID] = ID;
        if (LOCAL_ID == 1) { one = 100; two = 200; }
        if (fate[ID] == 0) __builtin_trap();
        barrier(CLK_LOCAL_MEM_FENCE);
        uint4 lanes = (uint4)(1, 2, 3, 4);
        out[ID] = lanes[p[(LOCAL_ID + 1) % 16] % 4] + *chosen;
      })");
  Values expected = fates();
  for (std::size_t item = 0; item < kItems; ++item)
    expected[item] = expected[item] == 0 ? 0 : (item + 1) % 4 + 1 + (item % 2 + 1) * 100;
  EXPECT_EQ(run(program, "k"), expected);
}

TEST_P(Trap, InAHelperAfterTheLastBarrier) {
  const Program program = build(R"(
      kernel void k(global uint* fate, global uint* out) {
        if (fate[ID] == 3) __builtin_trap();
        meet();
        atomic_inc(out + ID);
        meet();
        atomic_inc(out + ID);
        require(fate[ID] != 0);
        atomic_inc(out + ID);
      })");
  Values expected = fates();
  for (std::uint32_t& value : expected) value = value == 3 ? 0 : value == 0 ? 2 : 3;
  EXPECT_EQ(run(program, "k"), expected);
}

/// In each of four steps, a work-item that is alive adds its right neighbour's cell to its own.
Values afterExchanges() {
  const Values fate = fates();
  Values cells(kItems);
  std::iota(cells.begin(), cells.end(), 1);
  Values out(kItems);
  for (std::uint32_t step = 0; step < 4; ++step) {
    const Values before = cells;
    for (std::size_t item = 0; item < kItems; ++item) {
      const std::size_t neighbour = item - item % kGroupSize + (item + 1) % kGroupSize;
      if (fate[item] > step) out[item] = cells[item] += before[neighbour];
    }
  }
  return out;
}

TEST_P(Trap, TheOthersStillMeetAtBarriers) {
  const Program program = build(R"(
      #define BEGIN local uint cells[16]; cells[LOCAL_ID] = ID + 1;
      #define EXCHANGE(MEET) \
        MEET; uint right = cells[(LOCAL_ID + 1) % 16]; MEET; out[ID] = cells[LOCAL_ID] += right;
      typedef struct { uint step, unused[5]; } Turn;
      APART uint turn(Turn turn, uint fate, local uint* cells, global uint* out) {
        require(fate != turn.step++);
        EXCHANGE(meet())
        return turn.step;
      }
      kernel void inLoop(global uint* fate, global uint* out) {
        BEGIN
        for (uint step = 0; step < get_local_size(0) / 4; ++step) {
          if (fate[ID] == step) __builtin_trap();
          EXCHANGE(barrier(CLK_LOCAL_MEM_FENCE))
        }
      }
      kernel void inHelpers(global uint* fate, global uint* out) {
        BEGIN
        for (Turn next = {0}; next.step < get_local_size(0) / 4; ++next.step) turn(next, fate[ID], cells, out);
      }
      // The inner loop has no turn at first, and the branch that ends in `die` seems to return.
      kernel void inNestedLoops(global uint* fate, global uint* out) {
        BEGIN
        for (uint outer = 0, step = 0; outer < get_local_size(0) / 5; ++outer) {
          for (uint inner = 0; inner < outer * outer && step < 4; ++inner, ++step) {
            if (fate[ID] == step) { die(); return; }
            EXCHANGE(work_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_work_group))
          }
        }
      })");
  for (const char* kernel : {"inLoop", "inHelpers", "inNestedLoops"}) {
    EXPECT_EQ(run(program, kernel), afterExchanges()) << kernel;
  }
}

TEST_P(Trap, AReductionCountsOnlyThoseThatGoOn) {
  const Program program = build(R"(
      kernel void k(global uint* fate, global uint* out) {
        for (uint step = 0; step < 2; ++step) {
          require(fate[ID] != step);
          out[ID] += work_group_reduce_add(1U) + 100 * work_group_reduce_min((uint)LOCAL_ID);
        }
      })");
  const Values fate = fates();
  Values expected(kItems);
  for (std::size_t item = 0; item < kItems; ++item) {
    const std::size_t first = item - item % kGroupSize;
    for (std::uint32_t step = 0; step < std::min(fate[item], 2U); ++step) {
      const auto goesOn = [&](std::uint32_t own) { return own > step; };
      const std::span group(fate.data() + first, kGroupSize);
      expected[item] +=
          std::ranges::count_if(group, goesOn) + 100 * (std::ranges::find_if(group, goesOn) - group.begin());
    }
  }
  EXPECT_EQ(run(program, "k"), expected);
}

TEST_P(Trap, InTheFirstLaneLeavesABroadcastItsLane) {
  SKIP_WITHOUT("__opencl_c_subgroups");
  const Program program = build(R"(
      kernel void k(global uint* fate, global uint* out) {
        require(ID != fate[0]);
        out[ID] = sub_group_broadcast(get_sub_group_local_id() + 10, fate[5]);
      })");
  Values expected(kItems, 11);
  expected[0] = 0;
  EXPECT_EQ(run(program, "k"), expected);
}

TEST_P(Trap, ThatIsNotTakenLeavesTheResultOfALoopsLastTurn) {
  const Program program = build(R"(
      kernel void k(global uint* fate, global uint* out) {
        require(fate[ID] != 1000);
        for (uint round = 0; round < 3; ++round) {
          uint sum, turn = 0;
          do { sum = work_group_reduce_add(turn + 1); } while (++turn < fate[16] % 97 - round % 2);
          meet();
          out[ID] = out[ID] * 100 + sum;
        }
      })");
  EXPECT_THAT(run(program, "k"), testing::Each(321632));
}

TEST_P(Trap, ThatIsNotTakenLeavesTheSubGroupsTheirSize) {
  SKIP_WITHOUT("cl_intel_required_subgroup_size");
  const Program program = build(R"(
      __attribute__((intel_reqd_sub_group_size(8))) kernel void k(global uint* fate, global uint* out) {
        uint count = sub_group_reduce_add(1U);
        if (fate[ID] == 1000 + count) __builtin_trap();
        for (uint turn = 0; turn < 2; ++turn) { barrier(CLK_LOCAL_MEM_FENCE); ++count; }
        out[ID] = count;
      })");
  EXPECT_THAT(run(program, "k"), testing::Each(10));
}

TEST_P(Trap, ThatIsNotTakenLeavesTheSubGroupsWholeInALoopThatStartsWithASwitch) {
  SKIP_WITHOUT("cl_intel_required_subgroup_size");
  const Program program = build(R"(
      APART uint rounds(global uint* fate, global uint* out, uint mode) {
        uint sum = 0;
        #pragma nounroll
        for (uint round = 0; round < 3; ++round) {
          switch (mode & 3) {
            case 0: atomic_max(out + ID, 1);
            case 1: {
              uint left = fate[mode & 31] % 3, total;
              do total = sub_group_reduce_add(mode); while (left-- != 0);
              barrier(CLK_LOCAL_MEM_FENCE);
              sum += total / mode;
            }
          }
          if (fate[18] != 1000) { barrier(CLK_LOCAL_MEM_FENCE); ++mode; require(fate[ID] != 1000); }
        }
        return sum;
      }
      __attribute__((intel_reqd_sub_group_size(8))) kernel void k(global uint* fate, global uint* out) {
        barrier(CLK_LOCAL_MEM_FENCE);
        out[ID] = rounds(fate, out, fate[16]);
      })");
  EXPECT_THAT(run(program, "k"), testing::Each(2 * 8));
}

TEST_P(Trap, IsNotNeededForASumOfManyLoadsToOutliveThem) {
  const Program program = build(R"(
      kernel void k(global uint* fate, global uint* out) {
        local uint cells[32];
        cells[LOCAL_ID] = cells[LOCAL_ID + 16] = 1;
        barrier(CLK_LOCAL_MEM_FENCE);
        local uint* c = cells + LOCAL_ID;
        uint first = c[0], sum = ((first + c[1]) + (c[2] + c[3])) * ((c[4] + c[5]) + (c[6] + c[7]));
        barrier(CLK_LOCAL_MEM_FENCE);
        cells[LOCAL_ID] = cells[LOCAL_ID + 16] = 1000;
        barrier(CLK_LOCAL_MEM_FENCE);
        out[ID] = sum + 100 * first + c[1];
      })");
  EXPECT_THAT(run(program, "k"), testing::Each(1116));
}

TEST_P(Trap, IsNotNeededForBarriersInBothArmsToKeepAnAddress) {
  const Program program = build(R"(
      #define TURN { barrier(CLK_LOCAL_MEM_FENCE); cells[id] = x; barrier(CLK_LOCAL_MEM_FENCE); \
                     x += cells[15 - id]; barrier(CLK_LOCAL_MEM_FENCE); }
      kernel void k(global uint* fate, global uint* out) {
        local uint cells[16];
        uint id = LOCAL_ID, x = id;
        if (fate[1] & 2) TURN else TURN
        out[ID] = x;
      })");
  EXPECT_THAT(run(program, "k"), testing::Each(15));
}

TEST_P(Trap, IsNotNeededForAPointerToWalkAPrivateArrayPastBarriers) {
  const Program program = build(R"(
      typedef struct { uint cells[8]; } Row;
      #define WALK(start) for (uint* p = start; p != row.cells + count; ++p) { sum += *p + row.cells[sum & 7]; meet(); }
      APART uint* same(uint* pointer) { return pointer; }
      APART uint walk(Row row, uint count, uint sum) { WALK(row.cells) return sum; }
      kernel void k(global uint* fate, global uint* out) {
        Row row;
        uint sum = 0, none = 0, count = fate[1] & 3;
        for (uint i = 0; i < 8; ++i) row.cells[i] = LOCAL_ID;
        WALK(same(row.cells))
        WALK(row.cells + none)
        out[ID] = walk(row, count, sum) - 18 * LOCAL_ID + 1;
      })");
  EXPECT_THAT(run(program, "k"), testing::Each(1));
}

TEST_P(Trap, ThatIsNotTakenLeavesEachItsOwnVariables) {
  const Program program = build(R"(
      kernel void k(global uint* fate, global uint* out) {
        local uint cells[16];
        uint own[2] = {ID, 7}, kind = ID % 2 ? 3 : 5;
        require(fate[ID] != 1000);
        cells[LOCAL_ID] = ID;
        meet();
        uint* chosen = cells[15 - LOCAL_ID] % 3 ? &own[0] : &own[1];
        require(fate[ID] != 1001);
        meet();
        out[ID] = *chosen * kind;
      })");
  Values expected(kItems);
  for (std::size_t item = 0; item < kItems; ++item)
    expected[item] = ((item ^ 15U) % 3 != 0 ? item : 7) * (item % 2 != 0 ? 3 : 5);
  EXPECT_EQ(run(program, "k"), expected);
}

TEST_P(Trap, TheAccessThatItGuardsNeverHappens) {
  const Program program = build(R"(
      kernel void k(global uint* fate, global uint* out) {
        volatile local uint cells[16];
        cells[LOCAL_ID] = 1000;
        const ulong far = fate[ID] == 99 ? 0 : 1ul << 44;
        require(far == 0);
        cells[LOCAL_ID] = fate[ID + far] + ID;
        meet();
        out[ID + far] = cells[15 - LOCAL_ID];
      })");
  const Values fate = fates();
  Values expected(kItems);
  for (std::size_t item = 0; item < kItems; ++item) {
    const std::size_t mirror = item ^ (kGroupSize - 1);
    if (fate[item] == kNever) expected[item] = fate[mirror] == kNever ? kNever + mirror : 1000;
  }
  EXPECT_EQ(run(program, "k"), expected);
}

TEST_P(Trap, AfterAnAsyncCopyAndBeforeABarrier) {
  const Program program = build(R"(
      kernel void k(global uint* fate, global uint* out) {
        local uint cells[16];
        event_t copy = async_work_group_copy(cells, fate + ID - LOCAL_ID, 16, 0);
        wait_group_events(1, &copy);
        barrier(CLK_LOCAL_MEM_FENCE);
        require(cells[LOCAL_ID] == 99);
        cells[LOCAL_ID] = 7;
        barrier(CLK_LOCAL_MEM_FENCE);
        out[ID] = cells[LOCAL_ID ^ 1] + 10;
      })");
  const Values fate = fates();
  Values expected(kItems);
  for (std::size_t item = 0; item < kItems; ++item) {
    if (fate[item] == kNever) expected[item] = (fate[item ^ 1] == kNever ? 7 : fate[item ^ 1]) + 10;
  }
  EXPECT_EQ(run(program, "k"), expected);
}

INSTANTIATE_TEST_SUITE_P(Levels, Trap, testing::Values("-O0", "-O2", "-O2 -g"));

TEST(TrapInIr, AnArrayOfASpecialisedLengthStaysAPlainVariable) {
  const std::string_view declarations =
      "declare i32 @_Z20__spirv_SpecConstantii(i32, i32) declare void @_Z7barrierj(i32)";
  EXPECT_THAT(keptValues(R"(
      %length = call i32 @_Z20__spirv_SpecConstantii(i32 4, i32 6)
      %cells = alloca i64, i32 %length
      %index = input i64 0
      %cell = getelementptr i64, ptr %cells, i64 %index
      store i64 41, ptr %cell
      %fits = icmp ult i64 %index, 6
      br i1 %fits, label %good, label %bad
    bad:
      call void @llvm.trap()
      unreachable
    good:
      call void @_Z7barrierj(i32 1)
      %found = load i64, ptr %cell
      keep i64 %found)",
                         {5}, declarations),
              ElementsAre(41));
}

TEST(TrapInIr, TheSanitizersTrapEndsAFunctionWithOddTypes) {
  EXPECT_THAT(keptValues(R"(
      %x = input i70 0
      %y = call i70 @halved(i70 %x)
      %low = trunc i70 %y to i64
      keep i64 %low
      %z = call i70 @halved(i70 %y)
      keep i32 2)",
                         {6, 0}, R"(
      define i70 @halved(i70 %x) noinline {
        %isOdd = trunc i70 %x to i1
        br i1 %isOdd, label %bad, label %good
      bad:
        call void @llvm.ubsantrap(i8 3)
        br label %good
      good:
        %by = phi i70 [ 1, %0 ], [ 2, %bad ]
        %half = lshr i70 %x, %by
        ret i70 %half
      })"),
              ElementsAre(3, 0));
}

}  // namespace
}  // namespace ocl2spv::test
