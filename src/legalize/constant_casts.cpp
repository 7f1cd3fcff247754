// Where C++ for OpenCL indexes a constexpr array, clang puts a copy of it in constant memory and casts that to the
// array's own address space. OpenCL has no such cast. Nothing depends on the copy's address, so another copy, made in
// the right space, serves as well. Clang 14 moves the cast down to the loads, which can simply do without it.
#include "legalize/constant_casts.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Operator.h>

#include <cstddef>

#include "legalize/address_spaces.h"

namespace ocl2spv::legalize {
namespace {

using llvm::ConstantExpr;
using llvm::GlobalVariable;

/// The casts of the variable's address, with or without a constant offset.
llvm::SmallVector<ConstantExpr*> castsOf(GlobalVariable& variable) {
  llvm::SmallVector<ConstantExpr*> casts;
  for (llvm::SmallVector<llvm::Constant*> addresses{&variable}; !addresses.empty();) {
    for (llvm::User* user : addresses.pop_back_val()->users()) {
      auto* expression = llvm::dyn_cast<ConstantExpr>(user);
      if (expression == nullptr || !expression->getType()->isPointerTy()) continue;
      if (const auto* address = llvm::dyn_cast<llvm::GEPOperator>(expression)) {
        if (address->hasAllConstantIndices()) addresses.push_back(expression);
      } else if (llvm::is_contained({kPrivateSpace, kGlobalSpace, kGenericSpace},
                                    expression->getType()->getPointerAddressSpace())) {
        casts.push_back(expression);
      }
    }
  }
  return casts;
}

GlobalVariable* copyInto(unsigned space, GlobalVariable& variable) {
  auto* copy = new GlobalVariable(*variable.getParent(), variable.getValueType(), /*isConstant=*/true,
                                  variable.getLinkage(), variable.getInitializer(), variable.getName(), &variable,
                                  GlobalVariable::NotThreadLocal, space);
  copy->copyAttributesFrom(&variable);
  return copy;
}

void removeCastExpressions(GlobalVariable& variable) {
  const llvm::DataLayout& layout = variable.getDataLayout();
  llvm::LLVMContext& context = variable.getContext();
  llvm::SmallDenseMap<unsigned, GlobalVariable*> copies;
  const llvm::SmallVector<ConstantExpr*> casts = castsOf(variable);
  const auto spaceOf = [](const ConstantExpr* cast) { return cast->getType()->getPointerAddressSpace(); };
  // A generic pointer can be compared with either kind, so it joins a copy that is there anyway.
  const auto spaces = llvm::map_range(casts, spaceOf);
  const bool isOnlyPrivate = llvm::is_contained(spaces, kPrivateSpace) && !llvm::is_contained(spaces, kGlobalSpace);
  for (ConstantExpr* cast : casts) {
    const unsigned space = isOnlyPrivate || spaceOf(cast) == kPrivateSpace ? kPrivateSpace : kGlobalSpace;
    GlobalVariable*& copy = copies[space];
    if (copy == nullptr) copy = copyInto(space, variable);
    llvm::APInt offset(layout.getIndexSizeInBits(kConstantSpace), 0);
    cast->getOperand(0)->stripAndAccumulateConstantOffsets(layout, offset, /*AllowNonInbounds=*/true);
    llvm::Constant* address =
        ConstantExpr::getGetElementPtr(llvm::Type::getInt8Ty(context), copy, llvm::ConstantInt::get(context, offset));
    cast->replaceAllUsesWith(ConstantExpr::getPointerCast(address, cast->getType()));
  }
  if (copies.empty()) return;
  variable.removeDeadConstantUsers();
  if (variable.use_empty()) variable.eraseFromParent();
}

/// Leaves the cast alone unless all that comes of it is loads.
void loadWithout(llvm::AddrSpaceCastInst& cast) {
  llvm::SmallVector<llvm::Value*> addresses{&cast};
  for (std::size_t i = 0; i < addresses.size(); ++i) {
    for (llvm::User* user : addresses[i]->users()) {
      if (llvm::isa<llvm::LoadInst>(user)) continue;
      if (!llvm::isa<llvm::GetElementPtrInst, llvm::BitCastInst>(user) || !user->getType()->isPointerTy()) return;
      addresses.push_back(user);
    }
  }
  for (llvm::Value* address : addresses) address->mutateType(cast.getSrcTy());
  cast.replaceAllUsesWith(cast.getPointerOperand());
  cast.eraseFromParent();
}

void removeCastInstructions(llvm::ArrayRef<GlobalVariable*> tables) {
  llvm::SetVector<llvm::Value*> addresses(tables.begin(), tables.end());
  llvm::SmallVector<llvm::AddrSpaceCastInst*> casts;
  for (std::size_t i = 0; i < addresses.size(); ++i) {
    for (llvm::User* user : addresses[i]->users()) {
      if (!user->getType()->isPointerTy()) continue;
      if (auto* cast = llvm::dyn_cast<llvm::AddrSpaceCastInst>(user)) casts.push_back(cast);
      if (llvm::isa<llvm::GEPOperator, llvm::BitCastInst, llvm::SelectInst, llvm::PHINode>(user))
        addresses.insert(user);
    }
  }
  for (llvm::AddrSpaceCastInst* cast : casts) loadWithout(*cast);
}

}  // namespace

void removeConstantCasts(llvm::Module& module) {
  llvm::SmallVector<GlobalVariable*> tables;
  for (GlobalVariable& variable : module.globals()) {
    const bool isNameless = variable.hasLocalLinkage() && variable.hasGlobalUnnamedAddr();
    if (isNameless && variable.isConstant() && variable.getAddressSpace() == kConstantSpace)
      tables.push_back(&variable);
  }
  removeCastInstructions(tables);
  for (GlobalVariable* table : tables) removeCastExpressions(*table);
}

}  // namespace ocl2spv::legalize
