#include "ir/decorations.h"

#include <llvm/IR/Operator.h>

#include <bit>
#include <limits>

#include "ir/metadata.h"
#include "mangle/signature.h"
#include "spirv/facts.h"
#include "support/refusal.h"

namespace ocl2spv::ir {
namespace {

using spv::Decoration;

bool isMemoryObject(const Value& value) {
  return value.getType()->isPointerTy() && llvm::isa<GlobalVariable, Argument, AllocaInst>(value);
}

/// InitModeINTEL and ImplementInRegisterMapINTEL, with their drafts, only say how an FPGA is to build a variable.
bool isAboutFpga(Decoration decoration) {
  return llvm::is_contained({6190U, 6191U, 6148U, 6149U}, static_cast<unsigned>(decoration));
}

bool suits(Decoration decoration, const llvm::MDNode& request, const Value& value) {
  const std::optional<std::uint64_t> operand = integerAt(request, 1);
  const auto operandUpTo = [&](auto most) { return operand && *operand <= static_cast<std::uint64_t>(most); };
  const bool isPointer = value.getType()->isPointerTy();
  if (isCacheControl(decoration)) {
    const std::uint64_t mostControl = decoration == newer::CacheControlLoadINTEL ? 4 : 3;
    return isPointer && operandUpTo(UINT32_MAX) && integerAt(request, 2).value_or(UINT64_MAX) <= mostControl;
  }
  if (decoration == newer::FPMaxErrorDecorationINTEL)
    return value.getType()->isFPOrFPVectorTy() && operandUpTo(UINT32_MAX);
  if (isHostAccess(decoration)) return llvm::isa<GlobalVariable>(value) && operandUpTo(3);
  switch (decoration) {
    case Decoration::Restrict:
    case Decoration::Aliased:
    case Decoration::Volatile:
    case Decoration::Coherent: return !operand && isMemoryObject(value);
    case Decoration::Constant: return !operand && llvm::isa<GlobalVariable>(value);
    case Decoration::Alignment: return isPointer && operandUpTo(1U << 31) && std::has_single_bit(*operand);
    case Decoration::MaxByteOffset: return isPointer && operandUpTo(std::numeric_limits<std::uint32_t>::max());
    case Decoration::FuncParamAttr:
      return llvm::isa<Argument>(value) && operandUpTo(spv::FunctionParameterAttribute::NoReadWrite);
    case Decoration::FPFastMathMode:
      return llvm::isa<llvm::BinaryOperator>(value) && value.getType()->isFPOrFPVectorTy() &&
             llvm::Operator::getOpcode(&value) != Instruction::FRem && operandUpTo(0x1f);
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
bool isDispensable(Decoration decoration, const llvm::MDNode& request, const Value& value) {
  using enum spv::Decoration;
  if (llvm::is_contained({UserSemantic, FPFastMathMode, RelaxedPrecision, Uniform, UniformId}, decoration) ||
      isWrapHint(decoration) || isCacheControl(decoration) || isAboutFpga(decoration)) {
    return true;
  }
  // A generic pointer may have become an integer that carries its space.
  if (llvm::is_contained({Alignment, MaxByteOffset, Restrict}, decoration)) return value.getType()->isIntegerTy(64);
  // A variable that was read back from SPIR-V says it twice, and its own linkage counts.
  if (decoration == LinkageAttributes)
    return llvm::isa<GlobalVariable>(value) && stringAt(&request, 1) == value.getName();
  // A conversion that was read back from SPIR-V says it twice, and the suffix of its name has been obeyed.
  const auto* call = llvm::dyn_cast<CallInst>(&value);
  if (call == nullptr) return false;
  const mangle::Suffix suffix = mangle::parse(call->getCalledOperand()->getName()).suffix;
  if (decoration == Decoration::SaturatedConversion) return suffix.saturates;
  return decoration == Decoration::FPRoundingMode && suffix.rounding &&
         integerAt(request, 1) == static_cast<std::uint64_t>(*suffix.rounding);
}

}  // namespace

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

void decorate(Instruction& instruction, llvm::ArrayRef<DecorationWords> decorations) {
  llvm::LLVMContext& context = instruction.getContext();
  llvm::SmallVector<llvm::Metadata*> list;
  for (const DecorationWords& words : decorations) {
    llvm::SmallVector<llvm::Metadata*> entry;
    for (const std::uint32_t word : words)
      entry.push_back(llvm::ConstantAsMetadata::get(ConstantInt::get(context, llvm::APInt(32, word))));
    list.push_back(llvm::MDNode::get(context, entry));
  }
  instruction.setMetadata(kDecorationsKind, list.empty() ? nullptr : llvm::MDNode::get(context, list));
}

llvm::SmallVector<RequestedDecoration, 2> requestedDecorations(const llvm::MDNode* list, const Value& source) {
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

Manner mannerOf(const Instruction& conversion) {
  Manner manner;
  for (const RequestedDecoration& request :
       requestedDecorations(conversion.getMetadata(kDecorationsKind), conversion)) {
    if (request.decoration == Decoration::SaturatedConversion) manner.saturates = true;
    if (request.decoration == Decoration::FPRoundingMode && !manner.rounding)
      manner.rounding = static_cast<spv::FPRoundingMode>(request.literals.front().word);
  }
  return manner;
}

}  // namespace ocl2spv::ir
