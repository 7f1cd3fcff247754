// Compilers put addresses in constant tables, for the initialiser of an array and in place of a switch.
#include "ir/address_tables.h"

#include <llvm/IR/IRBuilder.h>

#include "ir/address_spaces.h"
#include "ir/constants.h"
#include "ir/moved_addresses.h"
#include "ir/variable_uses.h"

namespace ocl2spv::ir {
namespace {

/// Of all copies together, each of which is written by one store for each member.
constexpr std::uint64_t kMostTableBytes = 1 << 21;

void build(Function& function, const Usage& usage) {
  llvm::IRBuilder<> builder(&function.front(), function.front().begin());
  llvm::SmallDenseMap<GlobalVariable*, AllocaInst*> copies;
  for (Use* root : usage.roots) {
    auto* table = llvm::cast<GlobalVariable>(root->get());
    AllocaInst*& copy = copies[table];
    if (copy == nullptr) {
      const llvm::DataLayout& layout = function.getDataLayout();
      copy = builder.CreateAlloca(table->getValueType());
      copy->setAlignment(layout.getPreferredAlign(table));
      forEachMember(*table->getInitializer(), layout, [&](Constant& member, std::uint64_t offset) {
        Value* place = builder.CreatePtrAdd(copy, builder.getIntN(layout.getIndexSizeInBits(kPrivateSpace), offset));
        builder.CreateAlignedStore(&member, place, commonAlignment(copy->getAlign(), offset));
        return true;
      });
    }
    root->set(copy);
  }
  moveTo(kPrivateSpace, usage);
}

}  // namespace

GlobalVariable* buildTablesAtRunTime(llvm::ArrayRef<GlobalVariable*> tables) {
  for (GlobalVariable* table : tables) {
    if (!table->isConstant() || !table->hasLocalLinkage() || !VariableUses(table).tables().empty()) return table;
  }
  const VariableUses uses(tables);
  std::vector<Usage> usages;
  std::uint64_t bytes = 0;
  for (Function* function : uses.functions()) {
    const Usage& usage = usages.emplace_back(uses.trace(*function));
    const bool isOnlyRead = !usage.mixes && llvm::all_of(usage.ends, [](const Use* use) { return isAccess(*use); });
    llvm::SmallPtrSet<GlobalVariable*, 4> named;
    for (const Use* root : usage.roots) {
      auto* table = llvm::cast<GlobalVariable>(root->get());
      const std::uint64_t size = function->getDataLayout().getTypeAllocSize(table->getValueType());
      if (named.insert(table).second) bytes = llvm::SaturatingAdd(bytes, size);
      if (!isOnlyRead || bytes > kMostTableBytes) return table;
    }
  }
  for (const auto [function, usage] : llvm::zip(uses.functions(), usages)) build(*function, usage);
  for (GlobalVariable* table : tables) {
    table->removeDeadConstantUsers();
    table->eraseFromParent();
  }
  return nullptr;
}

}  // namespace ocl2spv::ir
