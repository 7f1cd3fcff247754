#pragma once

#include <cstddef>

namespace ocl2spv::cli {

/// Tunes malloc for a process that builds one module's IR and then exits. It changes speed only.
void prepareHeap(std::size_t inputBytes);
/// The same, for one that compiles source.
void prepareHeapForClang();

}  // namespace ocl2spv::cli
