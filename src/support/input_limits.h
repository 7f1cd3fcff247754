// What ocl2spv refuses to read. docs/reference/input.md states the same figures.
#pragma once

#include <cstddef>

namespace ocl2spv::input {

inline constexpr std::size_t kMaxInputBytes = std::size_t{256} << 20;

/// LLVM and the later stages recurse over types, constants and the brackets of text.
inline constexpr unsigned kMaxNesting = 512;

/// LLVM spells out each lane and bit of a constant as it reads, so these hold for code that nothing reaches too.
inline constexpr unsigned kMaxReadLanes = 4096;
inline constexpr unsigned kMaxReadBits = 16384;

/// Debug information spends four nodes on each struct that points to another, so its chains are far longer.
inline constexpr unsigned kMaxMetadataNesting = 10'000;

}  // namespace ocl2spv::input
