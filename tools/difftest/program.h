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

/// Defines a function `p<seed>(in, out)` over two global buffers. Its behaviour is defined for every input.
struct Program {
  std::string text;
  std::vector<Observation> observations;
  unsigned outputBytes = 0;
};

inline std::string functionName(std::uint64_t seed) { return "p" + std::to_string(seed); }

Program randomIr(std::uint64_t seed, bool hasHalf);
Program randomOpenClC(std::uint64_t seed);

}  // namespace ocl2spv::difftest
