#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/Instructions.h>

#include <deque>
#include <optional>
#include <string>

#include "builtins/registry/custom.h"
#include "builtins/registry/registry.h"
#include "ir/calls.h"
#include "lower/contraction.h"
#include "mangle/signature.h"
#include "spirv/module.h"
#include "support/refusal.h"

namespace ocl2spv::lower {

struct Context;

using namespace ir;

/// What is known of a function of the input: first from its declaration, then from its body.
struct FunctionRecord {
  const llvm::Function* source = nullptr;
  std::optional<Refusal> refusal;  ///< Why it cannot be called.

  // Of a builtin.
  builtins::Builtin builtin;
  mangle::Signature signature;

  // Of any other.
  spirv::Id id;
  spirv::Type type;
  /// Of a kernel. It differs from `id` if the body is also called or exported, which an entry point cannot be.
  spirv::Id entryId;
  /// It has bytes where the body has booleans, which HIP allows in a kernel and OpenCL does not.
  spirv::Type entryType;

  /// What a kernel requires, if anything.
  std::vector<spirv::Operand> workGroupSize;
  std::uint32_t subGroupSize = 0;

  struct CallEdge {
    FunctionRecord* callee;
    const llvm::CallInst* call;
  };
  llvm::SmallVector<CallEdge, 2> calls;  ///< One for each function that is called.
  const FunctionRecord* lastCaller = nullptr;
  llvm::SmallVector<const llvm::Constant*, 2>
      addresses;  ///< The variables, and constants with addresses, that it uses.

  std::vector<spirv::Operand> resources;  ///< The descriptors and push constants of a shader's kernel.

  // These come to cover the whole call tree.
  spirv::InputSet inputs = 0;
  Contraction contraction;
};

class Functions {
 public:
  explicit Functions(Context& context);

  /// Resolves the function on first sight. Throws Refusal, each time, if it cannot be called.
  FunctionRecord& get(const llvm::Function& function);
  /// A record without a source, which stands for the pointer of an indirect call and calls all that it may lead to.
  FunctionRecord& behindPointer(const llvm::CallInst& call);
  [[nodiscard]] std::deque<FunctionRecord>& records() { return records_; }

  /// Opens a function in the module, as `id`, and returns its decorated parameters.
  llvm::SmallVector<spirv::Value, 8> begin(const FunctionRecord& record, spirv::Id id);

 private:
  void resolveDeclaration(FunctionRecord& record);
  void declare(FunctionRecord& record);
  void decorateParameter(const llvm::Argument& argument, spirv::Value parameter);

  Context& context_;
  builtins::CustomBuiltins custom_;
  std::deque<FunctionRecord> records_;
  llvm::DenseMap<const llvm::Function*, FunctionRecord*> index_;
  llvm::DenseMap<const llvm::MDNode*, FunctionRecord*> pointers_;  // By the list of callees.
};

[[noreturn]] void refuseVariadicFunction();

/// Throws Refusal, naming the construct, if the target lacks them.
void requireFunctionPointers(spirv::Module& module, const std::string& construct);

/// Writes the declarations of the functions that a library calls and does not define.
void writeImports(Context& context);

}  // namespace ocl2spv::lower
