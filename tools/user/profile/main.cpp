// Prints the profile of an OpenCL or Vulkan device, on this machine or from another program's report.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <ocl2spv/query_device.hpp>

#include <cstddef>
#include <iostream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/program.h"
#include "reports.h"
#include "support/text.h"
#include "vulkan_loader.h"

namespace ocl2spv {
namespace {

constexpr std::string_view kSynopsis = R"(Usage: ocl2spv-profile [OPTION...] [NUMBER] > device.json

Prints the profile of an OpenCL or Vulkan device, for ocl2spv --device-profile.
NUMBER picks one of the devices that --list shows; the default is 0.)";

struct Request {
  bool isListing = false;
  bool isVulkan = false;
  std::string clinfo;
  std::string ocloc;
  std::string name;
};

std::vector<cl_device_id> allDevices() {
  cl_uint count = 0;
  if (clGetPlatformIDs(0, nullptr, &count) != CL_SUCCESS) return {};
  std::vector<cl_platform_id> platforms(count);
  if (clGetPlatformIDs(count, platforms.data(), nullptr) != CL_SUCCESS) return {};
  std::vector<cl_device_id> all;
  for (cl_platform_id platform : platforms) {
    if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count) != CL_SUCCESS) continue;
    std::vector<cl_device_id> devices(count);
    if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, devices.data(), nullptr) != CL_SUCCESS) continue;
    all.insert(all.end(), devices.begin(), devices.end());
  }
  return all;
}

std::size_t deviceNumber(const Words& operands, bool isListing) try {
  if (operands.size() > (isListing ? 0 : 1)) throw UsageError("unexpected argument " + inQuotes(operands.back()));
  return operands.empty() ? 0 : parseNumber<std::size_t>(operands.front());
} catch (const BadValue&) {
  throw UsageError(inQuotes(operands.front()) + " is not the number of a device");
}

bool fail(const std::string& message) {
  std::cerr << "ocl2spv-profile: error: " << message << "\n";
  return false;
}

std::vector<DeviceProfile> profilesFor(const Request& request) {
  if (!request.clinfo.empty() && !request.ocloc.empty()) throw UsageError("give --clinfo or --ocloc, not both");
  if (!request.clinfo.empty()) return readClinfo(request.clinfo);
  if (!request.ocloc.empty()) return {readOclocQueries(request.ocloc)};
  std::vector<DeviceProfile> profiles;
  for (cl_device_id device : allDevices()) profiles.push_back(queryDevice(device, clGetDeviceInfo));
  return profiles;
}

std::vector<FoundDevice> devicesFor(const Request& request) {
  if (request.isVulkan) {
    if (!request.clinfo.empty() || !request.ocloc.empty()) throw UsageError("--vulkan takes no --clinfo or --ocloc");
    return findVulkanDevices();
  }
  std::vector<FoundDevice> devices;
  for (DeviceProfile& profile : profilesFor(request)) devices.push_back({std::move(profile)});
  return devices;
}

bool print(std::size_t chosen, const Request& request) {
  std::vector<FoundDevice> devices = devicesFor(request);
  if (devices.empty()) return fail(request.isVulkan ? "no Vulkan device was found" : "no OpenCL device was found");
  if (chosen >= devices.size()) return fail("there is no device " + std::to_string(chosen) + "; see --list");
  if (!request.name.empty()) devices[chosen].profile.name = request.name;
  if (request.isListing) {
    for (std::size_t i = 0; i < devices.size(); ++i)
      std::cout << i << "  " << visibleLine(devices[i].profile.name) << "\n";
  } else {
    if (!devices[chosen].problem.empty()) return fail(visibleLine(devices[chosen].problem));
    std::cout << toJson(devices[chosen].profile);
  }
  return std::cout.flush() || fail("cannot write the output");
}

}  // namespace
}  // namespace ocl2spv

int main(int argc, char** argv) {
  using namespace ocl2spv;
  Request request;
  const OptionTable options = {
      {"--list", "List the devices", set(request.isListing, true)},
      {"--vulkan", "Take the devices of Vulkan, not those of OpenCL", set(request.isVulkan, true)},
      {"--clinfo FILE", "Take the devices from what clinfo --json has printed, not from this machine",
       store(request.clinfo)},
      {"--ocloc PATH", "Take the device from the outputs of ocloc query, in a file or a folder", store(request.ocloc)},
      {"--name TEXT", "The name that messages give the device", store(request.name)}};
  return runProgram(argc, argv, {kSynopsis, options, visibleLine},
                    [&](const Words& operands) { return print(deviceNumber(operands, request.isListing), request); });
}
