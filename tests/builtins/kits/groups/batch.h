// Many checks in one kernel, since building a program costs far more than running it.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "harness/runtime.h"
#include "numbers.h"

namespace ocl2spv::test {

inline constexpr std::size_t kItems = 64;
inline constexpr std::size_t kWorkGroupSize = 16;
inline constexpr std::size_t kSubGroupSize = 8;

/// The kernel's text may use `i`, the global id; `lane`, the id in the sub-group; and the work-item's own eight bytes
/// `globalCell`, `localCell` and `genericCell`, which is one of the two and cannot be traced to either.
class Batch {
 public:
  /// A work-item's value, or nothing where it is undefined.
  using Expected = std::function<std::optional<Bits>(std::size_t item)>;

  /// An expression that gives each work-item its own of these kItems values.
  std::string input(const Number& type, const std::vector<Bits>& values);
  /// Declares an overloadable function, once.
  void declare(const std::string& prototype);
  void add(const std::string& statements) { body_ += statements + "\n"; }
  /// `about` names the check in a failure, if the expression itself does not.
  void check(const Number& type, const std::string& expression, Expected expected, const std::string& about = "");

  /// Translates the kernel together with `ir`, runs it and compares.
  void run(const std::string& ir = "") const;

 private:
  struct Check {
    std::string about;
    Expected expected;
  };

  std::set<std::string> declarations_;
  std::string body_;
  std::vector<Bits> inputs_;
  std::vector<Check> checks_;
};

std::vector<Bits> perItem(const std::function<Bits(std::size_t item)>& value);

/// Bit n is the predicate of work-item n: among the groups are all true, all false, and one exception to each.
inline constexpr Bits kTruths = 0x0000'ffff'04fd'5a36;
/// Those predicates as ints. No true one is 1.
std::vector<Bits> predicates();

/// Inputs that pair each of eight values with each.
struct Pairs {
  std::vector<Bits> left;
  std::vector<Bits> right;

  explicit Pairs(const std::vector<Bits>& eight);
};

/// Values for a group to work on: the edges and random bits, or floats whose sums and products are exact.
std::vector<Bits> scatteredValues(const Number& type);

}  // namespace ocl2spv::test
