// clLinkProgram, and the programs that are loaded from objects.
#include <algorithm>
#include <span>
#include <utility>

#include "calls.h"
#include "options.h"
#include "order.h"

namespace layer {
namespace {

bool hasObjectsFor(const Builds& builds, cl_device_id device) {
  const auto found = builds.byDevice.find(device);
  return found != builds.byDevice.end() && !found->second.objects.list.empty();
}

/// `permissions` are those of the link itself, which hold for all objects.
cl_int translateObjects(const Order& order, Request request, const std::string& permissions, const Devices& devices,
                        Build& build) {
  std::vector<std::string> options;
  options.reserve(request.objects.list.size());
  for (const auto& object : request.objects.list) options.push_back(object->options + " " + permissions);
  request.options = joinOptions(options);
  Compilation result = compile(request);
  build.log = result.log;
  if (!result.spirv.empty()) return order.makeTwin(std::move(result), devices, request.options, build);
  countModule(false);
  return order.failure();
}

/// Nothing is ever built from its text. It serves as a handle.
cl_program makeBlank(cl_context context, cl_int& status) {
  const char* text = "\n";
  return next->clCreateProgramWithSource(context, 1, &text, nullptr, &status);
}

/// Gives a blank program its devices, or all of the context's if there are none, and then its builds.
cl_program makeProgram(cl_context context, Origin origin, Devices devices, cl_int& status,
                       const std::function<cl_int(cl_program, const Devices&)>& fill) {
  cl_program program = makeBlank(context, status);
  if (program == nullptr) return nullptr;
  status = guarded([&] {
    const Devices all = programInfo<cl_device_id>(program, CL_PROGRAM_DEVICES);
    if (std::ranges::any_of(devices, [&](cl_device_id one) { return std::ranges::count(all, one) == 0; }))
      return CL_INVALID_DEVICE;
    programs.add(program, origin, devices);
    return fill(program, devices.empty() ? all : devices);
  });
  if (status == CL_SUCCESS || status == CL_LINK_PROGRAM_FAILURE) return program;
  programs.count(program, -1, 0);
  next->clReleaseProgram(program);
  return nullptr;
}

bool runtimeLinksWith(cl_context context, const std::string& options, const Devices& devices) {
  if (options.empty()) return true;
  const Order order(context, "", /*onlyCompiles=*/true, CL_LINK_PROGRAM_FAILURE);
  const OwnProgram trivial = order.fromSource(kTrivialProgram);
  cl_program input = trivial.get();
  cl_int status = order.passOn(input, devices, "");
  own(next->clLinkProgram(context, devices.size(), devices.data(), options.c_str(), 1, &input, nullptr, nullptr,
                          &status));
  return status == CL_SUCCESS;
}

cl_int linkObjects(cl_program linked, Devices devices, const char* given, std::span<const Builds> inputs) {
  const auto countInputs = [&](cl_device_id device) {
    return std::ranges::count_if(inputs, [&](const Builds& input) { return hasObjectsFor(input, device); });
  };
  std::erase_if(devices, [&](cl_device_id device) { return countInputs(device) == 0; });
  const auto isComplete = [&](cl_device_id device) { return countInputs(device) == std::ssize(inputs); };
  if (devices.empty() || !std::ranges::all_of(devices, isComplete)) return CL_INVALID_OPERATION;

  cl_context context = programInfo<cl_context>(linked, CL_PROGRAM_CONTEXT).front();
  const Order order(context, given, /*onlyCompiles=*/false, CL_LINK_PROGRAM_FAILURE);
  LinkOptions options;
  try {
    options = sortLinkOptions(order.options());
  } catch (const std::runtime_error&) {
    return CL_INVALID_LINKER_OPTIONS;
  }
  if ((options.enablesLinkOptions && !options.createsLibrary) || !runtimeLinksWith(context, options.unknown, devices))
    return CL_INVALID_LINKER_OPTIONS;
  // The module is built, not linked, so it can get only what clBuildProgram takes too.
  if (!order.runtimeTakes(options.unknown, devices)) options.unknown.clear();

  const auto link = [&](const Devices& alike, const ocl2spv::DeviceProfile& profile, Build& build) {
    Objects objects{.type = CL_PROGRAM_BINARY_TYPE_LIBRARY};
    bool hasLibrary = false;
    for (const Builds& input : inputs) {
      const Objects& part = input.byDevice.at(alike.front()).objects;
      objects.list.insert(objects.list.end(), part.list.begin(), part.list.end());
      hasLibrary |= part.type == CL_PROGRAM_BINARY_TYPE_LIBRARY;
    }
    if (options.createsLibrary) {
      build.objects = std::move(objects);
      return CL_SUCCESS;
    }
    // A library need not take the link's permissions, and nothing is lost but speed if it does not.
    const std::string permissions = options.unknown + " " + (hasLibrary ? "" : options.permissions);
    return translateObjects(order, {.device = profile, .objects = std::move(objects)}, permissions, alike, build);
  };
  Builds builds;
  const cl_int status = order.make(devices, inputs, link, builds);
  return order.record(linked, std::move(builds), status);
}

/// Builds or compiles the objects that one program has for these devices.
cl_int translateAlone(const Order& order, const Builds& input, Product product, const std::string& permissions,
                      const Devices& devices, Builds& builds) {
  const auto translate = [&](const Devices& alike, const ocl2spv::DeviceProfile& profile, Build& build) {
    build.objects = input.byDevice.at(alike.front()).objects;
    return translateObjects(order, {.device = profile, .product = product, .objects = build.objects}, permissions,
                            alike, build);
  };
  return order.make(devices, {&input, 1}, translate, builds);
}

/// With an input that is the runtime's own, the runtime must link. So each of ours becomes a module by itself.
cl_program linkInRuntime(cl_context context, const Devices& devices, const char* options,
                         std::span<const cl_program> inputs, cl_int& status) {
  const Order order(context, "", /*onlyCompiles=*/true, CL_LINK_PROGRAM_FAILURE);
  std::vector<cl_program> twins;
  std::vector<Builds> modules;
  Facts facts;
  for (cl_program input : inputs) {
    const Builds objects = programs.buildsOf(input);
    Devices compiled = devices.empty() && !objects.byDevice.empty() ? programs.devicesOf(input) : devices;
    std::erase_if(compiled, [&](cl_device_id device) { return !hasObjectsFor(objects, device); });
    twins.push_back(programs.twinOf(input));
    std::ranges::move(programs.factsOf(input), std::back_inserter(facts));
    if (compiled.empty()) continue;
    Builds& made = modules.emplace_back();
    if (translateAlone(order, objects, Product::Library, "", compiled, made) != CL_SUCCESS || !order.gather(made)) {
      const auto keepLog = [&](cl_program failed, const Devices& /*all*/) {
        for (auto& [device, build] : made.byDevice) build = {.log = build.log};
        return order.record(failed, {.byDevice = made.byDevice}, CL_LINK_PROGRAM_FAILURE);
      };
      return makeProgram(context, Origin::Link, devices, status, keepLog);
    }
    twins.back() = made.whole.get();
    std::ranges::copy(made.byDevice.begin()->second.facts, std::back_inserter(facts));
  }
  cl_program linked = next->clLinkProgram(context, devices.size(), devices.empty() ? nullptr : devices.data(), options,
                                          twins.size(), twins.data(), nullptr, nullptr, &status);
  if (linked != nullptr && !facts.empty()) programs.addLinked(linked, std::move(facts));
  return linked;
}

/// The callback comes at the end, when the layer knows the program that it may retain or release.
cl_program linkProgram(cl_context context, cl_uint deviceCount, const cl_device_id* devices, const char* options,
                       cl_uint count, const cl_program* inputs, Notify notify, void* data, cl_int* statusOut) {
  cl_program linked = nullptr;
  const cl_int status = guarded([&] {
    if (!isList(deviceCount, devices) || count == 0 || inputs == nullptr || (notify == nullptr && data != nullptr))
      return CL_INVALID_VALUE;
    const Devices chosen(devices, devices + deviceCount);
    std::vector<Builds> parts;
    for (cl_program input : std::span(inputs, count)) parts.push_back(programs.buildsOf(input));
    const auto isOurs = [](const Builds& part) {
      return std::ranges::any_of(part.byDevice, [](const auto& one) { return !one.second.objects.list.empty(); });
    };
    const auto link = [&](cl_program blank, const Devices& all) { return linkObjects(blank, all, options, parts); };
    cl_int outcome = CL_SUCCESS;
    linked = std::ranges::all_of(parts, isOurs) ? makeProgram(context, Origin::Link, chosen, outcome, link)
                                                : linkInRuntime(context, chosen, options, {inputs, count}, outcome);
    return outcome;
  });
  if (statusOut != nullptr) *statusOut = status;
  if (notify != nullptr && (status == CL_SUCCESS || status == CL_LINK_PROGRAM_FAILURE)) notify(linked, data);
  return linked;
}

cl_program createProgramWithBinary(cl_context context, cl_uint count, const cl_device_id* devices, const size_t* sizes,
                                   const unsigned char** binaries, cl_int* statuses, cl_int* statusOut) {
  const auto binary = [&](cl_uint i) {
    return binaries[i] != nullptr ? std::string_view(reinterpret_cast<const char*>(binaries[i]), sizes[i]) : "";
  };
  bool isOurs = false;
  for (cl_uint i = 0; devices != nullptr && sizes != nullptr && binaries != nullptr && i < count; ++i)
    isOurs |= holdsObjects(binary(i));
  if (!isOurs) return next->clCreateProgramWithBinary(context, count, devices, sizes, binaries, statuses, statusOut);

  const auto load = [&](cl_program blank, const Devices& /*all*/) {
    Builds builds;
    cl_int status = CL_SUCCESS;
    for (cl_uint i = 0; i < count; ++i) {
      const std::optional<Objects> objects = fromBinary(binary(i));
      if (objects) builds.byDevice[devices[i]] = {.objects = *objects, .succeeded = true, .isAttempted = false};
      const cl_int refusal = binary(i).empty() ? CL_INVALID_VALUE : CL_INVALID_BINARY;
      if (!objects) status = refusal;
      if (statuses != nullptr) statuses[i] = objects ? CL_SUCCESS : refusal;
    }
    programs.record(blank, std::move(builds));
    return status;
  };
  cl_program program = nullptr;
  const cl_int status = guarded([&] {
    cl_int outcome = CL_SUCCESS;
    program = makeProgram(context, Origin::Binary, {devices, devices + count}, outcome, load);
    return outcome;
  });
  if (statusOut != nullptr) *statusOut = status;
  return program;
}

}  // namespace

cl_int buildObjects(cl_program program, const Devices& devices, const char* options) {
  const Order order(programInfo<cl_context>(program, CL_PROGRAM_CONTEXT).front(), options, /*onlyCompiles=*/false,
                    CL_BUILD_PROGRAM_FAILURE);
  SortedOptions sorted;
  try {
    sorted = sortOptions(order.options());
    order.requireTaken(sorted.unknown, devices);
  } catch (const std::runtime_error&) {
    return CL_INVALID_BUILD_OPTIONS;
  }
  const Builds loaded = programs.buildsOf(program);
  const auto isLinkedAlready = [&](cl_device_id device) {
    return loaded.byDevice.contains(device) && loaded.byDevice.at(device).succeeded;
  };
  if (!std::ranges::all_of(devices, std::bind_front(hasObjectsFor, std::cref(loaded))))
    return std::ranges::all_of(devices, isLinkedAlready) ? CL_SUCCESS : CL_INVALID_BINARY;
  Builds builds;
  const cl_int status = translateAlone(order, loaded, Product::Program, sorted.forModule, devices, builds);
  return order.record(program, std::move(builds), status);
}

void takeOverLinks(cl_icd_dispatch& dispatch) {
  dispatch.clLinkProgram = linkProgram;
  dispatch.clCreateProgramWithBinary = createProgramWithBinary;
}

}  // namespace layer
