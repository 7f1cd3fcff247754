#pragma once

#include <dlfcn.h>

namespace ocl2spv::isolate {

/// A sanitizer with its own allocator reserves terabytes of addresses, so no limit on them can apply.
inline bool isSanitized() { return dlsym(RTLD_DEFAULT, "__sanitizer_get_heap_size") != nullptr; }

}  // namespace ocl2spv::isolate
