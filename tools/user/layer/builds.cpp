// clBuildProgram and clCompileProgram.
#include <algorithm>
#include <span>
#include <utility>

#include "calls.h"
#include "options.h"
#include "order.h"

namespace layer {
namespace {

std::string sourceText(cl_program program) { return programInfo<char>(program, CL_PROGRAM_SOURCE).data(); }

class SourceOrder {
 public:
  SourceOrder(cl_program source, const char* options, std::optional<Headers> headersToCompileWith)
      : source_(source),
        headers_(headersToCompileWith),
        order_(programInfo<cl_context>(source, CL_PROGRAM_CONTEXT).front(), options, headers_.has_value(),
               headers_ ? CL_COMPILE_PROGRAM_FAILURE : CL_BUILD_PROGRAM_FAILURE) {}

  [[nodiscard]] cl_int run(const Devices& devices) const {
    Builds builds;
    const cl_int status = order_.make(devices, {}, std::bind_front(&SourceOrder::buildFor, this), builds);
    return order_.record(source_, std::move(builds), status);
  }

 private:
  [[nodiscard]] cl_int badOptions() const { return headers_ ? CL_INVALID_COMPILER_OPTIONS : CL_INVALID_BUILD_OPTIONS; }

  [[nodiscard]] std::string allOptions() const {
    const std::string_view added = setting("OCL2SPV_LAYER_OPTIONS");
    return added.empty() ? order_.options() : order_.options() + " " + std::string(added);
  }

  cl_int translateFor(const Devices& devices, const ocl2spv::DeviceProfile& profile, Build& build) const {
    SortedOptions options;
    try {
      options = sortOptions(allOptions());
      order_.requireTaken(options.unknown, devices);
    } catch (const std::runtime_error& error) {
      build.log = errorLine(error);
      return badOptions();
    }
    Request request{.source = sourceText(source_), .options = options.forSource, .device = profile};
    if (headers_) request.product = keepsObjects() ? Product::Object : Product::Library;
    for (cl_uint i = 0; headers_ && i < headers_->count; ++i)
      request.headers.push_back({headers_->names[i], sourceText(headers_->programs[i])});
    Compilation result = compile(request);
    build.log = result.log;
    if (!result.spirv.empty()) return order_.makeTwin(std::move(result), devices, options.forModule, build);
    if (result.bitcode.empty()) return result.hasBadOptions ? badOptions() : order_.failure();
    build.objects.list = {std::make_shared<Object>(Object{std::move(result.bitcode), options.forModule})};
    return CL_SUCCESS;
  }

  cl_int buildFor(const Devices& devices, const ocl2spv::DeviceProfile& profile, Build& build) const {
    cl_int status = order_.failure();
    try {
      status = translateFor(devices, profile, build);
    } catch (const std::runtime_error& error) {
      build.log += errorLine(error);
    }
    countModule(build.twin != nullptr || !build.objects.list.empty());
    if (status == CL_SUCCESS || setting("OCL2SPV_LAYER_FALLBACK") != "1") return status;
    build.log += "ocl2spv layer: note: the runtime's own compiler takes over\n";
    build.facts.clear();
    build.twin = order_.fromSource(sourceText(source_));
    return order_.passOn(build.twin.get(), devices, order_.options(), headers_.value_or(Headers()));
  }

  cl_program source_;
  std::optional<Headers> headers_;
  Order order_;
};

/// With headers, it only compiles.
cl_int buildOrCompile(cl_program program, std::span<const cl_device_id> chosen, const char* options,
                      std::optional<Headers> headers) {
  const Devices all = programs.devicesOf(program);
  const auto isForeign = [&](cl_device_id device) { return std::ranges::count(all, device) == 0; };
  if (std::ranges::any_of(chosen, isForeign)) return CL_INVALID_DEVICE;
  if (programs.hasKernels(program)) return CL_INVALID_OPERATION;
  const Devices devices = chosen.empty() ? all : Devices(chosen.begin(), chosen.end());
  const Origin origin = programs.originOf(program);
  if (origin == Origin::Source) return SourceOrder(program, options, headers).run(devices);
  return !headers ? buildObjects(program, devices, options) : CL_INVALID_OPERATION;
}

cl_int finish(cl_int status, cl_program source, Notify notify, void* data) {
  const bool wasAttempted =
      status == CL_SUCCESS || status == CL_BUILD_PROGRAM_FAILURE || status == CL_COMPILE_PROGRAM_FAILURE;
  if (notify != nullptr && wasAttempted) notify(source, data);
  return status;
}

cl_int buildProgram(cl_program program, cl_uint deviceCount, const cl_device_id* devices, const char* options,
                    Notify notify, void* data) {
  if (programs.originOf(program) == Origin::Runtime)
    return next->clBuildProgram(program, deviceCount, devices, options, notify, data);
  if (!isList(deviceCount, devices) || (notify == nullptr && data != nullptr)) return CL_INVALID_VALUE;
  const cl_int status = guarded([&] { return buildOrCompile(program, {devices, deviceCount}, options, std::nullopt); });
  return finish(status, program, notify, data);
}

cl_int compileProgram(cl_program program, cl_uint deviceCount, const cl_device_id* devices, const char* options,
                      cl_uint headerCount, const cl_program* headers, const char** names, Notify notify, void* data) {
  if (programs.originOf(program) == Origin::Runtime) {
    return next->clCompileProgram(program, deviceCount, devices, options, headerCount, headers, names, notify, data);
  }
  if (!isList(deviceCount, devices) || !isList(headerCount, headers) || !isList(headerCount, names) ||
      (notify == nullptr && data != nullptr)) {
    return CL_INVALID_VALUE;
  }
  const cl_int status = guarded(
      [&] { return buildOrCompile(program, {devices, deviceCount}, options, Headers{headerCount, headers, names}); });
  return finish(status, program, notify, data);
}

cl_program createProgramWithSource(cl_context context, cl_uint count, const char** strings, const size_t* lengths,
                                   cl_int* statusOut) {
  cl_program program = next->clCreateProgramWithSource(context, count, strings, lengths, statusOut);
  if (program == nullptr) return nullptr;
  const cl_int status = guarded([&] {
    programs.add(program, Origin::Source);
    return CL_SUCCESS;
  });
  if (status == CL_SUCCESS) return program;
  next->clReleaseProgram(program);
  if (statusOut != nullptr) *statusOut = status;
  return nullptr;
}

}  // namespace

void takeOverBuilds(cl_icd_dispatch& dispatch) {
  dispatch.clCreateProgramWithSource = createProgramWithSource;
  dispatch.clBuildProgram = buildProgram;
  dispatch.clCompileProgram = compileProgram;
}

}  // namespace layer
