// What a family of builtins is made of. docs/adding-a-builtin.md shows how to use it.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "builtins/call.h"
#include "builtins/pattern.h"
#include "builtins/registry.h"

namespace ocl2spv::builtins {

/// Writes one call and returns its result, if it has one.
using Generator = spirv::Value (*)(Call&);

/// Binds a generator's parameters: with<compareLanes, spv::Op::OpFOrdEqual>. They may be constexpr structs.
template <auto generate, auto... parameters>
spirv::Value with(Call& call) {
  return generate(call, parameters...);
}

/// A view of one constexpr overload or of an array of them.
class Overloads : public std::span<const Overload> {
 public:
  // NOLINTBEGIN(*-explicit-constructor)
  constexpr Overloads(const Overload& one) : span(&one, 1) {}
  template <std::size_t count>
  constexpr Overloads(const std::array<Overload, count>& several) : span(several) {}
  // NOLINTEND(*-explicit-constructor)
};

/// One name. Neighbouring rows may share a name if their overloads differ; any other repetition fails the build.
struct Row {
  /// A __spirv_ name stands here without its _R suffix.
  std::string_view name;
  Overloads overloads;
  Generator generator;
  /// The OpenCL extension or feature that each call needs from the target.
  target::Feature feature;
  /// The plain name is the builtin too, as for printf. Names that start with "__" are so without saying.
  bool hasCLinkage = false;
};

/// A row that a rule made from a name.
struct Recipe {
  std::vector<Overload> overloads;
  Builtin generator;
  target::Feature feature;
};

/// Stands for the rows of a family whose names are a product, such as convert_<type><lanes>[_sat][_<rounding>].
struct Rule {
  std::string_view prefix;
  /// Gets what follows the prefix, and returns nothing if that makes no builtin's name.
  std::optional<Recipe> (*parse)(std::string_view rest);
  /// All that `parse` accepts.
  std::vector<std::string> (*list)();
};

struct Family {
  std::string_view name;  ///< As a heading: "Integer functions".
  std::span<const Row> rows;
  std::span<const Rule> rules;
};

}  // namespace ocl2spv::builtins
