// Atomics in their three spellings: those of OpenCL 1.x, those of C11, and SPIR-V's own.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "builtins/memory_instructions.h"
#include "builtins/row.h"

namespace ocl2spv::builtins::atomics {

enum class Spelling : std::uint8_t {
  Legacy,  ///< (pointer, values...)
  C11,     ///< (pointer, values...[, order[, scope]])
  Spirv,   ///< (pointer, scope, semantics, values...)
};

spirv::Value initialise(Call& call);
spirv::Value load(Call& call, Spelling spelling);
spirv::Value store(Call& call, Spelling spelling);
/// OpenCL C has one name for all types, so its rows give the update for signed integers and the type picks its kin.
spirv::Value update(Call& call, Spelling spelling, Update operation);
spirv::Value legacyCompareExchange(Call& call);
/// The strong form serves for the weak one, whose instruction ends at SPIR-V 1.3.
spirv::Value compareExchange(Call& call);
spirv::Value spirvCompareExchange(Call& call);
spirv::Value testAndSet(Call& call, Spelling spelling);
spirv::Value clear(Call& call, Spelling spelling);

using enum Spelling;
using enum Update;

inline constexpr Scalars kWords = kInt | kUInt | kLong | kULong;
inline constexpr Pattern kPointer = kT.pointer(kWritable);
inline constexpr Pattern kOption = number(kEnum);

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
    {.name = "atomic_add", .overloads = kLegacyUpdate32, .generator = with<update, Legacy, Add>},
    {.name = "atomic_sub", .overloads = kLegacyUpdate32, .generator = with<update, Legacy, Subtract>},
    {.name = "atomic_xchg", .overloads = kLegacyExchange32, .generator = with<update, Legacy, Exchange>},
    {.name = "atomic_inc", .overloads = kLegacyStep32, .generator = with<update, Legacy, Increment>},
    {.name = "atomic_dec", .overloads = kLegacyStep32, .generator = with<update, Legacy, Decrement>},
    {.name = "atomic_min", .overloads = kLegacyUpdate32, .generator = with<update, Legacy, SignedMin>},
    {.name = "atomic_max", .overloads = kLegacyUpdate32, .generator = with<update, Legacy, SignedMax>},
    {.name = "atomic_and", .overloads = kLegacyUpdate32, .generator = with<update, Legacy, And>},
    {.name = "atomic_or", .overloads = kLegacyUpdate32, .generator = with<update, Legacy, Or>},
    {.name = "atomic_xor", .overloads = kLegacyUpdate32, .generator = with<update, Legacy, Xor>},
    {.name = "atomic_cmpxchg", .overloads = kLegacyCompare32, .generator = legacyCompareExchange},
    {.name = "atom_add", .overloads = kLegacyUpdate, .generator = with<update, Legacy, Add>},
    {.name = "atom_sub", .overloads = kLegacyUpdate, .generator = with<update, Legacy, Subtract>},
    {.name = "atom_xchg", .overloads = kLegacyUpdate, .generator = with<update, Legacy, Exchange>},
    {.name = "atom_inc", .overloads = kLegacyStep, .generator = with<update, Legacy, Increment>},
    {.name = "atom_dec", .overloads = kLegacyStep, .generator = with<update, Legacy, Decrement>},
    {.name = "atom_min", .overloads = kLegacyUpdate, .generator = with<update, Legacy, SignedMin>},
    {.name = "atom_max", .overloads = kLegacyUpdate, .generator = with<update, Legacy, SignedMax>},
    {.name = "atom_and", .overloads = kLegacyUpdate, .generator = with<update, Legacy, And>},
    {.name = "atom_or", .overloads = kLegacyUpdate, .generator = with<update, Legacy, Or>},
    {.name = "atom_xor", .overloads = kLegacyUpdate, .generator = with<update, Legacy, Xor>},
    {.name = "atom_cmpxchg", .overloads = kLegacyCompare, .generator = legacyCompareExchange},
});

