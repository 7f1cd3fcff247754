#include "passes/emulate/fallbacks/library.h"

#include <llvm/Bitcode/BitcodeReader.h>

#include "builtins/registry/fallbacks.h"

namespace ocl2spv::passes::emulate::fallbacks {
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

bool Library::isOwn(const Function& function) { return function.getName().starts_with(kLinkedPrefix); }

Function& Library::link(llvm::StringRef path) {
  const auto [file, name] = path.split('/');
  const std::string linkedName = (kLinkedPrefix + name).str();
  if (Function* known = job_.module.getFunction(linkedName)) return *known;

  std::unique_ptr<llvm::Module>& source = files_[file];
  if (source == nullptr) {
    const llvm::StringRef code = builtins::fallbackCode(file, job_.builder.layout().getPointerSizeInBits());
    source = llvm::cantFail(llvm::getLazyBitcodeModule({code, file}, job_.module.getContext()));
  }
  Function* original = source->getFunction(name);
  if (original == nullptr) throw Refusal(Code::Internal, "there is no fallback " + path.str());
  llvm::cantFail(original->materialize());

  Function& linked = addFunction(job_.module, original->getFunctionType(), linkedName);
  linked.addFnAttr(llvm::Attribute::AlwaysInline);
  linked.front().eraseFromParent();
  linked.splice(linked.end(), original);
  for (auto [before, after] : llvm::zip(original->args(), linked.args())) before.replaceAllUsesWith(&after);
  for (Instruction& instruction : llvm::instructions(linked)) {
    instruction.dropUnknownNonDebugMetadata();
    if (auto* call = llvm::dyn_cast<CallInst>(&instruction)) redirect(*call);
  }
  return linked;
}

Value* Library::call(llvm::StringRef path, Type* result, llvm::ArrayRef<Value*> arguments) {
  Builder& builder = job_.builder;
  const auto fitted = [&](Value* value, Type* type) {
    return type->isIntegerTy() && value->getType()->isIntegerTy() ? builder.CreateZExtOrTrunc(value, type) : value;
  };
  Function& function = link(path);
  Values given;
  for (const auto [argument, type] : llvm::zip(arguments, function.getFunctionType()->params()))
    given.push_back(fitted(argument, type));
  if (signatureOf(function.getReturnType(), given) != function.getFunctionType())
    throw Refusal(Code::LinkConflict, "the name " + function.getName().str() + " belongs to a fallback");
  return fitted(builder.call(&function, given), result);
}

GlobalVariable* Library::cells(unsigned bits, unsigned count) {
  Type* type = llvm::ArrayType::get(job_.builder.getIntNTy(bits), count);
  GlobalVariable*& variable = cells_[type];
  if (variable != nullptr) return variable;
  variable = addVariable(job_.module, kLocalSpace, llvm::UndefValue::get(type), "ocl2spv.cells");
  variable->setAlignment(llvm::Align(bits / 8));
  job_.sights.localPointers = true;
  return variable;
}

}  // namespace ocl2spv::passes::emulate::fallbacks
