// The vocabulary in which rows state the signatures that they accept.
//
// An overload has one type variable, T, which ranges over `scalars` and `lanes`. Its result and parameters are
// patterns over T. So `gentype fract(gentype, gentype*)` is
//
//   Overload{.scalars = kFloats, .lanes = kAnyLanes, .result = kT, .parameters = {kT, kT.pointer(kWritable)}}
//
// A pattern checks the IR's type and, where the symbol is mangled, the mangled one. In __spirv_ names the signs of
// mangled integers are ignored, and an enum passes for a 32-bit integer.
#pragma once

#include <array>
#include <cstdint>

#include "builtins/registry/registry.h"
#include "spirv/value.h"
#include "target/known_names.h"

namespace ocl2spv::builtins {

/// A set of small numbers. The tag keeps sets of different things apart.
template <typename Tag>
struct Set {
  std::uint32_t bits = 0;

  static constexpr Set of(unsigned member) { return {member < 32 ? 1U << member : 0}; }
  [[nodiscard]] constexpr bool empty() const { return bits == 0; }
  [[nodiscard]] constexpr bool meets(Set other) const { return (bits & other.bits) != 0; }
  friend constexpr Set operator|(Set left, Set right) { return {left.bits | right.bits}; }
  friend constexpr bool operator==(Set, Set) = default;
};

/// The first eleven members follow mangle::kNumberNames.
using Scalars = Set<struct ScalarsTag>;
inline constexpr Scalars kChar = Scalars::of(0);
inline constexpr Scalars kUChar = Scalars::of(1);
inline constexpr Scalars kShort = Scalars::of(2);
inline constexpr Scalars kUShort = Scalars::of(3);
inline constexpr Scalars kInt = Scalars::of(4);
inline constexpr Scalars kUInt = Scalars::of(5);
inline constexpr Scalars kLong = Scalars::of(6);
inline constexpr Scalars kULong = Scalars::of(7);
inline constexpr Scalars kHalf = Scalars::of(8);
inline constexpr Scalars kFloat = Scalars::of(9);
inline constexpr Scalars kDouble = Scalars::of(10);
inline constexpr Scalars kBool = Scalars::of(11);
/// size_t and ptrdiff_t: as wide as an address.
inline constexpr Scalars kSize = Scalars::of(12);
inline constexpr Scalars kPtrDiff = Scalars::of(13);
/// 32 bits in the IR, and mangled as an enum, int or uint.
inline constexpr Scalars kEnum = Scalars::of(14);
inline constexpr Scalars kSigned = kChar | kShort | kInt | kLong;
inline constexpr Scalars kUnsigned = kUChar | kUShort | kUInt | kULong;
inline constexpr Scalars kIntegers = kSigned | kUnsigned;
inline constexpr Scalars kFloats = kHalf | kFloat | kDouble;
inline constexpr Scalars kNumbers = kIntegers | kFloats;

using Lanes = Set<struct LanesTag>;
inline constexpr Lanes kScalar = Lanes::of(1);
inline constexpr Lanes kVectors = Lanes::of(2) | Lanes::of(3) | Lanes::of(4) | Lanes::of(8) | Lanes::of(16);
inline constexpr Lanes kAnyLanes = kScalar | kVectors;

using Spaces = Set<struct SpacesTag>;
constexpr Spaces spaceOf(spv::StorageClass storage) { return Spaces::of(static_cast<unsigned>(storage)); }
inline constexpr Spaces kPrivate = spaceOf(spv::StorageClass::Function);
inline constexpr Spaces kGlobal = spaceOf(spv::StorageClass::CrossWorkgroup);
inline constexpr Spaces kConstant = spaceOf(spv::StorageClass::UniformConstant);
inline constexpr Spaces kLocal = spaceOf(spv::StorageClass::Workgroup);
inline constexpr Spaces kGeneric = spaceOf(spv::StorageClass::Generic);
inline constexpr Spaces kWritable = kPrivate | kGlobal | kLocal | kGeneric;
inline constexpr Spaces kAnySpace = kWritable | kConstant;

/// A result or a parameter. Start from a constant or a function below, and refine it with the methods.
struct Pattern {
  enum class Form : std::uint8_t { Absent, Void, Number, Object, Anything, ThroughPointer };
  /// How the lane type follows from T's.
  enum class Relation : std::uint8_t { Same, Signed, Unsigned, Integer, Doubled };

