// Prints the device profile of an OpenCL device on this machine.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <ocl2spv/query_device.hpp>

#include <charconv>
#include <cstddef>
#include <iostream>
#include <string>
#include <string_view>
#include <vector>

namespace {

constexpr int kFailed = 1;
constexpr int kWrongUsage = 2;
constexpr std::string_view kUsage = R"(Usage: ocl2spv-profile [NUMBER] > device.json
       ocl2spv-profile --list

Prints the profile of an OpenCL device, for ocl2spv --device-profile.
NUMBER picks one of the devices that --list shows; the default is 0.
)";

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

bool parseNumber(std::string_view text, std::size_t& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size();
}

int fail(const std::string& message) {
  std::cerr << "ocl2spv-profile: error: " << message << "\n";
  return kFailed;
}

}  // namespace

int main(int argc, char** argv) {
  const std::string_view argument = argc > 1 ? argv[1] : "0";
  if (argument == "--help" || argument == "-h") {
    std::cout << kUsage;
    return 0;
  }
  std::size_t chosen = 0;
  const bool isListing = argument == "--list";
  if (argc > 2 || !(isListing || parseNumber(argument, chosen))) {
    std::cerr << kUsage;
    return kWrongUsage;
  }

  const std::vector<cl_device_id> devices = allDevices();
  if (devices.empty()) return fail("no OpenCL device was found");
  if (chosen >= devices.size()) return fail("there is no device " + std::to_string(chosen) + "; see --list");
  if (isListing) {
    for (std::size_t i = 0; i < devices.size(); ++i)
      std::cout << i << "  " << ocl2spv::queryDevice(devices[i], clGetDeviceInfo).name << "\n";
  } else {
    std::cout << ocl2spv::toJson(ocl2spv::queryDevice(devices[chosen], clGetDeviceInfo));
  }
  return std::cout.flush() ? 0 : fail("cannot write the output");
}
