#pragma once

#include <CL/cl.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

// Runs kernels on the runtime that OCL_ICD_VENDORS selects. A failed OpenCL call throws, which fails the test.
//
//   std::vector<int> out(8);
//   Program::fromSpirv(translateSource(text)).run("k", {.global = {8}}, {buffer(out), scalar(3), local(64)});
namespace ocl2spv::test {

inline constexpr std::string_view kGenericPointers = "__opencl_c_generic_address_space";
inline constexpr std::string_view kGlobalVariables = "__opencl_c_program_scope_global_variables";

/// Skips the test, and names the extension or feature, if the device lacks it.
#define SKIP_WITHOUT(feature) \
  if (!::ocl2spv::test::Device::current().has(feature)) GTEST_SKIP() << "the device lacks " << (feature)

#define SKIP_ON_VULKAN(reason) \
  if (::ocl2spv::test::Device::current().isVulkan()) GTEST_SKIP() << (reason)

void check(cl_int status, std::string_view call);

/// The first device, with a context and an in-order queue, opened once for the process.
class Device {
 public:
  static const Device& current();

  [[nodiscard]] cl_platform_id platform() const { return platform_; }
  [[nodiscard]] cl_device_id id() const { return id_; }
  [[nodiscard]] cl_context context() const { return context_; }
  [[nodiscard]] cl_command_queue queue() const { return queue_; }

  /// Whether the device has an extension ("cl_khr_fp16") or an OpenCL C feature ("__opencl_c_pipes").
  [[nodiscard]] bool has(std::string_view extensionOrFeature) const;
  [[nodiscard]] bool isPocl() const;
  [[nodiscard]] bool isIntel() const;
  [[nodiscard]] bool isMesa() const;
  /// The tests' own driver on lavapipe, which takes modules for Vulkan.
  [[nodiscard]] bool isVulkan() const;

  template <class T>
  [[nodiscard]] T info(cl_device_info name) const {
    T value{};
    check(clGetDeviceInfo(id_, name, sizeof(T), &value, nullptr), "clGetDeviceInfo");
    return value;
  }
  [[nodiscard]] std::string text(cl_device_info name) const;

 private:
  Device();

  cl_platform_id platform_ = nullptr;
  cl_device_id id_ = nullptr;
  cl_context context_ = nullptr;
  cl_command_queue queue_ = nullptr;
  std::string platformName_;
  std::vector<std::string> features_;
};

/// A handle that releases its object: Owned<cl_mem> image(clCreateImage(...), clReleaseMemObject).
template <class Handle>
using Owned = std::shared_ptr<std::remove_pointer_t<Handle>>;

struct Argument {
  enum class Kind : std::uint8_t { Value, Buffer, Local };

  Kind kind = Kind::Value;
  std::string bytes;
  void* readBack = nullptr;
};

/// A global or constant buffer that starts with the vector's contents. Unless const, the vector gets the result.
template <class T>
Argument buffer(const std::vector<T>& data) {
  return {Argument::Kind::Buffer, {reinterpret_cast<const char*>(data.data()), data.size() * sizeof(T)}};
}
template <class T>
Argument buffer(std::vector<T>& data) {
  return {Argument::Kind::Buffer, {reinterpret_cast<const char*>(data.data()), data.size() * sizeof(T)}, data.data()};
}

/// Anything passed by value: a number, a vector, a struct, or a raw handle such as cl_mem or cl_sampler.
template <class T>
Argument scalar(const T& value) {
  return {Argument::Kind::Value, {reinterpret_cast<const char*>(&value), sizeof(T)}};  // NOLINT(*-sizeof-expression)
}

inline Argument local(std::size_t bytes) { return {Argument::Kind::Local, std::string(bytes, '\0')}; }

struct NdRange {
  std::vector<std::size_t> global = {1};
  std::vector<std::size_t> local;   ///< Empty lets the runtime choose.
  std::vector<std::size_t> offset;  ///< Empty is zero.
};

/// Sets the arguments, runs the kernel to its end and reads the buffers back.
void runKernel(cl_kernel kernel, const NdRange& range, const std::vector<Argument>& arguments);

class Program {
 public:
  static Program fromSpirv(std::span<const std::uint32_t> words, const std::string& options = "");
  /// Built by the runtime's own compiler, as a reference.
  static Program fromSource(std::string_view source, const std::string& options = "-cl-std=CL3.0");
  /// Created but not built, for specialisation constants and clCompileProgram.
  static Program unbuilt(std::span<const std::uint32_t> words);

  /// Takes over the caller's reference.
  explicit Program(cl_program program) : program_(program, clReleaseProgram) {}

  void build(const std::string& options = "") const;
  [[nodiscard]] std::string buildLog() const;
  [[nodiscard]] cl_program handle() const { return program_.get(); }
  [[nodiscard]] Owned<cl_kernel> kernel(const std::string& name) const;

  void run(const std::string& kernelName, const NdRange& range, const std::vector<Argument>& arguments) const;

 private:
  Owned<cl_program> program_;
};

}  // namespace ocl2spv::test
