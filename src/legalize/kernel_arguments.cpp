#include "legalize/kernel_arguments.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/IR/IRBuilder.h>

#include <cstdint>
#include <string>

#include "legalize/address_spaces.h"
#include "legalize/moved_addresses.h"
#include "mangle/source_name.h"
#include "support/refusal.h"

namespace ocl2spv::legalize {
namespace {

using llvm::Argument;
using llvm::Function;

enum class Form : std::uint8_t { Legal, GenericPointer, RawAddress, Aggregate, Reference };

/// Julia passes the address of a buffer in the space that has no name.
bool isRawAddress(const Argument& argument) {
  return !argument.hasPointeeInMemoryValueAttr() && argument.getParent()->use_empty() &&
         llvm::all_of(argument.users(), [](const llvm::User* user) {
           return llvm::isa<llvm::AddrSpaceCastInst>(user) && user->getType()->getPointerAddressSpace() == kGlobalSpace;
         });
}

Form formOf(const Argument& argument) {
  const llvm::Type* type = argument.getType();
  if (type->isAggregateType()) return Form::Aggregate;
  if (!type->isPointerTy()) return Form::Legal;
  const unsigned space = type->getPointerAddressSpace();
  if (argument.hasByRefAttr() || (argument.hasByValAttr() && space != kPrivateSpace)) return Form::Reference;
  if (space == kPrivateSpace && isRawAddress(argument)) return Form::RawAddress;
  return space == kGenericSpace ? Form::GenericPointer : Form::Legal;
}

bool needsFitting(const Function& function) {
  if (function.getCallingConv() != llvm::CallingConv::SPIR_KERNEL || function.isDeclaration() ||
      llvm::all_of(function.args(), [](const Argument& argument) { return formOf(argument) == Form::Legal; })) {
    return false;
  }
  // The kernel of a block gets its arguments from the kernel that enqueues it, and the first is a generic pointer.
  function.removeDeadConstantUsers();
  return !function.hasAddressTaken();
}

bool becomesGlobal(Form form) { return form == Form::GenericPointer || form == Form::RawAddress; }

llvm::Type* typeFor(const Argument& argument) {
  const Form form = formOf(argument);
  if (form == Form::Legal) return argument.getType();
  return llvm::PointerType::get(argument.getContext(), becomesGlobal(form) ? kGlobalSpace : kPrivateSpace);
}

llvm::AttributeSet attributesFor(const Argument& argument) {
  const Form form = formOf(argument);
  if (form == Form::Legal || becomesGlobal(form)) return argument.getAttributes();
  llvm::Type* passed = form == Form::Aggregate ? argument.getType() : argument.getPointeeInMemoryValueType();
  const llvm::Align natural = argument.getParent()->getDataLayout().getABITypeAlign(passed);
  llvm::AttrBuilder attributes(argument.getContext());
  attributes.addByValAttr(passed->isStructTy() ? passed : llvm::StructType::get(passed));
  attributes.addAlignmentAttr(form == Form::Aggregate ? natural : argument.getParamAlign().value_or(natural));
  return llvm::AttributeSet::get(argument.getContext(), attributes);
}

/// An empty kernel with the legal arguments, which takes over the name and the metadata.
Function* declareSuccessor(Function& old) {
  llvm::SmallVector<llvm::Type*> types;
  llvm::SmallVector<llvm::AttributeSet> attributes;
  for (const Argument& argument : old.args()) {
    types.push_back(typeFor(argument));
    attributes.push_back(attributesFor(argument));
  }
  // Internal, since other modules would call it with the old arguments. It is an entry point all the same.
  auto* kernel = Function::Create(llvm::FunctionType::get(old.getReturnType(), types, old.isVarArg()),
                                  llvm::GlobalValue::InternalLinkage, old.getAddressSpace());
  old.getParent()->getFunctionList().insert(old.getIterator(), kernel);
  kernel->setCallingConv(old.getCallingConv());
  kernel->setAttributes(llvm::AttributeList::get(old.getContext(), old.getAttributes().getFnAttrs(), {}, attributes));
  kernel->copyMetadata(&old, 0);
  kernel->takeName(&old);
  for (auto [before, after] : llvm::zip(old.args(), kernel->args())) after.setName(before.getName());
  llvm::ValueAsMetadata::handleRAUW(&old, kernel);
  return kernel;
}

/// For a kernel that is also called: the old function stays for its callers, and the new one joins them.
void callBody(Function& kernel, Function& body) {
  kernel.setSubprogram(nullptr);
  body.setName("ocl2spv.body." + kernel.getName());
  body.setCallingConv(llvm::CallingConv::SPIR_FUNC);
  body.setLinkage(llvm::GlobalValue::InternalLinkage);
  llvm::IRBuilder<> builder(llvm::BasicBlock::Create(kernel.getContext(), "", &kernel));
  llvm::SmallVector<llvm::Value*> placeholders;
  for (const Argument& argument : body.args()) placeholders.push_back(llvm::PoisonValue::get(argument.getType()));
  builder.CreateCall(&body, placeholders)->setCallingConv(llvm::CallingConv::SPIR_FUNC);
  builder.CreateRetVoid();
}

/// Adds to `moved` the arguments that are now in another address space.
void fit(Function& old, llvm::SmallVectorImpl<llvm::Value*>& moved) {
  Function& kernel = *declareSuccessor(old);
  const bool isCalled = !old.use_empty();
  if (isCalled) {
    callBody(kernel, old);
  } else {
    kernel.splice(kernel.begin(), &old);
  }
  llvm::Instruction& first = kernel.front().front();
  llvm::IRBuilder<> builder(&kernel.front(), first.getIterator());
  llvm::SmallVector<llvm::Instruction*> casts;
  for (auto [before, after] : llvm::zip(old.args(), kernel.args())) {
    const Form form = formOf(before);
    if (form == Form::RawAddress) {
      for (llvm::User* cast : before.users()) {
        cast->replaceAllUsesWith(&after);
        casts.push_back(llvm::cast<llvm::Instruction>(cast));
      }
      continue;
    }
    llvm::Value* value = &after;
    if (form == Form::Aggregate) value = builder.CreateLoad(before.getType(), value);
    if (form != Form::Legal && before.getType() == builder.getPtrTy(kGenericSpace)) {
      value = builder.CreateAddrSpaceCast(value, before.getType());
    }
    if (value->getType() != before.getType()) moved.push_back(value);
    if (isCalled) {
      first.setOperand(before.getArgNo(), value);
    } else {
      before.mutateType(value->getType());
      before.replaceAllUsesWith(value);
    }
  }
  for (llvm::Instruction* cast : casts) cast->eraseFromParent();
  if (!isCalled) old.eraseFromParent();
}

}  // namespace

void fitKernelArguments(llvm::Module& module, bool isLibrary, std::vector<Diagnostic>& diagnostics) {
  const llvm::SmallVector<Function*> kernels(llvm::make_pointer_range(llvm::make_filter_range(module, needsFitting)));
  llvm::SmallVector<llvm::Value*> moved;
  for (Function* kernel : kernels) fit(*kernel, moved);
  try {
    // All at once, since kernels may share a helper.
    followMovedAddresses(moved, isLibrary);
  } catch (const Refusal& refusal) {
    const Function* first = llvm::cast<Argument>(moved.front())->getParent();
    const bool isAlone = llvm::cast<Argument>(moved.back())->getParent() == first;
    diagnostics.push_back({.code = refusal.code(),
                           .message = "in kernel " + mangle::sourceName(first->getName()) +
                                      (isAlone ? "" : " or a later one") +
                                      ": an argument by reference must become one by value, but " + refusal.what(),
                           .function = first->getName().str()});
  }
}

}  // namespace ocl2spv::legalize
