#include "ir/flow.h"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Operator.h>

#include "ir/address_spaces.h"
#include "ir/calls.h"

namespace ocl2spv::ir {
namespace {

/// For an instruction or a constant expression.
Ways wayOf(const Value& value) {
  const Type* type = value.getType();
  switch (llvm::Operator::getOpcode(&value)) {
    case Instruction::Freeze: return kCopies;
    case Instruction::BitCast: return type == llvm::cast<llvm::User>(value).getOperand(0)->getType() ? kCopies : 0;
    case Instruction::GetElementPtr: return type->isPointerTy() ? kOffsets : 0;
    case Instruction::PHI:
    case Instruction::Select: return kChoices;
    case Instruction::AddrSpaceCast:
      if (!type->isPointerTy()) return 0;
      return type->getPointerAddressSpace() == kGenericSpace ? kToGeneric : kToSpecific;
    default: return 0;
  }
}

bool marksLifetime(const Use& use) { return llvm::isa<llvm::LifetimeIntrinsic>(use.getUser()); }

/// Returns false if the use hands nothing on.
bool step(Trail& trail, Use& use, Ways ways, llvm::DenseSet<const Value*>& judged) {
  llvm::User* user = use.getUser();
  const llvm::User::op_range sources = sourcesOf(user, ways);
  if (sources.begin() <= &use && &use < sources.end()) {
    trail.values.insert(user);
  } else if (Function* callee = definedCallee(user)) {
    if ((ways & kParameters) == 0 || use.getOperandNo() >= callee->arg_size()) return false;
    trail.values.insert(callee->getArg(use.getOperandNo()));
  } else if (auto* end = llvm::dyn_cast<llvm::ReturnInst>(user); end != nullptr && (ways & kResults) != 0) {
    if (trail.returning.insert(end->getFunction())) trail.values.insert_range(directCalls(*end->getFunction()));
  } else if (llvm::isa<StoreInst>(user) && use.getOperandNo() == 0 && (ways & kPlainVariables) != 0) {
    auto* variable = llvm::dyn_cast<AllocaInst>(user->getOperand(1));
    if (trail.variables.contains(variable)) return true;
    if (variable == nullptr || !judged.insert(variable).second || !isPlainVariable(*variable)) return false;
    trail.variables.insert(variable);
    for (llvm::User* access : variable->users()) {
      if (llvm::isa<LoadInst>(access)) trail.values.insert(access);
    }
  } else {
    return marksLifetime(use);
  }
  return true;
}

Trail follow(Trail trail, llvm::ArrayRef<Use*> starts, Ways ways, std::size_t mostValues) {
  llvm::DenseSet<const Value*> judged;
  const auto take = [&](Use& use) {
    if (!step(trail, use, ways, judged)) trail.ends.push_back(&use);
  };
  for (Use* start : starts) take(*start);
  for (std::size_t i = 0; i < std::min(trail.values.size(), mostValues); ++i)
    llvm::for_each(trail.values[i]->materialized_uses(), take);
  trail.isCutShort = trail.values.size() > mostValues;
  return trail;
}

}  // namespace

llvm::User::op_range sourcesOf(const Value* value, Ways ways) {
  if ((wayOf(*value) & ways) == 0) return {nullptr, nullptr};
  auto& user = const_cast<llvm::User&>(llvm::cast<llvm::User>(*value));
  return {user.op_begin() + (llvm::isa<llvm::SelectInst>(user) ? 1 : 0),
          llvm::isa<llvm::GEPOperator>(user) ? user.op_begin() + 1 : user.op_end()};
}

Value* baseOf(const Value* pointer, unsigned mostSteps) {
  for (; mostSteps != 0 && isDerived(pointer, kCasts | kOffsets); --mostSteps)
    pointer = llvm::cast<llvm::User>(pointer)->getOperand(0);
  return const_cast<Value*>(pointer);
}

Uses argumentsFor(const Argument& parameter) {
  Uses arguments;
  for (CallInst* call : directCalls(*parameter.getParent()))
    arguments.push_back(&call->getArgOperandUse(parameter.getArgNo()));
  return arguments;
}

bool isLoadOrStore(const Use& use) {
  return llvm::isa<LoadInst>(use.getUser()) || (llvm::isa<StoreInst>(use.getUser()) && use.getOperandNo() == 1);
}

bool isAccess(const Use& use) {
  if (llvm::isa<AtomicRMWInst, llvm::AtomicCmpXchgInst>(use.getUser())) return use.getOperandNo() == 0;
  return isLoadOrStore(use) || llvm::isa<llvm::MemIntrinsic>(use.getUser());
}

bool isPlainVariable(const AllocaInst& variable) {
  return llvm::all_of(variable.uses(), [&](const Use& use) {
    return marksLifetime(use) ||
           (isLoadOrStore(use) && llvm::getLoadStoreType(use.getUser()) == variable.getAllocatedType());
  });
}

Uses Trail::inlets() const {
  Uses inlets;
  for (const Value* value : values) {
    if (const auto* parameter = llvm::dyn_cast<Argument>(value)) inlets.append(argumentsFor(*parameter));
    llvm::append_range(inlets, llvm::make_pointer_range(sourcesOf(value, kWithinFunction)));
  }
  for (AllocaInst* variable : variables) {
    for (llvm::User* user : variable->users()) {
      if (llvm::isa<StoreInst>(user)) inlets.push_back(user->op_begin());
    }
  }
  for (Function* function : returning) inlets.append(resultsOf(*function));
  return inlets;
}

Trail followOnward(llvm::ArrayRef<Value*> starts, Ways ways, std::size_t mostValues) {
  return follow({.values = {llvm::from_range, starts}}, {}, ways, mostValues);
}

Trail followUses(llvm::ArrayRef<Use*> starts, Ways ways) { return follow({}, starts, ways, SIZE_MAX); }

llvm::SetVector<Value*> followBack(Value& value, Ways ways, llvm::function_ref<bool(Value*)> stopsAt) {
  llvm::SetVector<Value*> found;
  found.insert(&value);
  for (std::size_t i = 0; i < found.size(); ++i) {
    if (!stopsAt(found[i])) found.insert_range(sourcesOf(found[i], ways));
  }
  return found;
}

}  // namespace ocl2spv::ir
