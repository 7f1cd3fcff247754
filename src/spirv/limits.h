// The universal limits of SPIR-V (section 2.17), which every consumer must reach and none need pass.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "support/refusal.h"

namespace ocl2spv::spirv {

struct Limit {
  std::size_t most;
  std::string_view counted;

  void check(std::size_t count) const {
    if (count <= most) return;
    throw Refusal(Code::LimitExceeded, std::to_string(count) + " " + std::string(counted) + " pass SPIR-V's limit of " +
                                           std::to_string(most));
  }
};

inline constexpr std::size_t kMaxInstructionWords = 0xffff;
inline constexpr Limit kIdLimit{.most = 4194303, .counted = "ids in one module"};
inline constexpr Limit kGlobalVariableLimit{.most = 65535, .counted = "program-scope variables"};
inline constexpr Limit kPrivateVariableLimit{.most = 524287, .counted = "private variables in one function"};
inline constexpr Limit kStructMemberLimit{.most = 16383, .counted = "members of one struct"};
inline constexpr Limit kNestingLimit{.most = 255, .counted = "levels of nested types"};
inline constexpr Limit kParameterLimit{.most = 255, .counted = "parameters of one function"};
inline constexpr Limit kIndexLimit{.most = 255, .counted = "indexes in one access"};
inline constexpr Limit kSwitchCaseLimit{.most = 16383, .counted = "cases of one switch"};
inline constexpr Limit kConstantElementLimit{.most = 65532, .counted = "elements of one constant"};

}  // namespace ocl2spv::spirv
