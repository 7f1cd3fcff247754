#include "input/constructors.h"

#include <llvm/IR/Constants.h>

#include <cstdint>
#include <string>
#include <utility>

#include "input/failure.h"
#include "ir/calls.h"
#include "mangle/signature.h"

namespace ocl2spv::input {
namespace {

using llvm::Function;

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

}  // namespace

void keepConstructors(llvm::Module& module, std::vector<llvm::GlobalValue*>& roots,
                      std::vector<Diagnostic>& diagnostics) {
  for (const auto& [callee, priority] : entriesOf(module, "llvm.global_ctors")) {
    auto* function = llvm::dyn_cast<Function>(callee);
    if (function == nullptr || function->isDeclaration() || function->hasFnAttribute(ir::kConstructorMark)) {
      fail(Code::UnsupportedConstruct, module.getModuleIdentifier(),
           subjectOf("constructor", *callee) + " must be a function of its own module, and be listed once",
           callee->getName());
    }
    function->addFnAttr(ir::kConstructorMark, std::to_string(priority << 32 | roots.size()));
    roots.push_back(function);
  }
  for (const auto& [callee, priority] : entriesOf(module, "llvm.global_dtors")) {
    auto* function = llvm::dyn_cast<Function>(callee);
    if (function == nullptr || !ir::isEntryPoint(*function)) {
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

}  // namespace ocl2spv::input
