#include "support/stack.h"

#include <pthread.h>
#include <sys/auxv.h>
#include <sys/resource.h>

#include <algorithm>
#include <csignal>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <new>

namespace ocl2spv {
namespace {

constexpr std::size_t kMebibyte = 1 << 20;
/// A thread of the usual 8 MiB has this much left.
constexpr std::size_t kEnoughStack = 7 * kMebibyte;
constexpr std::size_t kOwnStack = 16 * kMebibyte;

/// 0 on a stack that the system does not know, such as a fibre's.
std::size_t stackLeft() {
  const auto here = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  // The program's name ends the stack of the main thread, for which the other way would read /proc.
  const std::uintptr_t used = getauxval(AT_EXECFN) - here;
  rlimit limit{};
  getrlimit(RLIMIT_STACK, &limit);
  if (const std::size_t size = limit.rlim_cur == RLIM_INFINITY ? kOwnStack : limit.rlim_cur;
      used < std::min(size, kOwnStack))
    return size - used;

  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return 0;
  void* lowest = nullptr;
  std::size_t size = 0;
  pthread_attr_getstack(&attributes, &lowest, &size);
  pthread_attr_destroy(&attributes);
  const std::uintptr_t left = here - reinterpret_cast<std::uintptr_t>(lowest);
  return left < size ? left : 0;
}

struct Errand {
  llvm::function_ref<void()> work;
  std::exception_ptr failure;
};

void* runErrand(void* argument) {
  Errand& errand = *static_cast<Errand*>(argument);
  try {
    errand.work();
  } catch (...) {
    errand.failure = std::current_exception();
  }
  return nullptr;
}

void runOnOwnStack(std::size_t bytes, llvm::function_ref<void()> work) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, bytes);
  sigset_t all;  // The host's signals are for its own threads.
  sigfillset(&all);
  for (const int fault : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP}) sigdelset(&all, fault);
  pthread_attr_setsigmask_np(&attributes, &all);
  Errand errand{work};
  pthread_t thread{};
  const int error = pthread_create(&thread, &attributes, runErrand, &errand);
  pthread_attr_destroy(&attributes);
  if (error != 0) throw std::bad_alloc();
  pthread_join(thread, nullptr);
  if (errand.failure) std::rethrow_exception(errand.failure);
}

}  // namespace

void runWithDeepStack(llvm::function_ref<void()> work) {
  stackLeft() >= kEnoughStack ? work() : runOnOwnStack(kOwnStack, work);
}

void runWithStack(std::size_t bytes, llvm::function_ref<void()> work) {
  stackLeft() >= bytes ? work() : runOnOwnStack(bytes, work);
}

}  // namespace ocl2spv
