#include "passes/normalize/passes.h"

namespace ocl2spv::passes::normalize {
namespace {

constexpr llvm::StringLiteral kCacheHintsKind = "spirv.DecorationCacheControlINTEL";

/// Each entry has a decoration, a cache level, a control, and the number of the operand that it is about.
void placeHints(Instruction& access, const llvm::MDNode& hints) {
  llvm::SmallMapVector<unsigned, llvm::SmallVector<DecorationWords>, 2> byOperand;
  for (const llvm::Metadata* entry : hints.operands()) {
    const auto* hint = llvm::dyn_cast_if_present<llvm::MDNode>(entry);
    DecorationWords words;
    for (unsigned i = 0; hint != nullptr && i < hint->getNumOperands(); ++i) {
      if (const auto* number = llvm::mdconst::dyn_extract_or_null<ConstantInt>(hint->getOperand(i)))
        words.push_back(number->getLimitedValue(UINT32_MAX));
    }
    if (words.size() != 4) continue;
    const auto decoration = static_cast<spv::Decoration>(words.front());
    if (decoration != newer::CacheControlLoadINTEL && decoration != newer::CacheControlStoreINTEL) continue;
    const unsigned operand = words.pop_back_val();
    byOperand[operand].push_back(words);
  }
  const auto* call = llvm::dyn_cast<CallInst>(&access);
  llvm::IRBuilder<> builder(&access);
  for (const auto& [operand, decorations] : byOperand) {
    if (operand >= (call != nullptr ? call->arg_size() : access.getNumOperands())) continue;
    Value* pointer = access.getOperand(operand);
    if (!pointer->getType()->isPointerTy()) continue;
    Instruction* copy =
        builder.Insert(llvm::GetElementPtrInst::Create(builder.getInt8Ty(), pointer, builder.getInt32(0)));
    decorate(*copy, decorations);
    access.setOperand(operand, copy);
  }
}

}  // namespace

void placeCacheControls(Job& job) {
  if (!job.rules.grantsCapability(newer::CacheControlsINTEL)) return;
  llvm::SmallVector<llvm::StringRef, 64> kinds;
  job.module.getMDKindNames(kinds);
  if (!llvm::is_contained(kinds, kCacheHintsKind)) return;
  for (Function& function : job.module) {
    for (Instruction& instruction : llvm::instructions(function)) {
      const llvm::MDNode* hints =
          instruction.mayReadOrWriteMemory() ? instruction.getMetadata(kCacheHintsKind) : nullptr;
      if (hints != nullptr) placeHints(instruction, *hints);
    }
  }
}

}  // namespace ocl2spv::passes::normalize
