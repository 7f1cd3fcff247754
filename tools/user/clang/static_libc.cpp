// A static C library can neither look up users nor load plugins. The linker sends LLVM's calls for those here.
#include <pwd.h>

#include <cstddef>

// NOLINTBEGIN(*-reserved-identifier,readability-identifier-naming,misc-use-internal-linkage)
extern "C" {

int __wrap_getpwnam_r(const char* /*name*/, passwd* /*entry*/, char* /*buffer*/, std::size_t /*size*/, passwd** found) {
  *found = nullptr;
  return 0;
}

int __wrap_getpwuid_r(uid_t /*user*/, passwd* entry, char* buffer, std::size_t size, passwd** found) {
  return __wrap_getpwnam_r("", entry, buffer, size, found);
}

void* __wrap_dlopen(const char* /*path*/, int /*mode*/) { return nullptr; }

const char* __wrap_dlerror() { return "this build of ocl2spv loads no plugins"; }
}
// NOLINTEND(*-reserved-identifier,readability-identifier-naming,misc-use-internal-linkage)
