#pragma once

#include <ocl2spv/ocl2spv.h>
#include <ocl2spv/diagnostic.hpp>
#include <ocl2spv/reflection.hpp>

#include <memory>
#include <ocl2spv/builtins.hpp>
#include <string>
#include <utility>
#include <vector>

namespace ocl2spv::capi {

/// Makes and owns the C structs for C++ ones. They point into the originals, which must not move afterwards.
class Views {
 public:
  const ocl2spv_diagnostic* of(const Diagnostic& diagnostic);
  const ocl2spv_reflection* of(const Reflection& reflection);
  /// This one keeps the original too.
  const ocl2spv_builtin_info* own(BuiltinInfo builtin);

 private:
  const ocl2spv_kernel* of(const Kernel& kernel);
  const ocl2spv_occupancy* of(const Occupancy& occupancy);
  const ocl2spv_argument* of(const KernelArgument& argument);
  const ocl2spv_specialization_constant* of(const SpecializationConstant& constant);
  static const char* of(const std::string& text) { return text.c_str(); }

  template <class T>
  auto listOf(const std::vector<T>& items);

  template <class T>
  const T* keep(T value) {
    auto kept = std::make_shared<T>(std::move(value));
    kept_.push_back(kept);
    return kept.get();
  }

  std::vector<std::shared_ptr<void>> kept_;
};

}  // namespace ocl2spv::capi
