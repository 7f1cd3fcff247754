#pragma once

#include <ocl2spv/export.h>
#include <ocl2spv/diagnostic.hpp>
#include <ocl2spv/target.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace ocl2spv {

struct ValidationOptions {
  std::string name;  ///< Of the module; used in diagnostics only.
  /// Functions that may stay imports although they are named like builtins, each by its symbol or its plain name.
  std::vector<std::string> keptImports;
};

/// Checks a module with SPIRV-Tools and against the rules of the OpenCL environment and of the target. The words may
/// be anything. The result is empty for a valid module, and holds only errors otherwise.
OCL2SPV_API std::vector<Diagnostic> validate(std::span<const std::uint32_t> words, const Target& target = {},
                                             const ValidationOptions& options = {});

struct Disassembly {
  std::string text;  ///< Empty if the words cannot be decoded.
  std::vector<Diagnostic> diagnostics;

  [[nodiscard]] bool ok() const { return diagnostics.empty(); }
};

/// SPIR-V assembly as spirv-as reads it. Ids are named after their types, values and OpName (see Options::keepNames).
/// Control characters in strings are spelled \xNN, so those strings do not read back.
OCL2SPV_API Disassembly disassemble(std::span<const std::uint32_t> words);

}  // namespace ocl2spv
