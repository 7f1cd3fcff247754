#include "frontend/repairs.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>

#include "input/handles.h"

namespace ocl2spv::frontend {
namespace {

template <void (*change)(llvm::Module&)>
struct FirstPass : llvm::PassInfoMixin<FirstPass<change>> {
  static llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager& /*analyses*/) {
    change(module);
    return llvm::PreservedAnalyses::none();
  }
  static bool isRequired() { return true; }
  static void addTo(llvm::ModulePassManager& passes, llvm::OptimizationLevel /*level*/) { passes.addPass(FirstPass()); }
};

void repairAllHandles(llvm::Module& module) { input::repairHandles(module); }

void setLocalVariablesToZero(llvm::Module& module) {
  constexpr unsigned kLocalSpace = 3;
  for (llvm::GlobalVariable& variable : module.globals()) {
    if (variable.getAddressSpace() == kLocalSpace && variable.hasInitializer())
      variable.setInitializer(llvm::Constant::getNullValue(variable.getValueType()));
  }
}

}  // namespace

void repairComparisons(llvm::PassBuilder& builder) {
  builder.registerPipelineStartEPCallback(FirstPass<repairAllHandles>::addTo);
}

void clearLocalVariables(llvm::PassBuilder& builder) {
  builder.registerPipelineStartEPCallback(FirstPass<setLocalVariablesToZero>::addTo);
}

}  // namespace ocl2spv::frontend
