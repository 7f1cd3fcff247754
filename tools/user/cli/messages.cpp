#include "messages.h"

#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <utility>

#include "process/descriptor.h"
#include "support/text.h"

namespace ocl2spv::cli {

Failure failure(Code code, std::string_view file, std::string message) {
  return {{Diagnostic{.code = code, .message = std::move(message), .input = std::string(file)}}};
}

Failure systemFailure(std::string_view file, std::string_view whatFailed) {
  const char* reason = std::strerror(errno);
  return failure(Code::InputOutput, file, std::string(whatFailed) + ": " + reason);
}

std::string inputName(const std::string& path) { return path == "-" ? "<stdin>" : path; }

std::string inputNames(std::span<const std::string> paths) {
  std::string names;
  for (const std::string& path : paths) names.append(names.empty() ? "" : ", ").append(inputName(path));
  return names;
}

void printMessage(std::string_view text) { process::writeAll(STDERR_FILENO, visibleLines(text)); }

void printDiagnostics(std::span<const Diagnostic> diagnostics) {
  std::string log;
  for (const Diagnostic& diagnostic : diagnostics) log.append(format(diagnostic)).append("\n");
  printMessage(log);
}

void printDiagnostic(const Diagnostic& diagnostic) { printDiagnostics({&diagnostic, 1}); }

}  // namespace ocl2spv::cli
