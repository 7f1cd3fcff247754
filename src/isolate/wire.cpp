#include "isolate/wire.h"

#include <cstring>
#include <tuple>
#include <utility>

#include "isolate/fields.h"

namespace ocl2spv::isolate {
namespace {

using Length = std::uint64_t;

class Writer {
 public:
  template <Plain T>
  void write(const T& value) {
    bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
  }

  void write(std::string_view text) {
    write(Length{text.size()});
    bytes_ += text;
  }

  // The host asks this itself while it waits.
  void write(const std::function<bool()>& /*shouldStop*/) {}

  void write(const std::vector<std::uint32_t>& words) {
    write(std::string_view(reinterpret_cast<const char*>(words.data()), words.size() * sizeof(std::uint32_t)));
  }

  template <class T>
  void write(const std::vector<T>& values) {
    write(Length{values.size()});
    for (const T& value : values) write(value);
  }

  template <class T>
  void write(const std::optional<T>& value) {
    write(value.has_value());
    if (value) write(*value);
  }

  template <Record T>
  void write(const T& value) {
    std::apply([this](const auto&... field) { (this->write(field), ...); }, fields(value));
  }

  std::string finish() && {
    const Length length = bytes_.size();
    std::memcpy(bytes_.data(), &length, sizeof length);
    return std::move(bytes_);
  }

 private:
  std::string bytes_ = std::string(sizeof(Length), '\0');
};

class Reader {
 public:
  struct Malformed {};

  explicit Reader(std::string_view bytes) : rest_(bytes) {}

  template <class T>
  T next() {
    T value{};
    read(value);
    return value;
  }

  [[nodiscard]] bool atEnd() const { return rest_.empty(); }

 private:
  std::string_view take(Length count) {
    if (count > rest_.size()) throw Malformed();
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  template <Plain T>
  void read(T& value) {
    take(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
  }

  void read(std::function<bool()>& /*shouldStop*/) {}
  void read(bool& value) { value = take(sizeof value).front() != 0; }
  void read(std::string_view& text) { text = take(next<Length>()); }
  void read(std::string& text) { text = take(next<Length>()); }

  void read(std::vector<std::uint32_t>& words) {
    const std::string_view bytes = take(next<Length>());
    words.resize(bytes.size() / sizeof(std::uint32_t));
    bytes.copy(reinterpret_cast<char*>(words.data()), words.size() * sizeof(std::uint32_t));
  }

  // Grows as it reads, so that a false count cannot reserve memory.
  template <class T>
  void read(std::vector<T>& values) {
    for (auto count = next<Length>(); count != 0; --count) read(values.emplace_back());
  }

  template <class T>
  void read(std::optional<T>& value) {
    if (next<bool>()) read(value.emplace());
  }

  template <Record T>
  void read(T& value) {
    std::apply([this](auto&... field) { (this->read(field), ...); }, fields(value));
  }

  std::string_view rest_;
};

template <class T>
constexpr bool kIsAboutSource = std::same_as<T, SourceRequest> || std::same_as<T, SourceResult>;

template <class T>
std::string encodeMessage(const T& content) {
  Writer writer;
  writer.write(version());
  writer.write(kIsAboutSource<T>);
  writer.write(content);
  return std::move(writer).finish();
}

template <class T>
std::optional<T> decodeMessage(std::string_view message) {
  try {
    Reader reader(message);
    if (reader.next<Length>() != message.size() || reader.next<std::string_view>() != version()) return std::nullopt;
    if (reader.next<bool>() != kIsAboutSource<T>) return std::nullopt;
    T content = reader.next<T>();
    if (!reader.atEnd()) return std::nullopt;
    return content;
  } catch (const Reader::Malformed&) {
    return std::nullopt;
  }
}

}  // namespace

std::string encode(const Request& request) { return encodeMessage(request); }

std::string encode(const Result& result) { return encodeMessage(result); }

std::string encode(const SourceRequest& request) { return encodeMessage(request); }

std::string encode(const SourceResult& result) { return encodeMessage(result); }

bool isComplete(std::string_view message) {
  return message.size() >= sizeof(Length) && message.size() >= Reader(message).next<Length>();
}

std::optional<Request> decodeRequest(std::string_view message) { return decodeMessage<Request>(message); }

std::optional<Result> decodeResult(std::string_view message) { return decodeMessage<Result>(message); }

std::optional<SourceRequest> decodeSourceRequest(std::string_view message) {
  return decodeMessage<SourceRequest>(message);
}

std::optional<SourceResult> decodeSourceResult(std::string_view message) {
  return decodeMessage<SourceResult>(message);
}

}  // namespace ocl2spv::isolate
