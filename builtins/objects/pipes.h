// Pipes. Clang lowers read_pipe and its kin to these unmangled functions, whose last two arguments are the packet's
// size and alignment. All arguments are in SPIR-V's order already.
#pragma once

#include <array>
#include <cstddef>

#include "builtins/objects/common.h"

namespace ocl2spv::builtins::pipes {

using objects::kGenericPointer;
using objects::kWord;
using enum spv::Op;

inline constexpr Pattern kPipe = object(OpTypePipe);
inline constexpr Pattern kReservation = object(OpTypeReserveId);

enum class End : bool { Read, Write };

template <End end, std::size_t index = 0>
inline constexpr auto kIsEnd = end == End::Read ? objects::kIsReadable<index> : objects::kIsWritable<index>;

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

template <spv::Op opcode>
inline constexpr Generator kPlain = with<objects::untypedInstruction, opcode>;
template <spv::Op opcode>
inline constexpr Generator kWorkGroup = with<objects::scopedInstruction, opcode, spv::Scope::Workgroup>;
template <spv::Op opcode>
inline constexpr Generator kSubGroup = with<objects::scopedInstruction, opcode, spv::Scope::Subgroup>;
template <spv::Op opcode>
inline constexpr Generator kAnyGroup = with<objects::spelledScopedInstruction, opcode, spv::Scope::Workgroup>;

inline constexpr auto kRows = std::to_array<Row>({
    {"__read_pipe_2", kTransfer<End::Read>, kPlain<OpReadPipe>},
    {"__write_pipe_2", kTransfer<End::Write>, kPlain<OpWritePipe>},
    {"__read_pipe_4", kReservedTransfer<End::Read>, kPlain<OpReservedReadPipe>},
    {"__write_pipe_4", kReservedTransfer<End::Write>, kPlain<OpReservedWritePipe>},
    {"__reserve_read_pipe", kReserve<End::Read>, kPlain<OpReserveReadPipePackets>},
    {"__reserve_write_pipe", kReserve<End::Write>, kPlain<OpReserveWritePipePackets>},
    {"__commit_read_pipe", kCommit<End::Read>, kPlain<OpCommitReadPipe>},
    {"__commit_write_pipe", kCommit<End::Write>, kPlain<OpCommitWritePipe>},
    {"__work_group_reserve_read_pipe", kReserve<End::Read>, kWorkGroup<OpGroupReserveReadPipePackets>},
    {"__work_group_reserve_write_pipe", kReserve<End::Write>, kWorkGroup<OpGroupReserveWritePipePackets>},
    {"__work_group_commit_read_pipe", kCommit<End::Read>, kWorkGroup<OpGroupCommitReadPipe>},
    {"__work_group_commit_write_pipe", kCommit<End::Write>, kWorkGroup<OpGroupCommitWritePipe>},
    {"__sub_group_reserve_read_pipe", kReserve<End::Read>, kSubGroup<OpGroupReserveReadPipePackets>,
     "cl_khr_subgroups"},
    {"__sub_group_reserve_write_pipe", kReserve<End::Write>, kSubGroup<OpGroupReserveWritePipePackets>,
     "cl_khr_subgroups"},
    {"__sub_group_commit_read_pipe", kCommit<End::Read>, kSubGroup<OpGroupCommitReadPipe>, "cl_khr_subgroups"},
    {"__sub_group_commit_write_pipe", kCommit<End::Write>, kSubGroup<OpGroupCommitWritePipe>, "cl_khr_subgroups"},
    {"__get_pipe_num_packets_ro", kQuery, kPlain<OpGetNumPipePackets>},
    {"__get_pipe_num_packets_wo", kQuery, kPlain<OpGetNumPipePackets>},
    {"__get_pipe_max_packets_ro", kQuery, kPlain<OpGetMaxPipePackets>},
    {"__get_pipe_max_packets_wo", kQuery, kPlain<OpGetMaxPipePackets>},
    {"is_valid_reserve_id", kIsValid, kPlain<OpIsValidReserveId>},
    {"__spirv_ReadPipe", kTransfer<End::Read>, kPlain<OpReadPipe>},
    {"__spirv_WritePipe", kTransfer<End::Write>, kPlain<OpWritePipe>},
    {"__spirv_ReservedReadPipe", kReservedTransfer<End::Read>, kPlain<OpReservedReadPipe>},
    {"__spirv_ReservedWritePipe", kReservedTransfer<End::Write>, kPlain<OpReservedWritePipe>},
    {"__spirv_ReserveReadPipePackets", kReserve<End::Read>, kPlain<OpReserveReadPipePackets>},
    {"__spirv_ReserveWritePipePackets", kReserve<End::Write>, kPlain<OpReserveWritePipePackets>},
    {"__spirv_CommitReadPipe", kCommit<End::Read>, kPlain<OpCommitReadPipe>},
    {"__spirv_CommitWritePipe", kCommit<End::Write>, kPlain<OpCommitWritePipe>},
    {"__spirv_GroupReserveReadPipePackets", kScopedReserve<End::Read>, kAnyGroup<OpGroupReserveReadPipePackets>},
    {"__spirv_GroupReserveWritePipePackets", kScopedReserve<End::Write>, kAnyGroup<OpGroupReserveWritePipePackets>},
    {"__spirv_GroupCommitReadPipe", kScopedCommit<End::Read>, kAnyGroup<OpGroupCommitReadPipe>},
    {"__spirv_GroupCommitWritePipe", kScopedCommit<End::Write>, kAnyGroup<OpGroupCommitWritePipe>},
    {"__spirv_GetNumPipePackets", kQuery, kPlain<OpGetNumPipePackets>},
    {"__spirv_GetMaxPipePackets", kQuery, kPlain<OpGetMaxPipePackets>},
    {"__spirv_IsValidReserveId", kIsValid, kPlain<OpIsValidReserveId>},
});

}  // namespace ocl2spv::builtins::pipes
