#pragma once

#include <cstdint>

namespace ocl2spv::profile {

/// The values of cl_device_info, so that the library builds without OpenCL's headers.
enum class Query : std::uint32_t {
  Type = 0x1000,
  MaxWorkGroupSize = 0x1004,
  MaxWorkItemSizes = 0x1005,
  AddressBits = 0x100D,
  ImageSupport = 0x1016,
  MaxParameterSize = 0x1017,
  LocalMemSize = 0x1023,
  Name = 0x102B,
  Vendor = 0x102C,
  DriverVersion = 0x102D,
  Profile = 0x102E,
  Version = 0x102F,
  Extensions = 0x1030,
  IlVersion = 0x105B,
  FenceCapabilities = 0x1064,
  OpenClCFeatures = 0x106F,
  DotProductCapabilities = 0x1073,
  DotProductAcceleration = 0x1074,
  PackedDotProductAcceleration = 0x1075,
  ClockCapabilities = 0x1076,
  SpirvExtensions = 0x12BA,
  WarpSizeNv = 0x4003,
  WavefrontWidthAmd = 0x4043,
  LocalMemSizePerComputeUnitAmd = 0x4047,
  SubGroupSizesIntel = 0x4108,
  SingleAtomicCapabilities = 0x4231,
  DoubleAtomicCapabilities = 0x4232,
  HalfAtomicCapabilities = 0x4233,
  EusPerSubSliceIntel = 0x4254,
  ThreadsPerEuIntel = 0x4255,
};

}  // namespace ocl2spv::profile
