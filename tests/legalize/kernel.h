#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ocl2spv::test {

using Bytes = std::vector<std::uint8_t>;
using Longs = std::vector<std::uint64_t>;

/// IR for a kernel `k(ptr addrspace(1) %in, ptr addrspace(1) %out)` that runs `body`, with `globals` before it. In the
/// body, the line "keep TYPE VALUE" stores a value of up to 64 bits to the next zeroed 64-bit word of the output, and
/// "%x = input TYPE N" loads from the input at word N.
std::string kernel(std::string_view body, std::string_view globals = "");

/// Runs that kernel in one work-item and returns the values that it kept.
Longs keptValues(std::string_view body, const Longs& input, std::string_view globals = "");

/// Runs that kernel on an output that starts as `output`, and returns its bytes.
Bytes writtenBytes(std::string_view body, const Longs& input, Bytes output, std::string_view globals = "");

}  // namespace ocl2spv::test
