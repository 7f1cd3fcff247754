#include "passes/emulate/passes.h"

#include "ir/block_literals.h"
#include "passes/emulate/generic_pointers/inference.h"

namespace ocl2spv::passes::emulate {
namespace {

using generic::isGeneric;

class GenericExpressions {
 public:
  bool contains(const Constant* constant) {
    // Nothing is accessed through the address of a function.
    if (!llvm::isa<ConstantExpr>(constant) || llvm::isa<Function>(constant->stripPointerCasts())) return false;
    if (const auto known = answers_.find(constant); known != answers_.end()) return known->second;
    const bool answer = isGeneric(constant->getType()) || llvm::any_of(constant->operand_values(), [&](auto* part) {
                          return isGeneric(part->getType()) || contains(llvm::cast<Constant>(part));
                        });
    return answers_[constant] = answer;
  }

 private:
  llvm::DenseMap<const Constant*, bool> answers_;
};

/// SYCL and HIP reach even their own variables through a cast, which would hide that the address goes nowhere.
void accessVariablesDirectly(Function& function) {
  for (Instruction& cast : llvm::make_early_inc_range(llvm::instructions(function))) {
    if (!llvm::isa<llvm::AddrSpaceCastInst>(cast) || !llvm::isa<AllocaInst>(cast.getOperand(0))) continue;
    if (!isGeneric(cast.getType()) || !llvm::all_of(cast.uses(), isLoadOrStore)) continue;
    cast.mutateType(cast.getOperand(0)->getType());
    cast.replaceAllUsesWith(cast.getOperand(0));
    cast.eraseFromParent();
  }
}

/// A driver would copy the object without a look at the pointer's tag, so the callee does it.
void copyPassedObjects(Function& function) {
  for (Argument& argument : function.args()) {
    if (!isGeneric(argument.getType()) || !argument.hasByValAttr()) continue;
    if (!function.isDeclaration()) {
      const Uses uses(llvm::make_pointer_range(argument.uses()));
      llvm::IRBuilder<> builder(&function.front().front());
      Value* copy = copyOfPassed(builder, argument, &argument);
      for (Use* use : uses) use->set(copy);
      if (argument.isUsedByMetadata()) llvm::ValueAsMetadata::handleRAUW(&argument, copy);
    }
    argument.removeAttr(llvm::Attribute::ByVal);
  }
}

/// Nothing reads it, and once the function is retyped, nothing shows that it is a block's.
void dropAddressOfBlock(Function& function) {
  if (function.hasFnAttribute(kPointedTo) || !isBlockFunction(function)) return;
  function.replaceUsesWithIf(Constant::getNullValue(function.getType()),
                             [](const Use& use) { return !llvm::isa<CallInst>(use.getUser()); });
}

}  // namespace

void resolveGenericPointers(Job& job) {
  job.sights.localPointers |= job.isLibrary;  // A caller may pass one.
  generic::Roles roles(job);
  for (Function& function : job.module) dropAddressOfBlock(function);
  GenericExpressions expressions;
  for (Function& function : job.module) {
    if (!function.isDeclaration() || roles.isImport(function)) copyPassedObjects(function);
    if (function.isDeclaration()) continue;
    computeConstants(function, [&](const Constant* one) { return expressions.contains(one); });
    accessVariablesDirectly(function);
  }
  const generic::Inference inference = generic::infer(job, roles);
  if (generic::reportObstacles(job, inference, roles)) return;
  generic::separateInstances(inference.instances);
  generic::retype(inference.instances, roles, job.rules);
}

}  // namespace ocl2spv::passes::emulate
