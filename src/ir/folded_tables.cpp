#include "ir/folded_tables.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Constants.h>

#include <cstddef>

namespace ocl2spv::ir {
namespace {

using Members = llvm::SmallVector<Constant*>;

constexpr std::size_t kFanOut = 32;

Members membersOf(const Constant& aggregate) {
  Members members;
  while (Constant* member = aggregate.getAggregateElement(members.size())) members.push_back(member);
  return members;
}

class Folder {
 public:
  Constant* fold(Constant* constant) {
    if (!llvm::isa<llvm::ConstantArray, llvm::ConstantStruct>(constant)) return constant;
    if (Constant* known = folded_.lookup(constant)) return known;
    Members members = membersOf(*constant);
    bool changes = members.size() > kFanOut;
    for (Constant*& member : members) {
      Constant* part = fold(member);
      changes |= std::exchange(member, part) != part;
    }
    while (members.size() > kFanOut) {
      Members groups;
      for (std::size_t first = 0; first < members.size(); first += kFanOut)
        groups.push_back(llvm::ConstantStruct::getAnon(llvm::ArrayRef(members).drop_front(first).take_front(kFanOut)));
      members = std::move(groups);
    }
    return folded_[constant] = changes ? llvm::ConstantStruct::getAnon(members) : constant;
  }

  Constant* unfold(Constant* tree, Type* type) {
    if (tree->getType() == type) return tree;
    if (Constant* known = unfolded_.lookup({tree, type})) return known;
    auto* array = llvm::dyn_cast<llvm::ArrayType>(type);
    const std::size_t count = array != nullptr ? array->getNumElements() : type->getStructNumElements();
    Members members = membersOf(*tree);
    while (members.size() < count) {
      Members below;
      for (const Constant* group : members) below.append(membersOf(*group));
      members = std::move(below);
    }
    for (const auto [i, member] : llvm::enumerate(members))
      member = unfold(member, type->getContainedType(array != nullptr ? 0 : i));
    return unfolded_[{tree, type}] = array != nullptr
                                         ? llvm::ConstantArray::get(array, members)
                                         : llvm::ConstantStruct::get(llvm::cast<llvm::StructType>(type), members);
  }

 private:
  llvm::DenseMap<Constant*, Constant*> folded_;
  llvm::DenseMap<std::pair<Constant*, Type*>, Constant*> unfolded_;
};

using Replacements = std::vector<std::pair<GlobalVariable*, Constant*>>;

/// The old ones are destroyed, or they would still be users of their members.
void replaceInitializers(const Replacements& replacements) {
  llvm::SmallSetVector<Constant*, 8> old;
  for (const auto& [variable, initializer] : replacements) {
    old.insert(variable->getInitializer());
    variable->replaceInitializer(initializer);
  }
  while (!old.empty()) {
    Constant* constant = old.pop_back_val();
    if (!llvm::isa<llvm::ConstantAggregate>(constant) || !constant->use_empty()) continue;
    old.insert_range(membersOf(*constant));
    constant->destroyConstant();
  }
}

}  // namespace

FoldedTables::FoldedTables(llvm::Module& module) {
  Folder folder;
  Replacements replacements;
  for (GlobalVariable& variable : module.globals()) {
    if (!variable.hasInitializer()) continue;
    Constant* tree = folder.fold(variable.getInitializer());
    if (tree == variable.getInitializer()) continue;
    variables_.emplace_back(&variable, variable.getValueType());
    replacements.emplace_back(&variable, tree);
  }
  replaceInitializers(replacements);
}

FoldedTables::~FoldedTables() {
  Folder folder;
  Replacements replacements;
  for (const auto& [variable, type] : variables_)
    replacements.emplace_back(variable, folder.unfold(variable->getInitializer(), type));
  replaceInitializers(replacements);
}

}  // namespace ocl2spv::ir
