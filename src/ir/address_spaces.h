#pragma once

namespace ocl2spv::ir {

inline constexpr unsigned kPrivateSpace = 0;
inline constexpr unsigned kGlobalSpace = 1;
inline constexpr unsigned kConstantSpace = 2;
inline constexpr unsigned kLocalSpace = 3;
inline constexpr unsigned kGenericSpace = 4;
/// SYCL's names for the parts of global memory that were allocated on the device and on the host.
inline constexpr unsigned kDeviceSpace = 5;
inline constexpr unsigned kHostSpace = 6;
/// Where Intel's triples have their functions.
inline constexpr unsigned kCodeSpace = 9;

}  // namespace ocl2spv::ir
