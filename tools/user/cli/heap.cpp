#include "heap.h"

#include <malloc.h>
#include <sys/mman.h>

#include <climits>
#include <cstdlib>
#include <memory>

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

void prepareHeapForClang() { prepareHeap(std::size_t{16} << 20); }

}  // namespace ocl2spv::cli
