#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

namespace ocl2spv::cli {

/// The bytes of a file: mapped where that is possible, which copies nothing, and read otherwise. Throws Failure.
class InputFile {
 public:
  explicit InputFile(std::string bytes = {}) : copy_(std::move(bytes)) {}
  /// "-" is standard input.
  static InputFile open(const std::string& path);
  /// All of a regular file, or what is left of a stream.
  static InputFile read(int descriptor, const std::string& name);

  [[nodiscard]] std::string_view bytes() const {
    return mapping_ ? std::string_view(mapping_.get(), mapping_.get_deleter().size) : copy_;
  }

 private:
  struct Unmap {
    std::size_t size;
    void operator()(char* start) const;
  };

  std::unique_ptr<char, Unmap> mapping_{nullptr, Unmap{0}};
  std::string copy_;
};

}  // namespace ocl2spv::cli
