#include "engine/trial.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>
#include <spirv/unified1/spirv.hpp11>

#include <cstring>
#include <filesystem>

#include "engine/cases.h"
#include "engine/cause.h"
#include "engine/escape.h"

namespace ocl2spv::conformance {
namespace {

constexpr std::string_view kRunner = "ocl2spv-conform";

// One pass, so that a file named "{out}" stays what it is.
Words fillIn(const Words& command, const Case& subject, const Column& column, const std::string& module) {
  Words words;
  for (llvm::StringRef pattern : command) {
    std::string& word = words.emplace_back();
    while (!pattern.empty()) {
      if (pattern.consume_front("{in}")) {
        word += subject.path;
      } else if (pattern.consume_front("{out}")) {
        word += module;
      } else if (pattern.consume_front("{env}")) {
        word += column.environment;
      } else {
        word += pattern.front();
        pattern = pattern.drop_front();
      }
    }
  }
  return words;
}

Words validation(const Column& column, const std::string& module) {
  return {siblingProgram(kRunner), "--target-env=" + column.environment, "--validate", module};
}

struct Interface {
  llvm::StringSet<> offered;  ///< Entry points and exports.
  Words imported;
};

// The module is known to be valid.
Interface interfaceOf(const std::string& bytes) {
  constexpr std::size_t kHeaderWords = 5;
  constexpr std::size_t kNameWord = 3;  // In OpEntryPoint and OpDecorate alike.
  std::vector<std::uint32_t> words(bytes.size() / 4);
  std::memcpy(words.data(), bytes.data(), words.size() * 4);
  Interface names;
  for (std::size_t at = kHeaderWords, count = 0; at < words.size(); at += count) {
    count = words[at] >> spv::WordCountShift;
    if (count == 0 || at + count > words.size()) break;
    if (count <= kNameWord) continue;
    const auto opcode = static_cast<spv::Op>(words[at] & spv::OpCodeMask);
    const char* name = bytes.c_str() + (at + kNameWord) * 4;
    const bool isLinkage = opcode == spv::Op::OpDecorate &&
                           static_cast<spv::Decoration>(words[at + 2]) == spv::Decoration::LinkageAttributes;
    if (isLinkage && static_cast<spv::LinkageType>(words[at + count - 1]) == spv::LinkageType::Import) {
      names.imported.emplace_back(name);
    } else if (isLinkage || opcode == spv::Op::OpEntryPoint) {
      names.offered.insert(name);
    }
  }
  return names;
}

Outcome outcomeOf(Verdict verdict, llvm::StringRef log, const Case& subject) {
  constexpr std::size_t kLongestMessage = 2000;
  return {
      .verdict = verdict, .message = log.trim().take_front(kLongestMessage).str(), .cause = causeOf(log, subject.path)};
}

// `verdict` is for a process that ended by itself with an error.
Outcome outcomeOf(const Process& process, Verdict verdict, const std::string& role, const Case& subject) {
  if (!process.timedOut && process.status > 0) return outcomeOf(verdict, process.log, subject);
  const std::string cause =
      role + (process.timedOut ? " ran out of time" : std::string(" died: ") + strsignal(-process.status));
  Outcome outcome =
      outcomeOf(process.timedOut ? Verdict::Timeout : Verdict::Crashed, cause + "\n" + process.log, subject);
  outcome.cause = cause;
  return outcome;
}

Outcome checkModule(const Case& subject, const Column& column, const std::string& module, double timeLimit) {
  if (!std::filesystem::is_regular_file(module)) {
    return outcomeOf(Verdict::Invalid, "the translator reported success but wrote no module", subject);
  }
  const Process validator = runProcess(validation(column, module), timeLimit);
  if (!validator.succeeded()) return outcomeOf(validator, Verdict::Invalid, "the validator", subject);
  const std::string bytes = readFile(module);
  const Interface names = interfaceOf(bytes);
  for (const std::string& symbol : subject.symbols) {
    if (names.offered.contains(symbol)) continue;
    return outcomeOf(Verdict::Incomplete, "the module lacks the kernel or export '" + symbol + "'", subject);
  }
  // The validator knows builtins from the registry, so it would overlook just those that coverage is meant to find.
  for (const std::string& symbol : names.imported) {
    if (subject.overloads == 0 || symbol.starts_with("__spirv_BuiltIn")) continue;
    return outcomeOf(Verdict::Incomplete, "the module imports the builtin '" + symbol + "'", subject);
  }
  return {.bytes = bytes.size()};
}

}  // namespace

void inspect(Case& subject, const Settings& settings, const Scratch& scratch) {
  subject.families = {"(unreadable input)"};
  std::string ir = subject.path;
  if (const std::string language = sourceLanguage(subject); !language.empty()) {
    Words compile = {
        siblingProgram("ocl2spv-clang"), "--only-bitcode", "--target=spir64", "-D__OPENCL_VERSION__=300", "-O0", "-w"};
    llvm::append_range(compile, settings.sourceFlags);
    llvm::append_values(compile, "-x", language, subject.path);
    ir = scratch.file("source.bc");
    if (!std::filesystem::exists(compile.front()) || !runProcess(compile, settings.timeLimit, ir).succeeded()) return;
  }
  const std::string facts = scratch.file("facts");
  if (!runProcess({siblingProgram(kRunner), "--inspect", ir}, settings.timeLimit, facts).succeeded()) return;
  subject.families.clear();
  const std::string lines = readFile(facts);
  for (llvm::StringRef line : llvm::split(lines, '\n')) {
    if (line.consume_front("family ")) subject.families.push_back(line.str());
    if (line.consume_front("symbol ")) subject.symbols.push_back(llvm::fromHex(line));
  }
}

Outcome judge(const Case& subject, const Column& column, const Words& command, const Settings& settings,
              const Scratch& scratch) {
  const std::string module = scratch.file("out.spv");
  std::filesystem::remove(module);
  const Process translator = runProcess(fillIn(command, subject, column, module), settings.timeLimit);
  Verdict refusal = onlyLacksFeatures(translator.log) ? Verdict::Unsupported : Verdict::Refused;
  if (translator.log.find("; raise --time-limit") != std::string::npos) refusal = Verdict::Timeout;
  Outcome outcome = translator.succeeded() ? checkModule(subject, column, module, settings.timeLimit)
                                           : outcomeOf(translator, refusal, "the translator", subject);
  outcome.seconds = translator.seconds;
  outcome.command = shellLine(fillIn(command, subject, column, "out.spv"));
  if (translator.succeeded()) outcome.command += " && " + shellLine(validation(column, "out.spv"));
  return outcome;
}

}  // namespace ocl2spv::conformance
