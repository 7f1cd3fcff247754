// SPV_KHR_cooperative_matrix with the additions of SPV_INTEL_joint_matrix, which SYCL's joint_matrix is made of.
#pragma once

#include <array>
#include <cstddef>

#include "builtins/registry/shapes.h"

namespace ocl2spv::builtins::matrices {

/// The last argument is the value of every element.
spirv::Value fill(Call& call, spv::Op opcode);
/// A load or a store, which has its memory layout at the argument `layout`.
spirv::Value access(Call& call, spv::Op opcode, std::size_t layout);
spirv::Value multiplyAdd(Call& call);
spirv::Value length(Call& call);
/// The address of one of the work-item's elements, from the address of a matrix.
spirv::Value element(Call& call);

inline constexpr Pattern kMatrix = object(newer::OpTypeCooperativeMatrixKHR);
inline constexpr Pattern kMemory = kAnything.pointer(kGlobal | kLocal | kGeneric);
inline constexpr Pattern kCount = number(kEnum | kIntegers);
inline constexpr Pattern kOwnAddress = kAnything.pointer(kPrivate | kGeneric);

inline constexpr Overload kFill{.result = kMatrix, .parameters = {kAnything}};
inline constexpr Overload kFillChecked{.result = kMatrix, .parameters = {kWord, kWord, kWord, kWord, kAnything}};
// These end in a stride and in memory operands.
inline constexpr Overload kLoad{.result = kMatrix, .parameters = {kMemory, kWord, kCount, kWord}, .optional = 1};
inline constexpr Overload kStore{.parameters = {kMemory, kMatrix, kWord, kCount, kWord}, .optional = 1};
inline constexpr Overload kLoadAt{
    .result = kMatrix, .parameters = {kMemory, kWord, kWord, kWord, kCount, kWord}, .optional = 1};
inline constexpr Overload kStoreAt{.parameters = {kMemory, kWord, kWord, kMatrix, kWord, kCount, kWord}, .optional = 1};
inline constexpr Overload kLoadChecked{
    .result = kMatrix, .parameters = {kMemory, kWord, kWord, kWord, kWord, kWord, kCount, kWord}, .optional = 1};
inline constexpr Overload kStoreChecked{
    .parameters = {kMemory, kWord, kWord, kMatrix, kWord, kWord, kWord, kCount, kWord}, .optional = 1};
inline constexpr Overload kProduct{.result = kMatrix, .parameters = {kMatrix, kMatrix, kMatrix, kCount}, .optional = 1};
inline constexpr Overload kLength{.result = kCount, .parameters = {kMatrix}};
inline constexpr Overload kElement{.result = kOwnAddress, .parameters = {kOwnAddress, kCount}};
inline constexpr Overload kCoordinates{.result = number(kUInt, 2), .parameters = {kMatrix, kCount}};
inline constexpr Overload kPrefetch{.parameters = {kMemory, kWord, kWord, kWord, kWord, kCount}};

template <spv::Op opcode>
inline constexpr Custom kFills{with<fill, opcode>, {opcode}};
template <spv::Op opcode, std::size_t layout>
inline constexpr Custom kAccesses{with<access, opcode, layout>, {opcode}};

inline constexpr auto kRows = std::to_array<Row>({
    {"__spirv_CompositeConstruct", kFill, kFills<spv::Op::OpCompositeConstruct>},
    {"__spirv_CooperativeMatrixLoadKHR", kLoad, kAccesses<newer::OpCooperativeMatrixLoadKHR, 1>},
    {"__spirv_CooperativeMatrixStoreKHR", kStore, kAccesses<newer::OpCooperativeMatrixStoreKHR, 2>},
    {"__spirv_CooperativeMatrixMulAddKHR", kProduct, Custom{multiplyAdd, {newer::OpCooperativeMatrixMulAddKHR}}},
    {"__spirv_CooperativeMatrixLengthKHR", kLength, Custom{length, {newer::OpCooperativeMatrixLengthKHR}}},
    {"__spirv_AccessChain", kElement, Custom{element, {spv::Op::OpAccessChain}}},
    {"__spirv_CooperativeMatrixConstructCheckedINTEL", kFillChecked,
     kFills<newer::OpCooperativeMatrixConstructCheckedINTEL>},
    {"__spirv_CooperativeMatrixLoadCheckedINTEL", kLoadChecked,
     kAccesses<newer::OpCooperativeMatrixLoadCheckedINTEL, 3>},
    {"__spirv_CooperativeMatrixStoreCheckedINTEL", kStoreChecked,
     kAccesses<newer::OpCooperativeMatrixStoreCheckedINTEL, 4>},
    {"__spirv_CooperativeMatrixLoadOffsetINTEL", kLoadAt, kAccesses<newer::OpCooperativeMatrixLoadOffsetINTEL, 3>},
    {"__spirv_CooperativeMatrixStoreOffsetINTEL", kStoreAt, kAccesses<newer::OpCooperativeMatrixStoreOffsetINTEL, 4>},
    {"__spirv_JointMatrixGetElementCoordINTEL", kCoordinates, Instruction{newer::OpJointMatrixGetElementCoordINTEL}},
    {"__spirv_CooperativeMatrixPrefetchINTEL", kPrefetch,
     ByGrammar{newer::OpCooperativeMatrixPrefetchINTEL, 0b10110, true}},
});

}  // namespace ocl2spv::builtins::matrices
