#include "host.h"

#include <dlfcn.h>

#include <array>
#include <csetjmp>
#include <csignal>
#include <stdexcept>

namespace ocl2spv::difftest {
namespace {

/// What a trap raises on x86 and on Arm.
constexpr std::array kTrapSignals = {SIGILL, SIGTRAP};

sigjmp_buf afterTrap;

void leaveProgram(int /*signal*/) { siglongjmp(afterTrap, 1); }

}  // namespace

HostLibrary::HostLibrary(const std::string& path) : code_(dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL)) {
  if (code_ == nullptr) throw std::runtime_error(dlerror());
}

HostLibrary::~HostLibrary() { dlclose(code_); }

void HostLibrary::call(const std::string& function, const void* input, void* output) const {
  void* symbol = dlsym(code_, function.c_str());
  if (symbol == nullptr) throw std::runtime_error(dlerror());
  struct sigaction leave{};
  leave.sa_handler = leaveProgram;
  std::array<struct sigaction, kTrapSignals.size()> before{};
  for (std::size_t i = 0; i < before.size(); ++i) sigaction(kTrapSignals[i], &leave, &before[i]);
  if (sigsetjmp(afterTrap, 1) == 0) reinterpret_cast<void (*)(const void*, void*)>(symbol)(input, output);
  for (std::size_t i = 0; i < before.size(); ++i) sigaction(kTrapSignals[i], &before[i], nullptr);
}

}  // namespace ocl2spv::difftest
