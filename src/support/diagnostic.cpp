#include <ocl2spv/diagnostic.hpp>

#include <string>
#include <string_view>

#include "support/text.h"

namespace ocl2spv {
namespace {

std::string_view label(Severity severity) {
  switch (severity) {
    case Severity::Error: return "error";
    case Severity::Warning: return "warning";
    case Severity::Note: return "note";
  }
  return "error";
}

}  // namespace

std::string_view name(Code code) {
  switch (code) {
    case Code::Internal: return "internal";
    case Code::InvalidOption: return "invalid-option";
    case Code::InputOutput: return "input-output";
    case Code::NotBitcode: return "not-bitcode";
    case Code::DamagedInput: return "damaged-input";
    case Code::InvalidIr: return "invalid-ir";
    case Code::ForeignTarget: return "foreign-target";
    case Code::UnsupportedConstruct: return "unsupported-construct";
    case Code::Recursion: return "recursion";
    case Code::UndefinedSymbol: return "undefined-symbol";
    case Code::BuiltinSignature: return "builtin-signature";
    case Code::UnsupportedBuiltin: return "unsupported-builtin";
    case Code::TargetLacksFeature: return "target-lacks-feature";
    case Code::LimitExceeded: return "limit-exceeded";
    case Code::LinkConflict: return "link-conflict";
    case Code::InvalidModule: return "invalid-module";
    case Code::Remark: return "remark";
    case Code::Cancelled: return "cancelled";
    case Code::NewerInput: return "newer-input";
    case Code::InvalidSource: return "invalid-source";
  }
  return "unknown";
}

std::string format(const Diagnostic& diagnostic) {
  std::string text;
  if (!diagnostic.input.empty() && diagnostic.input != diagnostic.file) text += diagnostic.input + ": ";
  if (!diagnostic.file.empty()) {
    text += diagnostic.file;
    if (diagnostic.line != 0) text += ":" + std::to_string(diagnostic.line);
    if (diagnostic.line != 0 && diagnostic.column != 0) text += ":" + std::to_string(diagnostic.column);
    text += ": ";
  }
  text.append(label(diagnostic.severity)).append(": ").append(diagnostic.message);
  text.append(" [").append(name(diagnostic.code)).append("]");
  return visibleLine(text);
}

}  // namespace ocl2spv
