// The public structs as tuples. A struct that gains a field stops compiling here until the field is listed.
#pragma once

#include <ocl2spv/ocl2spv.hpp>

#include <concepts>
#include <tuple>
#include <type_traits>

#include "isolate/wire.h"

namespace ocl2spv::isolate {

#define OCL2SPV_FIELDS(Struct, ...)                       \
  template <class T>                                      \
    requires std::same_as<std::remove_const_t<T>, Struct> \
  auto fields(T& whole) {                                 \
    auto& [__VA_ARGS__] = whole;                          \
    return std::tie(__VA_ARGS__);                         \
  }

OCL2SPV_FIELDS(Request, inputs, options)
OCL2SPV_FIELDS(SourceRequest, step, source, objects, options, cache, declaresKernels)
OCL2SPV_FIELDS(Cache, folder, mostBytes)
OCL2SPV_FIELDS(Source, name, text, buildOptions, headers, readsFiles)
OCL2SPV_FIELDS(Input, name, bytes)
OCL2SPV_FIELDS(Options, target, library, kernels, debugInfo, debugPointees, keepNames, importedIntrinsics, reflect,
               customBuiltins, leakMemory, debugFormat, allowRecursion, preserveAuxiliaryData, aggregateAtomics,
               remarks, workGroupSize, budgetBase, budgetPerInputByte, timeLimit, shouldStop, trustInput,
               correctlyRoundedDivideSqrt, printAfter, onlyPasses, verifyEach)
OCL2SPV_FIELDS(Target, environment, maxSpirvVersion, spirvExtensions, device, quirks, usesFallbacks, emulated)
OCL2SPV_FIELDS(QuirkChoice, name, isOn)
OCL2SPV_FIELDS(SpirvVersion, major, minor)
OCL2SPV_FIELDS(SpirvExtensions, allowed, denied, others)
OCL2SPV_FIELDS(DeviceProfile, name, environment, addressBits, spirvVersions, extensions, features, spirvExtensions,
               fenceCapabilities, localMemoryBytes, maxWorkGroupSize, maxWorkItemSizes, subGroupSizes,
               preferredSubGroupSize, computeUnitLocalMemoryBytes, computeUnitWorkItems, computeUnitSubGroups,
               maxParameterBytes, driver, driverVersion, takesNoSpirv, maxPushConstantBytes, printfBufferBytes,
               floatControls)
OCL2SPV_FIELDS(CustomBuiltin, name, parameters, kind, opcode, instructionSet, operands, capabilities, spirvExtensions,
               spirvVersion)
OCL2SPV_FIELDS(CustomOperand, kind, value)

OCL2SPV_FIELDS(Result, words, diagnostics, stageTimes, reflection, listing)
OCL2SPV_FIELDS(SourceResult, words, bitcode, diagnostics, log, stageTimes, reflection)
OCL2SPV_FIELDS(Diagnostic, severity, code, message, input, function, file, line, column)
OCL2SPV_FIELDS(StageTime, stage, time)
OCL2SPV_FIELDS(Reflection, spirvVersion, addressBits, capabilities, spirvExtensions, specializationConstants, kernels,
               vulkan)
OCL2SPV_FIELDS(VulkanInterface, workGroupSizeIds, workDimensionsId, pushConstants, literalSamplers, data, writesData,
               relocations, printfStrings, printfBufferBytes, kernels)
OCL2SPV_FIELDS(VulkanKernel, name, arguments, pushConstantBytes, uniformBufferBytes)
OCL2SPV_FIELDS(VulkanArgument, placement, set, binding, offset, size, specializationId, channelOrderOffset,
               channelTypeOffset, samplerBitsOffset)
OCL2SPV_FIELDS(PushConstant, kind, offset)
OCL2SPV_FIELDS(LiteralSampler, set, binding, bits)
OCL2SPV_FIELDS(DataRelocation, offset, target)
OCL2SPV_FIELDS(PrintfString, text, argumentSizes)
OCL2SPV_FIELDS(SpecializationConstant, id, typeName, size, defaultBits)
OCL2SPV_FIELDS(Kernel, name, arguments, requiredWorkGroupSize, workGroupSizeHint, requiredSubGroupSize,
               requiredSubGroupCount, localMemoryBytes, privateMemoryBytes, workGroupsInLocalMemory, usesBarriers,
               usesAtomics, usesImages, usesPrintf, usesEnqueue, usesPipes, callsImports, capabilities, spirvExtensions,
               openClFeatures, specializationConstants, occupancy, fallbacks)
OCL2SPV_FIELDS(Occupancy, workGroupSize, subGroupSize, workGroups, limit, isFromWorkGroupLimits)
OCL2SPV_FIELDS(KernelArgument, name, typeName, kind, addressSpace, access, isConst, isRestrict, isVolatile, size,
               alignment, pointeeAlignment)

#undef OCL2SPV_FIELDS

template <class T>
concept Record = requires(T& value) { fields(value); };

/// Has no padding and no invalid values, so its bytes can be copied.
template <class T>
concept Plain = std::is_arithmetic_v<T> || std::is_enum_v<T> || std::same_as<T, WorkGroupSize> ||
                std::same_as<T, std::chrono::nanoseconds> || std::same_as<T, std::chrono::milliseconds>;

}  // namespace ocl2spv::isolate
