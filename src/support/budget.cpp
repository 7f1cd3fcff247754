#include "support/budget.h"

#include <llvm/Support/MathExtras.h>

namespace ocl2spv {

Budget::Budget(const Options& options, std::span<const Input> inputs) : options_(options), limit_(options.budgetBase) {
  for (const Input& input : inputs) addInput(input.bytes.size());
}

void Budget::addInput(std::uint64_t bytes) {
  limit_ = llvm::SaturatingMultiplyAdd(options_.budgetPerInputByte, bytes, limit_);
}

Refusal Budget::refusalOf(const std::string& construct) const {
  return {Code::LimitExceeded, construct + " grows past the budget of " + std::to_string(limit_) +
                                   " steps for this input; simplify it, or raise the budget (--budget)"};
}

void Budget::checkPatience() const {
  if (options_.shouldStop && options_.shouldStop()) throw Cancelled("the translation was cancelled");
  const std::chrono::milliseconds limit = options_.timeLimit;
  if (limit.count() != 0 && std::chrono::floor<std::chrono::milliseconds>(Clock::now() - start_) >= limit)
    throw Cancelled("the translation passed the time limit of " + std::to_string(limit.count()) + " ms");
}

}  // namespace ocl2spv
