#include "isolate/helper_path.h"

#include <dlfcn.h>
#include <unistd.h>

#include <string_view>

namespace ocl2spv::isolate {

std::string installedHelper(std::string_view name) {
  const std::string helper = "/ocl2spv/" + std::string(name);
  Dl_info self{};
  if (dladdr(reinterpret_cast<void*>(&installedHelper), &self) != 0 && self.dli_fname != nullptr) {
    const std::string_view file = self.dli_fname;
    const std::size_t slash = file.rfind('/');
    if (slash != std::string_view::npos &&
        (file.substr(slash).starts_with("/libocl2spv.so") || file.substr(slash).starts_with("/libocl2spv-source.so"))) {
      return std::string(file.substr(0, slash)) + helper;
    }
  }
  const std::string configured = OCL2SPV_CONFIGURED_LIBDIR + helper;
  return access(configured.c_str(), X_OK) == 0 ? configured : OCL2SPV_PACKAGED_LIBDIR + helper;
}

}  // namespace ocl2spv::isolate
