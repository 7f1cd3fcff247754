// The runtime does not build a source program. Its text becomes SPIR-V, the SPIR-V becomes a second program, the twin,
// and every call that needs the result goes to the twin. The application only ever sees the handle that it created.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "compiler.h"
#include "programs.h"

namespace layer {

using Notify = void(CL_CALLBACK*)(cl_program, void*);

inline constexpr const char* kTrivialProgram = "kernel void k(void) {}";

struct Headers {
  cl_uint count = 0;
  const cl_program* programs = nullptr;
  const char** names = nullptr;
};

/// One call that builds, compiles or links, for several devices.
class Order {
 public:
  /// Fills in the build for a set of devices that are alike. It may throw std::runtime_error, for the log.
  using Maker = std::function<cl_int(const Devices&, const ocl2spv::DeviceProfile&, Build&)>;

  /// With `onlyCompiles`, twins are compiled and not built. `failure` is the status for that.
  Order(cl_context context, const char* options, bool onlyCompiles, cl_int failure)
      : context_(context),
        options_(options != nullptr ? options : ""),
        onlyCompiles_(onlyCompiles),
        failure_(failure) {}

  [[nodiscard]] const std::string& options() const { return options_; }
  [[nodiscard]] cl_int failure() const { return failure_; }

  /// Devices share a build if they have one profile, and the same objects in each of `inputs`.
  cl_int make(const Devices& devices, std::span<const Builds> inputs, const Maker& maker, Builds& builds) const;
  /// Adds the builds to those that the program has for other devices.
  cl_int record(cl_program program, Builds builds, cl_int status) const;
  /// Chooses or makes the twin that runs on all devices.
  bool gather(Builds& builds) const;

  /// Makes the twin of a compilation that has a module, and has the runtime work on it.
  cl_int makeTwin(Compilation compilation, const Devices& devices, const std::string& options, Build& build) const;
  cl_int passOn(cl_program twin, const Devices& devices, const std::string& options, Headers headers = {}) const;
  [[nodiscard]] OwnProgram fromSource(const std::string& text) const;
  /// For SPIR-V, a runtime may overlook what it would refuse for source.
  [[nodiscard]] bool runtimeTakes(const std::string& options, const Devices& devices) const;
  /// Throws std::runtime_error if not.
  void requireTaken(const std::string& options, const Devices& devices) const;

 private:
  cl_context context_;
  std::string options_;
  bool onlyCompiles_;
  cl_int failure_;
};

std::string errorLine(const std::exception& error);
void countModule(bool isMade);

template <class Item>
bool isList(cl_uint count, const Item* items) {
  return (count == 0) == (items == nullptr);
}

/// clBuildProgram of a program that is linked, or loaded from objects.
cl_int buildObjects(cl_program program, const Devices& devices, const char* options);

}  // namespace layer
