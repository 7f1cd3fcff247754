// Stands numbers in for the images and samplers that one function chooses between.
#pragma once

#include <llvm/IR/ValueHandle.h>

#include <cstdint>
#include <optional>
#include <vector>
#include "passes/job.h"

namespace ocl2spv::passes::legalize {

/// A literal sampler is numbered by its bits, and a parameter by its place, from this number on.
inline constexpr unsigned kFirstParameterTag = 64;

/// The number of a parameter or of a literal sampler.
std::optional<unsigned> tagOf(const Value& object);
/// The way back, for the function that `builder` is in.
Value* objectFor(llvm::IRBuilder<>& builder, unsigned tag, Type* type);

/// An operand that is chosen at run time. It is poison until the caller has put the choice to use.
struct ChosenOperand {
  Instruction* user;
  unsigned index;
  llvm::WeakTrackingVH tag;                ///< An i32.
  llvm::SmallVector<unsigned> candidates;  ///< What `tag` can be; at least one.

  [[nodiscard]] Type* type() const { return user->getOperand(index)->getType(); }
};

enum class Tagging : std::uint8_t { IfChosen, Always };

/// Makes the function's phis, selects and variables work on numbers, and returns what used them, in the order of the
/// instructions. An object from elsewhere, such as a struct, has no number: what it meets goes through variables.
std::vector<ChosenOperand> replaceWithTags(Function& function, Tagging tagging);

}  // namespace ocl2spv::passes::legalize
