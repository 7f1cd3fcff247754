#pragma once

#include "spirv/limits.h"
#include "support/input_limits.h"

namespace ocl2spv::ir {

// SPIR-V's limits, which the rewrites split or repack to meet.
inline constexpr unsigned kMostSwitchCases = spirv::kSwitchCaseLimit.most;
inline constexpr unsigned kMostStructMembers = spirv::kStructMemberLimit.most;
inline constexpr unsigned kMostConstantElements = spirv::kConstantElementLimit.most;
inline constexpr unsigned kMostParameters = spirv::kParameterLimit.most;
inline constexpr unsigned kMostPhiEdges = (spirv::kMaxInstructionWords - 3) / 2;

// Our own limits. They bound the code that one instruction can grow into, and the depth of every recursion.
inline constexpr unsigned kMostIntegerBits = 4096;
inline constexpr unsigned kMostLanes = 1024;
inline constexpr unsigned kMostSplitMembers = 16384;
inline constexpr unsigned kMostNesting = input::kMaxNesting;

/// Rewrites that add parameters stop here, which leaves one for a later rewrite.
inline constexpr unsigned kMostOwnParameters = kMostParameters - 1;

/// The widest integer of SPIR-V. Wider ones are held in several of these.
inline constexpr unsigned kLimbBits = 64;
/// A wider product is a call of a loop.
inline constexpr unsigned kMostInlineProductBits = 512;

}  // namespace ocl2spv::ir
