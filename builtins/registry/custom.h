// The builtins that a runtime registers. They go before those of the registry.
#pragma once

#include <ocl2spv/custom_builtin.hpp>

#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "builtins/registry/parameter_list.h"
#include "builtins/registry/registry.h"

namespace ocl2spv::builtins {

class CustomBuiltins {
 public:
  /// Throws Refusal with InvalidOption. The definitions must outlive this object, and it what `resolve` returns.
  explicit CustomBuiltins(std::span<const CustomBuiltin> definitions);

  /// Whether the function is to be imported, even by a complete program. If so, declares what it requires.
  bool keepImport(spirv::Module& module, const Declaration& declaration) const;

  /// Empty unless the function is registered as an instruction.
  [[nodiscard]] Builtin resolve(const Declaration& declaration) const;

 private:
  struct Entry {
    const CustomBuiltin* definition;
    std::optional<std::vector<ParameterType>> parameters;
  };

  /// The first entry that fits. Throws Refusal if only the name does, and no builtin of OpenCL has it.
  [[nodiscard]] const Entry* find(const Declaration& declaration) const;

  std::unordered_map<std::string_view, std::vector<Entry>> entries_;
};

}  // namespace ocl2spv::builtins
