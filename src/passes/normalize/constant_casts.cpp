// Where C++ for OpenCL indexes a constexpr array, clang puts a copy of it in constant memory and casts that to the
// array's own address space. OpenCL has no such cast. Nothing depends on the copy's address, so another copy, made in
// the right space, serves as well. Clang 14 moves the cast down to the loads, which can simply do without it.
#include "passes/normalize/passes.h"

#include "ir/moved_addresses.h"

namespace ocl2spv::passes::normalize {
namespace {

/// The casts of the variable's address, with or without a constant offset.
llvm::SmallVector<ConstantExpr*> castsOf(GlobalVariable& variable) {
  llvm::SmallVector<ConstantExpr*> casts;
  for (llvm::SmallVector<Constant*> addresses{&variable}; !addresses.empty();) {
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
    if (copy == nullptr) (copy = copyInto(space, variable))->setName(variable.getName());
    llvm::APInt offset(layout.getIndexSizeInBits(kConstantSpace), 0);
    cast->getOperand(0)->stripAndAccumulateConstantOffsets(layout, offset, /*AllowNonInbounds=*/true);
    Constant* address =
        ConstantExpr::getGetElementPtr(Type::getInt8Ty(context), copy, ConstantInt::get(context, offset));
    cast->replaceAllUsesWith(ConstantExpr::getPointerCast(address, cast->getType()));
  }
  if (copies.empty()) return;
  variable.removeDeadConstantUsers();
  if (variable.use_empty()) variable.eraseFromParent();
}

/// Leaves the cast alone unless all that comes of it is loads.
void loadWithout(llvm::AddrSpaceCastInst& cast) {
  const Trail trail = followOnward(&cast, kCopies | kOffsets);
  if (llvm::all_of(trail.ends, [](const Use* use) { return llvm::isa<LoadInst>(use->getUser()); }))
    moveTo(cast.getSrcAddressSpace(), trail);
}

}  // namespace

void removeConstantCasts(Job& job) {
  llvm::SmallVector<Value*> tables;
  for (GlobalVariable& variable : job.module.globals()) {
    const bool isNameless = variable.hasLocalLinkage() && variable.hasGlobalUnnamedAddr();
    if (isNameless && variable.isConstant() && variable.getAddressSpace() == kConstantSpace)
      tables.push_back(&variable);
  }
  llvm::SmallVector<llvm::AddrSpaceCastInst*> casts;
  for (const Use* use : followOnward(tables, kWithinSpace).ends) {
    auto* cast = llvm::dyn_cast<llvm::AddrSpaceCastInst>(use->getUser());
    if (cast != nullptr && cast->getType()->isPointerTy()) casts.push_back(cast);
  }
  for (llvm::AddrSpaceCastInst* cast : casts) loadWithout(*cast);
  for (Value* table : tables) removeCastExpressions(*llvm::cast<GlobalVariable>(table));
}

}  // namespace ocl2spv::passes::normalize
