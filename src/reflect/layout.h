// Sizes in memory by OpenCL's rules. Sums stop at the largest number, and do not wrap.
#pragma once

#include <cstdint>
#include <unordered_map>

#include "inspect/binary.h"

namespace ocl2spv::reflect {

struct Layout {
  std::uint64_t size = 0;
  std::uint64_t alignment = 1;

  /// Places `next` after what is there already.
  void append(Layout next);
};

class Layouts {
 public:
  explicit Layouts(const inspect::Binary& binary);

  [[nodiscard]] Layout ofType(std::uint32_t type) const;
  [[nodiscard]] Layout ofVariable(inspect::Instruction variable) const;

 private:
  [[nodiscard]] Layout measure(inspect::Instruction type) const;
  [[nodiscard]] Layout measureStruct(inspect::Instruction type) const;

  const inspect::Binary& binary_;
  std::unordered_map<std::uint32_t, Layout> types_;
};

}  // namespace ocl2spv::reflect
