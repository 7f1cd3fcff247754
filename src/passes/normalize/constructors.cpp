// A module cannot ask for code to be run when it is loaded, so the variables get the values that the constructors would
// give.
#include "passes/normalize/passes.h"

#include <llvm/ADT/StringExtras.h>

#include "passes/normalize/interpreter.h"
#include "passes/normalize/interpreter/memory.h"
#include "support/text.h"

namespace ocl2spv::passes::normalize {
namespace {

/// A kernel stays, since the application may enqueue it.
void retire(Function& constructor) {
  constructor.removeDeadConstantUsers();
  Functions pending;
  pending.insert(&constructor);
  if (isKernel(constructor) && constructor.use_empty()) {
    for (const CallInst* call : callsIn(constructor)) pending.insert(call->getCalledFunction());
    constructor.dropAllReferences();
    llvm::IRBuilder<>(BasicBlock::Create(constructor.getContext(), "", &constructor)).CreateRetVoid();
  }
  eraseUncalled(pending, [](const Function& function) {
    const bool isOurs = function.hasLocalLinkage() || function.isDeclaration();
    return isOurs && !isEntryPoint(function) && !function.hasFnAttribute(kConstructorMark);
  });
}

}  // namespace

void runConstructors(Job& job) {
  std::vector<std::pair<std::uint64_t, Function*>> constructors;
  for (Function& function : job.module) {
    std::uint64_t rank = 0;
    if (llvm::to_integer(function.getFnAttribute(kConstructorMark).getValueAsString(), rank))
      constructors.emplace_back(rank, &function);
  }
  llvm::sort(constructors, llvm::less_first());
  bool isLeftToApplication = false;
  for (Function* constructor : llvm::make_second_range(constructors)) {
    constructor->removeFnAttr(kConstructorMark);
    // The application runs one that it names, and each later one may depend on it.
    const bool isNamed = isKernel(*constructor) && llvm::is_contained(job.options.kernels, constructor->getName());
    isLeftToApplication |= isNamed;
    if (isNamed) continue;
    try {
      if (isLeftToApplication) throw NotConstant("follows one that is left to the application");
      interpret(*constructor, job.budget);
    } catch (const NotConstant& reason) {
      const char* advice = isKernel(*constructor)
                               ? "; if the application enqueues it, name it with --kernel beside the others"
                               : "; call it from a kernel instead";
      return job.reporter.add({.code = Code::UnsupportedConstruct,
                               .message = "a module cannot have its driver run the global constructor " +
                                          quote(mangle::describe(constructor->getName())) +
                                          ", and it cannot be run in advance, since it " + reason.what() + advice,
                               .function = constructor->getName().str()});
    }
    retire(*constructor);
  }
}

}  // namespace ocl2spv::passes::normalize
