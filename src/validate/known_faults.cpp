#include "validate/known_faults.h"

#include <spirv/unified1/OpenCL.std.h>
#include <spirv/unified1/OpenCLDebugInfo100.h>

#include <array>
#include <bit>
#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "target/features.h"
#include "validate/findings.h"
#include "validate/spirv_tools.h"

namespace ocl2spv::validation {
namespace {

using enum spv::Op;
using spv::Capability;

constexpr std::uint32_t firstWord(spv::Op opcode, std::size_t size) {
  return static_cast<std::uint32_t>(size) << spv::WordCountShift | static_cast<std::uint32_t>(opcode);
}

bool isExtended(Instruction instruction, std::uint32_t set, std::uint32_t number) {
  return instruction.is(OpExtInst) && instruction.operand(0) == set && instruction.operand(1) == number;
}

bool takesRelaxedFormat(spv::StorageClass storage) {
  using enum spv::StorageClass;
  return storage == CrossWorkgroup || storage == Workgroup || storage == Function || storage == Generic;
}

class Rewriter {
 public:
  explicit Rewriter(const Binary& binary)
      : binary_(binary),
        // The grammar of 2023 has this capability imply Shader, which brings in all the rules for shaders.
        hidesClock_(binary.declares(Capability::ShaderClockKHR) && binary.declares("SPV_KHR_shader_clock")),
        hasMipmapWrites_(binary.declares(Capability::ImageMipmap)),
        hasFunctionPointers_(binary.declares(Capability::FunctionPointersINTEL)),
        hasAliasing_(binary.declares(Capability::MemoryAccessAliasingINTEL)),
        hasRelaxedPrintf_(binary.declares("SPV_EXT_relaxed_printf_string_address_space")) {}

  std::vector<std::uint32_t> run() && {
    words_.reserve(binary_.words().size());
    append(binary_.words().first(inspect::kHeaderWords));
    for (const Instruction instruction : binary_.instructions()) {
      if (!replace(instruction)) append(instruction.words());
      note(instruction);
    }
    return std::move(words_);
  }

 private:
  void note(Instruction instruction) {
    if (instruction.is(OpExtInstImport)) {
      if (instruction.text(0) == "OpenCL.std") openClSet_ = instruction.result();
      if (instruction.text(0) == "OpenCL.DebugInfo.100") debugSet_ = instruction.result();
    }
    if (hasRelaxedPrintf_ && instruction.is(OpTypePointer) &&
        takesRelaxedFormat(instruction.operand<spv::StorageClass>(0))) {
      const std::uint32_t type = newId();
      add(OpTypePointer,
          {type, static_cast<std::uint32_t>(spv::StorageClass::UniformConstant), instruction.operand(1)});
      add(OpUndef, {type, constantFormats_[instruction.result()] = newId()});
    }
  }

  /// False if the instruction is to stay as it is.
  bool replace(Instruction instruction) {
    // The validator of 2023 refuses a newer revision than it knows. It leaves a set of another name unchecked.
    if (instruction.is(OpExtInstImport) && instruction.text(0) == "NonSemantic.ClspvReflection.6") {
      constexpr std::size_t kWordsAfterPrefix = 5;
      append(instruction.words());
      words_[words_.size() - kWordsAfterPrefix] ^= 'C' ^ 'c';
      return true;
    }
    const bool isClockForm = hidesClock_ && instruction.operandCount() == 1;
    if (isClockForm && instruction.is(OpCapability))
      return instruction.operand<Capability>(0) == Capability::ShaderClockKHR;
    if (isClockForm && instruction.is(OpReadClockKHR)) {
      keepInUse(instruction.operand(0));
      add(OpUndef, {instruction.resultType(), instruction.result()});
      return true;
    }
    if (hasAliasing_ && hideAliasing(instruction)) return true;
    if (replaceFunctionPointer(instruction) || hideOlderDebugSet(instruction)) return true;
    if (instruction.is(OpImageRead) || (instruction.is(OpImageWrite) && hasMipmapWrites_)) return dropLod(instruction);
    if (isExtended(instruction, openClSet_, OpenCLLIB::Printf)) return replaceFormat(instruction);
    if (isExtended(instruction, debugSet_, OpenCLDebugInfo100DebugTypePointer) ||
        isExtended(instruction, debugSet_, OpenCLDebugInfo100DebugTypeQualifier)) {
      return replaceDerivedType(instruction);
    }
    return false;
  }

