// Which functions an indirect call may reach. Each one too many can make a program look recursive, so this uses what
// it sees of the pointer: a choice between named functions, a constant table, or the slot of a virtual table.
#pragma once

#include <cstdint>
#include <map>
#include <tuple>
#include <vector>
#include "passes/job.h"

namespace ocl2spv::passes::emulate::pointers {

struct Callees {
  std::vector<Function*> functions;
  bool areAll = false;  ///< The pointer cannot come from outside the module.
};

/// An indirect call. Those with equal callees share the object.
struct Site {
  CallInst* call;
  const Callees* callees;
};

class CalleeFinder {
 public:
  /// The functions of virtual tables are taken to stay in their slots, apart from those that are `stored`.
  CalleeFinder(const llvm::Module& module, llvm::ArrayRef<Function*> pointedTo,
               const llvm::DenseSet<const Function*>& stored = {});

  const Callees& of(const CallInst& call);
  /// For a call that is known to reach none but these.
  const Callees& among(const CallInst& call, std::vector<Function*> functions);

 private:
  static constexpr std::uint64_t kAnySlot = ~std::uint64_t{0};
  static constexpr std::uint64_t kNoSlot = kAnySlot - 1;

  /// The type under which a call and its callee meet.
  [[nodiscard]] llvm::FunctionType* shapeOf(llvm::FunctionType* type) const;
  void keepCallable(std::vector<Function*>& functions, llvm::FunctionType* shape) const;

  const llvm::DataLayout& layout_;
  bool isOpenMp_;
  /// By shape and virtual slot. kAnySlot has all of a shape, and kNoSlot those that are not only in virtual tables.
  std::map<std::pair<llvm::FunctionType*, std::uint64_t>, std::vector<Function*>> functions_;
  std::map<std::tuple<llvm::FunctionType*, std::uint64_t, const Value*>, Callees> known_;
  std::map<std::vector<Function*>, Callees> narrowed_;
};

}  // namespace ocl2spv::passes::emulate::pointers
