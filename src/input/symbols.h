#pragma once

#include <llvm/ADT/StringMap.h>
#include <llvm/IR/GlobalValue.h>

#include <memory>
#include <span>

#include "input/unit.h"

namespace ocl2spv::input {

/// Which input defines each external name. Knowing that before any body is read keeps linking lazy.
class Symbols {
 public:
  /// Picks one definition for each name and turns the others into declarations. Refuses two strong ones.
  explicit Symbols(std::span<Unit> units);

  /// The definition in another input that a declaration stands for, or null.
  [[nodiscard]] llvm::GlobalValue* definitionOf(const llvm::GlobalValue& declaration) const;

 private:
  llvm::StringMap<llvm::GlobalValue*> definitions_;
};

/// Moves all into the first unit's module. The units must be verified and their symbols resolved.
std::unique_ptr<llvm::Module> link(std::span<Unit> units);

}  // namespace ocl2spv::input
