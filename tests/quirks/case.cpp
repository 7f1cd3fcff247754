#include "case.h"

#include <ocl2spv/query_device.hpp>

#include <algorithm>
#include <array>
#include <filesystem>
#include <iterator>
#include <sstream>
#include <stdexcept>

#include "harness/module_view.h"
#include "harness/paths.h"
#include "harness/translate.h"

namespace ocl2spv::test::quirks {
namespace {

std::vector<std::string> split(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

bool has(const DeviceProfile& device, const std::string& feature) {
  return std::ranges::count(device.features, feature) + std::ranges::count(device.extensions, feature) != 0;
}

void createDeviceQueue() {
  constexpr auto kProperties = std::to_array<cl_queue_properties>(
      {CL_QUEUE_PROPERTIES, CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE,
       0});
  cl_int status = CL_SUCCESS;
  clCreateCommandQueueWithProperties(Device::current().context(), Device::current().id(), kProperties.data(), &status);
  check(status, "clCreateCommandQueueWithProperties");
}

Owned<cl_mem> imageOf(Words pixels) {
  const cl_image_format format{CL_R, CL_UNSIGNED_INT32};
  cl_image_desc shape{};
  shape.image_type = CL_MEM_OBJECT_IMAGE2D;
  shape.image_width = pixels.size();
  shape.image_height = 1;
  cl_int status = CL_SUCCESS;
  cl_mem image = clCreateImage(Device::current().context(), CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, &format, &shape,
                               pixels.data(), &status);
  check(status, "clCreateImage");
  return {image, clReleaseMemObject};
}

}  // namespace

Case::Case(std::string_view quirk) : quirk_(quirk) {
  const std::string stem = sourcePath(kKernelFolder) + "/" + quirk_;
  isIr_ = std::filesystem::exists(stem + ".ll");
  text_ = readFile(stem + (isIr_ ? ".ll" : ".cl"));
}

std::vector<std::string> Case::lines(std::string_view key) const {
  const std::string start = (isIr_ ? "; " : "// ") + std::string(key) + ":";
  std::vector<std::string> found;
  std::istringstream stream(text_);
  for (std::string line; std::getline(stream, line);) {
    if (line.starts_with(start)) found.push_back(line.substr(start.size()));
  }
  return found;
}

std::vector<std::string> Case::words(std::string_view key) const {
  std::vector<std::string> found;
  for (const std::string& line : lines(key)) std::ranges::copy(split(line), std::back_inserter(found));
  return found;
}

Words Case::numbers(std::string_view key) const {
  Words found;
  for (const std::string& word : words(key)) found.push_back(std::stoll(word, nullptr, 0));
  return found;
}

std::optional<std::string> Case::lackOf(const DeviceProfile& device) const {
  for (const std::string& need : words("NEEDS")) {
    if (!has(device, need)) return need;
  }
  return std::nullopt;
}

std::vector<std::string> Case::inputs(const Target& target) const {
  if (isIr_) return {text_};
  std::string flags = "-cl-std=CL1.2";
  for (const std::string& more : lines("FLAGS")) flags += more;
  for (const std::string& line : lines("IF")) {
    const std::string feature = split(line).at(0);
    if (!target.device || has(*target.device, feature)) flags += line.substr(line.find(feature) + feature.size());
  }
  std::vector<std::string> bitcode{compile(text_, {.flags = flags})};
  for (const std::string& more : lines("LINK")) bitcode.push_back(compile(text_, {.flags = flags + more}));
  return bitcode;
}

Modules Case::translate(Target target, bool hasQuirk) const {
  if (target.device) {
    for (const std::string& feature : words("WITHOUT")) std::erase(target.device->features, feature);
  }
  if (isLinked()) target.maxSpirvVersion = SpirvVersion{1, 4};
  Options options{.target = target, .library = isLinked()};
  for (const std::string& option : words("OPTIONS")) {
    if (option == "--aggregate-atomics") {
      options.aggregateAtomics = true;
    } else if (option.starts_with('+') || option.starts_with('-')) {
      options.target.quirks.push_back({option.substr(1), option.starts_with('+')});
    } else if (option.starts_with("SPV_")) {
      options.target.spirvExtensions.allowed.push_back(option);
    } else {
      throw std::runtime_error(quirk_ + " has the unknown option " + option);
    }
  }
  options.target.quirks.push_back({quirk_, hasQuirk});
  Modules modules;
  for (const std::string& input : inputs(target)) {
    const Result result = tryTranslate(input, options);
    if (!result.ok()) throw std::runtime_error(buildLog(result.diagnostics));
    requireValid(result.words, options.target, isLinked() ? Allowed{ModuleView(result.words).imports()} : Allowed{});
    modules.push_back(result.words);
  }
  return modules;
}

Words Case::run(const Program& program) const {
  if (std::ranges::count(words("NEEDS"), "__opencl_c_device_enqueue") != 0) createDeviceQueue();
  Words out(expected().size());
  Words in = numbers("INPUT");
  if (in.empty()) in.push_back(0);
  std::vector<Argument> arguments{buffer(out), buffer(in)};
  for (const std::string& line : lines("VALUE")) {
    std::string& bytes = arguments.emplace_back().bytes;
    for (const std::string& word : split(line)) bytes += static_cast<char>(std::stoi(word, nullptr, 0));
  }
  const Owned<cl_mem> image = lines("IMAGE").empty() ? nullptr : imageOf(numbers("IMAGE"));
  if (image) arguments.push_back(scalar(image.get()));
  const Words items = numbers("ITEMS");
  const std::size_t size = items.empty() ? 1 : items.front();
  program.run("k", {.global = {size}, .local = {size}}, arguments);
  return out;
}

Program build(const Modules& modules) {
  const char* options = Device::current().has(kGenericPointers) ? "-cl-std=CL3.0" : "";
  if (modules.size() == 1) return Program::fromSpirv(modules.front(), options);
  std::vector<Program> libraries;
  std::vector<cl_program> handles;
  for (const Words& module : modules) {
    handles.push_back(libraries.emplace_back(Program::unbuilt(module)).handle());
    check(clCompileProgram(handles.back(), 0, nullptr, options, 0, nullptr, nullptr, nullptr, nullptr),
          "clCompileProgram");
  }
  cl_int status = CL_SUCCESS;
  cl_program linked = clLinkProgram(Device::current().context(), 0, nullptr, "", handles.size(), handles.data(),
                                    nullptr, nullptr, &status);
  check(status, "clLinkProgram");
  return Program(linked);
}

Target gpuTarget() {
  Target target;
  for (const QuirkInfo& quirk : listQuirks({.device = DeviceProfile{.driver = std::string(kGpuDriver)}}))
    target.quirks.push_back({std::string(quirk.name), quirk.isOn});
  return target;
}

std::vector<std::string> oclocCommand(const std::string& ocloc, const std::string& module) {
  return {ocloc, "compile", "-spirv_input", "-file", module, "-device", "skl", "-options", "-cl-std=CL3.0"};
}

bool wasSeenOn(const QuirkInfo& quirk, std::string_view driver) {
  return std::ranges::any_of(quirk.drivers, [&](const std::string& seen) { return split(seen).front() == driver; });
}

}  // namespace ocl2spv::test::quirks
