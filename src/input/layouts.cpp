#include "input/layouts.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Operator.h>
#include <llvm/Support/raw_ostream.h>

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "input/failure.h"

namespace ocl2spv::input {
namespace {

/// The types whose size and offsets a module depends on.
class MemoryTypes {
 public:
  explicit MemoryTypes(const llvm::Module& module) : layout_(module.getDataLayout()) {
    for (const llvm::GlobalVariable& variable : module.globals()) {
      types_.insert(variable.getValueType());
      addOperands(variable);
    }
    for (const llvm::Function& function : module) {
      for (const llvm::Argument& argument : function.args()) {
        if (llvm::Type* passed = argument.getPointeeInMemoryValueType()) types_.insert(passed);
      }
      for (const llvm::Instruction& instruction : llvm::instructions(function)) add(instruction);
    }
    // Both lists grow while they are walked.
    for (std::size_t next = 0; next < constants_.size();) addOperands(*constants_[next++]);
    for (std::size_t i = 0; i < types_.size(); ++i) types_.insert_range(types_[i]->subtypes());
  }

  /// A type that the other layout changes, or null.
  [[nodiscard]] llvm::Type* changedBy(const llvm::DataLayout& other) const {
    const auto changed = std::ranges::find_if(types_, [&](llvm::Type* type) {
      if (!type->isSized()) return false;
      if (layout_.getTypeAllocSize(type) != other.getTypeAllocSize(type)) return true;
      auto* fields = llvm::dyn_cast<llvm::StructType>(type);
      return fields != nullptr &&
             layout_.getStructLayout(fields)->getMemberOffsets() != other.getStructLayout(fields)->getMemberOffsets();
    });
    return changed != types_.end() ? *changed : nullptr;
  }

 private:
  void add(const llvm::Instruction& instruction) {
    if (const auto* alloca = llvm::dyn_cast<llvm::AllocaInst>(&instruction)) types_.insert(alloca->getAllocatedType());
    if (llvm::isa<llvm::LoadInst, llvm::StoreInst>(instruction) &&
        llvm::getLoadStoreType(&instruction)->isAggregateType()) {
      types_.insert(llvm::getLoadStoreType(&instruction));
    }
    addOperands(instruction);
  }

  void addOperands(const llvm::User& user) {
    if (const auto* address = llvm::dyn_cast<llvm::GEPOperator>(&user)) types_.insert(address->getSourceElementType());
    for (const llvm::Value* operand : user.operand_values()) {
      if (llvm::isa<llvm::ConstantExpr, llvm::ConstantAggregate>(operand)) {
        constants_.insert(llvm::cast<llvm::Constant>(operand));
      }
    }
  }

  const llvm::DataLayout& layout_;
  llvm::SetVector<llvm::Type*> types_;
  llvm::SetVector<const llvm::Constant*> constants_;
};

[[noreturn]] void conflict(const Unit& unit, const Unit& other, const llvm::Type& type) {
  std::string name;
  llvm::raw_string_ostream stream(name);
  type.print(stream, /*IsForDebug=*/false, /*NoDetails=*/true);
  fail(Code::LinkConflict, unit.module->getModuleIdentifier(),
       "the type " + name + " is laid out differently here and by the data layout of " +
           other.module->getModuleIdentifier() + "; compile all inputs with one compiler for one target");
}

}  // namespace

llvm::DataLayout commonLayout(std::span<const Unit> units) {
  llvm::StringSet<> seen;
  std::vector<const Unit*> candidates;
  for (const Unit& unit : units) {
    if (seen.insert(unit.module->getDataLayoutStr()).second) candidates.push_back(&unit);
  }
  if (candidates.size() == 1) return units.front().module->getDataLayout();

  for (const Unit& unit : units) {
    const MemoryTypes types(*unit.module);
    const auto changedBy = [&](const Unit* candidate) { return types.changedBy(candidate->module->getDataLayout()); };
    const Unit* first = candidates.front();
    std::erase_if(candidates, [&](const Unit* candidate) { return changedBy(candidate) != nullptr; });
    if (candidates.empty()) conflict(unit, *first, *changedBy(first));
  }
  return candidates.front()->module->getDataLayout();
}

}  // namespace ocl2spv::input
