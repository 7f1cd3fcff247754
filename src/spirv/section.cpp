#include "spirv/section.h"

#include <sys/mman.h>

#include <memory>
#include <string>

#include "support/refusal.h"

namespace ocl2spv::spirv {

void Section::addWithString(spv::Op opcode, Operands head, std::string_view text, Operands tail) {
  text = text.substr(0, text.find('\0'));
  const std::size_t textWords = (text.size() / 4) + 1;
  std::uint32_t* out = start(opcode, head.size() + textWords + tail.size());
  for (const Operand operand : head) *out++ = operand.word;
  std::fill_n(out, textWords, 0);
  for (std::size_t i = 0; i < text.size(); ++i) {
    out[i / 4] |= std::uint32_t{static_cast<unsigned char>(text[i])} << (8 * (i % 4));
  }
  out += textWords;
  for (const Operand operand : tail) *out++ = operand.word;
}

Instruction Section::definition(std::uint32_t id) {
  for (; indexed_ < size_; indexed_ += words_[indexed_] >> spv::WordCountShift) {
    const std::uint32_t result = at(indexed_).result();
    if (result > (places_.empty() ? 0 : places_.back().first)) places_.emplace_back(result, indexed_);
  }
  const auto found = std::ranges::lower_bound(places_, std::pair(id, std::size_t{0}));
  return found != places_.end() && found->first == id ? at(found->second) : Instruction();
}

void Section::moveTo(std::vector<std::uint32_t>& whole) {
  whole.insert(whole.end(), words().begin(), words().end());
  // Freed memory would stay with the heap, and a large module be there twice.
  constexpr std::size_t kBlockBytes = 64 << 10;  // A multiple of any page size.
  void* start = words_.get();
  std::size_t bytes = words().size_bytes();
  if (std::align(kBlockBytes, kBlockBytes, start, bytes) != nullptr)
    madvise(start, bytes - bytes % kBlockBytes, MADV_DONTNEED);
}

void Section::forgetFrom(std::size_t offset) {
  indexed_ = offset;
  while (!places_.empty() && places_.back().second >= offset) places_.pop_back();
}

void Section::grow(std::size_t count) {
  capacity_ = std::max({size_ + count, 2 * capacity_, std::size_t{256}});
  auto larger = std::make_unique_for_overwrite<std::uint32_t[]>(capacity_);  // NOLINT(*-avoid-c-arrays)
  std::ranges::copy(words(), larger.get());
  words_ = std::move(larger);
}

void Section::refuseLength(std::size_t words) {
  throw Refusal(Code::LimitExceeded, "an instruction of " + std::to_string(words) + " words passes SPIR-V's limit of " +
                                         std::to_string(kMaxInstructionWords));
}

}  // namespace ocl2spv::spirv
