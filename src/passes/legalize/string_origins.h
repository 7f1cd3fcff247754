// Finds the constant strings that a pointer can point to.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>
#include "passes/job.h"

namespace ocl2spv::passes::legalize {

struct StringOrigin {
  GlobalVariable* variable;
  std::uint64_t offset;
  llvm::StringRef text;  ///< Without its terminator. It lives as long as the search.
};

/// Strings are in constant memory, or for HIP and SYCL in global memory behind a generic pointer.
bool mayPointToString(const Value* value);

class StringSearch {
 public:
  /// All searches together, and whatever else is charged, take no more than `steps`.
  StringSearch(const llvm::DataLayout& layout, std::int64_t steps) : layout_(layout), steps_(steps) {}

  /// Every string that `pointer` can point to, and perhaps more; none if that cannot be told. It is followed through
  /// choices, offsets, private variables, constant tables, parameters and results.
  const std::vector<StringOrigin>& originsOf(Value& pointer);

  /// Returns whether there were enough steps left.
  bool charge(std::size_t steps) { return (steps_ -= static_cast<std::int64_t>(steps)) >= 0; }

  /// The constant tables that pointers were seen to be read from.
  [[nodiscard]] llvm::ArrayRef<GlobalVariable*> tables() const { return tables_.getArrayRef(); }

 private:
  class Walk;

  const std::optional<std::string>& bytesOf(const GlobalVariable& variable);
  bool isSlot(const AllocaInst& variable);

  const llvm::DataLayout& layout_;
  std::int64_t steps_;
  std::map<const Value*, std::vector<StringOrigin>> origins_;
  std::map<const GlobalVariable*, std::optional<std::string>> bytes_;
  llvm::DenseMap<const AllocaInst*, bool> slots_;
  llvm::SetVector<GlobalVariable*> tables_;
};

}  // namespace ocl2spv::passes::legalize
