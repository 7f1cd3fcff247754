#pragma once

#include <ocl2spv/export.h>
#include <ocl2spv/target.hpp>
#include <ocl2spv/vulkan_interface.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ocl2spv {

enum class ArgumentKind : std::uint8_t { Value, Pointer, Image, Sampler, Pipe, Queue };
enum class AddressSpace : std::uint8_t { Private, Global, Constant, Local, Generic };
enum class Access : std::uint8_t { None, ReadOnly, WriteOnly, ReadWrite };

/// Address space, access and qualifiers are those that clGetKernelArgInfo gives.
struct KernelArgument {
  std::string name;      ///< Empty if the input holds none; clang writes names with -cl-kernel-arg-info.
  std::string typeName;  ///< As the source spells it: "float4*", "image2d_t".
  ArgumentKind kind = ArgumentKind::Value;
  AddressSpace addressSpace = AddressSpace::Private;
  Access access = Access::None;
  bool isConst = false;
  bool isRestrict = false;
  bool isVolatile = false;
  /// Bytes of the argument itself on the device; those of an address for all kinds but Value.
  std::uint64_t size = 0;
  std::uint64_t alignment = 1;
  std::uint64_t pointeeAlignment = 0;  ///< What the kernel assumes of a pointer; 0 if the input does not say.
};

struct SpecializationConstant {
  std::uint32_t id = 0;
  std::string typeName;    ///< "bool", "half", "float", "double", or "char" to "long" for integers of either sign.
  std::uint64_t size = 0;  ///< The bytes that clSetProgramSpecializationConstant takes.
  std::uint64_t defaultBits = 0;
};

using WorkGroupSize = std::array<std::uint32_t, 3>;

enum class OccupancyLimit : std::uint8_t { LocalMemory, WorkItems, SubGroups };

/// How many work-groups fit on a compute unit. Registers, which belong to the driver, and local pointer arguments may
/// allow fewer.
struct Occupancy {
  std::uint64_t workGroupSize = 0;  ///< In work-items: the required size, or else Options::workGroupSize.
  std::uint64_t subGroupSize = 0;   ///< The one that was counted with; 0 if none is known.
  std::uint64_t workGroups = 0;
  OccupancyLimit limit = OccupancyLimit::WorkItems;  ///< The one that binds.
  /// The profile has that limit only for one work-group, so a compute unit may hold more.
  bool isFromWorkGroupLimits = false;
};

/// The facts of one kernel and of all that it calls.
struct Kernel {
  std::string name;
  std::vector<KernelArgument> arguments;

  std::optional<WorkGroupSize> requiredWorkGroupSize;
  std::optional<WorkGroupSize> workGroupSizeHint;
  std::uint32_t requiredSubGroupSize = 0;   ///< 0: any.
  std::uint32_t requiredSubGroupCount = 0;  ///< In a work-group; 0: any.

  /// The local variables that the kernel reaches, each aligned. Local pointer arguments come on top.
  std::uint64_t localMemoryBytes = 0;
  /// The private variables along the costliest chain of calls, before the driver's optimiser.
  std::uint64_t privateMemoryBytes = 0;
  /// How many work-groups fit in the device's local memory. Unset without a device, or if the kernel uses none.
  std::optional<std::uint64_t> workGroupsInLocalMemory;

  bool usesBarriers = false;
  bool usesAtomics = false;
  bool usesImages = false;
  bool usesPrintf = false;
  bool usesEnqueue = false;
  bool usesPipes = false;
  bool callsImports = false;  ///< If so, the facts leave out what the imported functions do.

  // Each list is sorted.
  std::vector<std::string> capabilities;     ///< "Float64"
  std::vector<std::string> spirvExtensions;  ///< "SPV_KHR_bit_instructions"
  std::vector<std::string> openClFeatures;   ///< "cl_khr_fp64", "__opencl_c_images"
  std::vector<SpecializationConstant> specializationConstants;

  std::optional<Occupancy> occupancy;  ///< Unset without a device, a work-group size or any limit.
  std::vector<std::string> fallbacks;  ///< The builtins and operations that were replaced for the target, sorted.
};

struct Reflection {
  SpirvVersion spirvVersion;
  unsigned addressBits = 64;
  std::vector<std::string> capabilities;  ///< All that the module declares, sorted.
  std::vector<std::string> spirvExtensions;
  std::vector<SpecializationConstant> specializationConstants;  ///< By id.
  std::vector<Kernel> kernels;                                  ///< In the module's order.
  std::optional<VulkanInterface> vulkan;                        ///< Set for a Vulkan target.
};

/// The spellings of the JSON report: "pointer", "global", "read_only".
OCL2SPV_API std::string_view name(ArgumentKind kind);
OCL2SPV_API std::string_view name(AddressSpace space);
OCL2SPV_API std::string_view name(Access access);
OCL2SPV_API std::string_view name(OccupancyLimit limit);

/// A versioned report for programs.
OCL2SPV_API std::string toJson(const Reflection& reflection);
/// A report for people. Its layout may change.
OCL2SPV_API std::string toTable(const Reflection& reflection);

}  // namespace ocl2spv
