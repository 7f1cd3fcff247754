// A consumer may fuse a multiplication with an addition unless the kernel has the mode ContractionOff, while LLVM may
// fuse only what is marked. So a kernel needs the mode if an unmarked product can reach a sum anywhere in its call
// tree. Where a product goes through memory, a phi, a call or a builtin that can hand it on, it is taken to reach every
// sum: the consumer's optimiser may bring the two together.
#pragma once

#include <llvm/IR/Instructions.h>

namespace ocl2spv::lower {

class Contraction {
 public:
  void noteProduct(const llvm::Instruction& product);
  void noteSum(const llvm::Instruction& sum);
  /// For a call of a builtin or an intrinsic, which may be a product or a sum itself.
  void noteBuiltin(const llvm::CallInst& call);
  /// For code that cannot be seen.
  void forbid() { facts_ |= kForbidden; }
  void merge(const Contraction& callee) { facts_ |= callee.facts_; }

  [[nodiscard]] bool isForbidden() const {
    return has(kForbidden) || has(kLooseStrictProduct | kSum) || has(kLooseProduct | kStrictSum);
  }

 private:
  // "Strict" lacks the contract flag; "loose" is passed on to somewhere unknown.
  enum Fact : unsigned { kForbidden = 1, kLooseProduct = 2, kLooseStrictProduct = 4, kSum = 8, kStrictSum = 16 };

  [[nodiscard]] bool has(unsigned facts) const { return (facts_ & facts) == facts; }

  unsigned facts_ = 0;
};

}  // namespace ocl2spv::lower
