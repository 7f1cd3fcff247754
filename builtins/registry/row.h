// What a family of builtins is made of. docs/internals/adding-a-builtin.md shows how to use it.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "builtins/registry/pattern.h"
#include "builtins/registry/writes.h"

namespace ocl2spv::builtins {

/// A view of one overload or of several.
class Overloads : public std::span<const Overload> {
 public:
  // NOLINTBEGIN(*-explicit-constructor)
  constexpr Overloads(const Overload& one) : span(&one, 1) {}
  template <std::size_t count>
  constexpr Overloads(const std::array<Overload, count>& several) : span(several) {}
  Overloads(const std::vector<Overload>& several) : span(several) {}
  // NOLINTEND(*-explicit-constructor)
};

/// One name. Neighbouring rows may share a name if their overloads differ; any other repetition fails the build.
struct Row {
  /// A __spirv_ name stands here without its _R suffix.
  std::string_view name;
  Overloads overloads;
  Writes writes;
  /// The OpenCL extension or feature that each call needs from the target.
  target::Feature feature;
  /// The plain name is the builtin too, as for printf. Names that start with "__" are so without saying.
  bool hasCLinkage = false;
  /// For a builtin that SPIR-V has no instruction for: the function of the fallbacks that stands for it on any target.
  std::string_view function;
};

inline constexpr std::string_view kExtendedPrefix = "__spirv_ocl_";

/// The row may live only during the call.
using RowVisitor = std::function<void(const Row&)>;

/// Stands for the rows of a family whose names are a product, such as convert_<type><lanes>[_sat][_<rounding>].
struct Rule {
  std::string_view prefix;
  /// Gets what follows the prefix, and visits its rows if that makes a builtin's name. They need no name themselves.
  void (*parse)(std::string_view rest, const RowVisitor& visit);
  /// All that `parse` accepts.
  std::vector<std::string> (*list)();
};

struct Family {
  std::string_view name;  ///< As a heading: "Integer functions".
  std::span<const Row> rows;
  std::span<const Rule> rules;
  /// For the manual: what stands for those that a target lacks, and what that needs. Empty if nothing does.
  std::string_view fallback;
};

}  // namespace ocl2spv::builtins
