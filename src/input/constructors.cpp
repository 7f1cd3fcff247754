#include "input/constructors.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

#include <cstdint>
#include <string>
#include <utility>

#include "input/failure.h"
#include "input/interpreter.h"
#include "mangle/signature.h"

namespace ocl2spv::input {
namespace {

using llvm::Function;

/// An attribute. Its value is the priority in the upper half of a number, and the place among the roots in the lower.
constexpr llvm::StringLiteral kConstructorMark = "ocl2spv.constructor";

bool isKernelBody(const Function& function) {
  return function.getCallingConv() == llvm::CallingConv::SPIR_KERNEL && !function.isDeclaration();
}

std::string subjectOf(const char* role, const llvm::Value& function) {
  return "the global " + std::string(role) + " " + quote(mangle::describe(function.getName()));
}

/// Each callee with its priority.
std::vector<std::pair<llvm::Value*, std::uint64_t>> entriesOf(llvm::Module& module, llvm::StringRef list) {
  std::vector<std::pair<llvm::Value*, std::uint64_t>> entries;
  const llvm::GlobalVariable* variable = module.getNamedGlobal(list);
  if (!variable || !variable->hasInitializer()) return entries;
  for (llvm::Value* entry : variable->getInitializer()->operands()) {
    auto* fields = llvm::dyn_cast<llvm::ConstantStruct>(entry);
    if (!fields || fields->getNumOperands() < 2 || fields->getOperand(1)->isNullValue()) continue;
    const auto* priority = llvm::dyn_cast<llvm::ConstantInt>(fields->getOperand(0));
    entries.emplace_back(fields->getOperand(1)->stripPointerCasts(),
                         priority != nullptr ? priority->getLimitedValue(UINT32_MAX) : 0);
  }
  return entries;
}

/// A kernel stays, since the application may enqueue it.
void retire(Function& constructor) {
  llvm::SetVector<Function*> pending;
  const auto clear = [&](Function& function) {
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
      if (call != nullptr && call->getCalledFunction() != nullptr) pending.insert(call->getCalledFunction());
    }
    function.dropAllReferences();
  };
  if (isKernelBody(constructor) && constructor.use_empty()) {
    clear(constructor);
    llvm::IRBuilder<>(llvm::BasicBlock::Create(constructor.getContext(), "", &constructor)).CreateRetVoid();
  } else {
    pending.insert(&constructor);
  }
  while (!pending.empty()) {
    Function* function = pending.pop_back_val();
    const bool isOurs = function->hasLocalLinkage() || function->isDeclaration();
    if (!isOurs || !function->use_empty() || isKernelBody(*function) || function->hasFnAttribute(kConstructorMark))
      continue;
    clear(*function);
    function->eraseFromParent();
  }
}

}  // namespace

void keepConstructors(llvm::Module& module, std::vector<llvm::GlobalValue*>& roots,
                      std::vector<Diagnostic>& diagnostics) {
  for (const auto& [callee, priority] : entriesOf(module, "llvm.global_ctors")) {
    auto* function = llvm::dyn_cast<Function>(callee);
    if (function == nullptr || function->isDeclaration() || function->hasFnAttribute(kConstructorMark)) {
      fail(Code::UnsupportedConstruct, module.getModuleIdentifier(),
           subjectOf("constructor", *callee) + " must be a function of its own module, and be listed once",
           callee->getName());
    }
    function->addFnAttr(kConstructorMark, std::to_string(priority << 32 | roots.size()));
    roots.push_back(function);
  }
  for (const auto& [callee, priority] : entriesOf(module, "llvm.global_dtors")) {
    auto* function = llvm::dyn_cast<Function>(callee);
    if (function == nullptr || !isKernelBody(*function)) {
      fail(Code::UnsupportedConstruct, module.getModuleIdentifier(),
           subjectOf("destructor", *callee) + " would never run, since OpenCL runs only kernels; call it from a kernel",
           callee->getName());
    }
    roots.push_back(function);
    diagnostics.push_back(
        {.severity = Severity::Warning,
         .code = Code::UnsupportedConstruct,
         .message = subjectOf("destructor", *callee) + " is kept as a kernel; the application must enqueue it itself",
         .input = module.getModuleIdentifier(),
         .function = function->getName().str()});
  }
}

void runConstructors(llvm::Module& module, const Options& options, Budget& budget) {
  std::vector<std::pair<std::uint64_t, Function*>> constructors;
  for (Function& function : module) {
    std::uint64_t rank = 0;
    if (llvm::to_integer(function.getFnAttribute(kConstructorMark).getValueAsString(), rank))
      constructors.emplace_back(rank, &function);
  }
  llvm::sort(constructors, llvm::less_first());
  bool isLeftToApplication = false;
  for (Function* constructor : llvm::make_second_range(constructors)) {
    constructor->removeFnAttr(kConstructorMark);
    // The application runs one that it names, and each later one may depend on it.
    const bool isNamed = isKernelBody(*constructor) && llvm::is_contained(options.kernels, constructor->getName());
    isLeftToApplication |= isNamed;
    if (isNamed) continue;
    try {
      if (isLeftToApplication) throw NotConstant("follows one that is left to the application");
      interpret(*constructor, budget);
    } catch (const NotConstant& reason) {
      fail(Code::UnsupportedConstruct, module.getModuleIdentifier(),
           "no runtime runs " + subjectOf("constructor", *constructor) +
               ", and it cannot be run in advance, since it " + reason.what() +
               (isKernelBody(*constructor) ? "; if the application enqueues it, name it with --kernel beside the others"
                                           : "; call it from a kernel instead"),
           constructor->getName());
    }
    retire(*constructor);
  }
}

}  // namespace ocl2spv::input
