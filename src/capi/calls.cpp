#include <ocl2spv/ocl2spv.h>
#include <ocl2spv/isolated.hpp>
#include <ocl2spv/validate.hpp>

#include <exception>
#include <utility>
#include <vector>

#include "capi/options.h"
#include "capi/result.h"

namespace ocl2spv::capi {
namespace {

constexpr ocl2spv_diagnostic kOutOfMemory = {.severity = OCL2SPV_SEVERITY_ERROR,
                                             .code = OCL2SPV_CODE_LIMIT_EXCEEDED,
                                             .code_name = "limit-exceeded",
                                             .message = "out of memory",
                                             .input = "",
                                             .function = "",
                                             .file = ""};

ValidationOptions validationOptions(const Options& options) {
  ValidationOptions validation;
  for (const CustomBuiltin& builtin : options.customBuiltins) {
    if (builtin.kind == CustomBuiltin::Kind::Import) validation.keptImports.push_back(builtin.name);
  }
  return validation;
}

ocl2spv_result* translateInputs(const ocl2spv_input* inputs, size_t count, const ocl2spv_options* options,
                                bool isTrusted) {
  return call(options, [&](const ocl2spv_options& set, ocl2spv_result& result) {
    const std::vector<Input> modules = inputsOf(inputs, count);
    Options chosen = set.options;
    chosen.trustInput = isTrusted;
    result.content = set.isolation ? translateIsolated(modules, chosen, *set.isolation) : translate(modules, chosen);
  });
}

}  // namespace
}  // namespace ocl2spv::capi

using namespace ocl2spv::capi;

// The texts are string literals, so they end with a zero.
const char* ocl2spv_version() { return ocl2spv::version().data(); }           // NOLINT(*-stringview-data-usage)
const char* ocl2spv_llvm_version() { return ocl2spv::llvmVersion().data(); }  // NOLINT(*-stringview-data-usage)

ocl2spv_result* ocl2spv_translate(const ocl2spv_input* inputs, size_t count, const ocl2spv_options* options) {
  return translateInputs(inputs, count, options, false);
}

ocl2spv_result* ocl2spv_translate_trusted(const ocl2spv_input* inputs, size_t count, const ocl2spv_options* options) {
  return translateInputs(inputs, count, options, true);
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

ocl2spv_result* ocl2spv_query_device(_cl_device_id* device, ocl2spv_get_device_info get_info) {
  return call(nullptr, [&](const ocl2spv_options& /*set*/, ocl2spv_result& result) {
    result.deviceProfile = ocl2spv::toJson(checkedDevice(device, get_info));
  });
}

ocl2spv_result* ocl2spv_list_builtins() {
  return call(nullptr, [](const ocl2spv_options& /*set*/, ocl2spv_result& result) {
    for (ocl2spv::BuiltinInfo& builtin : ocl2spv::listBuiltins())
      result.builtins.push_back(result.views.own(std::move(builtin)));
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

const char* ocl2spv_result_device_profile(const ocl2spv_result* result) {
  return result != nullptr ? result->deviceProfile.c_str() : "";
}

const char* ocl2spv_result_log(const ocl2spv_result* result) {
  return result != nullptr ? result->log.c_str() : "error: out of memory [limit-exceeded]\n";
}

const ocl2spv_diagnostic* ocl2spv_result_diagnostic(const ocl2spv_result* result, size_t index) {
  if (result == nullptr) return index == 0 ? &kOutOfMemory : nullptr;
  return index < result->diagnostics.size() ? result->diagnostics[index] : nullptr;
}

const ocl2spv_stage_time* ocl2spv_result_stage_time(const ocl2spv_result* result, size_t index) {
  return result != nullptr && index < result->stageTimes.size() ? &result->stageTimes[index] : nullptr;
}

const ocl2spv_builtin_info* ocl2spv_result_builtin(const ocl2spv_result* result, size_t index) {
  return result != nullptr && index < result->builtins.size() ? result->builtins[index] : nullptr;
}

const ocl2spv_reflection* ocl2spv_result_reflection(const ocl2spv_result* result) {
  return result != nullptr ? result->reflection : nullptr;
}
