// Prints the device profile of an OpenCL device on this machine.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <ocl2spv/query_device.hpp>

#include <cstddef>
#include <iostream>
#include <string>
#include <string_view>
#include <vector>

#include "common/program.h"

namespace ocl2spv {
namespace {

constexpr std::string_view kSynopsis = R"(Usage: ocl2spv-profile [NUMBER] > device.json
       ocl2spv-profile --list

Prints the profile of an OpenCL device, for ocl2spv --device-profile.
NUMBER picks one of the devices that --list shows; the default is 0.)";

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

bool print(std::size_t chosen, bool isListing) {
  const std::vector<cl_device_id> devices = allDevices();
  if (devices.empty()) return fail("no OpenCL device was found");
  if (chosen >= devices.size()) return fail("there is no device " + std::to_string(chosen) + "; see --list");
  if (isListing) {
    for (std::size_t i = 0; i < devices.size(); ++i)
      std::cout << i << "  " << queryDevice(devices[i], clGetDeviceInfo).name << "\n";
  } else {
    std::cout << toJson(queryDevice(devices[chosen], clGetDeviceInfo));
  }
  return std::cout.flush() || fail("cannot write the output");
}

}  // namespace
}  // namespace ocl2spv

int main(int argc, char** argv) {
  using namespace ocl2spv;
  bool isListing = false;
  return runProgram(argc, argv, {kSynopsis, {{"--list", "List the devices", set(isListing, true)}}},
                    [&](const Words& operands) { return print(deviceNumber(operands, isListing), isListing); });
}
