// A local variable belongs to a running work-group, and drivers treat it as a hidden argument of the kernel. Intel's
// runtime ignores its initialiser. PoCL aborts on a constant that holds its address, and gives a helper that names it
// another variable than the kernel's.
#include "legalize/local_memory.h"

#include <llvm/ADT/MapVector.h>

#include <algorithm>
#include <string>

#include "legalize/address_spaces.h"
#include "legalize/address_tables.h"
#include "legalize/builder.h"
#include "legalize/calls.h"
#include "legalize/handed_variables.h"
#include "legalize/variable_uses.h"
#include "mangle/source_name.h"
#include "support/refusal.h"

namespace ocl2spv::legalize {
namespace {

using llvm::Function;
using llvm::GlobalVariable;
using llvm::Value;
using Variables = llvm::SmallVector<GlobalVariable*>;

bool startsAsZero(const GlobalVariable* variable) { return variable->getInitializer()->isNullValue(); }

bool isNamedInHelper(GlobalVariable* variable) {
  const VariableUses uses(variable);
  return llvm::any_of(uses.functions(),
                      [](const Function* user) { return !isCalledFromOutside(*user) || !user->use_empty(); });
}

/// The work-item with linear id `i` of `n` clears the units i, i + n, i + 2n and so on.
void defineClear(Builder& body, Function& helper, llvm::IntegerType* unit) {
  Value* count = helper.getArg(1);
  llvm::Type* size = count->getType();
  Value* first = llvm::ConstantInt::get(size, 0);
  Value* step = llvm::ConstantInt::get(size, 1);
  for (unsigned dimension = 0; dimension < 3; ++dimension) {
    Value* which = body.getInt32(dimension);
    Value* id = body.callBuiltin({"get_local_id", "__spirv_BuiltInLocalInvocationId"}, size, which);
    first = body.add(first, body.CreateMul(id, step));
    step = body.CreateMul(step, body.callBuiltin({"get_local_size", "__spirv_BuiltInWorkgroupSize"}, size, which));
  }
  llvm::BasicBlock* entry = body.GetInsertBlock();
  llvm::BasicBlock* loop = body.newBlock();
  llvm::BasicBlock* end = body.newBlock();
  body.CreateCondBr(body.CreateICmpULT(first, count), loop, end);

  body.SetInsertPoint(loop);
  llvm::PHINode* index = body.CreatePHI(size, 2);
  body.CreateAlignedStore(llvm::ConstantInt::get(unit, 0), body.CreateInBoundsGEP(unit, helper.getArg(0), index),
                          llvm::Align(unit->getBitWidth() / 8));
  Value* next = body.CreateAdd(index, step);
  index->addIncoming(first, entry);
  index->addIncoming(next, loop);
  body.CreateCondBr(body.CreateICmpULT(next, count), loop, end);
  body.SetInsertPoint(end);
  body.CreateRetVoid();
}

void clearAtStart(Builder& builder, Function& kernel, const Variables& variables) {
  constexpr std::uint64_t kWidestUnit = 4;
  constexpr unsigned kLocalFence = 1;
  const llvm::DataLayout& layout = builder.layout();
  builder.SetInsertPoint(&kernel.front(), kernel.front().getFirstNonPHIOrDbgOrAlloca());
  for (GlobalVariable* variable : variables) {
    const std::uint64_t bytes = layout.getTypeAllocSize(variable->getValueType());
    const llvm::Align alignment = variable->getAlign().value_or(layout.getABITypeAlign(variable->getValueType()));
    const std::uint64_t unit = std::min(commonAlignment(alignment, bytes).value(), kWidestUnit);
    builder.callHelper("clear" + std::to_string(unit), builder.getVoidTy(),
                       {variable, llvm::ConstantInt::get(builder.getIntPtrTy(layout), bytes / unit)},
                       [&](Builder& body, Function& helper) { defineClear(body, helper, body.getIntNTy(unit * 8)); });
  }
  builder.callBuiltin({"barrier", "work_group_barrier"}, builder.getVoidTy(), builder.getInt32(kLocalFence));
}

/// Only a kernel can clear a variable, and one in another module does not know of it. So a module with kernels of its
/// own leaves out the exports that reach one, and a caller elsewhere gets a link error.
void keepFromOtherModules(llvm::Module& module, const Variables& variables) {
  const bool hasKernels =
      llvm::any_of(module, [](const Function& one) { return isKernel(one) && !one.isDeclaration(); });
  const VariableUses uses(variables);
  llvm::SetVector<Function*> users(uses.functions().begin(), uses.functions().end());
  for (std::size_t i = 0; i < users.size(); ++i) {
    if (hasKernels || users[i]->hasLinkOnceLinkage()) users[i]->setLinkage(llvm::GlobalValue::InternalLinkage);
    for (llvm::CallInst* call : directCalls(*users[i])) users.insert(call->getFunction());
  }
}

void clear(llvm::Module& module, const Variables& variables) {
  keepFromOtherModules(module, variables);
  llvm::MapVector<Function*, Variables> reached;
  const auto note = [&](llvm::IRBuilder<>& builder, GlobalVariable& variable) {
    reached[builder.GetInsertBlock()->getParent()].push_back(&variable);
    return &variable;
  };
  if (!handDownFromKernels(variables, note)) {
    throw Refusal(Code::LimitExceeded,
                  "the local variable " + variables.front()->getName().str() +
                      " must be cleared, but too many functions or parameters lie on the way to it");
  }
  Builder::Helpers helpers;
  Builder builder(module, helpers);
  for (const auto& [function, own] : reached) {
    if (!isKernel(*function)) {
      throw Refusal(Code::UnsupportedConstruct,
                    "in function " + mangle::sourceName(function->getName()) + ": the local variable " +
                        own.front()->getName().str() +
                        " starts as zero, which a kernel in another module would not see to; translate both together");
    }
    clearAtStart(builder, *function, own);
  }
  for (GlobalVariable* variable : variables) {
    variable->setInitializer(llvm::UndefValue::get(variable->getValueType()));
    variable->setConstant(false);
  }
}

Variables localVariables(llvm::Module& module) {
  Variables variables;
  for (GlobalVariable& variable : module.globals()) {
    if (variable.getAddressSpace() == kLocalSpace && variable.hasInitializer()) variables.push_back(&variable);
  }
  return variables;
}

/// Mesa makes an access to the bytes of a vector variable a cast of the whole, and crashes if that has over 16 lanes.
void wrapIfLongVector(GlobalVariable& variable) {
  llvm::Type* type = variable.getValueType();
  const llvm::DataLayout& layout = variable.getDataLayout();
  if (!type->isVectorTy() || !llvm::isa<llvm::UndefValue>(variable.getInitializer()) ||
      layout.getTypeAllocSize(type).getKnownMinValue() <= 16) {
    return;
  }
  variable.setAlignment(layout.getPreferredAlign(&variable));
  variable.replaceInitializer(llvm::UndefValue::get(llvm::ArrayType::get(type, 1)));
}

}  // namespace

void removeLocalAddressesFromConstants(llvm::Module& module) {
  const Variables variables = localVariables(module);
  if (variables.empty()) return;
  VariableUses uses(variables);
  if (!uses.tables().empty()) {
    if (const GlobalVariable* table = buildTablesAtRunTime(uses.tables())) {
      throw Refusal(Code::UnsupportedConstruct,
                    "the initialiser of " + table->getName().str() +
                        " holds the address of local memory, which exists only in a running kernel; set it there");
    }
    uses = VariableUses(variables);
  }
  for (Function* function : uses.aggregators()) uses.computeHolders(*function);
}

void settleLocalMemory(llvm::Module& module) {
  const Variables variables = localVariables(module);
  const Variables zeroed(llvm::make_filter_range(variables, startsAsZero));
  if (!zeroed.empty()) clear(module, zeroed);
  for (GlobalVariable* variable : variables) wrapIfLongVector(*variable);
  const Variables named(llvm::make_filter_range(variables, isNamedInHelper));
  if (named.empty() || handDownFromKernels(named, [](llvm::IRBuilder<>&, GlobalVariable& own) { return &own; })) return;
  throw Refusal(Code::LimitExceeded,
                "too many functions or parameters lie between the kernels and the local variable " +
                    named.front()->getName().str());
}

}  // namespace ocl2spv::legalize
