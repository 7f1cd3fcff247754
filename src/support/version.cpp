#include <ocl2spv/ocl2spv.hpp>

namespace ocl2spv {

std::string_view version() { return OCL2SPV_VERSION_TEXT; }

}  // namespace ocl2spv
