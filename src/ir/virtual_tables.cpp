#include "ir/virtual_tables.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/IR/Constants.h>

#include "ir/calls.h"
#include "ir/flow.h"

namespace ocl2spv::ir {
namespace {

/// The offset to the top and the type's description, at least, stand before the first slot.
constexpr unsigned kLeastHeader = 2;

bool isPartOfTablesOnly(const llvm::ConstantArray& part) {
  return llvm::all_of(part.users(), [](const llvm::User* table) {
    return llvm::isa<llvm::ConstantStruct>(table) &&
           llvm::all_of(table->users(), [](const llvm::User* holder) { return isVirtualTable(*holder); });
  });
}

}  // namespace

bool isVirtualTable(const Value& value) {
  return llvm::isa<GlobalVariable>(value) &&
         (value.getName().starts_with("_ZTV") || value.getName().starts_with("_ZTC"));
}

std::optional<llvm::SmallVector<std::uint64_t, 2>> virtualSlotsOf(const Function& function) {
  function.removeDeadConstantUsers();
  llvm::SmallVector<std::uint64_t, 2> slots;
  const Trail trail = followOnward(const_cast<Function*>(&function), kCasts);
  if (llvm::any_of(trail.values, llvm::IsaPred<Instruction>)) return std::nullopt;
  for (const Use* use : trail.ends) {
    if (isCallee(*use)) continue;
    const auto* part = llvm::dyn_cast<llvm::ConstantArray>(use->getUser());
    if (part == nullptr || use->getOperandNo() < kLeastHeader || !isPartOfTablesOnly(*part)) return std::nullopt;
    // An empty slot looks like the offset of a virtual base, so the header may end anywhere before a function.
    for (unsigned header = kLeastHeader; header <= use->getOperandNo(); ++header) {
      slots.push_back(use->getOperandNo() - header);
      if (llvm::isa<Function>(part->getOperand(header)->stripPointerCasts())) break;
    }
  }
  return slots;
}

}  // namespace ocl2spv::ir
