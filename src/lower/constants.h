#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/GlobalVariable.h>

#include <utility>

#include "lower/addresses.h"
#include "spirv/module.h"
#include "support/refusal.h"

namespace ocl2spv::lower {

/// Writes constants and program-scope variables, each after all that it refers to.
class Constants final : private Scope {
 public:
  explicit Constants(Context& context) : context_(context) {}

  spirv::Value get(const llvm::Constant& constant) {
    const auto known = values_.find(&constant);
    return known != values_.end() ? known->second : addWithOperands(constant);
  }

  /// Whether the constant, which must be written already, is or holds an address.
  [[nodiscard]] bool holdsAddress(const llvm::Constant& constant) const { return addresses_.contains(&constant); }

 private:
  /// Constants that wait for their operands, each with the number of the next one.
  using Path = llvm::SmallVector<std::pair<const llvm::Constant*, unsigned>>;

  spirv::Value addWithOperands(const llvm::Constant& root);
  void addAlong(Path& path);
  spirv::Value add(const llvm::Constant& constant);
  spirv::Value translate(const llvm::Constant& constant);
  spirv::Value translateFunction(const llvm::Function& function, spirv::Type type);
  spirv::Value translateData(const llvm::ConstantDataSequential& data);
  spirv::Value translateAggregate(const llvm::ConstantAggregate& aggregate);
  spirv::Value translateVariable(const llvm::GlobalVariable& variable);
  spirv::Value initialiserOf(const llvm::GlobalVariable& variable, spirv::Type pointee);
  /// The constant as an element or initialiser: with exactly its own type, and never a bare variable.
  spirv::Value element(const llvm::Constant& constant);

  spirv::Value operand(const llvm::Value* value) override { return get(*llvm::cast<llvm::Constant>(value)); }
  spirv::Value pointerTo(const llvm::Value* pointer, spirv::Type pointee) override;
  spirv::Value emit(spv::Op opcode, spirv::Type type, spirv::Operands operands) override;

  Context& context_;
  llvm::DenseMap<const llvm::Constant*, spirv::Value> values_;
  llvm::DenseSet<const llvm::Constant*> addresses_;
  llvm::DenseMap<const llvm::Constant*, Refusal> refused_;
};

}  // namespace ocl2spv::lower
