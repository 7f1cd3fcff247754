#include <ocl2spv/ocl2spv.h>
#include <ocl2spv/isolated.hpp>
#include <ocl2spv/validate.hpp>

#include <algorithm>
#include <exception>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "capi/options.h"
#include "capi/views.h"

struct ocl2spv_result {
  ocl2spv::Result content;
  std::string assembly;

  std::string log;
  ocl2spv::capi::Views views;
  std::vector<const ocl2spv_diagnostic*> diagnostics;
  const ocl2spv_reflection* reflection = nullptr;
};

namespace ocl2spv::capi {
namespace {

constexpr ocl2spv_diagnostic kOutOfMemory = {.severity = OCL2SPV_SEVERITY_ERROR,
                                             .code = OCL2SPV_CODE_LIMIT_EXCEEDED,
                                             .code_name = "limit-exceeded",
                                             .message = "out of memory",
                                             .input = "",
                                             .function = "",
                                             .file = ""};

bool isSound(const std::vector<Diagnostic>& diagnostics) {
  return std::ranges::count(diagnostics, Severity::Error, &Diagnostic::severity) == 0;
}

void makeViews(ocl2spv_result& result) {
  for (const Diagnostic& diagnostic : result.content.diagnostics) {
    result.log += format(diagnostic) + "\n";
    result.diagnostics.push_back(result.views.of(diagnostic));
  }
  if (result.content.reflection) result.reflection = result.views.of(*result.content.reflection);
}

/// Runs `work(options, result)` unless the options are faulty, and lets no exception out.
template <class Work>
ocl2spv_result* call(const ocl2spv_options* given, Work work) noexcept {
  try {
    const ocl2spv_options defaults;
    const ocl2spv_options& options = given != nullptr ? *given : defaults;
    if (options.ranOutOfMemory) return nullptr;
    auto result = std::make_unique<ocl2spv_result>();
    std::vector<Diagnostic>& diagnostics = result->content.diagnostics;
    try {
      if (isSound(options.diagnostics)) work(options, *result);
    } catch (const Refusal& refusal) {
      diagnostics.push_back({.code = refusal.code(), .message = refusal.what()});
    }
    diagnostics.insert(diagnostics.begin(), options.diagnostics.begin(), options.diagnostics.end());
    makeViews(*result);
    return result.release();
  } catch (const std::exception&) {
    return nullptr;
  }
}

std::vector<Input> inputsOf(const ocl2spv_input* inputs, std::size_t count) {
  std::vector<Input> converted;
  for (const ocl2spv_input& input : checkedArray(inputs, count, "the inputs")) {
    const auto bytes = checkedArray(static_cast<const char*>(input.bytes), input.size, "an input's bytes");
    converted.push_back({.name = input.name != nullptr ? input.name : "", .bytes = {bytes.data(), bytes.size()}});
  }
  return converted;
}

ValidationOptions validationOptions(const Options& options) {
  ValidationOptions validation;
  for (const CustomBuiltin& builtin : options.customBuiltins) {
    if (builtin.kind == CustomBuiltin::Kind::Import) validation.keptImports.push_back(builtin.name);
  }
  return validation;
}

}  // namespace
}  // namespace ocl2spv::capi

using namespace ocl2spv::capi;

// The text is a string literal, so it ends with a zero.
const char* ocl2spv_version() { return ocl2spv::version().data(); }  // NOLINT(*-stringview-data-usage)

ocl2spv_result* ocl2spv_translate(const ocl2spv_input* inputs, size_t count, const ocl2spv_options* options) {
  return call(options, [&](const ocl2spv_options& set, ocl2spv_result& result) {
    const std::vector<ocl2spv::Input> modules = inputsOf(inputs, count);
    result.content =
        set.isolation ? translateIsolated(modules, set.options, *set.isolation) : translate(modules, set.options);
  });
}

ocl2spv_result* ocl2spv_validate(const uint32_t* words, size_t count, const ocl2spv_options* options) {
  return call(options, [&](const ocl2spv_options& set, ocl2spv_result& result) {
    result.content.diagnostics =
        validate(checkedArray(words, count, "the words"), set.options.target, validationOptions(set.options));
    if (set.options.allowRecursion)
      std::erase_if(result.content.diagnostics,
                    [](const auto& fault) { return fault.code == ocl2spv::Code::Recursion; });
  });
}

ocl2spv_result* ocl2spv_disassemble(const uint32_t* words, size_t count) {
  return call(nullptr, [&](const ocl2spv_options& /*set*/, ocl2spv_result& result) {
    ocl2spv::Disassembly disassembly = ocl2spv::disassemble(checkedArray(words, count, "the words"));
    result.assembly = std::move(disassembly.text);
    result.content.diagnostics = std::move(disassembly.diagnostics);
  });
}

void ocl2spv_result_destroy(ocl2spv_result* result) { delete result; }

bool ocl2spv_result_ok(const ocl2spv_result* result) {
  return result != nullptr && isSound(result->content.diagnostics);
}

const uint32_t* ocl2spv_result_words(const ocl2spv_result* result) {
  return ocl2spv_result_word_count(result) != 0 ? result->content.words.data() : nullptr;
}

size_t ocl2spv_result_word_count(const ocl2spv_result* result) {
  return result != nullptr ? result->content.words.size() : 0;
}

const char* ocl2spv_result_assembly(const ocl2spv_result* result) {
  return result != nullptr ? result->assembly.c_str() : "";
}

const char* ocl2spv_result_log(const ocl2spv_result* result) {
  return result != nullptr ? result->log.c_str() : "error: out of memory [limit-exceeded]\n";
}

const ocl2spv_diagnostic* ocl2spv_result_diagnostic(const ocl2spv_result* result, size_t index) {
  if (result == nullptr) return index == 0 ? &kOutOfMemory : nullptr;
  return index < result->diagnostics.size() ? result->diagnostics[index] : nullptr;
}

const ocl2spv_reflection* ocl2spv_result_reflection(const ocl2spv_result* result) {
  return result != nullptr ? result->reflection : nullptr;
}
