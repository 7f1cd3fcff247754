

#include <utility>

#include "ir/cloning.h"
#include "passes/emulate/generic_pointers/inference.h"

namespace ocl2spv::passes::emulate::generic {
namespace {

template <typename Key, typename Value>
void translateKeys(llvm::DenseMap<const Key*, Value>& entries, llvm::ValueToValueMapTy& map) {
  for (const auto& [key, value] : std::exchange(entries, llvm::DenseMap<const Key*, Value>()))
    entries[llvm::cast<Key>(map[key])] = value;
}

}  // namespace

void separateInstances(llvm::ArrayRef<Instance*> instances) {
  llvm::DenseMap<const Function*, const Instance*> owners;
  for (const Instance* instance : instances) {
    const Instance*& owner = owners[instance->function];
    if (owner == nullptr || instance->keepsSignature) owner = instance;
  }
  for (Instance* instance : instances) {
    if (owners.lookup(instance->function) == instance) continue;
    llvm::ValueToValueMapTy map;
    instance->function = &copyFunction(*instance->function, map);
    translateKeys(instance->values, map);
    translateKeys(instance->callees, map);
  }
}

}  // namespace ocl2spv::passes::emulate::generic