  /// The validator of 2023 lets nothing but a function have a function's type, and no constant name a function.
  bool replaceFunctionPointer(Instruction instruction) {
    if (!hasFunctionPointers_) return false;
    if (instruction.is(OpTypePointer) && binary_.definition(instruction.operand(1)).is(OpTypeFunction)) {
      add(OpTypePointer,
          {instruction.result(), instruction.operand(0), binary_.definition(instruction.operand(1)).operand(0)});
      return true;
    }
    if (!instruction.is(OpConstantFunctionPointerINTEL)) return false;
    const Instruction function = binary_.definition(instruction.operand(0));
    if (!function.is(OpFunction) || binary_.pointeeOf(instruction.result()).result() != function.operand(1))
      return false;
    add(OpConstantNull, {instruction.resultType(), instruction.result()});
    return true;
  }

  /// It wants the declarations of alias scopes in a block. What refers to the wrong kind stays, and so is refused.
  bool hideAliasing(Instruction instruction) {
    const auto areAll = [&](std::size_t first, std::size_t end, spv::Op opcode) {
      while (first < end && binary_.definition(instruction.operand(first)).is(opcode)) ++first;
      return first == end;
    };
    const std::size_t count = instruction.operandCount();
    if (instruction.is(OpAliasDomainDeclINTEL)) return true;
    if (instruction.is(OpAliasScopeDeclINTEL)) return areAll(0, 1, OpAliasDomainDeclINTEL);
    if (instruction.is(OpAliasScopeListDeclINTEL)) return areAll(0, count, OpAliasScopeDeclINTEL);
    if (instruction.is(OpDecorate)) {
      const auto kind = instruction.operand<spv::Decoration>(1);
      return (kind == spv::Decoration::AliasScopeINTEL || kind == spv::Decoration::NoAliasINTEL) &&
             areAll(2, 3, OpAliasScopeListDeclINTEL);
    }
    const std::size_t place = instruction.is(OpLoad) ? 1 : 2;
    if ((!instruction.is(OpLoad) && !instruction.is(OpStore)) || count <= place) return false;
    const auto bits = static_cast<std::uint32_t>(spv::MemoryAccessMask::AliasScopeINTELMask |
                                                 spv::MemoryAccessMask::NoAliasINTELMask);
    const std::size_t lists = std::popcount(instruction.operand(place) & bits);
    if (lists >= count - place || !areAll(count - lists, count, OpAliasScopeListDeclINTEL)) return false;
    const inspect::Words words = instruction.words();
    words_.push_back(firstWord(instruction.opcode(), words.size() - lists));
    append(words.subspan(1, words.size() - lists - 1));
    words_[words_.size() - (count - lists - place)] &= ~bits;
    return true;
  }

  /// It also takes version 200 of the non-semantic debug information for a set that version 100 cannot refer to.
  bool hideOlderDebugSet(Instruction import) {
    // Those from 2026 on follow the reference, and so must see both sets.
    if (!import.is(OpExtInstImport) || std::string_view(spvSoftwareVersionString()) >= "v2026") return false;
    const std::string name = import.text(0);
    hasDebugSet200_ = hasDebugSet200_ || name == "NonSemantic.Shader.DebugInfo.200";
    if (!hasDebugSet200_ || name != "NonSemantic.Shader.DebugInfo.100") return false;
    append(import.words());
    ++words_[words_.size() - 3];  // Another name, and so a set that it does not check.
    return true;
  }

