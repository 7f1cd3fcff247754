#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace ocl2spv::difftest {

inline constexpr unsigned kInputBytes = 512;

/// A place in the output that a program may write.
struct Observation {
  unsigned offset;
  unsigned bits;  ///< What is left of the last byte is unspecified.
  std::string statement;
};

/// Defines a function `p<seed>(in, out)` over two global buffers. Its behaviour is defined for every input. One that
/// may trap also calls `meet()`, which is a barrier on the device.
struct Program {
  std::string text;
  std::vector<Observation> observations;
  unsigned outputBytes = 0;
  bool mayTrap = false;
};

/// What the device can run.
struct Abilities {
  bool hasOwnLocalMemory = true;  ///< Whether its work-group has no other work-item.
  bool hasConstantZeros = true;   ///< Of a float type, in sums and products.
  bool hasDenormalFloats = true;
  bool hasSoundDoubles = true;     ///< In fma, fmod, ldexp, rounding and conversions to half.
  bool hasSoundSaturation = true;  ///< In sums of constants of up to 16 bits.
};

inline std::string functionName(std::uint64_t seed) { return "p" + std::to_string(seed); }

Program randomIr(std::uint64_t seed, const Abilities& abilities);
Program randomOpenClC(std::uint64_t seed, const Abilities& abilities);

}  // namespace ocl2spv::difftest
