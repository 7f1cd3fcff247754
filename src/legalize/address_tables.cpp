// Compilers put addresses in constant tables, for the initialiser of an array and in place of a switch. Local memory
// has no address until a work-group starts, and Mesa takes no address in an initialiser at all.
#include "legalize/address_tables.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

#include "legalize/address_spaces.h"
#include "legalize/variable_uses.h"

namespace ocl2spv::legalize {
namespace {

using llvm::GlobalVariable;

/// Of all copies together, each of which is written by one store for each member.
constexpr std::uint64_t kMostTableBytes = 1 << 21;

void storeMembers(llvm::IRBuilder<>& builder, llvm::AllocaInst& copy, llvm::Constant& whole) {
  const llvm::DataLayout& layout = copy.getDataLayout();
  llvm::SmallVector<std::pair<llvm::Constant*, std::uint64_t>> pending{{&whole, 0}};
  while (!pending.empty()) {
    const auto [constant, offset] = pending.pop_back_val();
    if (!llvm::isa<llvm::ConstantArray, llvm::ConstantStruct>(constant)) {
      llvm::Value* bytes = builder.getIntN(layout.getIndexSizeInBits(kPrivateSpace), offset);
      builder.CreateAlignedStore(constant, builder.CreatePtrAdd(&copy, bytes),
                                 commonAlignment(copy.getAlign(), offset));
      continue;
    }
    for (unsigned i = constant->getNumOperands(); i-- > 0;) {
      pending.emplace_back(constant->getAggregateElement(i), offset + offsetOfMember(layout, constant->getType(), i));
    }
  }
}

void build(llvm::Function& function, const Usage& usage) {
  llvm::IRBuilder<> builder(&function.front(), function.front().begin());
  llvm::SmallDenseMap<GlobalVariable*, llvm::AllocaInst*> copies;
  for (llvm::Use* root : usage.roots) {
    auto* table = llvm::cast<GlobalVariable>(root->get());
    llvm::AllocaInst*& copy = copies[table];
    if (copy == nullptr) {
      copy = builder.CreateAlloca(table->getValueType());
      copy->setAlignment(function.getDataLayout().getPreferredAlign(table));
      storeMembers(builder, *copy, *table->getInitializer());
    }
    root->set(copy);
  }
  usage.moveTo(kPrivateSpace);
}

}  // namespace

std::uint64_t offsetOfMember(const llvm::DataLayout& layout, llvm::Type* aggregate, unsigned index) {
  if (auto* fields = llvm::dyn_cast<llvm::StructType>(aggregate))
    return layout.getStructLayout(fields)->getElementOffset(index);
  return layout.getTypeAllocSize(aggregate->getArrayElementType()) * index;
}

GlobalVariable* buildTablesAtRunTime(llvm::ArrayRef<GlobalVariable*> tables) {
  for (GlobalVariable* table : tables) {
    if (!table->isConstant() || !table->hasLocalLinkage() || !VariableUses(table).tables().empty()) return table;
  }
  const VariableUses uses(tables);
  std::vector<Usage> usages;
  std::uint64_t bytes = 0;
  for (llvm::Function* function : uses.functions()) {
    const Usage& usage = usages.emplace_back(uses.trace(*function));
    const auto isRead = [](const llvm::Use* use) { return isAccess(*use) || derivesPointer(use->getUser()); };
    const bool isOnlyRead = !usage.mixes() && llvm::all_of(usage.uses, isRead);
    llvm::SmallPtrSet<GlobalVariable*, 4> named;
    for (const llvm::Use* root : usage.roots) {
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

}  // namespace ocl2spv::legalize
