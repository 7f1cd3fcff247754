#pragma once

#include <cstdint>

namespace ocl2spv::legalize {

// SPIR-V's limits (section 2.17), which the rewrites split or repack to meet.
inline constexpr unsigned kMostSwitchCases = 16383;
inline constexpr unsigned kMostStructMembers = 16383;
inline constexpr unsigned kMostConstantElements = 65532;
inline constexpr unsigned kMostParameters = 255;
inline constexpr unsigned kMostPhiEdges = 32766;  // Two words each, in an instruction of at most 65535.

// Our own limits. They bound the code that one instruction can grow into, and the depth of every recursion.
inline constexpr unsigned kMostIntegerBits = 4096;
inline constexpr unsigned kMostLanes = 1024;
inline constexpr unsigned kMostSplitMembers = 16384;
inline constexpr unsigned kMostNesting = 512;

/// Rewrites that add parameters stop here, which leaves one for a later rewrite.
inline constexpr unsigned kMostOwnParameters = kMostParameters - 1;

// Inlining for traps may write this many instructions, and this many more for each that the module has.
inline constexpr std::uint64_t kFreeInlinedInstructions = 100000;
inline constexpr std::uint64_t kInliningFactor = 8;

/// The widest integer of SPIR-V. Wider ones are held in several of these.
inline constexpr unsigned kLimbBits = 64;

}  // namespace ocl2spv::legalize