inline constexpr std::string_view kFloatAtomics = "cl_ext_float_atomics";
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
    std::fill_n(std::ranges::find(overload.parameters, Pattern{}), orders + 1, kOption);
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
    {.name = "atomic_init", .overloads = kInitialise, .generator = initialise},
    {.name = "atomic_load", .overloads = kLoad, .generator = with<load, C11>},
    {.name = "atomic_load_explicit", .overloads = kExplicit<kLoad>, .generator = with<load, C11>},
    {.name = "atomic_store", .overloads = kStore, .generator = with<store, C11>},
    {.name = "atomic_store_explicit", .overloads = kExplicit<kStore>, .generator = with<store, C11>},
    {.name = "atomic_exchange", .overloads = kExchange, .generator = with<update, C11, Exchange>},
    {.name = "atomic_exchange_explicit", .overloads = kExplicit<kExchange>, .generator = with<update, C11, Exchange>},
    {.name = "atomic_compare_exchange_strong", .overloads = kCompare, .generator = compareExchange},
    {.name = "atomic_compare_exchange_strong_explicit",
     .overloads = kExplicit<kCompare, 2>,
     .generator = compareExchange},
    {.name = "atomic_compare_exchange_weak", .overloads = kCompare, .generator = compareExchange},
    {.name = "atomic_compare_exchange_weak_explicit",
     .overloads = kExplicit<kCompare, 2>,
     .generator = compareExchange},
    {.name = "atomic_fetch_add", .overloads = kArithmetic, .generator = with<update, C11, Add>},
    {.name = "atomic_fetch_add_explicit", .overloads = kExplicit<kArithmetic>, .generator = with<update, C11, Add>},
    {.name = "atomic_fetch_sub", .overloads = kArithmetic, .generator = with<update, C11, Subtract>},
    {.name = "atomic_fetch_sub_explicit",
     .overloads = kExplicit<kArithmetic>,
     .generator = with<update, C11, Subtract>},
    {.name = "atomic_fetch_min", .overloads = kArithmetic, .generator = with<update, C11, SignedMin>},
    {.name = "atomic_fetch_min_explicit",
     .overloads = kExplicit<kArithmetic>,
     .generator = with<update, C11, SignedMin>},
    {.name = "atomic_fetch_max", .overloads = kArithmetic, .generator = with<update, C11, SignedMax>},
    {.name = "atomic_fetch_max_explicit",
     .overloads = kExplicit<kArithmetic>,
     .generator = with<update, C11, SignedMax>},
    {.name = "atomic_fetch_and", .overloads = kBitwise, .generator = with<update, C11, And>},
    {.name = "atomic_fetch_and_explicit", .overloads = kExplicit<kBitwise>, .generator = with<update, C11, And>},
    {.name = "atomic_fetch_or", .overloads = kBitwise, .generator = with<update, C11, Or>},
    {.name = "atomic_fetch_or_explicit", .overloads = kExplicit<kBitwise>, .generator = with<update, C11, Or>},
    {.name = "atomic_fetch_xor", .overloads = kBitwise, .generator = with<update, C11, Xor>},
    {.name = "atomic_fetch_xor_explicit", .overloads = kExplicit<kBitwise>, .generator = with<update, C11, Xor>},
    {.name = "atomic_flag_test_and_set", .overloads = kTestAndSet, .generator = with<testAndSet, C11>},
    {.name = "atomic_flag_test_and_set_explicit",
     .overloads = kExplicit<kTestAndSet>,
     .generator = with<testAndSet, C11>},
    {.name = "atomic_flag_clear", .overloads = kClear, .generator = with<clear, C11>},
    {.name = "atomic_flag_clear_explicit", .overloads = kExplicit<kClear>, .generator = with<clear, C11>},
});

inline constexpr Overload kSpirvLoad{
    .scalars = kNumbers, .result = kT, .parameters = {kT.pointer(kAnySpace), kOption, kOption}};
