#pragma once

#include <llvm/ADT/StringRef.h>
#include <ocl2spv/diagnostic.hpp>

#include <exception>
#include <string>
#include <utility>

#include "support/text.h"

namespace ocl2spv::input {

/// Ends the reading of all inputs. LLVM is built without exceptions, so never throw from a callback that it calls.
class Failure : public std::exception {
 public:
  explicit Failure(Diagnostic diagnostic) : diagnostic_(std::move(diagnostic)) {}

  [[nodiscard]] const Diagnostic& diagnostic() const { return diagnostic_; }
  [[nodiscard]] const char* what() const noexcept override { return diagnostic_.message.c_str(); }

 private:
  Diagnostic diagnostic_;
};

[[noreturn]] inline void fail(Code code, llvm::StringRef input, std::string message, llvm::StringRef function = {}) {
  throw Failure({.code = code, .message = std::move(message), .input = input.str(), .function = function.str()});
}

}  // namespace ocl2spv::input
