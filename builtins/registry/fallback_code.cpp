#include <string>

#include "builtins/registry/fallbacks.h"
#include "support/embedded.h"

asm(OCL2SPV_BEGIN_FILES("kOcl2spvFallbacks")
#include "fallback_code.inc"
        OCL2SPV_END_FILES);

extern "C" const char kOcl2spvFallbacks[];  // NOLINT(*-c-arrays)

std::string_view ocl2spv::builtins::fallbackCode(std::string_view file, unsigned addressBits) {
  return embeddedFile(kOcl2spvFallbacks, std::string(file) + (addressBits == 64 ? ".spir64" : ".spir"));
}
