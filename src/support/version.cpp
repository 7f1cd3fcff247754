#include <llvm/Config/llvm-config.h>
#include <ocl2spv/ocl2spv.hpp>

namespace ocl2spv {

std::string_view version() { return OCL2SPV_VERSION_TEXT; }
std::string_view llvmVersion() { return LLVM_VERSION_STRING; }

}  // namespace ocl2spv
