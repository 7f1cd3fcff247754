#include "order.h"

#include <ocl2spv/query_device.hpp>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <set>
#include <utility>

#include "calls.h"

namespace layer {
namespace {

std::atomic<unsigned> translated;
std::atomic<unsigned> refused;

}  // namespace

std::string errorLine(const std::exception& error) {
  return std::string("ocl2spv layer: error: ") + error.what() + "\n";
}

void countModule(bool isMade) { ++(isMade ? translated : refused); }

std::string takeCounts() {
  return std::to_string(translated.exchange(0)) + " translated, " + std::to_string(refused.exchange(0)) + " refused";
}

cl_int Order::make(const Devices& devices, std::span<const Builds> inputs, const Maker& maker, Builds& builds) const {
  using Likeness = std::pair<std::string, decltype(Objects::list)>;
  std::map<Likeness, std::pair<ocl2spv::DeviceProfile, Devices>> kinds;
  for (cl_device_id device : devices) {
    ocl2spv::DeviceProfile profile = ocl2spv::queryDevice(device, next->clGetDeviceInfo);
    Likeness likeness(devices.size() > 1 ? ocl2spv::toJson(profile) : "", {});
    for (const Builds& input : inputs)
      std::ranges::copy(input.byDevice.at(device).objects.list, std::back_inserter(likeness.second));
    kinds.try_emplace(likeness, std::move(profile), Devices()).first->second.second.push_back(device);
  }
  cl_int status = CL_SUCCESS;
  for (const auto& [likeness, kind] : kinds) {
    Build build{.options = options_};
    cl_int outcome = failure_;
    try {
      outcome = maker(kind.second, kind.first, build);
    } catch (const std::runtime_error& error) {
      build.log += errorLine(error);
    }
    build.succeeded = outcome == CL_SUCCESS;
    if (status == CL_SUCCESS) status = outcome;
    for (cl_device_id device : kind.second) builds.byDevice[device] = build;
  }
  return status;
}

cl_int Order::record(cl_program program, Builds builds, cl_int status) const {
  // Threads may build one program for different devices.
  static std::mutex merging;
  const std::scoped_lock lock(merging);
  builds.byDevice.merge(programs.buildsOf(program).byDevice);
  if (!gather(builds) && status == CL_SUCCESS) status = failure_;
  programs.record(program, std::move(builds));
  return status;
}

// A kernel must run on each device that its program was built for, whichever module that got.
bool Order::gather(Builds& builds) const {
  Devices devices;
  std::set<OwnProgram> twins;
  for (const auto& [device, build] : builds.byDevice) {
    if (builds.whole == nullptr) builds.whole = build.twin;
    if (!build.succeeded || build.twin == nullptr) continue;
    devices.push_back(device);
    twins.insert(build.twin);
  }
  if (twins.size() == 1) builds.whole = *twins.begin();
  if (twins.size() <= 1) return true;

  std::vector<std::string> binaries;
  for (cl_device_id device : devices) binaries.push_back(binaryOf(builds.byDevice[device].twin.get(), device));
  std::vector<size_t> sizes;
  std::vector<const unsigned char*> starts;
  for (const std::string& binary : binaries) {
    sizes.push_back(binary.size());
    starts.push_back(reinterpret_cast<const unsigned char*>(binary.data()));
  }
  builds.whole = own(next->clCreateProgramWithBinary(context_, devices.size(), devices.data(), sizes.data(),
                                                     starts.data(), nullptr, nullptr));
  if (builds.whole != nullptr && (onlyCompiles_ || passOn(builds.whole.get(), devices, "") == CL_SUCCESS)) return true;
  builds.whole = nullptr;
  for (auto& [device, build] : builds.byDevice) {
    build = {.options = build.options,
             .log = build.log + "ocl2spv layer: error: the runtime does not join the binaries of the devices\n"};
  }
  return false;
}

cl_int Order::makeTwin(Compilation compilation, const Devices& devices, const std::string& options,
                       Build& build) const {
  const std::string& module = compilation.spirv;
  build.twin = own(next->clCreateProgramWithIL(context_, module.data(), module.size(), nullptr));
  if (build.twin == nullptr) throw std::runtime_error("the runtime does not take the SPIR-V module");
  if (!compilation.bitcode.empty()) build.facts = {std::make_shared<SourceFacts>(std::move(compilation.bitcode))};
  const cl_int status = passOn(build.twin.get(), devices, options);
  return status == CL_BUILD_PROGRAM_FAILURE || status == CL_COMPILE_PROGRAM_FAILURE ? failure_ : status;
}

cl_int Order::passOn(cl_program twin, const Devices& devices, const std::string& options, Headers headers) const {
  const auto count = static_cast<cl_uint>(devices.size());
  if (!onlyCompiles_) return next->clBuildProgram(twin, count, devices.data(), options.c_str(), nullptr, nullptr);
  return next->clCompileProgram(twin, count, devices.data(), options.c_str(), headers.count, headers.programs,
                                headers.names, nullptr, nullptr);
}

OwnProgram Order::fromSource(const std::string& text) const {
  const char* start = text.c_str();
  return own(next->clCreateProgramWithSource(context_, 1, &start, nullptr, nullptr));
}

bool Order::runtimeTakes(const std::string& options, const Devices& devices) const {
  return options.empty() || passOn(fromSource(kTrivialProgram).get(), devices, options) == CL_SUCCESS;
}

void Order::requireTaken(const std::string& options, const Devices& devices) const {
  if (runtimeTakes(options, devices)) return;
  throw std::runtime_error("neither ocl2spv nor the runtime takes the build options '" + options + "'");
}

}  // namespace layer
