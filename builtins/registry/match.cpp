// Each type of a declaration becomes the set of lane types that it may stand for: the IR knows no signs, so that can be
// two. T has at most 72 values, which are simply tried in turn.
#include "builtins/registry/match.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <span>

#include "mangle/words.h"

namespace ocl2spv::builtins {
namespace {

using Form = Pattern::Form;
using Relation = Pattern::Relation;

constexpr Scalars operator&(Scalars left, Scalars right) { return {left.bits & right.bits}; }

Scalars integersOf(unsigned width) {
  switch (width) {
    case 8: return kChar | kUChar;
    case 16: return kShort | kUShort;
    case 32: return kInt | kUInt;
    case 64: return kLong | kULong;
    default: return {};
  }
}

Scalars scalarsOf(spirv::Type type) {
  if (type.isBool()) return kBool;
  if (type.isInteger()) return integersOf(type.width());
  return type.isFloat() ? scalarOf({.kind = mangle::Kind::Float, .width = type.width()}) : Scalars{};
}

/// A result or parameter of the declaration. For a pointer, `scalars`, `lanes` and `isAtomic` describe the pointee.
struct Actual {
  spirv::Type type;
  Scalars scalars;
  Lanes lanes;
  bool isAtomic = false;
  bool mayBeObject = true;
};

/// The lane types that a mangled type leaves open.
Scalars scalarsOf(const mangle::Type& mangled, bool ignoresSigns) {
  if (mangled.kind == mangle::Kind::Named) return ignoresSigns ? kEnum | kInt | kUInt : kEnum;
  if (!mangled.isInteger()) return scalarOf(mangled);
  return (ignoresSigns ? integersOf(mangled.width) : scalarOf(mangled)) | (mangled.width == 32 ? kEnum : Scalars{});
}

Actual describe(spirv::Type type, const mangle::Type* mangled, const Declaration& declaration) {
  Actual actual{.type = type, .scalars = kNumbers | kBool | kEnum, .lanes = kAnyLanes};
  if (!type.isPointer()) {
    actual.scalars = scalarsOf(type) | (type.isInteger() && type.width() == 32 ? kEnum : Scalars{});
    actual.lanes = Lanes::of(type.lanes());
  }
  const bool isSpirv = declaration.signature.isSpirvSpelling();
  // SYCL's templates have types that depend on their arguments, such as a vector of N lanes.
  if (mangled != nullptr && (!isSpirv || mangled->kind != mangle::Kind::Other)) {
    const bool hasSameShape =
        mangled->indirections == (type.isPointer() ? 1 : 0) && actual.lanes.meets(Lanes::of(mangled->lanes));
    actual.scalars = hasSameShape ? actual.scalars & scalarsOf(*mangled, isSpirv) : Scalars{};
    actual.lanes = Lanes::of(mangled->lanes);
    if (!isSpirv) {
      // Clang's table gives atomic_store an atomic_half by value, which is a plain half in the IR.
      if (type.isPointer()) actual.isAtomic = mangled->isAtomic;
      actual.mayBeObject = mangled->kind == mangle::Kind::Named;
    }
  }
  const Scalars addresses = actual.scalars & integersOf(declaration.addressBits);
  if (addresses.meets(kUnsigned)) actual.scalars = actual.scalars | kSize;
  if (addresses.meets(kSigned)) actual.scalars = actual.scalars | kPtrDiff;
  return actual;
}

struct Variable {
  Scalars scalar;
  unsigned width;
  Lanes lanes;
};

Scalars scalarsFor(const Pattern& pattern, const Variable& t) {
  if (!pattern.scalars.empty()) return pattern.scalars;
  switch (pattern.relation) {
    case Relation::Same: return t.scalar;
    case Relation::Signed: return integersOf(t.width) & kSigned;
    case Relation::Unsigned: return integersOf(t.width) & kUnsigned;
    case Relation::Integer: return integersOf(t.width);
    case Relation::Doubled: return integersOf(2 * t.width) & (t.scalar.meets(kSigned) ? kSigned : kUnsigned);
  }
  return {};
}

/// The part of a pattern that does not depend on T.
bool fitsForm(const Pattern& pattern, const Actual& actual) {
  const bool isPointer = !pattern.spaces.empty();
  if (isPointer && !(actual.type.isPointer() && pattern.spaces.meets(spaceOf(actual.type.storage())))) return false;
  switch (pattern.form) {
    case Form::Absent: return false;
    case Form::Void:
    case Form::ThroughPointer: return isPointer || actual.type.isVoid();
    case Form::Anything: return !actual.type.isVoid();
    case Form::Object: return actual.mayBeObject && (isPointer || actual.type.opcode() == pattern.opcode);
    // Device libraries declare the atomics of C11 on plain pointers too.
    case Form::Number: return isPointer == actual.type.isPointer() && (pattern.isAtomic || !actual.isAtomic);
  }
  return false;
}

bool fitsNumber(const Pattern& pattern, const Actual& actual, const Variable& t) {
  if (pattern.form != Form::Number) return true;
  return scalarsFor(pattern, t).meets(actual.scalars) &&
         (pattern.lanes.empty() ? t.lanes : pattern.lanes).meets(actual.lanes);
}

template <typename Predicate>
bool someVariable(const Overload& overload, Predicate holds) {
  for (unsigned index = 0; index <= mangle::kNumberNames.size(); ++index) {
    if (!overload.scalars.meets(Scalars::of(index))) continue;
    const unsigned width = index < mangle::kNumberNames.size() ? mangle::kNumberNames[index].width : 0;
    for (const unsigned lanes : mangle::kLaneCounts) {
      if (overload.lanes.meets(Lanes::of(lanes)) && holds({Scalars::of(index), width, Lanes::of(lanes)})) return true;
    }
  }
  return false;
}

/// A suffix such as _Rint4 must agree with the IR, unless the result is no number.
bool fitsNamedResult(const Declaration& declaration) {
  const std::optional<mangle::Type>& named = declaration.signature.result;
  if (!named || !named->isNumber() || named->isPointer() || declaration.result.isPointer()) return true;
  return !describe(declaration.result, &*named, declaration).scalars.empty();
}

}  // namespace

Scalars scalarOf(const mangle::Type& type) {
  if (type.kind == mangle::Kind::Bool) return kBool;
  for (unsigned index = 0; index < mangle::kNumberNames.size(); ++index) {
    const mangle::NumberName& number = mangle::kNumberNames[index];
    if (number.kind == type.kind && number.width == type.width) return Scalars::of(index);
  }
  return {};
}

bool fits(const Overload& overload, const Declaration& declaration) {
  const mangle::Signature& signature = declaration.signature;
  if ((signature.suffix.saturates || signature.suffix.rounding) && !overload.isConversion) return false;
  if (declaration.returnsThroughPointer != (overload.result.form == Form::ThroughPointer)) return false;
  const auto parameters = std::span(declaration.parameters).subspan(declaration.returnsThroughPointer ? 1 : 0);
  if (signature.isMangled && signature.parameters.size() != parameters.size()) return false;

  const std::size_t most =
      std::ranges::find(overload.parameters, Form::Absent, &Pattern::form) - overload.parameters.begin();
  if (parameters.size() + overload.optional < most) return false;
  if ((parameters.size() > most || declaration.isVariadic) && !overload.takesMore) return false;

  const Actual result = describe(declaration.result, nullptr, declaration);
  if (!fitsForm(overload.result, result) || !fitsNamedResult(declaration)) return false;
  const std::size_t count = std::min(most, parameters.size());
  std::array<Actual, std::tuple_size_v<decltype(overload.parameters)>> actuals;
  for (std::size_t index = 0; index < count; ++index) {
    const mangle::Type* mangled = signature.isMangled ? &signature.parameters[index] : nullptr;
    actuals[index] = describe(parameters[index], mangled, declaration);
    if (!fitsForm(overload.parameters[index], actuals[index])) return false;
  }

  const auto fitsAll = [&](const Variable& t) {
    for (std::size_t index = 0; index < count; ++index) {
      if (!fitsNumber(overload.parameters[index], actuals[index], t)) return false;
    }
    return fitsNumber(overload.result, result, t);
  };
  return someVariable(overload, fitsAll) && (overload.condition == nullptr || overload.condition(declaration));
}

}  // namespace ocl2spv::builtins
