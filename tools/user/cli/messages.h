#pragma once

#include <ocl2spv/diagnostic.hpp>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ocl2spv::cli {

/// Ends a job with these diagnostics. There are none if Clang has already printed its own.
struct Failure {
  std::vector<Diagnostic> diagnostics;
};

Failure failure(Code code, std::string_view file, std::string message);

/// The failure of a system call on `file`, with the reason that errno holds.
Failure systemFailure(std::string_view file, std::string_view whatFailed);

/// What diagnostics call an input: its path, or "<stdin>" for "-".
std::string inputName(const std::string& path);
std::string inputNames(std::span<const std::string> paths);

/// Writes to standard error in one piece, so that the lines of parallel jobs do not mix.
void printMessage(std::string_view text);
void printDiagnostics(std::span<const Diagnostic> diagnostics);
void printDiagnostic(const Diagnostic& diagnostic);

}  // namespace ocl2spv::cli
