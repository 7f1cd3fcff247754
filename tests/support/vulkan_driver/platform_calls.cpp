// One platform with one device. Contexts and queues hold nothing.
#include <algorithm>
#include <array>

#include "vulkan_driver/calls.h"
#include "vulkan_driver/gpu.h"

namespace ocl2spv::vulkan {
namespace {

constexpr const char* kOpenClVersion = "OpenCL 3.0 on Vulkan";

template <class Handle>
void listTheOne(cl_uint room, Handle* out, cl_uint* count) {
  static Object one;
  gpu();
  if (out != nullptr && room != 0) *out = reinterpret_cast<Handle>(&one);
  if (count != nullptr) *count = 1;
}

cl_device_type deviceType() {
  return gpu().facts.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU ? CL_DEVICE_TYPE_CPU : CL_DEVICE_TYPE_GPU;
}

void getDevices(cl_platform_id, cl_device_type type, cl_uint room, cl_device_id* out, cl_uint* count) {
  require((type & (deviceType() | CL_DEVICE_TYPE_DEFAULT)) != 0, CL_DEVICE_NOT_FOUND);
  listTheOne(room, out, count);
}

void getPlatformInfo(cl_platform_id, cl_platform_info query, std::size_t room, void* out, std::size_t* size) {
  const Answer answer{room, out, size};
  switch (query) {
    case CL_PLATFORM_NAME: return answer.text("ocl2spv on Vulkan");
    case CL_PLATFORM_VENDOR:
    case CL_PLATFORM_ICD_SUFFIX_KHR: return answer.text("ocl2spv");
    case CL_PLATFORM_VERSION: return answer.text(kOpenClVersion);
    case CL_PLATFORM_PROFILE: return answer.text("FULL_PROFILE");
    case CL_PLATFORM_EXTENSIONS: return answer.text("cl_khr_icd");
    default: throw Refusal{CL_INVALID_VALUE};
  }
}

cl_device_fp_config floatConfig(const std::string& width) {
  const auto bitIf = [&](const std::string& mode, cl_device_fp_config bit) {
    return std::ranges::count(gpu().profile.floatControls, mode + width) != 0 ? bit : 0;
  };
  return bitIf("DenormPreserve", CL_FP_DENORM) | bitIf("SignedZeroInfNanPreserve", CL_FP_INF_NAN) |
         bitIf("RoundingModeRTE", CL_FP_ROUND_TO_NEAREST);
}

cl_device_atomic_capabilities fenceBits() {
  constexpr std::array kBits{"relaxed", "acq_rel", "seq_cst", "work_item", "work_group", "device", "all_devices"};
  cl_device_atomic_capabilities bits = 0;
  for (std::size_t bit = 0; bit < kBits.size(); ++bit) {
    if (std::ranges::count(gpu().profile.fenceCapabilities, kBits[bit]) != 0) bits |= 1U << bit;
  }
  return bits;
}

std::vector<cl_name_version> featureList() {
  std::vector<cl_name_version> list;
  for (const std::string& name : gpu().profile.features) {
    list.push_back({CL_MAKE_VERSION(3, 0, 0)});
    name.copy(list.back().name, CL_NAME_VERSION_MAX_NAME_SIZE - 1);
  }
  return list;
}

void getDeviceInfo(cl_device_id, cl_device_info query, std::size_t room, void* out, std::size_t* size) {
  const Answer answer{room, out, size};
  const DeviceProfile& device = gpu().profile;
  std::string words;
  switch (query) {
    case CL_DEVICE_TYPE: return answer.number<cl_device_type>(deviceType());
    case CL_DEVICE_NAME: return answer.text(device.name);
    case CL_DEVICE_VENDOR: return answer.text(device.driver);
    case CL_DRIVER_VERSION: return answer.text(device.driverVersion);
    case CL_DEVICE_VERSION: return answer.text(kOpenClVersion);
    case CL_DEVICE_PROFILE: return answer.text("FULL_PROFILE");
    case CL_DEVICE_ADDRESS_BITS: return answer.number<cl_uint>(device.addressBits);
    case CL_DEVICE_AVAILABLE:
    case CL_DEVICE_IMAGE_SUPPORT:
    case CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT: return answer.number<cl_bool>(CL_TRUE);
    case CL_DEVICE_COMPILER_AVAILABLE:
    case CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT: return answer.number<cl_bool>(CL_FALSE);
    case CL_DEVICE_SINGLE_FP_CONFIG: return answer.number<cl_device_fp_config>(floatConfig("32"));
    case CL_DEVICE_DOUBLE_FP_CONFIG: return answer.number<cl_device_fp_config>(floatConfig("64"));
    case CL_DEVICE_ATOMIC_FENCE_CAPABILITIES: return answer.number<cl_device_atomic_capabilities>(fenceBits());
    case CL_DEVICE_LOCAL_MEM_SIZE: return answer.number<cl_ulong>(device.localMemoryBytes);
    case CL_DEVICE_MAX_PARAMETER_SIZE: return answer.number<std::size_t>(device.maxParameterBytes);
    case CL_DEVICE_MAX_WORK_GROUP_SIZE: return answer.number<std::size_t>(device.maxWorkGroupSize);
    case CL_DEVICE_MAX_WORK_ITEM_SIZES: return answer.list(device.maxWorkItemSizes);
    case CL_DEVICE_SUB_GROUP_SIZES_INTEL: return answer.list(device.subGroupSizes);
    case CL_DEVICE_OPENCL_C_FEATURES: return answer.list(featureList());
    case CL_DEVICE_EXTENSIONS:
      for (const std::string& name : device.extensions) words += name + " ";
      return answer.text(words);
    case CL_DEVICE_IL_VERSION:
      for (const SpirvVersion& version : device.spirvVersions)
        words += "SPIR-V_1." + std::to_string(version.minor) + " ";
      return answer.text(words);
    default: throw Refusal{CL_INVALID_VALUE};
  }
}

cl_context createContext(const cl_context_properties*, cl_uint, const cl_device_id*,
                         void (*)(const char*, const void*, std::size_t, void*), void*) {
  return newHandle<cl_context>();
}

cl_command_queue createQueue(cl_context, cl_device_id, const cl_queue_properties* properties) {
  for (; properties != nullptr && properties[0] != 0; properties += 2)
    require(properties[0] == CL_QUEUE_PROPERTIES && properties[1] == 0, CL_INVALID_QUEUE_PROPERTIES);
  return newHandle<cl_command_queue>();
}

}  // namespace

void addPlatformCalls(cl_icd_dispatch& table) {
  table.clGetPlatformIDs = Entry<listTheOne<cl_platform_id>>::call;
  table.clGetPlatformInfo = Entry<getPlatformInfo>::call;
  table.clGetDeviceIDs = Entry<getDevices>::call;
  table.clGetDeviceInfo = Entry<getDeviceInfo>::call;
  table.clRetainDevice = table.clReleaseDevice = [](cl_device_id) { return CL_SUCCESS; };
  table.clCreateContext = Entry<createContext>::call;
  table.clRetainContext = Entry<retain<cl_context>>::call;
  table.clReleaseContext = Entry<release<cl_context>>::call;
  table.clCreateCommandQueueWithProperties = Entry<createQueue>::call;
  table.clRetainCommandQueue = Entry<retain<cl_command_queue>>::call;
  table.clReleaseCommandQueue = Entry<release<cl_command_queue>>::call;
  table.clFlush = table.clFinish = [](cl_command_queue) { return CL_SUCCESS; };
}

}  // namespace ocl2spv::vulkan
