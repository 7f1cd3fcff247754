// Pipes. Clang lowers read_pipe and its kin to these unmangled functions, whose last two arguments are the packet's
// size and alignment. All arguments are in SPIR-V's order already.
#pragma once

#include <array>
#include <cstddef>

#include "builtins/registry/shapes.h"

namespace ocl2spv::builtins::pipes {

using enum spv::Op;
using enum Group;

inline constexpr Pattern kPipe = object(OpTypePipe);
inline constexpr Pattern kReservation = object(OpTypeReserveId);

enum class End : bool { Read, Write };

template <End end, std::size_t index = 0>
inline constexpr auto kIsEnd = end == End::Read ? kIsReadable<index> : kIsWritable<index>;

template <End end>
inline constexpr Overload kTransfer{
    .result = kWord, .parameters = {kPipe, kGenericPointer, kWord, kWord}, .condition = kIsEnd<end>};
template <End end>
inline constexpr Overload kReservedTransfer{.result = kWord,
                                            .parameters = {kPipe, kReservation, kWord, kGenericPointer, kWord, kWord},
                                            .condition = kIsEnd<end>};
template <End end>
inline constexpr Overload kReserve{
    .result = kReservation, .parameters = {kPipe, kWord, kWord, kWord}, .condition = kIsEnd<end>};
template <End end>
inline constexpr Overload kCommit{.parameters = {kPipe, kReservation, kWord, kWord}, .condition = kIsEnd<end>};
template <End end>
inline constexpr Overload kScopedReserve{
    .result = kReservation, .parameters = {kWord, kPipe, kWord, kWord, kWord}, .condition = kIsEnd<end, 1>};
template <End end>
inline constexpr Overload kScopedCommit{.parameters = {kWord, kPipe, kReservation, kWord, kWord},
                                        .condition = kIsEnd<end, 1>};
inline constexpr Overload kQuery{.result = kWord, .parameters = {kPipe, kWord, kWord}};
inline constexpr Overload kIsValid{.result = number(kBool), .parameters = {kReservation}};

inline constexpr auto kRows = std::to_array<Row>({
    {"__read_pipe_2", kTransfer<End::Read>, Instruction{OpReadPipe}},
    {"__write_pipe_2", kTransfer<End::Write>, Instruction{OpWritePipe}},
    {"__read_pipe_4", kReservedTransfer<End::Read>, Instruction{OpReservedReadPipe}},
    {"__write_pipe_4", kReservedTransfer<End::Write>, Instruction{OpReservedWritePipe}},
    {"__reserve_read_pipe", kReserve<End::Read>, Instruction{OpReserveReadPipePackets}},
    {"__reserve_write_pipe", kReserve<End::Write>, Instruction{OpReserveWritePipePackets}},
    {"__commit_read_pipe", kCommit<End::Read>, Instruction{OpCommitReadPipe}},
    {"__commit_write_pipe", kCommit<End::Write>, Instruction{OpCommitWritePipe}},
    {"__work_group_reserve_read_pipe", kReserve<End::Read>, Scoped{Work, OpGroupReserveReadPipePackets}},
    {"__work_group_reserve_write_pipe", kReserve<End::Write>, Scoped{Work, OpGroupReserveWritePipePackets}},
    {"__work_group_commit_read_pipe", kCommit<End::Read>, Scoped{Work, OpGroupCommitReadPipe}},
    {"__work_group_commit_write_pipe", kCommit<End::Write>, Scoped{Work, OpGroupCommitWritePipe}},
    {"__sub_group_reserve_read_pipe", kReserve<End::Read>, Scoped{Sub, OpGroupReserveReadPipePackets},
     "cl_khr_subgroups"},
    {"__sub_group_reserve_write_pipe", kReserve<End::Write>, Scoped{Sub, OpGroupReserveWritePipePackets},
     "cl_khr_subgroups"},
    {"__sub_group_commit_read_pipe", kCommit<End::Read>, Scoped{Sub, OpGroupCommitReadPipe}, "cl_khr_subgroups"},
    {"__sub_group_commit_write_pipe", kCommit<End::Write>, Scoped{Sub, OpGroupCommitWritePipe}, "cl_khr_subgroups"},
    {"__get_pipe_num_packets_ro", kQuery, Instruction{OpGetNumPipePackets}},
    {"__get_pipe_num_packets_wo", kQuery, Instruction{OpGetNumPipePackets}},
    {"__get_pipe_max_packets_ro", kQuery, Instruction{OpGetMaxPipePackets}},
    {"__get_pipe_max_packets_wo", kQuery, Instruction{OpGetMaxPipePackets}},
    {"is_valid_reserve_id", kIsValid, Instruction{OpIsValidReserveId}},
    {"__spirv_ReadPipe", kTransfer<End::Read>, Instruction{OpReadPipe}},
    {"__spirv_WritePipe", kTransfer<End::Write>, Instruction{OpWritePipe}},
    {"__spirv_ReservedReadPipe", kReservedTransfer<End::Read>, Instruction{OpReservedReadPipe}},
    {"__spirv_ReservedWritePipe", kReservedTransfer<End::Write>, Instruction{OpReservedWritePipe}},
    {"__spirv_ReserveReadPipePackets", kReserve<End::Read>, Instruction{OpReserveReadPipePackets}},
    {"__spirv_ReserveWritePipePackets", kReserve<End::Write>, Instruction{OpReserveWritePipePackets}},
    {"__spirv_CommitReadPipe", kCommit<End::Read>, Instruction{OpCommitReadPipe}},
    {"__spirv_CommitWritePipe", kCommit<End::Write>, Instruction{OpCommitWritePipe}},
    {"__spirv_GroupReserveReadPipePackets", kScopedReserve<End::Read>, Scoped{Argument, OpGroupReserveReadPipePackets}},
    {"__spirv_GroupReserveWritePipePackets", kScopedReserve<End::Write>,
     Scoped{Argument, OpGroupReserveWritePipePackets}},
    {"__spirv_GroupCommitReadPipe", kScopedCommit<End::Read>, Scoped{Argument, OpGroupCommitReadPipe}},
    {"__spirv_GroupCommitWritePipe", kScopedCommit<End::Write>, Scoped{Argument, OpGroupCommitWritePipe}},
    {"__spirv_GetNumPipePackets", kQuery, Instruction{OpGetNumPipePackets}},
    {"__spirv_GetMaxPipePackets", kQuery, Instruction{OpGetMaxPipePackets}},
    {"__spirv_IsValidReserveId", kIsValid, Instruction{OpIsValidReserveId}},
});

}  // namespace ocl2spv::builtins::pipes
