// The runtime does not build a source program. Its text becomes SPIR-V, the SPIR-V becomes a second program, the twin,
// and every call that needs the result goes to the twin. The application only ever sees the handle that it created.
#include <ocl2spv/query_device.hpp>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <set>
#include <span>
#include <utility>

#include "calls.h"
#include "compiler.h"
#include "options.h"
#include "programs.h"

namespace layer {
namespace {

using Notify = void(CL_CALLBACK*)(cl_program, void*);
using Devices = std::vector<cl_device_id>;

std::atomic<unsigned> translated;
std::atomic<unsigned> refused;

std::string sourceText(cl_program program) { return programInfo<char>(program, CL_PROGRAM_SOURCE).data(); }

/// One call of clBuildProgram or clCompileProgram.
class Order {
 public:
  struct Headers {
    cl_uint count = 0;
    const cl_program* programs = nullptr;
    const char** names = nullptr;
  };

  Order(cl_program source, const char* options, std::optional<Headers> headersToCompileWith)
      : source_(source),
        context_(programInfo<cl_context>(source, CL_PROGRAM_CONTEXT).front()),
        given_(options != nullptr ? options : ""),
        headers_(headersToCompileWith) {}

  cl_int run(std::span<const cl_device_id> chosen) {
    const Devices all = programInfo<cl_device_id>(source_, CL_PROGRAM_DEVICES);
    const auto isForeign = [&](cl_device_id device) { return std::ranges::count(all, device) == 0; };
    if (std::ranges::any_of(chosen, isForeign)) return CL_INVALID_DEVICE;
    if (programs.hasKernels(source_)) return CL_INVALID_OPERATION;

    std::map<std::string, Devices> alike;
    for (cl_device_id device : chosen.empty() ? all : chosen)
      alike[ocl2spv::toJson(ocl2spv::queryDevice(device, next->clGetDeviceInfo))].push_back(device);
    cl_int status = CL_SUCCESS;
    Builds builds;
    for (const auto& [profile, devices] : alike) {
      Build build{.options = given_};
      const cl_int outcome = buildFor(devices, build);
      build.succeeded = outcome == CL_SUCCESS;
      if (status == CL_SUCCESS) status = outcome;
      for (cl_device_id device : devices) builds.byDevice[device] = build;
    }
    // Threads may build one program for different devices.
    static std::mutex merging;
    const std::scoped_lock lock(merging);
    builds.byDevice.merge(programs.buildsOf(source_).byDevice);
    if (!gather(builds) && status == CL_SUCCESS) status = failure();
    programs.record(source_, std::move(builds));
    return status;
  }

 private:
  [[nodiscard]] cl_int failure() const { return headers_ ? CL_COMPILE_PROGRAM_FAILURE : CL_BUILD_PROGRAM_FAILURE; }
  [[nodiscard]] cl_int badOptions() const { return headers_ ? CL_INVALID_COMPILER_OPTIONS : CL_INVALID_BUILD_OPTIONS; }

  [[nodiscard]] std::string allOptions() const {
    const std::string_view added = setting("OCL2SPV_LAYER_OPTIONS");
    return added.empty() ? given_ : given_ + " " + std::string(added);
  }

  cl_int passOn(cl_program twin, const Devices& devices, const std::string& options, Headers headers) const {
    const auto count = static_cast<cl_uint>(devices.size());
    if (!headers_) return next->clBuildProgram(twin, count, devices.data(), options.c_str(), nullptr, nullptr);
    return next->clCompileProgram(twin, count, devices.data(), options.c_str(), headers.count, headers.programs,
                                  headers.names, nullptr, nullptr);
  }

  [[nodiscard]] OwnProgram fromSource(const std::string& text) const {
    const char* start = text.c_str();
    return own(next->clCreateProgramWithSource(context_, 1, &start, nullptr, nullptr));
  }

  /// For SPIR-V, a runtime may overlook what it would refuse for source.
  [[nodiscard]] bool runtimeTakes(const std::string& options, const Devices& devices) const {
    return options.empty() || passOn(fromSource("kernel void k(void) {}").get(), devices, options, {}) == CL_SUCCESS;
  }

  cl_int translateFor(const Devices& devices, Build& build) const {
    SortedOptions options;
    try {
      options = sortOptions(allOptions());
      if (!runtimeTakes(options.unknown, devices))
        throw std::runtime_error("neither ocl2spv nor the runtime takes the build options '" + options.unknown + "'");
    } catch (const std::runtime_error& error) {
      build.log = std::string("ocl2spv layer: error: ") + error.what() + "\n";
      return badOptions();
    }
    Request request{.source = sourceText(source_),
                    .options = options.forSource,
                    .device = ocl2spv::queryDevice(devices.front(), next->clGetDeviceInfo),
                    .forLinking = headers_.has_value()};
    for (cl_uint i = 0; headers_ && i < headers_->count; ++i)
      request.headers.push_back({headers_->names[i], sourceText(headers_->programs[i])});
    Compilation result = compile(request);
    build.log = result.log;
    if (result.spirv.empty()) return result.hasBadOptions ? badOptions() : failure();
    build.twin = own(next->clCreateProgramWithIL(context_, result.spirv.data(), result.spirv.size(), nullptr));
    if (build.twin == nullptr) throw std::runtime_error("the runtime does not take the SPIR-V module");
    if (!result.bitcode.empty()) build.facts = {std::make_shared<SourceFacts>(std::move(result.bitcode))};
    return passOn(build.twin.get(), devices, options.forModule, {});
  }

