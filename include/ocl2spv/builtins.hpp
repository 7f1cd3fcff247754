#pragma once

#include <ocl2spv/export.h>

#include <string>
#include <string_view>
#include <vector>

namespace ocl2spv {

/// A name that the translator knows as a builtin.
struct BuiltinInfo {
  std::string name;    ///< "fmin", "convert_int4_sat", or a __spirv_ name without its _R suffix.
  std::string family;  ///< A heading, such as "Integer functions".
  /// The OpenCL extensions and features that some or all overloads need, apart from those for their types.
  std::vector<std::string> features;
};

/// Every builtin once, family by family.
OCL2SPV_API std::vector<BuiltinInfo> listBuiltins();

/// What a builtin becomes: "OpIAdd", "OpExtInst:fmax" for one of OpenCL.std, "BuiltIn:WorkgroupId" for a variable.
/// There are several where the types choose, and none for a formula or an unknown name.
OCL2SPV_API std::vector<std::string> builtinInstructions(std::string_view name);

}  // namespace ocl2spv
