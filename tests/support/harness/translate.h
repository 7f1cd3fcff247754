#pragma once

#include <ocl2spv/ocl2spv.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "harness/compile.h"
#include "harness/files.h"

// These functions throw when their expectation is not met, which fails the test with the reason.
// "IR" is bitcode or .ll text. Text without a "target triple" line gets spir64's triple and data layout.
namespace ocl2spv::test {

/// What a module may do that is otherwise a failure.
struct Allowed {
  std::vector<std::string> imports;
  /// Part of a message with which the validator is known to refuse a legal module.
  std::string validatorFault;
};

/// Validates a module with the library and with the external spirv-val, and looks for imports.
void requireValid(std::span<const std::uint32_t> words, const Target& target = {}, const Allowed& allowed = {});

/// Translates, and requires a valid module.
Words translateIr(std::string_view ir, const Options& options = {}, const Allowed& allowed = {});
Words translateSource(std::string_view source, const Clang& clang = {}, const Options& options = {},
                      const Allowed& allowed = {});

/// Requires a refusal with an error of this code whose message has all the parts, and returns that error.
Diagnostic expectRefusal(std::string_view ir, Code code, const std::vector<std::string>& messageParts = {},
                         const Options& options = {});

/// The options with these SPIR-V extensions allowed by name.
Options granting(std::vector<std::string> extensions, Options options = {});

/// The bare library call, with the input named "test.bc" or "test.ll".
Result tryTranslate(std::string_view ir, const Options& options = {});

/// The diagnostics, one to a line.
std::string buildLog(const std::vector<Diagnostic>& diagnostics);

}  // namespace ocl2spv::test
