#pragma once

#include <ocl2spv/ocl2spv.hpp>

#include <algorithm>
#include <stdexcept>
#include <string>
#include <string_view>

#include "harness/translate.h"

namespace ocl2spv::test {

/// A translation that must succeed, with its reflection.
class Reflected {
 public:
  explicit Reflected(std::string_view ir, Options options = {}) {
    options.reflect = true;
    result_ = tryTranslate(ir, options);
    if (!result_.ok()) throw std::runtime_error(buildLog(result_.diagnostics));
  }

  [[nodiscard]] const Words& words() const { return result_.words; }
  [[nodiscard]] const Reflection& all() const { return result_.reflection.value(); }

  const Kernel& operator[](const std::string& name) const {
    const auto found = std::ranges::find(all().kernels, name, &Kernel::name);
    if (found == all().kernels.end()) throw std::runtime_error("no kernel " + name);
    return *found;
  }

 private:
  Result result_;
};

}  // namespace ocl2spv::test
