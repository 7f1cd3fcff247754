#include "capi/views.h"

#include <cstdint>

namespace ocl2spv::capi {

static_assert(OCL2SPV_SEVERITY_NOTE == static_cast<int>(Severity::Note));
static_assert(OCL2SPV_CODE_INVALID_SOURCE == static_cast<int>(Code::InvalidSource));
static_assert(OCL2SPV_ARGUMENT_QUEUE == static_cast<int>(ArgumentKind::Queue));
static_assert(OCL2SPV_SPACE_GENERIC == static_cast<int>(AddressSpace::Generic));
static_assert(OCL2SPV_ACCESS_READ_WRITE == static_cast<int>(Access::ReadWrite));

template <class T>
auto Views::listOf(const std::vector<T>& items) {
  std::vector<decltype(of(items.front()))> pointers(items.size() + 1);
  for (std::size_t i = 0; i < items.size(); ++i) pointers[i] = of(items[i]);
  return keep(std::move(pointers))->data();
}

const ocl2spv_diagnostic* Views::of(const Diagnostic& diagnostic) {
  return keep<ocl2spv_diagnostic>({.severity = static_cast<std::uint32_t>(diagnostic.severity),
                                   .code = static_cast<std::uint32_t>(diagnostic.code),
                                   .code_name = of(*keep(std::string(name(diagnostic.code)))),
                                   .message = of(diagnostic.message),
                                   .input = of(diagnostic.input),
                                   .function = of(diagnostic.function),
                                   .file = of(diagnostic.file),
                                   .line = diagnostic.line,
                                   .column = diagnostic.column});
}

const ocl2spv_builtin_info* Views::own(BuiltinInfo builtin) {
  const BuiltinInfo& kept = *keep(std::move(builtin));
  return keep<ocl2spv_builtin_info>({.name = of(kept.name),
                                     .family = of(kept.family),
                                     .features = listOf(kept.features),
                                     .instructions = listOf(*keep(builtinInstructions(kept.name)))});
}

const ocl2spv_reflection* Views::of(const Reflection& reflection) {
  return keep<ocl2spv_reflection>({.spirv_major = reflection.spirvVersion.major,
                                   .spirv_minor = reflection.spirvVersion.minor,
                                   .address_bits = reflection.addressBits,
                                   .kernels = listOf(reflection.kernels),
                                   .kernel_count = reflection.kernels.size(),
                                   .capabilities = listOf(reflection.capabilities),
                                   .spirv_extensions = listOf(reflection.spirvExtensions),
                                   .specialization_constants = listOf(reflection.specializationConstants),
                                   .json = of(*keep(toJson(reflection)))});
}

const ocl2spv_kernel* Views::of(const Kernel& kernel) {
  const WorkGroupSize required = kernel.requiredWorkGroupSize.value_or(WorkGroupSize{});
  const WorkGroupSize hint = kernel.workGroupSizeHint.value_or(WorkGroupSize{});
  return keep<ocl2spv_kernel>({.name = of(kernel.name),
                               .arguments = listOf(kernel.arguments),
                               .argument_count = kernel.arguments.size(),
                               .required_work_group_size = {required[0], required[1], required[2]},
                               .work_group_size_hint = {hint[0], hint[1], hint[2]},
                               .required_sub_group_size = kernel.requiredSubGroupSize,
                               .required_sub_group_count = kernel.requiredSubGroupCount,
                               .local_memory_bytes = kernel.localMemoryBytes,
                               .private_memory_bytes = kernel.privateMemoryBytes,
                               .work_groups_in_local_memory = kernel.workGroupsInLocalMemory.value_or(UINT64_MAX),
                               .uses_barriers = kernel.usesBarriers,
                               .uses_atomics = kernel.usesAtomics,
                               .uses_images = kernel.usesImages,
                               .uses_printf = kernel.usesPrintf,
                               .uses_enqueue = kernel.usesEnqueue,
                               .uses_pipes = kernel.usesPipes,
                               .calls_imports = kernel.callsImports,
                               .capabilities = listOf(kernel.capabilities),
                               .spirv_extensions = listOf(kernel.spirvExtensions),
                               .opencl_features = listOf(kernel.openClFeatures),
                               .specialization_constants = listOf(kernel.specializationConstants),
                               .occupancy = kernel.occupancy ? of(*kernel.occupancy) : nullptr,
                               .fallbacks = listOf(kernel.fallbacks)});
}

const ocl2spv_occupancy* Views::of(const Occupancy& occupancy) {
  return keep<ocl2spv_occupancy>({.work_group_size = occupancy.workGroupSize,
                                  .sub_group_size = occupancy.subGroupSize,
                                  .work_groups = occupancy.workGroups,
                                  .limit = static_cast<std::uint32_t>(occupancy.limit),
                                  .is_from_work_group_limits = occupancy.isFromWorkGroupLimits});
}

const ocl2spv_argument* Views::of(const KernelArgument& argument) {
  return keep<ocl2spv_argument>({.name = of(argument.name),
                                 .type_name = of(argument.typeName),
                                 .kind = static_cast<std::uint32_t>(argument.kind),
                                 .address_space = static_cast<std::uint32_t>(argument.addressSpace),
                                 .access = static_cast<std::uint32_t>(argument.access),
                                 .is_const = argument.isConst,
                                 .is_restrict = argument.isRestrict,
                                 .is_volatile = argument.isVolatile,
                                 .size = argument.size,
                                 .alignment = argument.alignment,
                                 .pointee_alignment = argument.pointeeAlignment});
}

const ocl2spv_specialization_constant* Views::of(const SpecializationConstant& constant) {
  return keep<ocl2spv_specialization_constant>({.id = constant.id,
                                                .type_name = of(constant.typeName),
                                                .size = constant.size,
                                                .default_bits = constant.defaultBits});
}

}  // namespace ocl2spv::capi
