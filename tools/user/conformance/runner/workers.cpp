#include "runner/workers.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>
#include <ocl2spv/builtins.hpp>
#include <ocl2spv/validate.hpp>

#include <cstring>
#include <filesystem>
#include <set>
#include <vector>

#include "common/system.h"
#include "input/program.h"
#include "mangle/signature.h"

namespace ocl2spv::conformance {
namespace {

bool print(const std::vector<Diagnostic>& diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics) llvm::errs() << format(diagnostic) << "\n";
  return diagnostics.empty();
}

std::set<std::string> familiesOf(const llvm::Module& module) {
  std::set<std::string> undefined;
  for (const llvm::GlobalValue& global : module.global_values()) {
    if (global.isDeclaration() && !global.getName().starts_with("llvm.")) {
      undefined.emplace(mangle::parse(global.getName()).stem());
    }
  }
  std::set<std::string> families;
  for (const BuiltinInfo& builtin : listBuiltins()) {
    if (undefined.erase(builtin.name) != 0) families.insert(builtin.family);
  }
  if (!undefined.empty()) families.insert("(other external names)");
  if (families.empty()) families.insert("(no builtins)");
  return families;
}

}  // namespace

bool printFacts(const std::string& path) {
  const std::string bytes = readFile(path);
  const Input file{path, bytes};
  std::vector<Diagnostic> diagnostics;
  const Options options{.debugInfo = DebugInfo::None};
  Budget budget(options, {&file, 1});
  const std::optional<input::Program> program = input::read({&file, 1}, options, budget, diagnostics);
  if (!program) return print(diagnostics);
  for (const llvm::Function& function : *program->module) {
    const bool isPromised = program->isLibrary ? function.hasExternalLinkage()
                                               : function.getCallingConv() == llvm::CallingConv::SPIR_KERNEL;
    if (isPromised && !function.isDeclaration()) llvm::outs() << "symbol " << llvm::toHex(function.getName()) << "\n";
  }
  for (const std::string& family : familiesOf(*program->module)) llvm::outs() << "family " << family << "\n";
  return true;
}

bool validateFile(const std::string& path, Environment environment) {
  const std::string bytes = readFile(path);
  const std::string name = std::filesystem::path(path).filename();
  if (bytes.empty() || bytes.size() % sizeof(std::uint32_t) != 0) {
    return print(
        {{.code = Code::InvalidModule, .message = "the file is not a sequence of 32-bit words", .input = name}});
  }
  std::vector<std::uint32_t> words(bytes.size() / sizeof(std::uint32_t));
  std::memcpy(words.data(), bytes.data(), bytes.size());
  return print(validate(words, {.environment = environment}, {.name = name}));
}

}  // namespace ocl2spv::conformance
