// What a runtime tells of a kernel from source, and not of one from SPIR-V.
#pragma once

#include <CL/cl.h>

#include <map>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

namespace layer {

struct ArgumentFacts {
  std::string name;
  std::string typeName;
  cl_kernel_arg_address_qualifier addressSpace = CL_KERNEL_ARG_ADDRESS_PRIVATE;
  cl_kernel_arg_access_qualifier access = CL_KERNEL_ARG_ACCESS_NONE;
  cl_kernel_arg_type_qualifier qualifiers = CL_KERNEL_ARG_TYPE_NONE;
};

struct KernelFacts {
  std::vector<ArgumentFacts> arguments;
  std::string attributes;
};

/// Few applications ask, so the kernels' declarations are read only then. Safe from many threads.
class SourceFacts {
 public:
  explicit SourceFacts(std::string bitcode) : bitcode_(std::move(bitcode)) {}

  /// Null if there is no such kernel.
  const KernelFacts* find(const std::string& kernel);

 private:
  void read();

  std::string bitcode_;
  std::once_flag isRead_;
  std::map<std::string, KernelFacts> kernels_;
};

}  // namespace layer
