// A kernel comes from a twin, but to the application it belongs to the source program, and keeps that alive.
#include <algorithm>

#include "calls.h"
#include "programs.h"

namespace layer {
namespace {

cl_int retain(cl_program program, bool forKernel) {
  programs.count(program, forKernel ? 0 : 1, forKernel ? 1 : 0);
  return next->clRetainProgram(program);
}

cl_int release(cl_program program, bool forKernel) {
  programs.count(program, forKernel ? 0 : -1, forKernel ? -1 : 0);
  return next->clReleaseProgram(program);
}

/// Null for a kernel that does not come from source.
cl_program ownerOf(cl_kernel kernel) {
  cl_program twin = nullptr;
  next->clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof(cl_program), static_cast<void*>(&twin), nullptr);
  return programs.ownerOf(twin);
}

cl_kernel holdOwner(cl_kernel kernel) {
  if (cl_program owner = kernel != nullptr ? ownerOf(kernel) : nullptr) retain(owner, true);
  return kernel;
}

cl_int createKernelsInProgram(cl_program program, cl_uint room, cl_kernel* kernels, cl_uint* countOut) {
  cl_uint count = 0;
  const cl_int status = next->clCreateKernelsInProgram(programs.twinOf(program), room, kernels, &count);
  if (status != CL_SUCCESS) return status;
  if (kernels != nullptr) std::for_each_n(kernels, count, holdOwner);
  if (countOut != nullptr) *countOut = count;
  return status;
}

cl_int releaseKernel(cl_kernel kernel) {
  cl_program owner = ownerOf(kernel);
  const cl_int status = next->clReleaseKernel(kernel);
  if (owner != nullptr) release(owner, true);
  return status;
}

/// Null if only the runtime knows. They last as long as the kernel.
const KernelFacts* factsOf(cl_kernel kernel) {
  const Facts sources = programs.factsOf(ownerOf(kernel));
  size_t size = 0;
  if (sources.empty() || next->clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, 0, nullptr, &size) != CL_SUCCESS)
    return nullptr;
  std::vector<char> name(size + 1);
  next->clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, size, name.data(), nullptr);
  for (const auto& source : sources) {
    if (const KernelFacts* facts = source->find(name.data())) return facts;
  }
  return nullptr;
}

cl_int getKernelInfo(cl_kernel kernel, cl_kernel_info name, size_t size, void* value, size_t* needed) {
  return guarded([&] {
    const Answer answer{size, value, needed};
    if (cl_program owner = name == CL_KERNEL_PROGRAM ? ownerOf(kernel) : nullptr) return answer.with(owner);
    if (const KernelFacts* facts = name == CL_KERNEL_ATTRIBUTES ? factsOf(kernel) : nullptr)
      return answer.withText(facts->attributes);
    return next->clGetKernelInfo(kernel, name, size, value, needed);
  });
}

cl_int getKernelArgInfo(cl_kernel kernel, cl_uint index, cl_kernel_arg_info name, size_t size, void* value,
                        size_t* needed) {
  return guarded([&] {
    const KernelFacts* facts = factsOf(kernel);
    if (facts == nullptr) return next->clGetKernelArgInfo(kernel, index, name, size, value, needed);
    if (index >= facts->arguments.size()) return CL_INVALID_ARG_INDEX;
    const ArgumentFacts& argument = facts->arguments[index];
    const Answer answer{size, value, needed};
    switch (name) {
      case CL_KERNEL_ARG_NAME: return answer.withText(argument.name);
      case CL_KERNEL_ARG_TYPE_NAME: return answer.withText(argument.typeName);
      case CL_KERNEL_ARG_ADDRESS_QUALIFIER: return answer.with(argument.addressSpace);
      case CL_KERNEL_ARG_ACCESS_QUALIFIER: return answer.with(argument.access);
      case CL_KERNEL_ARG_TYPE_QUALIFIER: return answer.with(argument.qualifiers);
      default: return CL_INVALID_VALUE;
    }
  });
}

}  // namespace

void takeOverKernels(cl_icd_dispatch& dispatch) {
  dispatch.clRetainProgram = [](cl_program program) { return retain(program, false); };
  dispatch.clReleaseProgram = [](cl_program program) { return release(program, false); };
  dispatch.clCreateKernel = [](cl_program program, const char* name, cl_int* status) {
    return holdOwner(next->clCreateKernel(programs.twinOf(program), name, status));
  };
  dispatch.clCreateKernelsInProgram = createKernelsInProgram;
  dispatch.clCloneKernel = [](cl_kernel kernel, cl_int* status) {
    return holdOwner(next->clCloneKernel(kernel, status));
  };
  dispatch.clRetainKernel = [](cl_kernel kernel) { return next->clRetainKernel(holdOwner(kernel)); };
  dispatch.clReleaseKernel = releaseKernel;
  dispatch.clGetKernelInfo = getKernelInfo;
  dispatch.clGetKernelArgInfo = getKernelArgInfo;
}

}  // namespace layer
