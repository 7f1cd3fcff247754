// What an application asks about a source program.
#include <algorithm>
#include <span>

#include "calls.h"
#include "programs.h"

namespace layer {
namespace {

/// A twin may have other devices than the program, or have them in another order.
cl_int answerForEachDevice(cl_program source, const Builds& builds, cl_program_info name, Answer answer) {
  std::vector<std::string> binaries;
  for (cl_device_id device : programs.devicesOf(source)) {
    const auto build = builds.byDevice.find(device);
    std::string& binary = binaries.emplace_back();
    if (build == builds.byDevice.end() || !build->second.succeeded) continue;
    const OwnProgram& twin = build->second.twin;
    binary = twin != nullptr ? binaryOf(twin.get(), device) : toBinary(build->second.objects);
  }
  std::vector<size_t> sizes(binaries.size());
  std::ranges::transform(binaries, sizes.begin(), &std::string::size);
  if (name == CL_PROGRAM_BINARY_SIZES) return answer.with(sizes.data(), sizes.size() * sizeof(size_t));

  const size_t bytes = binaries.size() * sizeof(char*);
  if (answer.value != nullptr && answer.room < bytes) return CL_INVALID_VALUE;
  for (size_t i = 0; answer.value != nullptr && i < binaries.size(); ++i) {
    if (char* place = static_cast<char**>(answer.value)[i]) std::ranges::copy(binaries[i], place);
  }
  if (answer.needed != nullptr) *answer.needed = bytes;
  return CL_SUCCESS;
}

cl_int getProgramInfo(cl_program program, cl_program_info name, size_t size, void* value, size_t* needed) {
  return guarded([&] {
    const Origin origin = programs.originOf(program);
    if (origin == Origin::Runtime) return next->clGetProgramInfo(program, name, size, value, needed);
    const Answer answer{size, value, needed};
    switch (name) {
      case CL_PROGRAM_SOURCE:
        if (origin != Origin::Source) return answer.withText("");
        [[fallthrough]];
      case CL_PROGRAM_IL:
      case CL_PROGRAM_REFERENCE_COUNT: return next->clGetProgramInfo(program, name, size, value, needed);
      case CL_PROGRAM_NUM_DEVICES: return answer.with<cl_uint>(programs.devicesOf(program).size());
      case CL_PROGRAM_DEVICES: {
        const Devices devices = programs.devicesOf(program);
        return answer.with(static_cast<const void*>(devices.data()), std::span(devices).size_bytes());
      }
      case CL_PROGRAM_BINARY_SIZES:
      case CL_PROGRAM_BINARIES:
        if (const Builds builds = programs.buildsOf(program);
            builds.byDevice.size() > 1 ||
            (!builds.byDevice.empty() && (origin != Origin::Source || builds.whole == nullptr)))
          return answerForEachDevice(program, builds, name, answer);
        [[fallthrough]];
      default: return next->clGetProgramInfo(programs.twinOf(program), name, size, value, needed);
    }
  });
}

std::string runtimeLog(cl_program twin, cl_device_id device) {
  size_t size = 0;
  if (twin != nullptr) next->clGetProgramBuildInfo(twin, device, CL_PROGRAM_BUILD_LOG, 0, nullptr, &size);
  std::vector<char> log(size + 1);
  if (size != 0) next->clGetProgramBuildInfo(twin, device, CL_PROGRAM_BUILD_LOG, size, log.data(), nullptr);
  return log.data();
}

cl_int getProgramBuildInfo(cl_program program, cl_device_id device, cl_program_build_info name, size_t size,
                           void* value, size_t* needed) {
  return guarded([&] {
    const Builds builds = programs.buildsOf(program);
    const auto found = builds.byDevice.find(device);
    // The runtime also judges a device that is not the program's.
    if (found == builds.byDevice.end()) return next->clGetProgramBuildInfo(program, device, name, size, value, needed);
    const Build& build = found->second;
    const Answer answer{size, value, needed};
    if (name == CL_PROGRAM_BUILD_LOG) return answer.withText(build.log + runtimeLog(build.twin.get(), device));
    if (name == CL_PROGRAM_BUILD_OPTIONS) return answer.withText(build.options);
    if (name == CL_PROGRAM_BUILD_STATUS && !build.succeeded) return answer.with<cl_build_status>(CL_BUILD_ERROR);
    if (build.twin == nullptr && build.succeeded) {
      if (name == CL_PROGRAM_BINARY_TYPE) return answer.with(build.objects.type);
      if (name == CL_PROGRAM_BUILD_STATUS)
        return answer.with<cl_build_status>(build.isAttempted ? CL_BUILD_SUCCESS : CL_BUILD_NONE);
    }
    return next->clGetProgramBuildInfo(build.twin != nullptr ? build.twin.get() : program, device, name, size, value,
                                       needed);
  });
}

}  // namespace

std::string binaryOf(cl_program program, cl_device_id device) {
  const auto devices = programInfo<cl_device_id>(program, CL_PROGRAM_DEVICES);
  const auto sizes = programInfo<size_t>(program, CL_PROGRAM_BINARY_SIZES);
  std::vector<std::string> binaries(sizes.size());
  std::vector<char*> places(sizes.size());
  for (size_t i = 0; i < sizes.size(); ++i)
    places[i] = sizes[i] != 0 ? binaries[i].assign(sizes[i], '\0').data() : nullptr;
  const size_t index = std::ranges::find(devices, device) - devices.begin();
  const cl_int status = next->clGetProgramInfo(program, CL_PROGRAM_BINARIES, places.size() * sizeof(char*),
                                               static_cast<void*>(places.data()), nullptr);
  return status == CL_SUCCESS && index < binaries.size() ? binaries[index] : "";
}

void takeOverQueries(cl_icd_dispatch& dispatch) {
  dispatch.clGetProgramInfo = getProgramInfo;
  dispatch.clGetProgramBuildInfo = getProgramBuildInfo;
}

}  // namespace layer
