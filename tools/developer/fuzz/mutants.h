#pragma once

#include <cstdint>
#include <string>

namespace ocl2spv::fuzz {

/// The bitcode after a few random changes by LLVM's FuzzMutate, or nothing if the result is not valid IR. The mutator
/// itself can crash.
std::string mutate(const std::string& bitcode, std::uint64_t seed);

}  // namespace ocl2spv::fuzz
