#pragma once

#include <llvm/IR/DebugProgramInstruction.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Instruction.h>

#include <memory>
#include <optional>

#include "lower/debug/records.h"
#include "lower/debug/scopes.h"

namespace ocl2spv::lower {
class FunctionWriter;
}

namespace ocl2spv::lower::debug {

/// Puts source lines, scopes and variable locations between the instructions of functions.
class Annotator {
 public:
  /// Null if the input has no debug information or none is wanted.
  static std::unique_ptr<Annotator> makeIfWanted(Context& context);

  Annotator(Context& context, const llvm::DICompileUnit& unit);

  void beginFunction(const llvm::Function& function);
  /// Comes before each instruction but a phi.
  void annotate(FunctionWriter& writer, const llvm::Instruction& instruction);
  void describeGlobals();

 private:
  void moveTo(const llvm::DILocation* location);
  void describe(FunctionWriter& writer, const llvm::DbgVariableRecord& record, const llvm::Instruction& next);
  spirv::Id currentValue(FunctionWriter& writer, const llvm::Value* value, const llvm::Instruction& next);

  Context& context_;
  Files files_;
  std::optional<Scopes> scopes_;  // Unset when only lines are kept.

  const llvm::Function* function_ = nullptr;
  std::optional<llvm::DominatorTree> dominators_;
  spirv::Id block_;  // A line and a scope end with their block.
  const llvm::DILocation* location_ = nullptr;
};

}  // namespace ocl2spv::lower::debug
