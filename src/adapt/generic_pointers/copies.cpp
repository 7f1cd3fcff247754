// LLVM's CloneFunction would link its whole simplifier, whose initialisers every run would pay for.
#include "adapt/generic_pointers/copies.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/ValueMapper.h>

#include <utility>

#include "support/function_marks.h"

namespace ocl2spv::adapt::generic {
namespace {

llvm::Function* copyFunction(llvm::Function& original, llvm::ValueToValueMapTy& map) {
  auto* copy = llvm::Function::Create(original.getFunctionType(), original.getLinkage(), original.getAddressSpace());
  original.getParent()->getFunctionList().insert(original.getIterator(), copy);
  copy->copyAttributesFrom(&original);
  copy->copyMetadata(&original, 0);
  copy->setName(original.getName());
  copy->setLinkage(llvm::GlobalValue::InternalLinkage);
  copy->removeFnAttr(kPointedTo);
  copy->removeFnAttr(kReferencedIndirectly);
  for (auto [before, after] : llvm::zip(original.args(), copy->args())) {
    map[&before] = &after;
    after.setName(before.getName());
  }
  for (const llvm::BasicBlock& block : original) {
    llvm::BasicBlock* twin = llvm::BasicBlock::Create(original.getContext(), block.getName(), copy);
    map[&block] = twin;
    for (const llvm::Instruction& instruction : block) {
      llvm::Instruction* same = instruction.clone();
      same->insertInto(twin, twin->end());
      same->cloneDebugInfoFrom(&instruction);
      same->setName(instruction.getName());
      map[&instruction] = same;
    }
  }
  // A function must have its debug scopes to itself.
  const llvm::MetadataPredicate isShared = [&](const llvm::Metadata* node) {
    const auto* scope = llvm::dyn_cast<llvm::DILocalScope>(node);
    return llvm::isa<llvm::DICompileUnit, llvm::DIType>(node) ||
           (scope != nullptr && scope->getSubprogram() != original.getSubprogram());
  };
  llvm::ValueMapper(map, llvm::RF_IgnoreMissingLocals, nullptr, nullptr, &isShared).remapFunction(*copy);
  return copy;
}

template <typename Key, typename Value>
void translateKeys(llvm::DenseMap<const Key*, Value>& entries, llvm::ValueToValueMapTy& map) {
  for (const auto& [key, value] : std::exchange(entries, llvm::DenseMap<const Key*, Value>()))
    entries[llvm::cast<Key>(map[key])] = value;
}

}  // namespace

void separateInstances(llvm::ArrayRef<Instance*> instances) {
  llvm::DenseMap<const llvm::Function*, const Instance*> owners;
  for (const Instance* instance : instances) {
    const Instance*& owner = owners[instance->function];
    if (owner == nullptr || instance->keepsSignature) owner = instance;
  }
  for (Instance* instance : instances) {
    if (owners.lookup(instance->function) == instance) continue;
    llvm::ValueToValueMapTy map;
    instance->function = copyFunction(*instance->function, map);
    translateKeys(instance->values, map);
    translateKeys(instance->callees, map);
  }
}

}  // namespace ocl2spv::adapt::generic
