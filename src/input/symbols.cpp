#include "input/symbols.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/GlobalVariable.h>
#include <llvm/Linker/IRMover.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/raw_ostream.h>

#include <string>
#include <utility>
#include <vector>

#include "input/failure.h"
#include "input/layouts.h"
#include "mangle/signature.h"

namespace ocl2spv::input {
namespace {

enum class Strength : std::uint8_t { Copy, Weak, Strong };

Strength strength(const llvm::GlobalValue& definition) {
  if (definition.hasAvailableExternallyLinkage()) return Strength::Copy;
  return definition.isWeakForLinker() ? Strength::Weak : Strength::Strong;
}

bool isExternalName(const llvm::GlobalValue& global) {
  return !global.hasLocalLinkage() && !global.hasAppendingLinkage() && global.hasName();
}

const std::string& inputOf(const llvm::GlobalValue& global) { return global.getParent()->getModuleIdentifier(); }

[[noreturn]] void conflict(const llvm::GlobalValue& global, const std::string& problem) {
  fail(Code::LinkConflict, inputOf(global), quote(mangle::describe(global.getName())) + " " + problem,
       llvm::isa<llvm::Function>(global) ? global.getName() : "");
}

void makeDeclaration(llvm::GlobalValue& global) {
  if (auto* function = llvm::dyn_cast<llvm::Function>(&global)) {
    function->deleteBody();
  } else if (auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&global)) {
    variable->setInitializer(nullptr);
    variable->setLinkage(llvm::GlobalValue::ExternalLinkage);
  } else {
    conflict(global, "is an alias here and is also defined by another input");
  }
}

std::string describeType(const llvm::GlobalValue& global) {
  if (!global.getValueType()->isFunctionTy()) {
    return "a variable in address space " + std::to_string(global.getAddressSpace());
  }
  std::string text = "a function of type ";
  llvm::raw_string_ostream stream(text);
  global.getValueType()->print(stream, false, /*NoDetails=*/true);
  return text;
}

// Each input has its own copy of a named struct, so those are compared by their members.
bool areAlike(llvm::Type* first, llvm::Type* second) {
  llvm::DenseSet<std::pair<llvm::Type*, llvm::Type*>> seen;
  std::vector<std::pair<llvm::Type*, llvm::Type*>> pending = {{first, second}};
  while (!pending.empty()) {
    const auto [left, right] = pending.back();
    pending.pop_back();
    if (left == right || !seen.insert({left, right}).second) continue;
    if (left->getTypeID() != right->getTypeID() || !(left->isAggregateType() || left->isFunctionTy())) return false;
    if (left->getNumContainedTypes() != right->getNumContainedTypes()) return false;
    if (left->isArrayTy() && left->getArrayNumElements() != right->getArrayNumElements()) return false;
    for (const auto [leftPart, rightPart] : llvm::zip(left->subtypes(), right->subtypes())) {
      pending.emplace_back(leftPart, rightPart);
    }
  }
  return true;
}

// LLVM links whatever has the same name. A variable may be declared with another type, such as an unsized array.
void checkAgreement(std::span<Unit> units) {
  llvm::StringMap<const llvm::GlobalValue*> first;
  for (const Unit& unit : units) {
    for (const llvm::GlobalValue& global : unit.module->global_values()) {
      if (!isExternalName(global)) continue;
      const llvm::GlobalValue& other = *first.try_emplace(global.getName(), &global).first->second;
      const bool involvesFunction = global.getValueType()->isFunctionTy() || other.getValueType()->isFunctionTy();
      if (global.getType() != other.getType() ||
          (involvesFunction && !areAlike(global.getValueType(), other.getValueType()))) {
        conflict(global, "is " + describeType(global) + " here, but " + describeType(other) + " in " + inputOf(other));
      }
    }
  }
}

void checkPointerSizes(std::span<Unit> units) {
  const auto bits = [](const Unit& unit) { return unit.module->getDataLayout().getPointerSizeInBits(); };
  for (const Unit& unit : units) {
    if (bits(unit) == bits(units.front())) continue;
    fail(Code::LinkConflict, unit.module->getModuleIdentifier(),
         "the module has " + std::to_string(bits(unit)) + "-bit pointers, but " +
             units.front().module->getModuleIdentifier() + " has " + std::to_string(bits(units.front())) +
             "-bit ones; compile all inputs for one target");
  }
}

}  // namespace

Symbols::Symbols(std::span<Unit> units) {
  if (units.size() == 1) return;
  checkPointerSizes(units);
  for (const Unit& unit : units) {
    for (llvm::GlobalValue& global : unit.module->global_values()) {
      if (auto* object = llvm::dyn_cast<llvm::GlobalObject>(&global)) object->setComdat(nullptr);
      if (global.isDeclaration() || !isExternalName(global)) continue;
      const auto [entry, isNew] = definitions_.try_emplace(global.getName(), &global);
      if (isNew) continue;
      llvm::GlobalValue*& chosen = entry->second;
      if (strength(global) == Strength::Strong && strength(*chosen) == Strength::Strong) {
        conflict(global, "is defined here and also in " + inputOf(*chosen));
      }
      makeDeclaration(strength(global) > strength(*chosen) ? *std::exchange(chosen, &global) : global);
    }
  }
}

llvm::GlobalValue* Symbols::definitionOf(const llvm::GlobalValue& declaration) const {
  return definitions_.empty() ? nullptr : definitions_.lookup(declaration.getName());
}

std::unique_ptr<llvm::Module> link(std::span<Unit> units) {
  if (units.size() > 1) {
    checkAgreement(units);
    llvm::Module& program = *units.front().module;
    program.setDataLayout(commonLayout(units));
    llvm::IRMover mover(program);
    for (Unit& unit : units.subspan(1)) {
      std::unique_ptr<llvm::Module> module(unit.module.release());
      const std::string input = module->getModuleIdentifier();
      module->setTargetTriple(program.getTargetTriple());
      module->setDataLayout(program.getDataLayout());
      std::vector<llvm::GlobalValue*> definitions;
      for (llvm::GlobalValue& global : module->global_values()) {
        if (!global.isDeclaration()) definitions.push_back(&global);
      }
      if (llvm::Error error = mover.move(std::move(module), definitions, nullptr, false)) {
        fail(Code::LinkConflict, input, "the module does not link with the others: " + toString(std::move(error)));
      }
    }
  }
  return std::unique_ptr<llvm::Module>(units.front().module.release());
}

}  // namespace ocl2spv::input
