#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <ocl2spv/ocl2spv.h>
#include <ocl2spv/ocl2spv.hpp>

#include <cstddef>
#include <string>
#include <vector>

#include "capi/options.h"
#include "capi/views.h"

struct ocl2spv_result {
  ocl2spv::Result content;
  std::string assembly;
  std::string deviceProfile;
  std::string sourceName;
  std::string bitcode;
  std::string log;  ///< A call may write it for the diagnostics that it adds.

  ocl2spv::capi::Views views;
  std::vector<const ocl2spv_diagnostic*> diagnostics;
  std::vector<ocl2spv_stage_time> stageTimes;
  std::vector<const ocl2spv_builtin_info*> builtins;
  const ocl2spv_reflection* reflection = nullptr;
};

namespace ocl2spv::capi {

bool isSound(const std::vector<Diagnostic>& diagnostics);

/// Runs `work` unless the options are faulty, and lets no exception out. Null if memory runs out.
ocl2spv_result* call(const ocl2spv_options* given,
                     llvm::function_ref<void(const ocl2spv_options&, ocl2spv_result&)> work) noexcept;

std::vector<Input> inputsOf(const ocl2spv_input* inputs, std::size_t count);

}  // namespace ocl2spv::capi
