// All that differs between LLVM 22 and 23. No other file asks for LLVM's version.
//
// These differences need no code, but the compiler does not point them out:
// - In 23 a ConstantFP or a ConstantPointerNull may be a whole vector.
// - In 23 getTerminator() is not null for a block that lacks one.
// - In 23 getRawSubclassOptionalData() does not hold the fast-math flags.
// - In 23 a number is not cut to the width of the ConstantInt that is made of it. ir::constantLike does that.
#pragma once

#include <llvm/Config/llvm-config.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Intrinsics.h>
#include <llvm/Support/DataExtractor.h>

#if LLVM_VERSION_MAJOR >= 23
#define OCL2SPV_IN_22_OR_23(old, new) new
#else
#define OCL2SPV_IN_22_OR_23(old, new) old
#endif

namespace ocl2spv::versioned {

// One class in 22, which has both kinds of branch.
using Jump = llvm::OCL2SPV_IN_22_OR_23(BranchInst, UncondBrInst);
using Fork = llvm::OCL2SPV_IN_22_OR_23(BranchInst, CondBrInst);

inline bool isBranch(const llvm::Value& value) { return llvm::isa<Jump, Fork>(value); }

/// Null unless this is a conditional branch.
inline llvm::Value* conditionOf(const llvm::Instruction& branch) {
  return isBranch(branch) && branch.getNumSuccessors() == 2 ? llvm::cast<Fork>(branch).getCondition() : nullptr;
}

inline bool isElementwise([[maybe_unused]] const llvm::AtomicRMWInst& update) {
  return OCL2SPV_IN_22_OR_23(false, update.isElementwise());
}

/// The types that name the overload of an intrinsic with this signature.
inline llvm::SmallVector<llvm::Type*> overloadsOf(llvm::Intrinsic::ID id, llvm::FunctionType* signature) {
  llvm::SmallVector<llvm::Type*> types;
  llvm::Intrinsic::OCL2SPV_IN_22_OR_23(getIntrinsicSignature, isSignatureValid)(id, signature, types);
  return types;
}

// The templates are for Clang's classes, which only the source library may include.
#if LLVM_VERSION_MAJOR >= 23
inline llvm::DataExtractor littleEndianReader(llvm::StringRef bytes) { return {bytes, true}; }

template <class DiagnosticOptions>
bool showsColours(const DiagnosticOptions& options, bool hasTerminal) {
  return options.showColors(hasTerminal);
}
template <class DiagnosticOptions>
void setColours(DiagnosticOptions& options, bool isOn) {
  using Kind = decltype(options.getShowColors());
  options.setShowColors(isOn ? Kind::On : Kind::Off);
}
template <template <class...> class Collector>
using WithDependencyFlags = Collector<bool, bool, bool, bool, bool>;
#else
inline llvm::DataExtractor littleEndianReader(llvm::StringRef bytes) { return {bytes, true, sizeof(void*)}; }

/// Clang's driver has already looked for a terminal.
template <class DiagnosticOptions>
bool showsColours(const DiagnosticOptions& options, bool /*hasTerminal*/) {
  return options.ShowColors;
}
template <class DiagnosticOptions>
void setColours(DiagnosticOptions& options, bool isOn) {
  options.ShowColors = isOn;
}
template <template <class...> class Collector>
using WithDependencyFlags = Collector<bool, bool, bool, bool>;
#endif

// What one version lacks has a number there that no instruction has.

constexpr auto absentUpdate(unsigned index) {
  return llvm::AtomicRMWInst::BinOp{llvm::AtomicRMWInst::BAD_BINOP + 1 + index};
}
inline constexpr auto kAtomicMaximumNum = OCL2SPV_IN_22_OR_23(absentUpdate(0), llvm::AtomicRMWInst::FMaximumNum);
inline constexpr auto kAtomicMinimumNum = OCL2SPV_IN_22_OR_23(absentUpdate(1), llvm::AtomicRMWInst::FMinimumNum);

constexpr llvm::Intrinsic::ID absentIntrinsic(unsigned index) { return llvm::Intrinsic::num_intrinsics + index; }
using Id = llvm::Intrinsic::ID;
// 23 makes casts of these two while it reads.
inline constexpr Id kFromHalfBits = OCL2SPV_IN_22_OR_23(llvm::Intrinsic::convert_from_fp16, absentIntrinsic(0));
inline constexpr Id kToHalfBits = OCL2SPV_IN_22_OR_23(llvm::Intrinsic::convert_to_fp16, absentIntrinsic(1));
inline constexpr Id kDepositBits = OCL2SPV_IN_22_OR_23(absentIntrinsic(2), llvm::Intrinsic::pdep);
inline constexpr Id kExtractBits = OCL2SPV_IN_22_OR_23(absentIntrinsic(3), llvm::Intrinsic::pext);
inline constexpr Id kMaskedSDiv = OCL2SPV_IN_22_OR_23(absentIntrinsic(4), llvm::Intrinsic::masked_sdiv);
inline constexpr Id kMaskedSRem = OCL2SPV_IN_22_OR_23(absentIntrinsic(5), llvm::Intrinsic::masked_srem);
inline constexpr Id kMaskedUDiv = OCL2SPV_IN_22_OR_23(absentIntrinsic(6), llvm::Intrinsic::masked_udiv);
inline constexpr Id kMaskedURem = OCL2SPV_IN_22_OR_23(absentIntrinsic(7), llvm::Intrinsic::masked_urem);

}  // namespace ocl2spv::versioned