inline constexpr Overload kSpirvStore{.scalars = kNumbers, .parameters = {kPointer, kOption, kOption, kT}};
inline constexpr Overload kSpirvStep{.scalars = kIntegers, .result = kT, .parameters = {kPointer, kOption, kOption}};
inline constexpr Overload kSpirvExchange{
    .scalars = kNumbers, .result = kT, .parameters = {kPointer, kOption, kOption, kT}};
inline constexpr Overload kSpirvInteger{.scalars = kIntegers, .result = kT, .parameters = kSpirvExchange.parameters};
inline constexpr Overload kSpirvFloat{.scalars = kFloats, .result = kT, .parameters = kSpirvExchange.parameters};
inline constexpr Overload kSpirvCompare{
    .scalars = kNumbers, .result = kT, .parameters = {kPointer, kOption, kOption, kOption, kT, kT}};
inline constexpr Overload kSpirvTestAndSet{.result = number(kBool), .parameters = kSpirvStep.parameters};
inline constexpr Overload kSpirvClear{.parameters = kSpirvStep.parameters};

inline constexpr auto kSpirvRows = std::to_array<Row>({
    {.name = "__spirv_AtomicLoad", .overloads = kSpirvLoad, .generator = with<load, Spirv>},
    {.name = "__spirv_AtomicStore", .overloads = kSpirvStore, .generator = with<store, Spirv>},
    {.name = "__spirv_AtomicExchange", .overloads = kSpirvExchange, .generator = with<update, Spirv, Exchange>},
    {.name = "__spirv_AtomicIIncrement", .overloads = kSpirvStep, .generator = with<update, Spirv, Increment>},
    {.name = "__spirv_AtomicIDecrement", .overloads = kSpirvStep, .generator = with<update, Spirv, Decrement>},
    {.name = "__spirv_AtomicIAdd", .overloads = kSpirvInteger, .generator = with<update, Spirv, Add>},
    {.name = "__spirv_AtomicISub", .overloads = kSpirvInteger, .generator = with<update, Spirv, Subtract>},
    {.name = "__spirv_AtomicSMin", .overloads = kSpirvInteger, .generator = with<update, Spirv, SignedMin>},
    {.name = "__spirv_AtomicUMin", .overloads = kSpirvInteger, .generator = with<update, Spirv, UnsignedMin>},
    {.name = "__spirv_AtomicSMax", .overloads = kSpirvInteger, .generator = with<update, Spirv, SignedMax>},
    {.name = "__spirv_AtomicUMax", .overloads = kSpirvInteger, .generator = with<update, Spirv, UnsignedMax>},
    {.name = "__spirv_AtomicAnd", .overloads = kSpirvInteger, .generator = with<update, Spirv, And>},
    {.name = "__spirv_AtomicOr", .overloads = kSpirvInteger, .generator = with<update, Spirv, Or>},
    {.name = "__spirv_AtomicXor", .overloads = kSpirvInteger, .generator = with<update, Spirv, Xor>},
    {.name = "__spirv_AtomicFAddEXT", .overloads = kSpirvFloat, .generator = with<update, Spirv, FloatAdd>},
    {.name = "__spirv_AtomicFMinEXT", .overloads = kSpirvFloat, .generator = with<update, Spirv, FloatMin>},
    {.name = "__spirv_AtomicFMaxEXT", .overloads = kSpirvFloat, .generator = with<update, Spirv, FloatMax>},
    {.name = "__spirv_AtomicCompareExchange", .overloads = kSpirvCompare, .generator = spirvCompareExchange},
    {.name = "__spirv_AtomicCompareExchangeWeak", .overloads = kSpirvCompare, .generator = spirvCompareExchange},
    {.name = "__spirv_AtomicFlagTestAndSet", .overloads = kSpirvTestAndSet, .generator = with<testAndSet, Spirv>},
    {.name = "__spirv_AtomicFlagClear", .overloads = kSpirvClear, .generator = with<clear, Spirv>},
});

}  // namespace ocl2spv::builtins::atomics
