// A short run spends much of its time on page faults. These change speed only.
#pragma once

#include <cstddef>

namespace ocl2spv::cli {

/// Tunes malloc for a process that builds one module's IR and then exits.
void prepareHeap(std::size_t inputBytes);
/// The same, for one that compiles source.
void prepareHeapForClang();

/// Has the system keep this program's code in huge pages. It does the work for the first run that asks, and keeps them
/// for all later ones.
void mapCodeInHugePages();

}  // namespace ocl2spv::cli
