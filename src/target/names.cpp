#include <ocl2spv/target.hpp>

#include <array>
#include <cstddef>

namespace ocl2spv {
namespace {

// In the order of Environment.
constexpr auto kEnvironmentNames = std::to_array<std::string_view>(
    {"any", "opencl1.2", "opencl2.0", "opencl2.1", "opencl2.2", "opencl3.0", "opencl3.1", "vulkan1.2", "vulkan1.3"});

constexpr unsigned kNewestMinorVersion = 6;

}  // namespace

std::string_view name(Environment environment) {
  const auto index = static_cast<std::size_t>(environment);
  return index < kEnvironmentNames.size() ? kEnvironmentNames[index] : "unknown";
}

std::optional<Environment> parseEnvironment(std::string_view text) {
  for (std::size_t index = 0; index < kEnvironmentNames.size(); ++index) {
    if (kEnvironmentNames[index] == text) return static_cast<Environment>(index);
  }
  return std::nullopt;
}

std::string name(SpirvVersion version) { return std::to_string(version.major) + "." + std::to_string(version.minor); }

std::optional<SpirvVersion> parseSpirvVersion(std::string_view text) {
  for (SpirvVersion version; version.minor <= kNewestMinorVersion; ++version.minor) {
    if (name(version) == text) return version;
  }
  return std::nullopt;
}

}  // namespace ocl2spv
