#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

namespace ocl2spv::difftest {

/// What the modules given to the translator held: opcodes, integer widths, vector lengths and intrinsics.
class Coverage {
 public:
  /// Takes bitcode or text.
  void addModule(std::string_view ir);

  /// One entry a line, as `addLine` reads them in another process.
  [[nodiscard]] std::string lines() const;
  /// Returns false for a line of another kind.
  bool addLine(const std::string& line);

  [[nodiscard]] std::string report() const;

 private:
  /// Puts numbers in their order.
  struct Order {
    bool operator()(const std::string& left, const std::string& right) const;
  };

  std::map<std::string, std::set<std::string, Order>> seen_;
};

}  // namespace ocl2spv::difftest
