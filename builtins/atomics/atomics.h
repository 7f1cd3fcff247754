// Atomics in their three spellings: those of OpenCL 1.x, those of C11, and SPIR-V's own.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "builtins/registry/shapes.h"

namespace ocl2spv::builtins::atomics {

using enum spv::Op;

using enum Spelling;

spirv::Value initialise(Call& call);

inline constexpr Opcodes kAdd{OpAtomicIAdd, OpAtomicIAdd, OpAtomicFAddEXT};
/// A float is negated and added.
inline constexpr Opcodes kSubtract{OpAtomicISub, OpAtomicISub, OpAtomicFAddEXT};
inline constexpr Opcodes kMin{OpAtomicSMin, OpAtomicUMin, OpAtomicFMinEXT};
inline constexpr Opcodes kMax{OpAtomicSMax, OpAtomicUMax, OpAtomicFMaxEXT};

inline constexpr Scalars kWords = kInt | kUInt | kLong | kULong;
inline constexpr Pattern kPointer = kT.pointer(kWritable);

// Only the atom_ names take 64 bits.
inline constexpr Overload kLegacyStep32{.scalars = kInt | kUInt, .result = kT, .parameters = {kPointer}};
inline constexpr Overload kLegacyUpdate32{.scalars = kInt | kUInt, .result = kT, .parameters = {kPointer, kT}};
inline constexpr Overload kLegacyExchange32{
    .scalars = kInt | kUInt | kFloat, .result = kT, .parameters = {kPointer, kT}};
inline constexpr Overload kLegacyCompare32{.scalars = kInt | kUInt, .result = kT, .parameters = {kPointer, kT, kT}};
inline constexpr Overload kLegacyStep{.scalars = kWords, .result = kT, .parameters = {kPointer}};
inline constexpr Overload kLegacyUpdate{.scalars = kWords, .result = kT, .parameters = {kPointer, kT}};
inline constexpr Overload kLegacyCompare{.scalars = kWords, .result = kT, .parameters = {kPointer, kT, kT}};

inline constexpr auto kLegacyRows = std::to_array<Row>({
    {"atomic_add", kLegacyUpdate32, Atomic{Legacy, kAdd}},
    {"atomic_sub", kLegacyUpdate32, Atomic{Legacy, kSubtract}},
    {"atomic_xchg", kLegacyExchange32, Atomic{Legacy, OpAtomicExchange}},
    {"atomic_inc", kLegacyStep32, Atomic{Legacy, OpAtomicIIncrement}},
    {"atomic_dec", kLegacyStep32, Atomic{Legacy, OpAtomicIDecrement}},
    {"atomic_min", kLegacyUpdate32, Atomic{Legacy, kMin}},
    {"atomic_max", kLegacyUpdate32, Atomic{Legacy, kMax}},
    {"atomic_and", kLegacyUpdate32, Atomic{Legacy, OpAtomicAnd}},
    {"atomic_or", kLegacyUpdate32, Atomic{Legacy, OpAtomicOr}},
    {"atomic_xor", kLegacyUpdate32, Atomic{Legacy, OpAtomicXor}},
    {"atomic_cmpxchg", kLegacyCompare32, Atomic{Legacy, OpAtomicCompareExchange}},
    {"atom_add", kLegacyUpdate, Atomic{Legacy, kAdd}},
    {"atom_sub", kLegacyUpdate, Atomic{Legacy, kSubtract}},
    {"atom_xchg", kLegacyUpdate, Atomic{Legacy, OpAtomicExchange}},
    {"atom_inc", kLegacyStep, Atomic{Legacy, OpAtomicIIncrement}},
    {"atom_dec", kLegacyStep, Atomic{Legacy, OpAtomicIDecrement}},
    {"atom_min", kLegacyUpdate, Atomic{Legacy, kMin}},
    {"atom_max", kLegacyUpdate, Atomic{Legacy, kMax}},
    {"atom_and", kLegacyUpdate, Atomic{Legacy, OpAtomicAnd}},
    {"atom_or", kLegacyUpdate, Atomic{Legacy, OpAtomicOr}},
    {"atom_xor", kLegacyUpdate, Atomic{Legacy, OpAtomicXor}},
    {"atom_cmpxchg", kLegacyCompare, Atomic{Legacy, OpAtomicCompareExchange}},
});

inline constexpr target::Feature kFloatAtomics = "cl_ext_float_atomics";
inline constexpr Scalars kStorable = kWords | kFloat | kDouble;
inline constexpr Pattern kObject = kT.atomic().pointer(kWritable);

/// An overload for the types of C11, and the same for those that cl_ext_float_atomics adds.
constexpr std::array<Overload, 2> andFor(Scalars floats, Overload overload) {
  std::array both{overload, overload};
  both[1].scalars = floats;
  both[1].feature = kFloatAtomics;
  return both;
}

/// The overloads of an _explicit name: they end in orders and an optional scope.
template <const auto& plain, std::size_t orders = 1>
inline constexpr auto kExplicit = [] {
  auto overloads = plain;
  for (Overload& overload : overloads) {
    std::fill_n(std::ranges::find(overload.parameters, Pattern{}), orders + 1, kWord);
    overload.optional = 1;
  }
  return overloads;
}();

inline constexpr auto kInitialise = andFor(kHalf, {.scalars = kStorable, .parameters = {kObject, kT}});
inline constexpr auto kLoad = andFor(kHalf, {.scalars = kStorable, .result = kT, .parameters = {kObject}});
inline constexpr auto kStore = kInitialise;
inline constexpr auto kExchange = andFor(kHalf, {.scalars = kStorable, .result = kT, .parameters = {kObject, kT}});
inline constexpr std::array kCompare{
    Overload{.scalars = kStorable, .result = number(kBool), .parameters = {kObject, kPointer, kT}}};
// atomic_uintptr_t and atomic_intptr_t take an operand of the other sign too.
inline constexpr std::array kBitwise{
    Overload{.scalars = kWords, .result = kT, .parameters = {kObject, kT.asInteger()}}};
inline constexpr std::array kArithmetic{
    kBitwise[0], Overload{.scalars = kFloats, .result = kT, .parameters = {kObject, kT}, .feature = kFloatAtomics}};
inline constexpr std::array kTestAndSet{Overload{.result = number(kBool), .parameters = {kObject}}};
inline constexpr std::array kClear{Overload{.parameters = {kObject}}};

inline constexpr auto kC11Rows = std::to_array<Row>({
    {"atomic_init", kInitialise, Custom{initialise, {OpStore}}},
    {"atomic_load", kLoad, Atomic{C11, OpAtomicLoad}},
    {"atomic_load_explicit", kExplicit<kLoad>, Atomic{C11, OpAtomicLoad}},
    {"atomic_store", kStore, Atomic{C11, OpAtomicStore}},
    {"atomic_store_explicit", kExplicit<kStore>, Atomic{C11, OpAtomicStore}},
    {"atomic_exchange", kExchange, Atomic{C11, OpAtomicExchange}},
    {"atomic_exchange_explicit", kExplicit<kExchange>, Atomic{C11, OpAtomicExchange}},
    {"atomic_compare_exchange_strong", kCompare, Atomic{C11, OpAtomicCompareExchange}},
    {"atomic_compare_exchange_strong_explicit", kExplicit<kCompare, 2>, Atomic{C11, OpAtomicCompareExchange}},
    {"atomic_compare_exchange_weak", kCompare, Atomic{C11, OpAtomicCompareExchange}},
    {"atomic_compare_exchange_weak_explicit", kExplicit<kCompare, 2>, Atomic{C11, OpAtomicCompareExchange}},
    {"atomic_fetch_add", kArithmetic, Atomic{C11, kAdd}},
    {"atomic_fetch_add_explicit", kExplicit<kArithmetic>, Atomic{C11, kAdd}},
    {"atomic_fetch_sub", kArithmetic, Atomic{C11, kSubtract}},
    {"atomic_fetch_sub_explicit", kExplicit<kArithmetic>, Atomic{C11, kSubtract}},
    {"atomic_fetch_min", kArithmetic, Atomic{C11, kMin}},
    {"atomic_fetch_min_explicit", kExplicit<kArithmetic>, Atomic{C11, kMin}},
    {"atomic_fetch_max", kArithmetic, Atomic{C11, kMax}},
    {"atomic_fetch_max_explicit", kExplicit<kArithmetic>, Atomic{C11, kMax}},
    {"atomic_fetch_and", kBitwise, Atomic{C11, OpAtomicAnd}},
    {"atomic_fetch_and_explicit", kExplicit<kBitwise>, Atomic{C11, OpAtomicAnd}},
    {"atomic_fetch_or", kBitwise, Atomic{C11, OpAtomicOr}},
    {"atomic_fetch_or_explicit", kExplicit<kBitwise>, Atomic{C11, OpAtomicOr}},
    {"atomic_fetch_xor", kBitwise, Atomic{C11, OpAtomicXor}},
    {"atomic_fetch_xor_explicit", kExplicit<kBitwise>, Atomic{C11, OpAtomicXor}},
    {"atomic_flag_test_and_set", kTestAndSet, Atomic{C11, OpAtomicFlagTestAndSet}},
    {"atomic_flag_test_and_set_explicit", kExplicit<kTestAndSet>, Atomic{C11, OpAtomicFlagTestAndSet}},
    {"atomic_flag_clear", kClear, Atomic{C11, OpAtomicFlagClear}},
    {"atomic_flag_clear_explicit", kExplicit<kClear>, Atomic{C11, OpAtomicFlagClear}},
});

inline constexpr Overload kSpirvLoad{
    .scalars = kNumbers, .result = kT, .parameters = {kT.pointer(kAnySpace), kWord, kWord}};
inline constexpr Overload kSpirvStore{.scalars = kNumbers, .parameters = {kPointer, kWord, kWord, kT}};
inline constexpr Overload kSpirvStep{.scalars = kIntegers, .result = kT, .parameters = {kPointer, kWord, kWord}};
inline constexpr Overload kSpirvExchange{.scalars = kNumbers, .result = kT, .parameters = {kPointer, kWord, kWord, kT}};
inline constexpr Overload kSpirvInteger{.scalars = kIntegers, .result = kT, .parameters = kSpirvExchange.parameters};
inline constexpr Overload kSpirvFloat{.scalars = kFloats, .result = kT, .parameters = kSpirvExchange.parameters};
inline constexpr Overload kSpirvCompare{
    .scalars = kNumbers, .result = kT, .parameters = {kPointer, kWord, kWord, kWord, kT, kT}};
inline constexpr Overload kSpirvTestAndSet{.result = number(kBool), .parameters = kSpirvStep.parameters};
inline constexpr Overload kSpirvClear{.parameters = kSpirvStep.parameters};

inline constexpr auto kSpirvRows = std::to_array<Row>({
    {"__spirv_AtomicLoad", kSpirvLoad, Atomic{Spirv, OpAtomicLoad}},
    {"__spirv_AtomicStore", kSpirvStore, Atomic{Spirv, OpAtomicStore}},
    {"__spirv_AtomicExchange", kSpirvExchange, Atomic{Spirv, OpAtomicExchange}},
    {"__spirv_AtomicIIncrement", kSpirvStep, Atomic{Spirv, OpAtomicIIncrement}},
    {"__spirv_AtomicIDecrement", kSpirvStep, Atomic{Spirv, OpAtomicIDecrement}},
    {"__spirv_AtomicIAdd", kSpirvInteger, Atomic{Spirv, OpAtomicIAdd}},
    {"__spirv_AtomicISub", kSpirvInteger, Atomic{Spirv, OpAtomicISub}},
    {"__spirv_AtomicSMin", kSpirvInteger, Atomic{Spirv, OpAtomicSMin}},
    {"__spirv_AtomicUMin", kSpirvInteger, Atomic{Spirv, OpAtomicUMin}},
    {"__spirv_AtomicSMax", kSpirvInteger, Atomic{Spirv, OpAtomicSMax}},
    {"__spirv_AtomicUMax", kSpirvInteger, Atomic{Spirv, OpAtomicUMax}},
    {"__spirv_AtomicAnd", kSpirvInteger, Atomic{Spirv, OpAtomicAnd}},
    {"__spirv_AtomicOr", kSpirvInteger, Atomic{Spirv, OpAtomicOr}},
    {"__spirv_AtomicXor", kSpirvInteger, Atomic{Spirv, OpAtomicXor}},
    {"__spirv_AtomicFAddEXT", kSpirvFloat, Atomic{Spirv, OpAtomicFAddEXT}},
    {"__spirv_AtomicFMinEXT", kSpirvFloat, Atomic{Spirv, OpAtomicFMinEXT}},
    {"__spirv_AtomicFMaxEXT", kSpirvFloat, Atomic{Spirv, OpAtomicFMaxEXT}},
    {"__spirv_AtomicCompareExchange", kSpirvCompare, Atomic{Spirv, OpAtomicCompareExchange}},
    // The strong form serves for the weak one, whose instruction ends at SPIR-V 1.3.
    {"__spirv_AtomicCompareExchangeWeak", kSpirvCompare, Atomic{Spirv, OpAtomicCompareExchange}},
    {"__spirv_AtomicFlagTestAndSet", kSpirvTestAndSet, Atomic{Spirv, OpAtomicFlagTestAndSet}},
    {"__spirv_AtomicFlagClear", kSpirvClear, Atomic{Spirv, OpAtomicFlagClear}},
});

}  // namespace ocl2spv::builtins::atomics
