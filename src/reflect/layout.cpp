#include "reflect/layout.h"

#include <llvm/Support/MathExtras.h>

#include <algorithm>
#include <bit>
#include <cstddef>

namespace ocl2spv::reflect {

using enum spv::Op;
using inspect::Instruction;

void Layout::append(Layout next) {
  const std::uint64_t padding = (next.alignment - (size % next.alignment)) % next.alignment;
  size = llvm::SaturatingAdd(size, padding, next.size);
  alignment = std::max(alignment, next.alignment);
}

Layouts::Layouts(const inspect::Binary& binary) : binary_(binary) {
  for (const Instruction instruction : binary.globals()) {
    if (instruction.isBetween(OpTypeBool, OpTypeStruct)) types_[instruction.result()] = measure(instruction);
  }
}

Layout Layouts::ofType(std::uint32_t type) const {
  const auto found = types_.find(type);
  // Pointers and OpenCL's objects take an address.
  const std::uint64_t addressBytes = binary_.addressBits() / 8;
  return found != types_.end() ? found->second : Layout{addressBytes, addressBytes};
}

Layout Layouts::ofVariable(Instruction variable) const {
  Layout layout = ofType(binary_.pointeeOf(variable.result()).result());
  const std::uint32_t alignment = binary_.decoration(variable.result(), spv::Decoration::Alignment).operand(2);
  if (alignment != 0) layout.alignment = alignment;
  return layout;
}

Layout Layouts::measure(Instruction type) const {
  const auto selfAligned = [](std::uint64_t size) { return Layout{size, std::max<std::uint64_t>(size, 1)}; };
  switch (type.opcode()) {
    case OpTypeBool: return selfAligned(1);
    case OpTypeInt:
    case OpTypeFloat: return selfAligned(type.operand(0) / 8);
    case OpTypeVector: return selfAligned(ofType(type.operand(0)).size * std::bit_ceil(type.operand(1)));
    case OpTypeArray: {
      const Layout element = ofType(type.operand(0));
      Instruction length = binary_.definition(type.operand(1));  // A specialisation constant has its default.
      // A shader's array for local arguments is a fixed part and a sum of theirs.
      if (length.is(OpSpecConstantOp)) length = binary_.definition(length.operand(1));
      return {llvm::SaturatingMultiply(element.size, std::uint64_t{length.operand(1)} << 32 | length.operand(0)),
              element.alignment};
    }
    case OpTypeStruct: return measureStruct(type);
    default: return ofType(type.result());
  }
}

Layout Layouts::measureStruct(Instruction type) const {
  const bool isPacked = binary_.decoration(type.result(), spv::Decoration::CPacked).is(OpDecorate);
  Layout whole;
  for (std::size_t index = 0; index < type.operandCount(); ++index) {
    Layout member = ofType(type.operand(index));
    if (isPacked) member.alignment = 1;
    whole.append(member);
  }
  whole.append({.size = 0, .alignment = whole.alignment});
  return whole;
}

}  // namespace ocl2spv::reflect
