#include "input/type_graph.h"

#include <string>

#include "input/failure.h"
#include "support/input_limits.h"

namespace ocl2spv::input {

void checkTypeGraph(const Graph& types, llvm::StringRef input, const Budget& budget) {
  const Nesting nesting = nestingOf(types);
  if (nesting.depth > kMaxNesting)
    fail(Code::LimitExceeded, input, "a type nests deeper than the limit of " + std::to_string(kMaxNesting));
  if (nesting.largestTree > budget.limit())
    fail(Code::LimitExceeded, input, budget.refusalOf("a struct type, with the members of its members,").what());
}

void checkLanes(std::uint64_t lanes, llvm::StringRef input) {
  if (lanes <= kMaxReadLanes) return;
  fail(Code::LimitExceeded, input,
       "a vector of " + std::to_string(lanes) + " lanes passes the reader's limit of " + std::to_string(kMaxReadLanes));
}

void checkBits(std::uint64_t bits, llvm::StringRef input) {
  if (bits <= kMaxReadBits) return;
  fail(Code::LimitExceeded, input,
       "an integer of " + std::to_string(bits) + " bits passes the reader's limit of " + std::to_string(kMaxReadBits));
}

}  // namespace ocl2spv::input
