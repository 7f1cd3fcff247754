#include "pages.h"

#include <malloc.h>
#include <sys/mman.h>

#include <climits>
#include <cstdint>
#include <cstdlib>
#include <memory>

// The linker's names for the start of the program and for what follows its code and constants.
extern "C" char __executable_start, __init_array_start;  // NOLINT(*-reserved-identifier,readability-identifier-naming)

namespace ocl2spv::cli {
namespace {

constexpr std::size_t kHugePage = std::size_t{2} << 20;
constexpr std::size_t kHeapBytesPerInputByte = 24;

/// Grows the heap by a stretch whose memory comes in huge pages: one fault in place of 512.
[[maybe_unused]] void reserveHugePages(std::size_t size) {
  void* const block = std::malloc(size);
  void* start = block;
  if (block != nullptr && std::align(kHugePage, kHugePage, start, size) != nullptr) {
    madvise(start, size - size % kHugePage, MADV_HUGEPAGE);
  }
  std::free(block);
}

}  // namespace

void prepareHeap([[maybe_unused]] std::size_t inputBytes) {
#ifdef __GLIBC__
  // Memory that goes back to the system has to be faulted in again.
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, INT_MAX);
  mallopt(M_TOP_PAD, 1 << 20);
  // For a small module, the unused part of a huge page would be a large share of its time and memory.
  const std::size_t expected = inputBytes * kHeapBytesPerInputByte;
  if (expected > 3 * kHugePage) reserveHugePages(expected + 2 * kHugePage);
#endif
}

void prepareHeapForClang() {
  prepareHeap(std::size_t{16} << 20);
  // It passes over the small pages before the first huge one.
  void* const top = std::malloc(kHugePage / 2);
  [[maybe_unused]] static void* volatile gap =
      std::realloc(top, kHugePage - reinterpret_cast<std::uintptr_t>(top) % kHugePage);
}

void mapCodeInHugePages() {
  constexpr int kCollapse = 25;  // MADV_COLLAPSE, which older headers lack.
  void* start = &__executable_start;
  std::size_t size = &__init_array_start - &__executable_start;
  if (std::align(kHugePage, kHugePage, start, size) == nullptr) return;
  size -= size % kHugePage;
  // The first is for code that is still on the disk, and the second for what is cached in small pages.
  if (madvise(start, size, MADV_HUGEPAGE) == 0) madvise(start, size, kCollapse);
}

}  // namespace ocl2spv::cli
