#include "harness/translate.h"

#include <ocl2spv/validate.hpp>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "harness/conditions.h"
#include "harness/module_view.h"
#include "harness/paths.h"
#include "harness/process.h"

namespace ocl2spv::test {
namespace {

// Without a line end, so that line numbers in messages are those of the test's text.
constexpr std::string_view kSpir64 =
    R"(target triple = "spir64-unknown-unknown" target datalayout = )"
    R"("e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1" )";

bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

void requireNoComplaint(const std::string& complaint, const Allowed& allowed) {
  if (complaint.empty() || (!allowed.validatorFault.empty() && contains(complaint, allowed.validatorFault))) return;
  throw std::runtime_error("the module is invalid:\n" + complaint);
}

std::string externalComplaint(std::span<const std::uint32_t> words, const ModuleView& module) {
  const std::string validator = spirvValPath();
  if (validator.empty()) return {};
  const std::uint32_t minor = module.version() >> 8 & 0xFF;
  const std::string environment = module.has(spv::Capability::VulkanMemoryModel)
                                      ? "vulkan1." + std::to_string(minor - 3)
                                      : "spv1." + std::to_string(minor);
  const ProcessResult result =
      runProcess({validator, "--target-env", environment, "-"}, {.input = std::string(asBytes(words))});
  return result.status == 0 ? "" : "spirv-val: " + result.err;
}

/// Text that is wrong on purpose stays as it is, for the translator to refuse.
std::string withDebugInfo(const std::string& text) {
  if (!conditions().addsDebugInfo || contains(text, "!llvm.dbg.cu")) return text;
  const ProcessResult result = runProcess({llvmToolPath("opt"), "-passes=debugify", "-S"}, {.input = text});
  return result.status == 0 ? result.out : text;
}

}  // namespace

void requireValid(std::span<const std::uint32_t> words, const Target& target, const Allowed& allowed) {
  const ModuleView module(words);
  std::vector<Diagnostic> faults = validate(words, target, {.name = "test.spv", .keptImports = allowed.imports});
  // What is newer than the linked validator is left to the external one.
  std::erase_if(faults, [](const Diagnostic& fault) { return contains(fault.message, "cannot be checked"); });
  requireNoComplaint(buildLog(faults), allowed);
  requireNoComplaint(externalComplaint(words, module), allowed);
  for (const std::string& name : module.imports()) {
    if (std::ranges::count(allowed.imports, name) == 0) throw std::runtime_error("the module imports " + name);
  }
}

Words translateIr(std::string_view ir, const Options& options, const Allowed& allowed) {
  const Result result = tryTranslate(ir, options);
  if (!result.ok()) throw std::runtime_error("the input was refused:\n" + buildLog(result.diagnostics));
  requireValid(result.words, withDevice(options).target, allowed);
  return result.words;
}

Words translateSource(std::string_view source, const Clang& clang, const Options& options, const Allowed& allowed) {
  return translateIr(compile(source, clang), options, allowed);
}

Diagnostic expectRefusal(std::string_view ir, Code code, const std::vector<std::string>& messageParts,
                         const Options& options) {
  const Result result = tryTranslate(ir, options);
  if (result.ok()) throw std::runtime_error("the input was translated, not refused");
  for (const Diagnostic& diagnostic : result.diagnostics) {
    if (diagnostic.severity == Severity::Error && diagnostic.code == code &&
        std::ranges::all_of(messageParts,
                            [&](const std::string& part) { return contains(diagnostic.message, part); })) {
      return diagnostic;
    }
  }
  std::string expected(name(code));
  for (const std::string& part : messageParts) expected += " \"" + part + "\"";
  throw std::runtime_error("expected " + expected + ", but got:\n" + buildLog(result.diagnostics));
}

Options granting(std::vector<std::string> extensions, Options options) {
  options.target.spirvExtensions.allowed = std::move(extensions);
  return options;
}

Result tryTranslate(std::string_view ir, const Options& options) {
  const bool isText = !ir.empty() && !contains(ir, std::string_view("\0", 1));
  if (!isText) return translate(Input{"test.bc", ir}, withDevice(options));
  const std::string text = withDebugInfo((contains(ir, "target triple") ? "" : std::string(kSpir64)) + std::string(ir));
  return translate(Input{"test.ll", text}, withDevice(options));
}

std::string buildLog(const std::vector<Diagnostic>& diagnostics) {
  std::string log;
  for (const Diagnostic& diagnostic : diagnostics) log += format(diagnostic) + "\n";
  return log;
}

}  // namespace ocl2spv::test