  cl_int buildFor(const Devices& devices, Build& build) const {
    cl_int status = failure();
    try {
      status = translateFor(devices, build);
    } catch (const std::runtime_error& error) {
      build.log += std::string("ocl2spv layer: error: ") + error.what() + "\n";
    }
    ++(build.twin != nullptr ? translated : refused);
    if (status == CL_SUCCESS || setting("OCL2SPV_LAYER_FALLBACK") != "1") return status;
    build.log += "ocl2spv layer: note: the runtime's own compiler takes over\n";
    build.facts.clear();
    build.twin = fromSource(sourceText(source_));
    return passOn(build.twin.get(), devices, given_, headers_.value_or(Headers()));
  }

  /// A kernel must run on each device that its program was built for, whichever module that got.
  bool gather(Builds& builds) const {
    Devices devices;
    std::set<OwnProgram> twins;
    for (const auto& [device, build] : builds.byDevice) {
      if (builds.whole == nullptr) builds.whole = build.twin;
      if (!build.succeeded) continue;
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
    if (builds.whole != nullptr && (headers_ || passOn(builds.whole.get(), devices, "", {}) == CL_SUCCESS)) return true;
    builds.whole = nullptr;
    for (auto& [device, build] : builds.byDevice) {
      build = {.options = build.options,
               .log = build.log + "ocl2spv layer: error: the runtime does not join the binaries of the devices\n"};
    }
    return false;
  }

  cl_program source_;
  cl_context context_;
  std::string given_;
  std::optional<Headers> headers_;
};

cl_int finish(cl_int status, cl_program source, Notify notify, void* data) {
  const bool wasAttempted =
      status == CL_SUCCESS || status == CL_BUILD_PROGRAM_FAILURE || status == CL_COMPILE_PROGRAM_FAILURE;
  if (notify != nullptr && wasAttempted) notify(source, data);
  return status;
}

template <class Item>
bool isList(cl_uint count, const Item* items) {
  return (count == 0) == (items == nullptr);
}

cl_int buildProgram(cl_program program, cl_uint deviceCount, const cl_device_id* devices, const char* options,
                    Notify notify, void* data) {
  if (!programs.isSource(program)) return next->clBuildProgram(program, deviceCount, devices, options, notify, data);
  if (!isList(deviceCount, devices) || (notify == nullptr && data != nullptr)) return CL_INVALID_VALUE;
  const cl_int status = guarded([&] { return Order(program, options, std::nullopt).run({devices, deviceCount}); });
  return finish(status, program, notify, data);
}

cl_int compileProgram(cl_program program, cl_uint deviceCount, const cl_device_id* devices, const char* options,
                      cl_uint headerCount, const cl_program* headers, const char** names, Notify notify, void* data) {
  if (!programs.isSource(program)) {
    return next->clCompileProgram(program, deviceCount, devices, options, headerCount, headers, names, notify, data);
  }
  if (!isList(deviceCount, devices) || !isList(headerCount, headers) || !isList(headerCount, names) ||
      (notify == nullptr && data != nullptr)) {
    return CL_INVALID_VALUE;
  }
  const cl_int status = guarded(
      [&] { return Order(program, options, Order::Headers{headerCount, headers, names}).run({devices, deviceCount}); });
  return finish(status, program, notify, data);
}

/// The callback comes at the end, when the layer knows the program that it may retain or release.
cl_program linkProgram(cl_context context, cl_uint deviceCount, const cl_device_id* devices, const char* options,
                       cl_uint count, const cl_program* inputs, Notify notify, void* data, cl_int* statusOut) {
  cl_program linked = nullptr;
  const cl_int status = guarded([&] {
    if (count == 0 || inputs == nullptr || (notify == nullptr && data != nullptr)) return CL_INVALID_VALUE;
    std::vector<cl_program> twins;
    Facts facts;
    for (cl_program input : std::span(inputs, count)) {
      twins.push_back(programs.twinOf(input));
      std::ranges::move(programs.factsOf(input), std::back_inserter(facts));
    }
    cl_int outcome = CL_SUCCESS;
    linked =
        next->clLinkProgram(context, deviceCount, devices, options, count, twins.data(), nullptr, nullptr, &outcome);
    if (linked != nullptr && !facts.empty()) programs.addLinked(linked, std::move(facts));
    return outcome;
  });
  if (statusOut != nullptr) *statusOut = status;
  if (notify != nullptr && (status == CL_SUCCESS || status == CL_LINK_PROGRAM_FAILURE)) notify(linked, data);
  return linked;
}

cl_program createProgramWithSource(cl_context context, cl_uint count, const char** strings, const size_t* lengths,
                                   cl_int* statusOut) {
  cl_program program = next->clCreateProgramWithSource(context, count, strings, lengths, statusOut);
  if (program == nullptr) return nullptr;
  const cl_int status = guarded([&] {
    programs.addSource(program);
    return CL_SUCCESS;
  });
  if (status == CL_SUCCESS) return program;
  next->clReleaseProgram(program);
  if (statusOut != nullptr) *statusOut = status;
  return nullptr;
}

}  // namespace

std::string takeCounts() {
  return std::to_string(translated.exchange(0)) + " translated, " + std::to_string(refused.exchange(0)) + " refused";
}

void takeOverBuilds(cl_icd_dispatch& dispatch) {
  dispatch.clCreateProgramWithSource = createProgramWithSource;
  dispatch.clBuildProgram = buildProgram;
  dispatch.clCompileProgram = compileProgram;
  dispatch.clLinkProgram = linkProgram;
}

}  // namespace layer
