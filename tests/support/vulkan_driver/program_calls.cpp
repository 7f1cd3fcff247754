#include <algorithm>
#include <limits>

#include "vulkan_driver/calls.h"
#include "vulkan_driver/launch.h"

namespace ocl2spv::vulkan {
namespace {

struct Program {
  std::vector<std::uint32_t> words;
  Specialization constants;
  std::string log;
  std::shared_ptr<Executable> executable;
};

struct Kernel {
  std::shared_ptr<Executable> executable;
  Pipelines* pipelines;
  std::vector<ArgumentValue> arguments;
};

cl_program createProgram(cl_context, const void* module, std::size_t size) {
  require(module != nullptr && size != 0 && size % sizeof(std::uint32_t) == 0, CL_INVALID_VALUE);
  const auto program = std::make_shared<Program>();
  program->words.resize(size / sizeof(std::uint32_t));
  std::memcpy(program->words.data(), module, size);
  return newHandle<cl_program>(program);
}

void setConstant(cl_program handle, cl_uint id, std::size_t size, const void* value) {
  Program& program = *contentsOf<Program>(handle);
  const ModuleFacts module = reflect(program.words);
  require(module.specBytes.contains(id), CL_INVALID_SPEC_ID);
  // OpenCL gives a bool in one byte, and Vulkan takes it in four.
  require(value != nullptr && (size == module.specBytes.at(id) || size == 1), CL_INVALID_VALUE);
  std::memcpy(&(program.constants[id] = 0), value, size);
}

void buildProgram(cl_program handle, cl_uint, const cl_device_id*, const char*, void (*notify)(cl_program, void*),
                  void*) {
  require(notify == nullptr, CL_INVALID_OPERATION);
  Program& program = *contentsOf<Program>(handle);
  program.executable.reset();
  program.log.clear();
  try {
    program.executable = std::make_shared<Executable>(program.words, program.constants);
  } catch (const std::exception& error) {
    program.log = error.what();
    throw Refusal{CL_BUILD_PROGRAM_FAILURE};
  }
}

void getBuildInfo(cl_program handle, cl_device_id, cl_program_build_info query, std::size_t room, void* out,
                  std::size_t* size) {
  require(query == CL_PROGRAM_BUILD_LOG, CL_INVALID_VALUE);
  Answer{room, out, size}.text(contentsOf<Program>(handle)->log);
}

cl_kernel createKernel(cl_program handle, const char* name) {
  const std::shared_ptr<Executable> executable = contentsOf<Program>(handle)->executable;
  require(executable != nullptr, CL_INVALID_PROGRAM_EXECUTABLE);
  const std::vector<KernelFacts>& kernels = executable->shader.facts.kernels;
  const auto facts = std::ranges::find(kernels, name, &KernelFacts::name);
  require(facts != kernels.end(), CL_INVALID_KERNEL_NAME);
  Pipelines& pipelines = executable->pipelines.try_emplace(name, executable->shader, *facts).first->second;
  return newHandle<cl_kernel>(
      std::make_shared<Kernel>(Kernel{executable, &pipelines, std::vector<ArgumentValue>(facts->arguments.size())}));
}

void getKernelInfo(cl_kernel handle, cl_kernel_info query, std::size_t room, void* out, std::size_t* size) {
  require(query == CL_KERNEL_NUM_ARGS, CL_INVALID_VALUE);
  Answer{room, out, size}.number<cl_uint>(contentsOf<Kernel>(handle)->arguments.size());
}

template <class Handle>
Handle handleIn(std::size_t size, const void* value) {
  require(size == sizeof(void*), CL_INVALID_ARG_SIZE);
  Handle handle = nullptr;
  if (value != nullptr) std::memcpy(static_cast<void*>(&handle), value, size);
  return handle;
}

ArgumentValue valueFor(const ArgumentFacts& argument, std::size_t size, const void* value) {
  switch (argument.kind) {
    case ArgumentFacts::Kind::Value:
      require(size == argument.size, CL_INVALID_ARG_SIZE);
      require(value != nullptr, CL_INVALID_ARG_VALUE);
      return {.isSet = true, .bytes = {static_cast<const char*>(value), size}};
    case ArgumentFacts::Kind::Local:
      require(size != 0, CL_INVALID_ARG_SIZE);
      require(value == nullptr, CL_INVALID_ARG_VALUE);
      return {.isSet = true, .localBytes = size};
    case ArgumentFacts::Kind::Sampler:
      return {.isSet = true, .samplerBits = *contentsOf<std::uint32_t>(handleIn<cl_sampler>(size, value))};
    default: {
      auto* handle = handleIn<cl_mem>(size, value);
      const std::shared_ptr<Memory> memory = handle != nullptr ? contentsOf<Memory>(handle) : nullptr;
      const bool isImage = memory && memory->type != CL_MEM_OBJECT_BUFFER;
      require(isImage == (argument.kind == ArgumentFacts::Kind::Image), CL_INVALID_MEM_OBJECT);
      return {.isSet = true, .memory = memory};
    }
  }
}

void setArgument(cl_kernel handle, cl_uint index, std::size_t size, const void* value) {
  Kernel& kernel = *contentsOf<Kernel>(handle);
  require(index < kernel.arguments.size(), CL_INVALID_ARG_INDEX);
  kernel.arguments[index] = valueFor(kernel.pipelines->kernel().arguments[index], size, value);
}

/// One that divides the range, as a kernel that was compiled for uniform groups needs.
Triple chooseGroupSize(const Triple& global) {
  Triple size{};
  std::uint32_t room = 64;
  for (std::size_t axis = 0; axis < size.size(); ++axis) {
    size[axis] = room;
    while (global[axis] % size[axis] != 0) --size[axis];
    room /= size[axis];
  }
  return size;
}

void enqueueKernel(cl_command_queue, cl_kernel handle, cl_uint dimensions, const std::size_t* offset,
                   const std::size_t* global, const std::size_t* local, cl_uint waits, const cl_event*,
                   cl_event* event) {
  constexpr std::size_t kMost = std::numeric_limits<std::uint32_t>::max();
  refuseEvents(waits, event);
  const Kernel& kernel = *contentsOf<Kernel>(handle);
  const KernelFacts& facts = kernel.pipelines->kernel();
  require(std::ranges::all_of(kernel.arguments, &ArgumentValue::isSet), CL_INVALID_KERNEL_ARGS);
  require(dimensions >= 1 && dimensions <= 3, CL_INVALID_WORK_DIMENSION);
  Range range{dimensions};
  for (cl_uint axis = 0; axis < dimensions; ++axis) {
    require(global != nullptr && global[axis] <= kMost, CL_INVALID_GLOBAL_WORK_SIZE);
    require(offset == nullptr || offset[axis] <= kMost - global[axis], CL_INVALID_GLOBAL_OFFSET);
    require(local == nullptr || (local[axis] != 0 && local[axis] <= kMost), CL_INVALID_WORK_GROUP_SIZE);
    range.global[axis] = global[axis];
    if (offset != nullptr) range.offset[axis] = offset[axis];
    if (local != nullptr) range.local[axis] = local[axis];
  }
  if (local == nullptr) range.local = facts.requiredSize.value_or(chooseGroupSize(range.global));
  require(range.local == facts.requiredSize.value_or(range.local) && exceededLimit(facts, range.local).empty(),
          CL_INVALID_WORK_GROUP_SIZE);
  launch(*kernel.executable, *kernel.pipelines, kernel.arguments, range);
}

}  // namespace

void addProgramCalls(cl_icd_dispatch& table) {
  table.clCreateProgramWithIL = Entry<createProgram>::call;
  table.clSetProgramSpecializationConstant = Entry<setConstant>::call;
  table.clBuildProgram = Entry<buildProgram>::call;
  table.clGetProgramBuildInfo = Entry<getBuildInfo>::call;
  table.clRetainProgram = Entry<retain<cl_program>>::call;
  table.clReleaseProgram = Entry<release<cl_program>>::call;
  table.clCreateKernel = Entry<createKernel>::call;
  table.clGetKernelInfo = Entry<getKernelInfo>::call;
  table.clSetKernelArg = Entry<setArgument>::call;
  table.clEnqueueNDRangeKernel = Entry<enqueueKernel>::call;
  table.clRetainKernel = Entry<retain<cl_kernel>>::call;
  table.clReleaseKernel = Entry<release<cl_kernel>>::call;
}

}  // namespace ocl2spv::vulkan
