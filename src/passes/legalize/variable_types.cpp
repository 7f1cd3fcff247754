// The program-scope variables, once the functions are legal.
#include "passes/legalize/passes.h"

namespace ocl2spv::passes::legalize {
namespace {

/// Pointers have no pointee, so the type of a variable can change without a look at its uses.
void legalizeVariable(GlobalVariable& variable, Scanner& scanner, Storage& storage) {
  Constant* initializer = variable.hasInitializer() ? variable.getInitializer() : nullptr;
  // An empty array has no form in SPIR-V, so an initialiser must spell out the padding that it causes.
  const bool hasContent = initializer != nullptr && llvm::isa<llvm::ConstantAggregate>(initializer);
  const Findings unfit = hasContent ? kOddInMemory | kHoldsEmptyArray : kOddInMemory;
  const bool isOdd = (scanner.of(variable.getValueType()) & unfit) != 0;
  if (!isOdd && (initializer == nullptr || !scanner.isUnwritable(initializer))) return;
  variable.setAlignment(variable.getDataLayout().getPreferredAlign(&variable));
  variable.replaceInitializer(
      storage.constantFor(initializer != nullptr ? initializer : llvm::UndefValue::get(variable.getValueType())));
  if (initializer == nullptr) variable.setInitializer(nullptr);
}

}  // namespace

void removeAnnotations(Job& job) {
  for (Function& function : llvm::make_early_inc_range(job.module)) {
    if (function.isIntrinsic() && function.use_empty()) function.eraseFromParent();
  }
  llvm::SmallVector<GlobalVariable*> annotations;
  for (GlobalVariable& variable : job.module.globals()) {
    if (variable.getSection() == "llvm.metadata") annotations.push_back(&variable);
  }
  // Backwards, since the arguments of an annotation come after the strings that they point to.
  for (GlobalVariable* variable : llvm::reverse(annotations)) {
    variable->removeDeadConstantUsers();
    if (variable->use_empty()) variable->eraseFromParent();
  }
}

void rewriteVariableTypes(Job& job) {
  Scanner scanner(job.rules);
  Storage storage(job.module.getDataLayout(), scanner, job.budget);
  for (GlobalVariable& variable : job.module.globals()) {
    try {
      legalizeVariable(variable, scanner, storage);
    } catch (const Refusal& refusal) {
      job.reporter.report(refusal, variable);
      if (job.budget.isSpent()) return;
    }
  }
}

}  // namespace ocl2spv::passes::legalize
