#include "frontend/log.h"

#include <clang/Basic/SourceManager.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>

#include "frontend/files.h"
#include "support/llvm_versions.h"
#include "support/text.h"

namespace ocl2spv::frontend {
namespace {

bool isNameCharacter(char character) { return llvm::isAlnum(character) || character == '_'; }

/// As a function, a type, a macro or an extension. The names of its parameters do not count.
bool declares(llvm::StringRef header, llvm::StringRef name) {
  if (name.empty() || !llvm::all_of(name, isNameCharacter)) return false;
  for (std::size_t at = 0; (at = header.find(name, at + 1)) != llvm::StringRef::npos;) {
    const llvm::StringRef after = header.drop_front(at + name.size());
    if (isNameCharacter(header[at - 1]) || after.empty() || isNameCharacter(after.front())) continue;
    if (after.ltrim().starts_with("(") || after.starts_with(" : begin") || name.ends_with("_t") ||
        header.take_front(at).ends_with("#define "))
      return true;
  }
  return false;
}

Declarations neededFor(llvm::StringRef message) {
  Declarations needed = Declarations::Table;
  for (const llvm::StringRef name : llvm::drop_begin(llvm::split(message, '\''))) {
    if (!declares(builtInHeader(kFullHeader), name)) continue;
    if (!declares(builtInHeader(kVendorHeader), name)) return Declarations::FullHeader;
    needed = Declarations::TableAndVendors;
  }
  return needed;
}

std::string withoutMemoryFolder(llvm::StringRef text) {
  std::string rest;
  for (const llvm::StringRef piece : llvm::split(text, llvm::StringRef(kMemoryFolder))) rest += piece;
  return rest;
}

/// Clang leaves those in the names of files as they are.
std::string withoutControls(llvm::StringRef text, bool keepsColours) {
  std::string visible;
  while (keepsColours && text.contains("\x1b[")) {
    const auto [before, after] = text.split("\x1b[");
    const bool isColour = after.ltrim("0123456789;").starts_with("m");
    visible += visibleLines(before) + (isColour ? "\x1b[" : "\\x1b[");
    text = after;
  }
  return visible + visibleLines(text);
}

Severity severityOf(clang::DiagnosticsEngine::Level level) {
  if (level >= clang::DiagnosticsEngine::Error) return Severity::Error;
  return level == clang::DiagnosticsEngine::Warning ? Severity::Warning : Severity::Note;
}

}  // namespace

Log::Log(const clang::DiagnosticOptions& options, Code code) : options_(options), code_(code) {
  stream_.enable_colors(versioned::showsColours(options, false));
  if (code == Code::InvalidOption) printer_.setPrefix("ocl2spv");
}

void Log::BeginSourceFile(const clang::LangOptions& language, const clang::Preprocessor* preprocessor) {
  printer_.BeginSourceFile(language, preprocessor);
}

void Log::EndSourceFile() { printer_.EndSourceFile(); }

void Log::HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& report) {
  DiagnosticConsumer::HandleDiagnostic(level, report);
  printer_.HandleDiagnostic(level, report);
  llvm::SmallString<128> message;
  report.FormatDiagnostic(message);
  Diagnostic& diagnostic = diagnostics_.emplace_back(
      Diagnostic{.severity = severityOf(level), .code = code_, .message = withoutMemoryFolder(message)});
  // Of a template that does not fit, only a note names what is missing.
  const bool explainsFailure = diagnostic.severity != Severity::Warning && getNumErrors() != 0;
  if (explainsFailure && needed_ != Declarations::FullHeader) needed_ = std::max(needed_, neededFor(message));
  if (!report.hasSourceManager() || report.getLocation().isInvalid()) return;
  const clang::SourceManager& sources = report.getSourceManager();
  const clang::PresumedLoc place = sources.getPresumedLoc(sources.getFileLoc(report.getLocation()));
  if (place.isInvalid()) return;
  diagnostic.file = withoutMemoryFolder(place.getFilename());
  diagnostic.line = place.getLine();
  diagnostic.column = place.getColumn();
}

void Log::appendTo(Outcome& outcome) const {
  outcome.log += withoutControls(withoutMemoryFolder(text_), stream_.colors_enabled());
  llvm::append_range(outcome.diagnostics, diagnostics_);
}

}  // namespace ocl2spv::frontend
