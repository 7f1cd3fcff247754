#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "fixture.h"

namespace ocl2spv::test {
namespace {

constexpr const char* kMacros = R"(
#define DECLARE(Verb, access) \
  int OVERLOAD __spirv_##Verb##Pipe(access pipe int4, void*, int, int); \
  int OVERLOAD __spirv_Reserved##Verb##Pipe(access pipe int4, reserve_id_t, int, void*, int, int); \
  reserve_id_t OVERLOAD __spirv_Reserve##Verb##PipePackets(access pipe int4, int, int, int); \
  void OVERLOAD __spirv_Commit##Verb##Pipe(access pipe int4, reserve_id_t, int, int); \
  reserve_id_t OVERLOAD __spirv_GroupReserve##Verb##PipePackets(int, access pipe int4, int, int, int); \
  void OVERLOAD __spirv_GroupCommit##Verb##Pipe(int, access pipe int4, reserve_id_t, int, int); \
  int OVERLOAD __spirv_GetNumPipePackets(access pipe int4, int, int); \
  int OVERLOAD __spirv_GetMaxPipePackets(access pipe int4, int, int);
DECLARE(Read, read_only) DECLARE(Write, write_only)
bool OVERLOAD __spirv_IsValidReserveId(reserve_id_t);
#define $verb_pipe(p, packet) __spirv_$VerbPipe(p, packet, 16, 16)
#define RESERVED(p, id, index, packet) __spirv_Reserved$VerbPipe(p, id, index, packet, 16, 16)
#define reserve_$verb_pipe(p, count) __spirv_Reserve$VerbPipePackets(p, count, 16, 16)
#define commit_$verb_pipe(p, id) __spirv_Commit$VerbPipe(p, id, 16, 16)
#define work_group_reserve_$verb_pipe(p, count) __spirv_GroupReserve$VerbPipePackets(2, p, count, 16, 16)
#define work_group_commit_$verb_pipe(p, id) __spirv_GroupCommit$VerbPipe(2, p, id, 16, 16)
#define get_pipe_num_packets(p) __spirv_GetNumPipePackets(p, 16, 16)
#define get_pipe_max_packets(p) __spirv_GetMaxPipePackets(p, 16, 16)
#define is_valid_reserve_id __spirv_IsValidReserveId
)";

// The same text serves both ends. Each kernel moves 32 packets in runs of 1, 2 or 16, each run in its order.
constexpr const char* kKernels = R"(
#ifndef RESERVED
#define RESERVED $verb_pipe
#endif
#define KERNEL(name) kernel void name($verb_only pipe int4 p, global int4* packets, global int* status)
KERNEL(single) {
  const size_t i = get_global_id(0);
  status[i] = $verb_pipe(p, packets + i);
}
KERNEL(pairs) {
  const size_t i = get_global_id(0);
  status[i] = 0;
  if (i % 2) return;
  reserve_id_t id = reserve_$verb_pipe(p, 2);
  status[i] = !is_valid_reserve_id(id) + RESERVED(p, id, 1, packets + i + 1) + RESERVED(p, id, 0, packets + i);
  commit_$verb_pipe(p, id);
}
KERNEL(work_groups) {
  reserve_id_t id = work_group_reserve_$verb_pipe(p, 16);
  status[get_global_id(0)] = RESERVED(p, id, get_local_id(0), packets + get_global_id(0));
  work_group_commit_$verb_pipe(p, id);
}
KERNEL(queries) {
  status[0] = get_pipe_num_packets(p);
  status[1] = get_pipe_max_packets(p);
  status[2] = is_valid_reserve_id(reserve_$verb_pipe(p, 100));
})";

using Packets = std::vector<std::array<int, 4>>;
constexpr int kCapacity = 40;
constexpr int kCount = 32;

class Pipe {
 public:
  Pipe() {
    cl_int status = CL_SUCCESS;
    cl_mem pipe =
        clCreatePipe(Device::current().context(), 0, sizeof(Packets::value_type), kCapacity, nullptr, &status);
    check(status, "clCreatePipe");
    pipe_ = {pipe, clReleaseMemObject};
  }

  /// Returns each work-item's status.
  std::vector<int> move(const Program& end, const std::string& kernel, Packets& packets) const {
    std::vector<int> status(kCount, 99);
    end.run(kernel, {.global = {kCount}, .local = {16}}, {scalar(pipe_.get()), buffer(packets), buffer(status)});
    return status;
  }

  [[nodiscard]] std::vector<int> query(const Program& end) const {
    std::vector<int> status(3, 99);
    end.run("queries", {}, {scalar(pipe_.get()), buffer(Packets(1)), buffer(status)});
    return status;
  }

 private:
  Owned<cl_mem> pipe_;
};

void expectTransfer(const Program& writer, const Program& reader, const std::string& kernel, int run) {
  SCOPED_TRACE(kernel);
  const Pipe pipe;
  Packets sent;
  for (int index = 0; index < kCount; ++index) sent.push_back({index, -index, index << 20, 7});
  Packets received(kCount);
  EXPECT_EQ(pipe.move(writer, kernel, sent), std::vector(kCount, 0));
  EXPECT_EQ(pipe.query(writer), (std::vector{kCount, kCapacity, 0}));
  EXPECT_EQ(pipe.query(reader), (std::vector{kCount, kCapacity, 0}));
  EXPECT_EQ(pipe.move(reader, kernel, received), std::vector(kCount, 0));
  for (int index = 0; index < kCount; ++index) EXPECT_EQ(received[index][0] % run, index % run);
  std::ranges::sort(received);
  EXPECT_EQ(received, sent);
  for (const int status : pipe.move(reader, "single", received)) EXPECT_LT(status, 0) << "the pipe is empty";
}

TEST_P(Spelled, PipesMovePacketsInEveryForm) {
  if (!deviceHas("__opencl_c_pipes")) GTEST_SKIP() << "no pipes";
  const auto buildEnd = [](const std::string& verb, const std::string& capital) {
    const std::vector<std::pair<std::string, std::string>> words{{"$verb", verb}, {"$Verb", capital}};
    return build(fill(kMacros, words), fill(kKernels, words));
  };
  const Program writer = buildEnd("write", "Write");
  const Program reader = buildEnd("read", "Read");
  expectTransfer(writer, reader, "single", 1);
  expectTransfer(writer, reader, "pairs", 2);
  expectTransfer(writer, reader, "work_groups", 16);
}

TEST(Pipes, OldBitcodeKeepsReservationsAndTheNullOne) {
  if (!deviceHas("__opencl_c_pipes")) GTEST_SKIP() << "no pipes";
  const auto buildEnd = [](const std::string& verb, const Clang& clang) {
    // Newer versions of clang cannot compile CLK_NULL_RESERVE_ID.
    const std::string null = "kernel void null(global int* out) { *out = is_valid_reserve_id(CLK_NULL_RESERVE_ID); }";
    return buildSource(fill(kKernels, {{"$verb", verb}}) + null, clang);
  };
  const Program writer = buildEnd("write", {.version = 14, .flags = "-O0"});
  const Program reader = buildEnd("read", {.version = 14});
  expectTransfer(writer, reader, "pairs", 2);
  for (const Program& program : {writer, reader}) {
    std::vector<int> isValid{99};
    program.run("null", {}, {buffer(isValid)});
    EXPECT_EQ(isValid[0], 0);
  }
}

}  // namespace
}  // namespace ocl2spv::test
