#pragma once

#include <string_view>
#include <utility>

namespace ocl2spv::process {

/// Owns a file descriptor, or the -1 of a failed call.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  /// A new file that lives in memory. It never takes the number of a standard stream that the caller closed.
  static Descriptor inMemory();

  [[nodiscard]] int number() const { return number_; }
  /// Gives up the number without closing it.
  void forget() { number_ = -1; }
  [[nodiscard]] bool isOpen() const { return number_ >= 0; }

 private:
  int number_;
};

/// Returns false with errno set if not every byte could be written.
bool writeAll(int descriptor, std::string_view bytes);

/// Blocks until a descriptor that is in non-blocking mode has one of poll's `events`.
void awaitReady(int descriptor, short events);

}  // namespace ocl2spv::process