  Form form = Form::Absent;
  Relation relation = Relation::Same;
  bool isAtomic = false;
  Scalars scalars;  ///< Empty: by `relation`.
  Lanes lanes;      ///< Empty: those of T.
  Spaces spaces;    ///< If not empty, this is a pointer, and the other fields describe its pointee.
  spv::Op opcode = spv::Op::OpNop;

  template <typename Field>
  [[nodiscard]] constexpr Pattern changed(Field Pattern::* field, Field value) const {
    Pattern copy = *this;
    copy.*field = value;
    return copy;
  }

  /// Integers as wide as T: signed, unsigned, or either.
  [[nodiscard]] constexpr Pattern asSigned() const { return changed(&Pattern::relation, Relation::Signed); }
  [[nodiscard]] constexpr Pattern asUnsigned() const { return changed(&Pattern::relation, Relation::Unsigned); }
  [[nodiscard]] constexpr Pattern asInteger() const { return changed(&Pattern::relation, Relation::Integer); }
  /// Integers of T's sign and twice its width.
  [[nodiscard]] constexpr Pattern doubled() const { return changed(&Pattern::relation, Relation::Doubled); }
  /// Any of these lane types, whatever T's is.
  [[nodiscard]] constexpr Pattern of(Scalars others) const { return changed(&Pattern::scalars, others); }
  [[nodiscard]] constexpr Pattern withLanes(Lanes others) const { return changed(&Pattern::lanes, others); }
  [[nodiscard]] constexpr Pattern scalar() const { return withLanes(kScalar); }
  [[nodiscard]] constexpr Pattern atomic() const { return changed(&Pattern::isAtomic, true); }
  [[nodiscard]] constexpr Pattern pointer(Spaces into) const { return changed(&Pattern::spaces, into); }

  friend constexpr bool operator==(const Pattern&, const Pattern&) = default;
};

inline constexpr Pattern kT{.form = Pattern::Form::Number};
inline constexpr Pattern kVoid{.form = Pattern::Form::Void};
/// Any value. kAnything.pointer(spaces) is a pointer with any pointee, or an argument passed with byval.
inline constexpr Pattern kAnything{.form = Pattern::Form::Anything};
/// A result that is returned through a first IR parameter (sret), which `parameters` leaves out.
inline constexpr Pattern kThroughPointer{.form = Pattern::Form::ThroughPointer};

/// A number that does not depend on T: number(kUInt), number(kInt | kFloat, 4).
constexpr Pattern number(Scalars scalars, unsigned lanes = 1) { return kT.of(scalars).withLanes(Lanes::of(lanes)); }
/// A value of an opaque type: object(spv::Op::OpTypeSampler).
constexpr Pattern object(spv::Op opcode) { return {.form = Pattern::Form::Object, .opcode = opcode}; }

struct Overload {
  Scalars scalars = kInt;  ///< T's lane types, from kChar to kBool.
  Lanes lanes = kScalar;
  Pattern result = kVoid;
  std::array<Pattern, 10> parameters;
  std::uint8_t optional = 0;  ///< This many of the last parameters may be left out.
  bool takesMore = false;     ///< Any arguments may follow, as parameters or through "...".
  bool isConversion = false;  ///< A __spirv_ name may end in _sat and a rounding mode.
  /// Whatever the patterns cannot say. It is asked only about a declaration that fits them.
  bool (*condition)(const Declaration&) = nullptr;
  target::Feature feature;  ///< What this overload needs besides its row's feature.
};

}  // namespace ocl2spv::builtins
