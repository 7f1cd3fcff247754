// The kernel that shows the fault behind a quirk: kernels/NAME.cl, or kernels/NAME.ll for spir64.
//
// It is `kernel void k(global uint* out, global const uint* in)`, and `out` starts as zeros. Comment lines say the
// rest. Numbers are written as in C, and a line may be repeated to continue its list.
//
//   EXPECT: words     What `out` must hold afterwards.
//   INPUT: words      What `in` holds.
//   ITEMS: number     The size of the one work-group. The default is 1.
//   FLAGS: flags      For clang, after -cl-std=CL1.2 -O2.
//   OPTIONS: options  For ocl2spv: --aggregate-atomics, a SPIR-V extension to allow, or +QUIRK or -QUIRK.
//   NEEDS: features   A device without one of them cannot run the kernel.
//   IF: feature flags More flags for clang, if the device has the feature.
//   WITHOUT: features The device is taken to lack them.
//   VALUE: bytes      One more argument, passed by value. Each line is another one.
//   IMAGE: words      A last argument: an image of one row, with one word in each pixel.
//   LINK: flags       The file is compiled again with these too, and the driver links the two libraries.
#pragma once

#include <ocl2spv/passes.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "harness/files.h"
#include "harness/runtime.h"

namespace ocl2spv::test::quirks {

inline constexpr std::string_view kKernelFolder = "tests/quirks/kernels";
inline constexpr std::string_view kGpuDriver = "intel-gpu";

/// One module, or the libraries to link.
using Modules = std::vector<Words>;

class Case {
 public:
  /// Throws if the quirk has no file.
  explicit Case(std::string_view quirk);

  /// The first feature of NEEDS that the device lacks.
  [[nodiscard]] std::optional<std::string> lackOf(const DeviceProfile& device) const;
  /// The other quirks are as the target has them. Throws unless the modules are valid.
  [[nodiscard]] Modules translate(Target target, bool hasQuirk) const;
  /// Returns `out`.
  [[nodiscard]] Words run(const Program& program) const;
  [[nodiscard]] Words expected() const { return numbers("EXPECT"); }
  [[nodiscard]] bool isLinked() const { return !lines("LINK").empty(); }

 private:
  [[nodiscard]] std::vector<std::string> lines(std::string_view key) const;
  [[nodiscard]] std::vector<std::string> words(std::string_view key) const;
  [[nodiscard]] Words numbers(std::string_view key) const;
  [[nodiscard]] std::vector<std::string> inputs(const Target& target) const;

  std::string quirk_;
  std::string text_;
  bool isIr_ = false;
};

/// Builds or links on the current device.
Program build(const Modules& modules);

/// ocloc has no device to ask, so this target has only the quirks of its driver.
Target gpuTarget();
/// Compiles a file for Skylake, into the working folder.
std::vector<std::string> oclocCommand(const std::string& ocloc, const std::string& module);

bool wasSeenOn(const QuirkInfo& quirk, std::string_view driver);

}  // namespace ocl2spv::test::quirks
