// In SPIR-V, address space 0 exists only inside functions, yet older optimisers put their look-up tables there.
//
// Such a variable moves to constant memory, or to global memory if one of them is written or reached through a generic
// pointer. A function whose pointers to these variables never mix with other private pointers simply follows them
// there. Any other function needs a private copy, so the variable must be constant. If the function only reads through
// the address, the copy is its own. Otherwise the address can be told, and all functions share the kernel's copy.
#include "passes/legalize/passes.h"

#include <llvm/IR/ValueHandle.h>

#include <string>
#include <vector>

#include "ir/handed_variables.h"
#include "ir/moved_addresses.h"
#include "ir/variable_uses.h"

namespace ocl2spv::passes::legalize {
namespace {

bool hidesAddress(const Use* use) {
  if (isAccess(*use)) return true;
  const auto* call = llvm::dyn_cast<CallInst>(use->getUser());
  return call != nullptr && call->isArgOperand(use) && call->doesNotCapture(use->getOperandNo());
}

bool mayOutliveCall(const Use* use) { return !hidesAddress(use) && !llvm::isa<llvm::ICmpInst>(use->getUser()); }

bool leavesWorkItem(const Use* use) {
  const auto* store = llvm::dyn_cast<StoreInst>(use->getUser());
  return store != nullptr && !isAccess(*use) &&
         llvm::is_contained({kGlobalSpace, kLocalSpace}, store->getPointerAddressSpace());
}

bool isCast(const Use* use) { return llvm::isa<llvm::AddrSpaceCastInst>(use->getUser()); }

GlobalVariable& variableAt(const Use* root) { return *llvm::cast<GlobalVariable>(root->get()); }

class Mover {
 public:
  Mover(llvm::ArrayRef<GlobalVariable*> variables, const Instruction*& culprit)
      : variables_(variables), uses_(variables), culprit_(culprit) {}

  void run();

 private:
  void createReplacements();
  [[nodiscard]] bool canFollow(const Use& use, const Usage& usage) const;
  void checkCopies(const Usage& usage);
  void share(Function& function, Usage& usage);
  void shareWithCasts();
  void follow(const Usage& usage);
  Value* makeCopy(llvm::IRBuilder<>& builder, GlobalVariable& variable);
  void copy(Function& function, const Usage& usage);
  void handDown();
  void finish(GlobalVariable& variable);
  [[noreturn]] static void refuse(const Value& variable, const std::string& reason);

