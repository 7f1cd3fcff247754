#pragma once

#include <clang/Basic/DiagnosticOptions.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <llvm/Support/raw_ostream.h>

#include <string>
#include <vector>

#include "frontend/frontend.h"

namespace ocl2spv::frontend {

/// Where the builtins come from. Clang's table is several times faster than its header, but lacks most vendors' ones.
enum class Declarations : std::uint8_t { Table, TableAndVendors, FullHeader };

/// Keeps Clang's diagnostics, both as text and apart.
class Log : public clang::DiagnosticConsumer {
 public:
  Log(const clang::DiagnosticOptions& options, Code code);

  void BeginSourceFile(const clang::LangOptions& language, const clang::Preprocessor* preprocessor) override;
  void EndSourceFile() override;
  void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& report) override;

  llvm::raw_ostream& stream() { return stream_; }
  /// The least that has all the builtins which the errors name.
  [[nodiscard]] Declarations needed() const { return needed_; }
  void appendTo(Outcome& outcome) const;

 private:
  clang::DiagnosticOptions options_;
  Code code_;
  std::string text_;
  llvm::raw_string_ostream stream_{text_};
  clang::TextDiagnosticPrinter printer_{stream_, options_};
  std::vector<Diagnostic> diagnostics_;
  Declarations needed_ = Declarations::Table;
};

}  // namespace ocl2spv::frontend
