#include "lower/decorations.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Operator.h>

#include <algorithm>
#include <bit>
#include <limits>
#include <string>
#include <string_view>

#include "lower/metadata.h"
#include "mangle/signature.h"
#include "spirv/facts.h"
#include "support/refusal.h"

namespace ocl2spv::lower {
namespace {

using spv::Decoration;

bool isMemoryObject(const llvm::Value& value) {
  return value.getType()->isPointerTy() && llvm::isa<llvm::GlobalVariable, llvm::Argument, llvm::AllocaInst>(value);
}

bool isWrapHint(Decoration decoration) {
  return decoration == Decoration::NoSignedWrap || decoration == Decoration::NoUnsignedWrap;
}

bool suits(Decoration decoration, std::optional<std::uint64_t> operand, const llvm::Value& value) {
  const auto operandUpTo = [&](auto most) { return operand && *operand <= static_cast<std::uint64_t>(most); };
  const bool isPointer = value.getType()->isPointerTy();
  switch (decoration) {
    case Decoration::Restrict:
    case Decoration::Aliased:
    case Decoration::Volatile:
    case Decoration::Coherent: return !operand && isMemoryObject(value);
    case Decoration::Constant: return !operand && llvm::isa<llvm::GlobalVariable>(value);
    case Decoration::Alignment: return isPointer && operandUpTo(1U << 31) && std::has_single_bit(*operand);
    case Decoration::MaxByteOffset: return isPointer && operandUpTo(std::numeric_limits<std::uint32_t>::max());
    case Decoration::FuncParamAttr:
      return llvm::isa<llvm::Argument>(value) && operandUpTo(spv::FunctionParameterAttribute::NoReadWrite);
    case Decoration::FPFastMathMode:
      return llvm::isa<llvm::BinaryOperator>(value) && value.getType()->isFPOrFPVectorTy() &&
             llvm::Operator::getOpcode(&value) != llvm::Instruction::FRem && operandUpTo(0x1f);
    case Decoration::FPRoundingMode:
      return operandUpTo(spv::FPRoundingMode::RTN) &&
             llvm::isa<llvm::FPTruncInst, llvm::FPExtInst, llvm::FPToSIInst, llvm::FPToUIInst, llvm::SIToFPInst,
                       llvm::UIToFPInst>(value);
    case Decoration::SaturatedConversion:
      return !operand && llvm::isa<llvm::FPToSIInst, llvm::FPToUIInst, llvm::TruncInst>(value);
    case Decoration::NoSignedWrap:
    case Decoration::NoUnsignedWrap:
      return !operand && llvm::isa<llvm::BinaryOperator>(value) && llvm::isa<llvm::OverflowingBinaryOperator>(value);
    default: return false;
  }
}

// Whether the module means the same without a decoration that does not suit the value.
bool isDispensable(Decoration decoration, std::optional<std::uint64_t> operand, const llvm::Value& value) {
  if (decoration == Decoration::UserSemantic || decoration == Decoration::FPFastMathMode || isWrapHint(decoration))
    return true;
  // A conversion that was read back from SPIR-V says it twice, and the suffix of its name has been obeyed.
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&value);
  if (call == nullptr) return false;
  const mangle::Suffix suffix = mangle::parse(call->getCalledOperand()->getName()).suffix;
  if (decoration == Decoration::SaturatedConversion) return suffix.saturates;
  return decoration == Decoration::FPRoundingMode && suffix.rounding &&
         operand == static_cast<std::uint64_t>(*suffix.rounding);
}

}  // namespace

void Decorator::add(Decoration decoration, std::optional<spirv::Operand> operand) {
  // A parameter may have several attributes.
  const std::pair key{decoration, decoration == Decoration::FuncParamAttr && operand ? operand->word : 0U};
  if (llvm::is_contained(written_, key)) return;
  written_.push_back(key);
  module_.decorate(target_.id, decoration,
                   operand ? spirv::Operands(std::span<const spirv::Operand>(&*operand, 1)) : spirv::Operands());
}

void Decorator::addAlignment(llvm::Align alignment) {
  add(Decoration::Alignment,
      spirv::Literal{static_cast<std::uint32_t>(std::min<std::uint64_t>(alignment.value(), 1U << 31))});
}

void Decorator::addWrapHint(Decoration decoration) {
  if (module_.takeWrapHints()) add(decoration);
}

llvm::SmallVector<RequestedDecoration, 2> requestedDecorations(const llvm::MDNode* list, const llvm::Value& source) {
  llvm::SmallVector<RequestedDecoration, 2> requests;
  for (unsigned i = 0; list != nullptr && i < list->getNumOperands(); ++i) {
    const llvm::MDNode* request = nodeAt(list, i);
    const std::optional<std::uint64_t> number = request != nullptr ? integerAt(*request, 0) : std::nullopt;
    if (!number || *number > static_cast<std::uint64_t>(Decoration::Max)) {
      throw Refusal(Code::InvalidIr, "an entry of !spirv.Decorations does not start with a decoration's number");
    }
    const auto decoration = static_cast<Decoration>(*number);
    const std::optional<std::uint64_t> operand = integerAt(*request, 1);
    if (suits(decoration, operand, source)) {
      requests.push_back({.decoration = decoration});
      if (operand) requests.back().operand = spirv::Literal{static_cast<std::uint32_t>(*operand)};
    } else if (!isDispensable(decoration, operand, source)) {
      throw Refusal(Code::UnsupportedConstruct, "!spirv.Decorations asks for decoration " +
                                                    spirv::describe(grammar::Kind::Decoration, *number) +
                                                    ", which is not supported on this value");
    }
  }
  return requests;
}

Decorator Decorations::begin(spirv::Value target, const llvm::GlobalObject& source) {
  return begin(target, source, source.getMetadata(listKind_));
}

Decorator Decorations::begin(spirv::Value target, const llvm::Argument& source) {
  return begin(target, source, nodeAt(source.getParent()->getMetadata(parameterListsKind_), source.getArgNo()));
}

Decorator Decorations::begin(spirv::Value target, const llvm::Instruction& source) {
  return begin(target, source, source.getMetadata(listKind_));
}

Decorator Decorations::begin(spirv::Value target, const llvm::Value& source, const llvm::MDNode* list) {
  Decorator decorator(module_, target);
  for (const auto& [decoration, operand] : requestedDecorations(list, source)) {
    if (isWrapHint(decoration)) {
      decorator.addWrapHint(decoration);
    } else {
      decorator.add(decoration, operand);
    }
  }
  return decorator;
}

}  // namespace ocl2spv::lower
