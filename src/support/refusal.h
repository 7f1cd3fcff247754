#pragma once

#include <ocl2spv/diagnostic.hpp>

#include <stdexcept>
#include <string>

namespace ocl2spv {

/// Thrown where input cannot be translated. The stage that catches it knows the function and the source line, and
/// turns it into a Diagnostic. LLVM is built without exceptions, so never throw from a callback that LLVM calls.
class Refusal : public std::runtime_error {
 public:
  Refusal(Code code, const std::string& reason) : std::runtime_error(reason), code_(code) {}

  [[nodiscard]] Code code() const { return code_; }

 private:
  Code code_;
};

/// For what SPIR-V can express, if only with an extension.
inline Refusal notImplemented(const std::string& construct, Code code = Code::UnsupportedConstruct) {
  return {code, "ocl2spv does not implement " + construct};
}

/// A refusal by the target. Its text ("needs cl_khr_fp64") continues a sentence about whatever asked for the feature.
class MissingFeature : public Refusal {
 public:
  explicit MissingFeature(const std::string& feature) : Refusal(Code::TargetLacksFeature, "needs " + feature) {}

  /// The same, with the construct that has the need: "needs X for an indirect call".
  [[nodiscard]] Refusal of(const std::string& construct) const { return {code(), what() + (" for " + construct)}; }
};

}  // namespace ocl2spv
