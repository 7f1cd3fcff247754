#include "harness/runtime.h"

#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "harness/conditions.h"
#include "harness/paths.h"

namespace ocl2spv::test {
namespace {

/// Asks for the size of a string, then for the string.
template <class Query>
std::string queryText(Query query, std::string_view call) {
  std::size_t size = 0;
  check(query(0, nullptr, &size), call);
  std::string text(size, '\0');
  check(query(size, text.data(), nullptr), call);
  return text.substr(0, text.find('\0'));
}

std::vector<std::string> languageFeatures(cl_device_id device) {
  std::size_t size = 0;
  if (clGetDeviceInfo(device, CL_DEVICE_OPENCL_C_FEATURES, 0, nullptr, &size) != CL_SUCCESS) return {};
  std::vector<cl_name_version> features(size / sizeof(cl_name_version));
  check(clGetDeviceInfo(device, CL_DEVICE_OPENCL_C_FEATURES, size, features.data(), nullptr), "clGetDeviceInfo");
  std::vector<std::string> names;
  names.reserve(features.size());
  for (const cl_name_version& feature : features) names.emplace_back(feature.name);
  return names;
}

/// What docs/guide/installing.md asks of a host with a shared LLVM: a driver's Clang must find the driver's LLVM first.
void loadDriverApart() {
  const char* chosen = std::getenv("OCL_ICD_VENDORS");
  const std::filesystem::path place = chosen != nullptr ? chosen : "";
  std::vector<std::filesystem::path> files{place};
  if (std::filesystem::is_directory(place)) files.assign(std::filesystem::directory_iterator(place), {});
  for (const std::filesystem::path& file : files) {
    std::string library;
    if (file.extension() == ".icd" && std::getline(std::ifstream(file), library))
      dlopen(library.c_str(), RTLD_LAZY | RTLD_DEEPBIND);
  }
}

Owned<cl_mem> upload(const std::string& bytes) {
  cl_int status = CL_SUCCESS;
  cl_mem memory = clCreateBuffer(Device::current().context(), CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, bytes.size(),
                                 const_cast<char*>(bytes.data()), &status);
  check(status, "clCreateBuffer");
  return {memory, clReleaseMemObject};
}

/// Returns the buffer made for the argument, if any.
Owned<cl_mem> setArgument(cl_kernel kernel, cl_uint index, const Argument& argument) {
  const std::string call = "clSetKernelArg " + std::to_string(index);
  if (argument.kind != Argument::Kind::Buffer) {
    const void* value = argument.kind == Argument::Kind::Value ? argument.bytes.data() : nullptr;
    check(clSetKernelArg(kernel, index, argument.bytes.size(), value), call);
    return nullptr;
  }
  Owned<cl_mem> memory = upload(argument.bytes);
  const std::array<cl_mem, 1> handle = {memory.get()};
  check(clSetKernelArg(kernel, index, sizeof(handle), &handle), call);
  return memory;
}

const std::size_t* dataOrNull(const std::vector<std::size_t>& sizes) { return sizes.empty() ? nullptr : sizes.data(); }

}  // namespace

void check(cl_int status, std::string_view call) {
  if (status != CL_SUCCESS) throw std::runtime_error(std::string(call) + " failed with " + std::to_string(status));
}

const Device& Device::current() {
  // Never released: a runtime may already be torn down when static objects are destroyed.
  static const Device device;
  return device;
}

Device::Device() {
  if (hasSharedLlvm()) loadDriverApart();
  check(clGetPlatformIDs(1, &platform_, nullptr), "clGetPlatformIDs (is OCL_ICD_VENDORS set?)");
  check(clGetDeviceIDs(platform_, CL_DEVICE_TYPE_ALL, 1, &id_, nullptr), "clGetDeviceIDs");
  cl_int status = CL_SUCCESS;
  context_ = clCreateContext(nullptr, 1, &id_, nullptr, nullptr, &status);
  check(status, "clCreateContext");
  queue_ = clCreateCommandQueueWithProperties(context_, id_, nullptr, &status);
  check(status, "clCreateCommandQueueWithProperties");

  platformName_ = queryText(
      [&](std::size_t size, void* value, std::size_t* needed) {
        return clGetPlatformInfo(platform_, CL_PLATFORM_NAME, size, value, needed);
      },
      "clGetPlatformInfo");
  features_ = languageFeatures(id_);
  std::istringstream extensions(text(CL_DEVICE_EXTENSIONS));
  for (std::string name; extensions >> name;) features_.push_back(name);
}

bool Device::has(std::string_view extensionOrFeature) const {
  return std::ranges::count(features_, extensionOrFeature) != 0;
}

bool Device::isPocl() const { return platformName_ == "Portable Computing Language"; }

bool Device::isIntel() const { return platformName_.starts_with("Intel"); }

bool Device::isMesa() const { return platformName_ == "rusticl"; }

bool Device::isVulkan() const { return platformName_ == "ocl2spv on Vulkan"; }

std::string Device::text(cl_device_info name) const {
  return queryText([&](std::size_t size, void* value,
                       std::size_t* needed) { return clGetDeviceInfo(id_, name, size, value, needed); },
                   "clGetDeviceInfo");
}

void runKernel(cl_kernel kernel, const NdRange& range, const std::vector<Argument>& arguments) {
  std::vector<Owned<cl_mem>> buffers(arguments.size());
  for (cl_uint i = 0; i < arguments.size(); ++i) buffers[i] = setArgument(kernel, i, arguments[i]);

  cl_command_queue queue = Device::current().queue();
  check(clEnqueueNDRangeKernel(queue, kernel, range.global.size(), dataOrNull(range.offset), range.global.data(),
                               dataOrNull(range.local), 0, nullptr, nullptr),
        "clEnqueueNDRangeKernel");
  check(clFinish(queue), "clFinish");

  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (arguments[i].readBack == nullptr) continue;
    check(clEnqueueReadBuffer(queue, buffers[i].get(), CL_TRUE, 0, arguments[i].bytes.size(), arguments[i].readBack, 0,
                              nullptr, nullptr),
          "clEnqueueReadBuffer");
  }
}

