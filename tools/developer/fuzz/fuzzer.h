#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string_view>

namespace ocl2spv::fuzz {

/// Each fuzzer defines this. An exception that leaves it is a finding.
void tryInput(std::string_view bytes);

inline void require(bool property) {
  if (!property) std::abort();
}

}  // namespace ocl2spv::fuzz

// NOLINTNEXTLINE(misc-definitions-in-headers): every fuzzer is a program of one file.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  ocl2spv::fuzz::tryInput({reinterpret_cast<const char*>(data), size});
  return 0;
}