  bool replaceFormat(Instruction call) {
    const auto standIn = constantFormats_.find(binary_.definition(call.operand(2)).resultType());
    if (standIn == constantFormats_.end()) return false;
    keepInUse(call.operand(2));
    append(call.words());
    words_[words_.size() - call.operandCount() + 2] = standIn->second;
    return true;
  }

  /// The validator of 2023 wants a basic type under a pointer or a qualifier. It takes any as a function's parameter.
  bool replaceDerivedType(Instruction type) {
    const Instruction base = binary_.definition(type.operand(2));
    if (type.operandCount() < 4 || isExtended(base, debugSet_, OpenCLDebugInfo100DebugTypeBasic)) return false;
    constexpr std::uint32_t kFunction = OpenCLDebugInfo100DebugTypeFunction;
    constexpr std::uint32_t kNoFlags = 0;
    const std::uint32_t nothing = type.resultType();
    if (isExtended(base, debugSet_, OpenCLDebugInfo100DebugInfoNone)) {
      add(OpExtInst, {nothing, type.result(), debugSet_, kFunction, kNoFlags, nothing});
    } else {
      add(OpExtInst, {nothing, type.result(), debugSet_, kFunction, kNoFlags, nothing, type.operand(2)});
    }
    return true;
  }

  bool dropLod(Instruction access) {
    const auto lod = access.lodOperand();
    if (!lod) return false;
    keepInUse(access.operand(*lod));
    const inspect::Words words = access.words();
    const std::size_t lodWord = words.size() - access.operandCount() + *lod;
    words_.push_back(firstWord(access.opcode(), words.size() - 1));
    append(words.subspan(1, lodWord - 1));
    words_.back() &= ~static_cast<std::uint32_t>(spv::ImageOperandsMask::Lod);
    append(words.subspan(lodWord + 1));
    return true;
  }

  /// The validator then still checks that the value is defined and dominates this place.
  void keepInUse(std::uint32_t value) {
    // Id 0 is no type, but makes for a poor message.
    const std::uint32_t type = binary_.definition(value).resultType();
    add(OpCopyObject, {type != 0 ? type : value, newId(), value});
  }

  std::uint32_t newId() { return words_[inspect::kBoundWord]++; }

  void add(spv::Op opcode, std::initializer_list<std::uint32_t> operands) {
    words_.push_back(firstWord(opcode, operands.size() + 1));
    words_.insert(words_.end(), operands);
  }

  void append(inspect::Words words) { words_.insert(words_.end(), words.begin(), words.end()); }

  const Binary& binary_;
  bool hidesClock_;
  bool hasMipmapWrites_;
  bool hasFunctionPointers_;
  bool hasAliasing_;
  bool hasRelaxedPrintf_;
  bool hasDebugSet200_ = false;
  std::uint32_t openClSet_ = 0;
  std::uint32_t debugSet_ = 0;
  /// For each pointer type that a relaxed format may have, a value of its like in constant memory.
  std::unordered_map<std::uint32_t, std::uint32_t> constantFormats_;
  std::vector<std::uint32_t> words_;
};

}  // namespace

spv_target_env environmentFor(const Binary& binary) {
  constexpr std::array kUniversal{SPV_ENV_UNIVERSAL_1_0, SPV_ENV_UNIVERSAL_1_1, SPV_ENV_UNIVERSAL_1_2,
                                  SPV_ENV_UNIVERSAL_1_3, SPV_ENV_UNIVERSAL_1_4, SPV_ENV_UNIVERSAL_1_5};
  const unsigned minor = target::versionOf(binary.version()).minor;
  if (binary.isShader()) return minor <= 5 ? SPV_ENV_VULKAN_1_2 : SPV_ENV_VULKAN_1_3;
  return minor < kUniversal.size() ? kUniversal[minor] : kNewestEnvironment;
}

std::vector<std::uint32_t> withoutKnownFaults(const Binary& binary) { return Rewriter(binary).run(); }

}  // namespace ocl2spv::validation
