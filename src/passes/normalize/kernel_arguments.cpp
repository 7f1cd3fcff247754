// An argument that OpenCL does not have gets the legal form with the same bytes. An aggregate, also one that comes by
// reference, becomes a byval struct. A generic pointer becomes global, as does one in space 0 that is only cast to
// that.
#include "passes/normalize/passes.h"

#include <cstdint>

#include "ir/moved_addresses.h"

namespace ocl2spv::passes::normalize {
namespace {

enum class Form : std::uint8_t { Legal, GenericPointer, RawAddress, Aggregate, Reference };

/// Julia passes the address of a buffer in the space that has no name.
bool isRawAddress(const Argument& argument) {
  return !argument.hasPointeeInMemoryValueAttr() && argument.getParent()->use_empty() &&
         llvm::all_of(argument.users(), [](const llvm::User* user) {
           return llvm::isa<llvm::AddrSpaceCastInst>(user) && user->getType()->getPointerAddressSpace() == kGlobalSpace;
         });
}

Form formOf(const Job& job, const Argument& argument) {
  const Type* type = argument.getType();
  if (type->isAggregateType() || (job.rules.isShader() && isLongVector(type) && !isOddVector(type)))
    return Form::Aggregate;
  if (!type->isPointerTy()) return Form::Legal;
  const unsigned space = type->getPointerAddressSpace();
  if (argument.hasByRefAttr() || (argument.hasByValAttr() && space != kPrivateSpace)) return Form::Reference;
  if (space == kPrivateSpace && isRawAddress(argument)) return Form::RawAddress;
  return space == kGenericSpace ? Form::GenericPointer : Form::Legal;
}

bool needsFitting(const Job& job, const Function& function) {
  if (!isEntryPoint(function) ||
      llvm::all_of(function.args(), [&](const Argument& argument) { return formOf(job, argument) == Form::Legal; })) {
    return false;
  }
  // The kernel of a block gets its arguments from the kernel that enqueues it, and the first is a generic pointer.
  function.removeDeadConstantUsers();
  return !function.hasAddressTaken();
}

bool becomesGlobal(Form form) { return form == Form::GenericPointer || form == Form::RawAddress; }

Type* typeFor(const Argument& argument, Form form) {
  if (form == Form::Legal) return argument.getType();
  return llvm::PointerType::get(argument.getContext(), becomesGlobal(form) ? kGlobalSpace : kPrivateSpace);
}

llvm::AttributeSet attributesFor(const Argument& argument, Form form) {
  if (form == Form::Legal || becomesGlobal(form)) return argument.getAttributes();
  Type* passed = form == Form::Aggregate ? argument.getType() : argument.getPointeeInMemoryValueType();
  const llvm::Align natural = argument.getParent()->getDataLayout().getABITypeAlign(passed);
  llvm::AttrBuilder attributes(argument.getContext());
  attributes.addByValAttr(passed->isStructTy() ? passed : llvm::StructType::get(passed));
  attributes.addAlignmentAttr(form == Form::Aggregate ? natural : argument.getParamAlign().value_or(natural));
  return llvm::AttributeSet::get(argument.getContext(), attributes);
}

/// Adds to `moved` the arguments that are now in another address space.
void fit(const Job& job, Function& old, llvm::SmallVectorImpl<Value*>& moved) {
  // Its callers keep the old arguments.
  if (!old.use_empty()) separateBody(old).setName("ocl2spv.body." + old.getName());
  llvm::SmallVector<Type*> types;
  llvm::SmallVector<llvm::AttributeSet> attributes;
  llvm::SmallVector<Form> forms;
  for (const Argument& argument : old.args()) {
    forms.push_back(formOf(job, argument));
    types.push_back(typeFor(argument, forms.back()));
    attributes.push_back(attributesFor(argument, forms.back()));
  }
  llvm::SmallVector<llvm::User*> casts;
  const auto parameter = [&](llvm::IRBuilder<>& builder, Argument& before) {
    const Form form = forms[before.getArgNo()];
    Value* value = builder.GetInsertBlock()->getParent()->getArg(before.getArgNo());
    value->takeName(&before);
    if (form == Form::RawAddress) llvm::append_range(casts, before.users());
    if (form == Form::Aggregate) value = builder.CreateLoad(before.getType(), value);
    if (before.getType() == builder.getPtrTy(kGenericSpace))
      value = builder.CreateAddrSpaceCast(value, before.getType());
    if (value->getType() != before.getType() && form != Form::RawAddress) moved.push_back(value);
    return value;
  };
  Function& kernel =
      changeSignature(old, llvm::FunctionType::get(old.getReturnType(), types, old.isVarArg()), {parameter});
  kernel.setAttributes(
      llvm::AttributeList::get(kernel.getContext(), kernel.getAttributes().getFnAttrs(), {}, attributes));
  // Other modules would call it with the old arguments. It is an entry point all the same.
  kernel.setLinkage(llvm::GlobalValue::InternalLinkage);
  for (llvm::User* cast : casts) {
    cast->replaceAllUsesWith(cast->getOperand(0));
    llvm::cast<Instruction>(cast)->eraseFromParent();
  }
}

}  // namespace

void fitKernelArguments(Job& job) {
  llvm::SmallVector<Value*> moved;
  for (Function* kernel : functionsWhere(job.module, [&](const Function& one) { return needsFitting(job, one); }))
    fit(job, *kernel, moved);
  try {
    // All at once, since kernels may share a helper.
    followMovedAddresses(moved, job.isLibrary);
  } catch (const Refusal& refusal) {
    const Function* first = llvm::cast<Argument>(moved.front())->getParent();
    const bool isAlone = llvm::cast<Argument>(moved.back())->getParent() == first;
    job.reporter.add({.code = refusal.code(),
                      .message = "in kernel " + mangle::sourceName(first->getName()) +
                                 (isAlone ? "" : " or a later one") +
                                 ": an argument by reference must become one by value, but " + refusal.what(),
                      .function = first->getName().str()});
  }
}

}  // namespace ocl2spv::passes::normalize
