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

bool isCacheControl(Decoration decoration) {
  return decoration == newer::CacheControlLoadINTEL || decoration == newer::CacheControlStoreINTEL;
}

/// DPC++ writes the draft of the extension.
bool isHostAccess(Decoration decoration) {
  return decoration == newer::HostAccessINTEL || decoration == newer::DraftHostAccessINTEL;
}

/// InitModeINTEL and ImplementInRegisterMapINTEL, with their drafts, only say how an FPGA is to build a variable.
bool isAboutFpga(Decoration decoration) {
  return llvm::is_contained({6190U, 6191U, 6148U, 6149U}, static_cast<unsigned>(decoration));
}

bool suits(Decoration decoration, const llvm::MDNode& request, const llvm::Value& value) {
  const std::optional<std::uint64_t> operand = integerAt(request, 1);
  const auto operandUpTo = [&](auto most) { return operand && *operand <= static_cast<std::uint64_t>(most); };
  const bool isPointer = value.getType()->isPointerTy();
  if (isCacheControl(decoration)) {
    const std::uint64_t mostControl = decoration == newer::CacheControlLoadINTEL ? 4 : 3;
    return isPointer && operandUpTo(UINT32_MAX) && integerAt(request, 2).value_or(UINT64_MAX) <= mostControl;
  }
  if (decoration == newer::FPMaxErrorDecorationINTEL)
    return value.getType()->isFPOrFPVectorTy() && operandUpTo(UINT32_MAX);
  if (isHostAccess(decoration)) return llvm::isa<llvm::GlobalVariable>(value) && operandUpTo(3);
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
bool isDispensable(Decoration decoration, const llvm::MDNode& request, const llvm::Value& value) {
  using enum spv::Decoration;
  if (llvm::is_contained({UserSemantic, FPFastMathMode, RelaxedPrecision, Uniform, UniformId}, decoration) ||
      isWrapHint(decoration) || isCacheControl(decoration) || isAboutFpga(decoration)) {
    return true;
  }
  // A generic pointer may have become an integer that carries its space.
  if (llvm::is_contained({Alignment, MaxByteOffset, Restrict}, decoration)) return value.getType()->isIntegerTy(64);
  // A variable that was read back from SPIR-V says it twice, and its own linkage counts.
  if (decoration == LinkageAttributes)
    return llvm::isa<llvm::GlobalVariable>(value) && stringAt(&request, 1) == value.getName();
  // A conversion that was read back from SPIR-V says it twice, and the suffix of its name has been obeyed.
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&value);
  if (call == nullptr) return false;
  const mangle::Suffix suffix = mangle::parse(call->getCalledOperand()->getName()).suffix;
  if (decoration == Decoration::SaturatedConversion) return suffix.saturates;
  return decoration == Decoration::FPRoundingMode && suffix.rounding &&
         integerAt(request, 1) == static_cast<std::uint64_t>(*suffix.rounding);
}

}  // namespace

bool Decorator::isFirst(Decoration decoration, spirv::Operands operands) {
  // The specification also lets a pointer have a hint for each cache level, but the validator refuses the second.
  const bool repeats = decoration == Decoration::FuncParamAttr;
  const std::pair key{decoration, repeats ? operands.front().word : 0U};
  if (llvm::is_contained(written_, key)) return false;
  written_.push_back(key);
  return true;
}

void Decorator::add(Decoration decoration, std::optional<spirv::Operand> operand) {
  const auto operands = operand ? spirv::Operands(std::span<const spirv::Operand>(&*operand, 1)) : spirv::Operands();
  if (isFirst(decoration, operands)) module_.decorate(target_.id, decoration, operands);
}

void Decorator::addRequested(const RequestedDecoration& request, Reporter& reporter, const llvm::Value& source) {
  const Decoration decoration = request.decoration;
  if (isWrapHint(decoration)) return addWrapHint(decoration);
  if (isHostAccess(decoration)) return addHostAccess(request, reporter, source);
  if (isCacheControl(decoration) && !module_.rules().grantsCapability(newer::CacheControlsINTEL)) return;
  if (isFirst(decoration, {request.literals})) module_.decorate(target_.id, decoration, {request.literals});
}

void Decorator::addHostAccess(const RequestedDecoration& request, Reporter& reporter, const llvm::Value& variable) {
  if (!isFirst(newer::HostAccessINTEL, {})) return;
  const bool writesDraft = !module_.rules().allowsCapability(newer::GlobalVariableHostAccessINTEL);
  if (writesDraft && !module_.rules().allowsCapability(newer::GlobalVariableDecorationsINTEL)) {
    return reporter.warn({.code = Code::TargetLacksFeature,
                          .message = "the host cannot reach the variable " + mangle::sourceName(variable.getName()) +
                                     " by its name, since the target lacks SPV_INTEL_global_variable_host_access"});
  }
  // The draft counts Read, Write, ReadWrite, None; the published form starts with None.
  const std::uint32_t published =
      request.literals.front().word + (request.decoration == newer::DraftHostAccessINTEL ? 1 : 0);
  module_.decorate(target_.id, writesDraft ? newer::DraftHostAccessINTEL : newer::HostAccessINTEL,
                   {spirv::Literal{(published + (writesDraft ? 3 : 0)) % 4}}, request.text, {});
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
    if (suits(decoration, *request, source)) {
      requests.push_back({.decoration = decoration, .text = stringAt(request, 2)});
      for (unsigned place = 1; place <= (isCacheControl(decoration) ? 2U : 1U); ++place) {
        if (const auto word = integerAt(*request, place))
          requests.back().literals.emplace_back(spirv::Literal{static_cast<std::uint32_t>(*word)});
      }
    } else if (!isDispensable(decoration, *request, source)) {
      throw notImplemented("the decoration " + spirv::describe(grammar::Kind::Decoration, *number) +
                           " of !spirv.Decorations on this value");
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
  for (const RequestedDecoration& request : requestedDecorations(list, source))
    decorator.addRequested(request, reporter_, source);
  return decorator;
}

}  // namespace ocl2spv::lower
