// OpenCL gives local memory no first value, so a kernel clears a variable that is to start as zero.
#include "passes/emulate/passes.h"

#include <algorithm>
#include <string>

#include "ir/handed_variables.h"
#include "ir/variable_uses.h"

namespace ocl2spv::passes::emulate {
namespace {

using Variables = llvm::SmallVector<GlobalVariable*>;

/// The work-item with linear id `i` of `n` clears the units i, i + n, i + 2n and so on.
void defineClear(Builder& body, Function& helper, llvm::IntegerType* unit) {
  Value* count = helper.getArg(1);
  Type* size = count->getType();
  Value* first = ConstantInt::get(size, 0);
  Value* step = ConstantInt::get(size, 1);
  for (unsigned dimension = 0; dimension < 3; ++dimension) {
    Value* which = body.getInt32(dimension);
    Value* id = body.callBuiltin(spv::BuiltIn::LocalInvocationId, size, which);
    first = body.add(first, body.CreateMul(id, step));
    step = body.CreateMul(step, body.callBuiltin(spv::BuiltIn::WorkgroupSize, size, which));
  }
  BasicBlock* entry = body.GetInsertBlock();
  BasicBlock* loop = body.newBlock();
  BasicBlock* end = body.newBlock();
  body.CreateCondBr(body.CreateICmpULT(first, count), loop, end);

  body.SetInsertPoint(loop);
  PHINode* index = body.CreatePHI(size, 2);
  body.CreateAlignedStore(ConstantInt::get(unit, 0), body.CreateInBoundsGEP(unit, helper.getArg(0), index),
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
  const llvm::DataLayout& layout = builder.layout();
  builder.SetInsertPoint(&kernel.front(), kernel.front().getFirstNonPHIOrDbgOrAlloca());
  for (GlobalVariable* variable : variables) {
    const std::uint64_t bytes = layout.getTypeAllocSize(variable->getValueType());
    const llvm::Align alignment = variable->getAlign().value_or(layout.getABITypeAlign(variable->getValueType()));
    const std::uint64_t unit = std::min(commonAlignment(alignment, bytes).value(), kWidestUnit);
    builder.callHelper("clear" + std::to_string(unit), builder.getVoidTy(),
                       {variable, ConstantInt::get(builder.getIntPtrTy(layout), bytes / unit)},
                       [&](Builder& body, Function& helper) { defineClear(body, helper, body.getIntNTy(unit * 8)); });
  }
  builder.meet();
}

/// Only a kernel can clear a variable, and one in another module does not know of it. So a module with kernels of its
/// own leaves out the exports that reach one, and a caller elsewhere gets a link error.
void keepFromOtherModules(llvm::Module& module, const Variables& variables) {
  const bool hasKernels = llvm::any_of(module, isEntryPoint);
  for (Function* user : withCallers({llvm::from_range, VariableUses(variables).functions()})) {
    if (hasKernels || user->hasLinkOnceLinkage()) user->setLinkage(llvm::GlobalValue::InternalLinkage);
  }
}

}  // namespace

void clearLocalVariables(Job& job) {
  Variables variables = localVariables(job.module);
  llvm::erase_if(variables, [](const GlobalVariable* variable) { return !variable->getInitializer()->isNullValue(); });
  if (variables.empty()) return;
  keepFromOtherModules(job.module, variables);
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
  for (const auto& [function, own] : reached) {
    if (!isKernel(*function)) {
      throw Refusal(Code::UnsupportedConstruct,
                    "in function " + mangle::sourceName(function->getName()) + ": the local variable " +
                        own.front()->getName().str() +
                        " starts as zero, which a kernel in another module would not see to; translate both together");
    }
    clearAtStart(job.builder, *function, own);
  }
  for (GlobalVariable* variable : variables) {
    variable->setInitializer(llvm::UndefValue::get(variable->getValueType()));
    variable->setConstant(false);
  }
}

}  // namespace ocl2spv::passes::emulate
