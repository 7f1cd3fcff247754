// Does what a runtime would do with the bitcode of sum_of_squares.cl: translates it for the device at hand in a helper
// process, learns about the kernel by reflection, and runs it.
//
//   cpp_client sum_of_squares.bc

#define CL_HPP_TARGET_OPENCL_VERSION 300
#define CL_HPP_ENABLE_EXCEPTIONS
#include <CL/opencl.hpp>
#include <ocl2spv/isolated.hpp>
#include <ocl2spv/ocl2spv.hpp>
#include <ocl2spv/query_device.hpp>

#include <cstdlib>
#include <fstream>
#include <iostream>
#include <iterator>
#include <numeric>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

ocl2spv::Result translateFor(const cl::Device& device, const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  const std::string bitcode(std::istreambuf_iterator<char>(file), {});

  ocl2spv::Options options;
  options.target.device = ocl2spv::queryDevice(device(), clGetDeviceInfo);
  options.reflect = true;
  // ocl2spv::translate does the same without a second process, for bitcode that is known to be undamaged.
  ocl2spv::Result result = ocl2spv::translateIsolated({path, bitcode}, options);
  for (const ocl2spv::Diagnostic& diagnostic : result.diagnostics) std::cerr << ocl2spv::format(diagnostic) << '\n';
  if (!result.ok()) throw std::runtime_error("the translation failed");
  return result;
}

bool run(const std::string& path) {
  const ocl2spv::Result result = translateFor(cl::Device::getDefault(), path);
  const ocl2spv::Kernel& facts = result.reflection.value().kernels.at(0);
  const std::size_t groupSize = facts.requiredWorkGroupSize.value()[0];
  std::cout << facts.name << " needs groups of " << groupSize << " and " << facts.localMemoryBytes
            << " bytes of local memory\n";

  const auto* bytes = reinterpret_cast<const char*>(result.words.data());
  const cl::Program program(std::vector<char>(bytes, bytes + result.words.size() * sizeof(cl_uint)));
  program.build();

  std::vector<cl_uint> numbers(256);
  std::iota(numbers.begin(), numbers.end(), 1);
  std::vector<cl_uint> total = {0};
  const cl::Buffer numbersOnDevice(numbers.begin(), numbers.end(), /*readOnly=*/true);
  const cl::Buffer totalOnDevice(total.begin(), total.end(), /*readOnly=*/false);
  cl::KernelFunctor<cl::Buffer, cl::Buffer> kernel(program, facts.name);
  kernel(cl::EnqueueArgs(cl::NDRange(numbers.size()), cl::NDRange(groupSize)), numbersOnDevice, totalOnDevice);
  cl::copy(totalOnDevice, total.begin(), total.end());

  const bool isRight = total[0] == std::inner_product(numbers.begin(), numbers.end(), numbers.begin(), 0U);
  std::cout << "The squares of 1 to " << numbers.size() << " add up to " << total[0]
            << (isRight ? ": right\n" : ": wrong\n");
  return isRight;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    if (argc != 2) throw std::runtime_error("Usage: cpp_client sum_of_squares.bc");
    return run(argv[1]) ? EXIT_SUCCESS : EXIT_FAILURE;
  } catch (const cl::Error& error) {
    std::cerr << error.what() << " failed with " << error.err() << '\n';
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
  }
  return EXIT_FAILURE;
}
