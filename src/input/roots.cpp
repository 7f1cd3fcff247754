#include "input/roots.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Instructions.h>

#include <string>

#include "input/constructors.h"
#include "input/failure.h"
#include "ir/calls.h"
#include "ir/folded_tables.h"
#include "mangle/source_name.h"

namespace ocl2spv::input {
namespace {

bool isExported(const llvm::GlobalValue& global) {
  return !global.isDeclarationForLinker() && !global.hasLocalLinkage() && !global.getName().starts_with("llvm.");
}

llvm::StringSet<> selectedKernels(const Options& options) {
  llvm::StringSet<> names;
  for (const std::string& name : options.kernels) names.insert(name);
  return names;
}

[[noreturn]] void unknownKernel(const std::string& name, llvm::ArrayRef<llvm::Function*> kernels, const Unit& first) {
  constexpr std::size_t kListed = 10;
  std::string known;
  for (const llvm::Function* kernel : kernels.take_front(kListed)) {
    known += (known.empty() ? "; the kernels are " : ", ") + kernel->getName().str();
  }
  if (kernels.size() > kListed) known += " and " + std::to_string(kernels.size() - kListed) + " more";
  fail(Code::InvalidOption, first.module->getModuleIdentifier(),
       "there is no kernel named " + quote(name) + (kernels.empty() ? "; the input has no kernels" : known));
}

void addKernels(llvm::ArrayRef<llvm::Function*> kernels, const Options& options, const Unit& first, Roots& roots) {
  llvm::StringSet<> missing = selectedKernels(options);
  for (llvm::Function* kernel : kernels) {
    if (options.kernels.empty() || missing.erase(kernel->getName())) roots.globals.push_back(kernel);
  }
  for (const std::string& name : options.kernels) {
    if (missing.contains(name)) unknownKernel(name, kernels, first);
  }
}

// Clang 22 puts each kernel's body into an external twin, which is wanted only together with its kernel.
void addExports(llvm::Module& module, const llvm::StringSet<>& selected, Roots& roots) {
  for (llvm::GlobalValue& global : module.global_values()) {
    const auto* function = llvm::dyn_cast<llvm::Function>(&global);
    if (!isExported(global) || (function && ir::isKernel(*function))) continue;
    llvm::StringRef name = global.getName();
    if (!selected.empty() && name.consume_front(mangle::kKernelTwinPrefix) && !selected.contains(name)) continue;
    roots.globals.push_back(&global);
  }
}

// AMD's runtime finds the options for its own compiler in a variable that nothing else uses.
void addCommandLine(llvm::Module& module, Roots& roots) {
  llvm::GlobalVariable* commandLine = module.getNamedGlobal("llvm.cmdline");
  if (commandLine && commandLine->hasInitializer()) roots.globals.push_back(commandLine);
}

void addConstructorLists(llvm::Module& module, Roots& roots) {
  for (llvm::GlobalVariable& list : module.globals()) {
    if (list.getName().starts_with("llvm.global_")) roots.globals.push_back(&list);
  }
}

// A kernel that is enqueued as a block is an operand, and a constructor has no use at all: both stay entry points.
bool isOnlyCalled(const llvm::Function& kernel) {
  kernel.removeDeadConstantUsers();
  return !kernel.use_empty() && llvm::all_of(kernel.uses(), [](const llvm::Use& use) {
    const auto* call = llvm::dyn_cast<llvm::CallBase>(use.getUser());
    return call && call->isCallee(&use);
  });
}

// SPIR-V gives a function one linkage name, so an exported alias becomes a function that calls the aliasee.
void exportAsFunction(llvm::GlobalAlias& alias) {
  auto* callee = llvm::dyn_cast<llvm::Function>(alias.getAliasee()->stripPointerCastsAndAliases());
  if (!callee || callee->isVarArg()) {
    fail(Code::UnsupportedConstruct, alias.getParent()->getModuleIdentifier(),
         quote(mangle::describe(alias.getName())) + " is an alias that SPIR-V cannot export; make it static");
  }
  auto* forwarder = llvm::Function::Create(callee->getFunctionType(), alias.getLinkage(), "", alias.getParent());
  forwarder->takeName(&alias);
  forwarder->setCallingConv(llvm::CallingConv::SPIR_FUNC);
  forwarder->setAttributes(callee->getAttributes());
  llvm::IRBuilder<> builder(llvm::BasicBlock::Create(alias.getContext(), "", forwarder));
  const llvm::SmallVector<llvm::Value*> arguments(llvm::make_pointer_range(forwarder->args()));
  llvm::CallInst* call = builder.CreateCall(callee, arguments);
  call->setCallingConv(llvm::CallingConv::SPIR_FUNC);
  call->setAttributes(callee->getAttributes().removeFnAttributes(alias.getContext()));
  builder.CreateRet(call->getType()->isVoidTy() ? nullptr : call);
}

}  // namespace

Roots findRoots(std::span<Unit> units, const Options& options, Purpose purpose, std::vector<Diagnostic>& diagnostics) {
  std::vector<llvm::Function*> kernels;
  for (const Unit& unit : units) {
    for (llvm::Function& function : *unit.module) {
      if (ir::isKernel(function) && !function.isDeclarationForLinker()) kernels.push_back(&function);
    }
  }
  // A constructor is an internal kernel, and does not make a library into a program.
  const auto isInternal = [](const llvm::Function* kernel) { return kernel->hasLocalLinkage(); };
  Roots roots{.isLibrary = options.library || llvm::all_of(kernels, isInternal), .purpose = purpose};
  addKernels(kernels, options, units.front(), roots);
  for (const Unit& unit : units) {
    if (roots.isLibrary) addExports(*unit.module, selectedKernels(options), roots);
    if (options.preserveAuxiliaryData) addCommandLine(*unit.module, roots);
    if (purpose == Purpose::Translation) keepConstructors(*unit.module, roots.globals, diagnostics);
    if (purpose == Purpose::Optimisation) addConstructorLists(*unit.module, roots);
  }
  return roots;
}

void repairKernelCalls(llvm::Module& module) {
  for (llvm::Function& function : module) {
    if (!ir::isKernel(function)) continue;
    for (llvm::User* user : function.materialized_users()) {
      auto* call = llvm::dyn_cast<llvm::CallBase>(user);
      if (call && call->getCalledOperand() == &function) call->setCallingConv(llvm::CallingConv::SPIR_FUNC);
    }
  }
}

void settleLinkage(llvm::Module& module, const Options& options, bool isLibrary) {
  if (!module.alias_empty()) {
    const ir::FoldedTables tables(module);
    for (llvm::GlobalAlias& alias : llvm::make_early_inc_range(module.aliases())) {
      if (isLibrary && isExported(alias)) exportAsFunction(alias);
      alias.replaceAllUsesWith(alias.getAliasee());
      alias.eraseFromParent();
    }
  }
  const llvm::StringSet<> selected = selectedKernels(options);
  for (llvm::Function& function : module) {
    if (function.isDeclaration()) continue;
    const bool isCopy = function.hasAvailableExternallyLinkage();
    const bool isLeftOut =
        ir::isKernel(function) && (isCopy || !(selected.empty() || selected.contains(function.getName())));
    const bool isDemoted = isLeftOut && isOnlyCalled(function);
    if (isDemoted) function.setCallingConv(llvm::CallingConv::SPIR_FUNC);
    // Only a library's functions are seen from outside, so those of a program may get other signatures.
    if (isDemoted || isCopy || (!isLibrary && !ir::isKernel(function)))
      function.setLinkage(llvm::GlobalValue::InternalLinkage);
  }
  for (llvm::GlobalVariable& variable : module.globals()) {
    if (!isLibrary && isExported(variable)) variable.setLinkage(llvm::GlobalValue::InternalLinkage);
    if (!variable.hasAvailableExternallyLinkage()) continue;
    // A private copy of something that may change would drift from the original.
    if (!variable.isConstant()) variable.setInitializer(nullptr);
    variable.setLinkage(variable.isConstant() ? llvm::GlobalValue::InternalLinkage
                                              : llvm::GlobalValue::ExternalLinkage);
  }
}

}  // namespace ocl2spv::input