  llvm::ArrayRef<GlobalVariable*> variables_;
  VariableUses uses_;
  const Instruction*& culprit_;
  llvm::DenseMap<const Value*, GlobalVariable*> moved_;
  llvm::MapVector<Function*, Usage> followers_;
  /// Those that the kernel copies, each with a use that an export's copy would not live long enough for, if it has one.
  llvm::MapVector<GlobalVariable*, llvm::WeakTrackingVH> shared_;
  unsigned space_ = kConstantSpace;
};

void Mover::refuse(const Value& variable, const std::string& reason) {
  throw Refusal(Code::UnsupportedConstruct, "the program-scope variable " + variable.getName().str() +
                                                " is in address space 0, which SPIR-V has only inside functions, and " +
                                                reason);
}

void Mover::createReplacements() {
  const auto casts = [](const auto& entry) { return llvm::any_of(entry.second.ends, isCast); };
  const auto isWritten = [](const GlobalVariable* variable) { return !variable->isConstant(); };
  if (!uses_.tables().empty() || llvm::any_of(variables_, isWritten) || llvm::any_of(followers_, casts))
    space_ = kGlobalSpace;
  for (GlobalVariable* variable : variables_) {
    GlobalVariable* replacement = copyInto(space_, *variable);
    replacement->setAlignment(variable->getDataLayout().getPreferredAlign(variable));
    moved_[variable] = replacement;
  }
}

bool Mover::canFollow(const Use& use, const Usage& usage) const {
  const llvm::User* user = use.getUser();
  if (isAccess(use)) return true;
  if (llvm::isa<llvm::AddrSpaceCastInst>(user)) return user->getType()->getPointerAddressSpace() == kGenericSpace;
  if (!llvm::isa<llvm::ICmpInst>(user)) return false;
  Value* other = user->getOperand(1 - use.getOperandNo());
  return uses_.isVariable(other) || usage.values.contains(other);
}

void Mover::checkCopies(const Usage& usage) {
  const bool leaves = llvm::any_of(usage.ends, leavesWorkItem);
  for (const Use* root : usage.roots) {
    if (variableAt(root).isConstant() && !leaves) continue;
    culprit_ = llvm::cast<Instruction>(root->getUser());
    refuse(variableAt(root), "its address goes where it cannot be followed");
  }
}

/// Leaves `usage` empty, and its roots to the kernel.
void Mover::share(Function& function, Usage& usage) {
  checkCopies(usage);
  const bool mayDangle = !(isKernel(function) && function.use_empty()) && llvm::any_of(usage.ends, mayOutliveCall);
  for (const Use* root : usage.roots) {
    llvm::WeakTrackingVH& escape = shared_[&variableAt(root)];
    if (mayDangle) escape = root->getUser();
  }
  usage = {};
}

/// A generic pointer shows the address too, so it must lead to the copy if there is one.
void Mover::shareWithCasts() {
  llvm::DenseMap<GlobalVariable*, llvm::SmallVector<Function*>> casters;
  for (const auto& [function, usage] : followers_) {
    if (llvm::none_of(usage.ends, isCast)) continue;
    for (const Use* root : usage.roots) casters[&variableAt(root)].push_back(function);
  }
  for (std::size_t i = 0; i < shared_.size(); ++i) {
    for (Function* function : casters.lookup(shared_.begin()[i].first)) share(*function, followers_[function]);
  }
}

void Mover::follow(const Usage& usage) {
  for (Use* root : usage.roots) root->set(moved_.lookup(root->get()));
  moveTo(space_, usage);
}

Value* Mover::makeCopy(llvm::IRBuilder<>& builder, GlobalVariable& variable) {
  const llvm::DataLayout& layout = variable.getDataLayout();
  GlobalVariable* source = moved_.lookup(&variable);
  AllocaInst* copy = builder.CreateAlloca(variable.getValueType());
  copy->setAlignment(*source->getAlign());
  const std::uint64_t size = layout.getTypeAllocSize(variable.getValueType());
  builder.CreateMemCpy(copy, copy->getAlign(), source, copy->getAlign(),
                       builder.getIntN(layout.getIndexSizeInBits(0), size));
  return copy;
}

void Mover::copy(Function& function, const Usage& usage) {
  checkCopies(usage);
  llvm::IRBuilder<> builder(&function.front().front());
  llvm::DenseMap<Value*, Value*> copies;
  for (Use* root : usage.roots) {
    Value*& copy = copies[root->get()];
    if (copy == nullptr) copy = makeCopy(builder, variableAt(root));
    root->set(copy);
  }
}

void Mover::handDown() {
  const auto shared = llvm::to_vector(shared_.keys());
  for (GlobalVariable* variable : shared) {
    if (!VariableUses(variable).tables().empty()) refuse(*variable, "an initialiser holds its address");
  }
  const bool isDone = handDownFromKernels(shared, [&](llvm::IRBuilder<>& builder, GlobalVariable& variable) {
    const Value* escape = shared_[&variable];
    if (escape == nullptr || isKernel(*builder.GetInsertBlock()->getParent())) return makeCopy(builder, variable);
    culprit_ = llvm::cast<Instruction>(escape);
    refuse(variable, "its address may outlive the call of an export, where it cannot be followed");
  });
  if (!isDone) refuse(*shared.front(), "too many functions or parameters lie on the way to it");
}

/// Only initialisers can still use the variable.
void Mover::finish(GlobalVariable& variable) {
  GlobalVariable* replacement = moved_.lookup(&variable);
  variable.removeDeadConstantUsers();
  while (!variable.use_empty()) {
    auto* cast = llvm::dyn_cast<ConstantExpr>(variable.user_back());
    if (cast == nullptr || cast->getOpcode() != Instruction::AddrSpaceCast) {
      refuse(variable, "an initialiser holds its address");
    }
    cast->replaceAllUsesWith(ConstantExpr::getPointerCast(replacement, cast->getType()));
    cast->destroyConstant();
  }
  replacement->takeName(&variable);
  variable.eraseFromParent();
}

void Mover::run() {
  for (Function* function : uses_.functions()) followers_[function] = uses_.trace(*function);
  createReplacements();
  for (auto& [function, usage] : followers_) {
    if (!usage.mixes && llvm::all_of(usage.ends, [&](const Use* use) { return canFollow(*use, usage); })) continue;
    if (llvm::all_of(usage.ends, hidesAddress)) {
      copy(*function, std::exchange(usage, {}));
    } else {
      share(*function, usage);
    }
  }
  shareWithCasts();
  for (const Usage& usage : followers_.values()) follow(usage);
  if (!shared_.empty()) handDown();
  for (GlobalVariable* variable : variables_) finish(*variable);
}

}  // namespace

void movePrivateGlobals(Job& job) {
  std::vector<GlobalVariable*> variables;
  for (GlobalVariable& variable : job.module.globals()) {
    const bool isForCompiler = variable.getSection() == "llvm.metadata" || variable.getName().starts_with("llvm.");
    if (variable.getAddressSpace() == kPrivateSpace && variable.hasInitializer() && !isForCompiler) {
      variables.push_back(&variable);
    }
  }
  const Instruction* culprit = nullptr;
  try {
    if (!variables.empty()) Mover(variables, culprit).run();
  } catch (const Refusal& refusal) {
    if (culprit == nullptr) throw;
    job.reporter.report(refusal, *culprit->getFunction(), culprit->getDebugLoc());
  }
}

}  // namespace ocl2spv::passes::legalize
