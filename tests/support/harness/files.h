#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ocl2spv::test {

using Words = std::vector<std::uint32_t>;

std::string readFile(const std::string& path);
void writeFile(const std::string& path, std::string_view bytes);

std::string_view asBytes(std::span<const std::uint32_t> words);
Words asWords(std::string_view bytes);

/// A new, empty folder that is removed with this object.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::string path(std::string_view name) const;

  /// Writes a file, and the folders above it, and returns its path.
  std::string write(std::string_view name, std::string_view bytes) const;

 private:
  std::string path_;
};

}  // namespace ocl2spv::test