Program Program::fromSpirv(std::span<const std::uint32_t> words, const std::string& options) {
  Program program = unbuilt(words);
  program.build(options);
  return program;
}

Program Program::fromSource(std::string_view source, const std::string& options) {
  const char* text = source.data();
  const std::size_t length = source.size();
  cl_int status = CL_SUCCESS;
  cl_program handle = clCreateProgramWithSource(Device::current().context(), 1, &text, &length, &status);
  check(status, "clCreateProgramWithSource");
  Program program(handle);
  program.build(options);
  return program;
}

Program Program::unbuilt(std::span<const std::uint32_t> words) {
  if (conditions().onModule) conditions().onModule(words);
  cl_int status = CL_SUCCESS;
  cl_program handle = clCreateProgramWithIL(Device::current().context(), words.data(), words.size_bytes(), &status);
  check(status, "clCreateProgramWithIL");
  return Program(handle);
}

void Program::build(const std::string& options) const {
  const cl_int status = clBuildProgram(handle(), 0, nullptr, options.c_str(), nullptr, nullptr);
  if (status != CL_SUCCESS) {
    throw std::runtime_error("clBuildProgram failed with " + std::to_string(status) + ":\n" + buildLog());
  }
}

std::string Program::buildLog() const {
  return queryText(
      [&](std::size_t size, void* value, std::size_t* needed) {
        return clGetProgramBuildInfo(handle(), Device::current().id(), CL_PROGRAM_BUILD_LOG, size, value, needed);
      },
      "clGetProgramBuildInfo");
}

Owned<cl_kernel> Program::kernel(const std::string& name) const {
  cl_int status = CL_SUCCESS;
  cl_kernel kernel = clCreateKernel(handle(), name.c_str(), &status);
  check(status, "clCreateKernel " + name);
  return {kernel, clReleaseKernel};
}

void Program::run(const std::string& kernelName, const NdRange& range, const std::vector<Argument>& arguments) const {
  runKernel(kernel(kernelName).get(), range, arguments);
}

}  // namespace ocl2spv::test
