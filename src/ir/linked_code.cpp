#include "ir/linked_code.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include "builtins/registry/fallbacks.h"
#include "ir/builtin_calls.h"
#include "ir/constants.h"
#include "ir/signatures.h"
#include "ir/variables.h"

namespace ocl2spv::ir {
namespace {

constexpr llvm::StringLiteral kLinkedPrefix = "ocl2spv.fallback.";

/// Makes the call name a function of the module that it has moved into.
void redirect(CallInst& call) {
  const Function& callee = *call.getCalledFunction();
  llvm::Module& module = *call.getModule();
  call.setAttributes({});
  if (callee.isIntrinsic()) {
    call.setCalledFunction(module.getOrInsertFunction(callee.getName(), callee.getFunctionType()));
  } else {
    call.setCalledFunction(&declareVariant(module, callee.getName(), callee.getFunctionType()));
  }
}

}  // namespace

bool LinkedCode::isOwn(const Function& function) { return function.getName().starts_with(kLinkedPrefix); }

Function& LinkedCode::link(llvm::StringRef path) {
  const auto [file, name] = path.split('/');
  const std::string linkedName = (kLinkedPrefix + name).str();
  if (Function* known = module_.getFunction(linkedName)) return *known;

  std::unique_ptr<llvm::Module>& source = files_[file];
  if (source == nullptr) {
    const llvm::StringRef code = builtins::fallbackCode(file, builder_.layout().getPointerSizeInBits());
    if (code.empty()) throw notImplemented("math functions for Vulkan in a build without libclc");
    source = llvm::cantFail(llvm::getLazyBitcodeModule({code, file}, module_.getContext()));
  }
  Function* original = source->getFunction(name);
  if (original == nullptr) throw Refusal(Code::Internal, "there is no fallback " + path.str());
  llvm::cantFail(original->materialize());

  Function& linked = addFunction(module_, original->getFunctionType(), linkedName);
  linked.addFnAttr(llvm::Attribute::AlwaysInline);
  linked.front().eraseFromParent();
  linked.splice(linked.end(), original);
  for (auto [before, after] : llvm::zip(original->args(), linked.args())) before.replaceAllUsesWith(&after);
  computeConstants(linked, [](const Constant* constant) { return llvm::isa<ConstantExpr>(constant); });
  for (Instruction& instruction : llvm::instructions(linked)) {
    instruction.dropUnknownNonDebugMetadata();
    for (Use& operand : instruction.operands()) {
      if (auto* table = llvm::dyn_cast<GlobalVariable>(operand)) operand = linkTable(*table);
    }
    auto* call = llvm::dyn_cast<CallInst>(&instruction);
    if (call == nullptr) continue;
    const llvm::StringRef callee = call->getCalledFunction()->getName();
    const bool hasBody =
        !call->getCalledFunction()->isDeclaration() || module_.getFunction((kLinkedPrefix + callee).str()) != nullptr;
    if (hasBody) call->setCalledFunction(&link((file + "/" + callee).str()));
    hasBody ? call->setAttributes({}) : redirect(*call);
    if (!llvm::isa<llvm::IntrinsicInst>(call)) call->setCallingConv(llvm::CallingConv::SPIR_FUNC);
  }
  return linked;
}

GlobalVariable* LinkedCode::linkTable(GlobalVariable& table) {
  const std::string name = (kLinkedPrefix + table.getName()).str();
  GlobalVariable* linked = module_.getNamedGlobal(name);
  if (linked == nullptr) linked = addVariable(module_, table.getAddressSpace(), table.getInitializer(), name);
  return linked;
}

Value* LinkedCode::call(llvm::StringRef path, Type* result, llvm::ArrayRef<Value*> arguments) {
  const auto fitted = [&](Value* value, Type* type) {
    return type->isIntegerTy() && value->getType()->isIntegerTy() ? builder_.CreateZExtOrTrunc(value, type) : value;
  };
  Function& function = link(path);
  Values given;
  for (const auto [argument, type] : llvm::zip(arguments, function.getFunctionType()->params()))
    given.push_back(fitted(argument, type));
  if (signatureOf(function.getReturnType(), given) != function.getFunctionType())
    throw Refusal(Code::LinkConflict, "the name " + function.getName().str() + " belongs to a fallback");
  return fitted(builder_.call(&function, given), result);
}

}  // namespace ocl2spv::ir
