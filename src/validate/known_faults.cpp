#include "validate/known_faults.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <initializer_list>
#include <utility>

#include "inspect/needs.h"
#include "target/features.h"
#include "validate/spirv_tools.h"

namespace ocl2spv::validation {
namespace {

using enum spv::Op;
using inspect::Binary;
using inspect::Instruction;
using spv::Capability;

constexpr std::uint32_t firstWord(spv::Op opcode, std::size_t size) {
  return static_cast<std::uint32_t>(size) << spv::WordCountShift | static_cast<std::uint32_t>(opcode);
}

class Rewriter {
 public:
  explicit Rewriter(const Binary& binary)
      : binary_(binary),
        // The grammar of 2023 has this capability imply Shader, which brings in all the rules for shaders.
        hidesClock_(binary.declares(Capability::ShaderClockKHR) &&
                    std::ranges::count(binary.extensions(), "SPV_KHR_shader_clock") != 0),
        hasMipmapWrites_(binary.declares(Capability::ImageMipmap)) {}

  std::vector<std::uint32_t> run() && {
    words_.reserve(binary_.words().size());
    append(binary_.words().first(inspect::kHeaderWords));
    for (const Instruction instruction : binary_.instructions()) rewrite(instruction);
    return std::move(words_);
  }

 private:
  void rewrite(Instruction instruction) {
    const bool hasOneOperand = instruction.operandCount() == 1;
    const auto lod = inspect::lodOperand(instruction);
    if (hidesClock_ && hasOneOperand && instruction.is(OpCapability) &&
        instruction.operand<Capability>(0) == Capability::ShaderClockKHR) {
      return;
    }
    if (hidesClock_ && hasOneOperand && instruction.is(OpReadClockKHR)) {
      keepInUse(instruction.operand(0));
      add(OpUndef, {instruction.resultType(), instruction.result()});
    } else if (lod && (instruction.is(OpImageRead) || (instruction.is(OpImageWrite) && hasMipmapWrites_))) {
      dropLod(instruction, *lod);
    } else {
      append(instruction.words());
    }
  }

  void dropLod(Instruction access, std::size_t lod) {
    keepInUse(access.operand(lod));
    const inspect::Words words = access.words();
    const std::size_t lodWord = words.size() - access.operandCount() + lod;
    words_.push_back(firstWord(access.opcode(), words.size() - 1));
    append(words.subspan(1, lodWord - 1));
    words_.back() &= ~static_cast<std::uint32_t>(spv::ImageOperandsMask::Lod);
    append(words.subspan(lodWord + 1));
  }

  /// The validator then still checks that the value is defined and dominates this place.
  void keepInUse(std::uint32_t value) {
    const std::uint32_t copy = words_[inspect::kBoundWord]++;
    // Id 0 is no type, but makes for a poor message.
    const std::uint32_t type = binary_.definition(value).resultType();
    add(OpCopyObject, {type != 0 ? type : value, copy, value});
  }

  void add(spv::Op opcode, std::initializer_list<std::uint32_t> operands) {
    words_.push_back(firstWord(opcode, operands.size() + 1));
    words_.insert(words_.end(), operands);
  }

  void append(inspect::Words words) { words_.insert(words_.end(), words.begin(), words.end()); }

  const Binary& binary_;
  bool hidesClock_;
  bool hasMipmapWrites_;
  std::vector<std::uint32_t> words_;
};

}  // namespace

spv_target_env environmentFor(const Binary& binary) {
  constexpr std::array kUniversal{SPV_ENV_UNIVERSAL_1_0, SPV_ENV_UNIVERSAL_1_1, SPV_ENV_UNIVERSAL_1_2,
                                  SPV_ENV_UNIVERSAL_1_3, SPV_ENV_UNIVERSAL_1_4, SPV_ENV_UNIVERSAL_1_5};
  const unsigned minor = target::versionOf(binary.version()).minor;
  return minor < kUniversal.size() ? kUniversal[minor] : kNewestEnvironment;
}

std::vector<std::uint32_t> withoutKnownFaults(const Binary& binary) { return Rewriter(binary).run(); }

}  // namespace ocl2spv::validation
