// An address travels in a parameter of its own while every function on its way has room for one. The rest share one
// parameter, which points to an array of addresses in the kernel's private memory.
#include "ir/handed_variables.h"

#include <deque>

#include "ir/address_spaces.h"
#include "ir/calls.h"
#include "ir/limits.h"
#include "ir/signatures.h"
#include "ir/variable_uses.h"
#include "ir/variables.h"

namespace ocl2spv::ir {
namespace {

constexpr unsigned kMostOwnAddresses = 64;

// Every kernel may reach every variable, so the work is held to a multiple of their number.
constexpr std::int64_t kBaseSteps = 1 << 21;
constexpr std::int64_t kStepsPerVariable = 128;
constexpr std::int64_t kStepsPerOrigin = 16;

struct Plan {
  Function* function = nullptr;
  bool isOrigin = false;  ///< It is a kernel or an export.
  bool receives = false;  ///< It, or its body if it is an origin too, gets addresses from callers.
  llvm::SmallVector<Function*, 2> callers;
  llvm::SmallVector<GlobalVariable*, 2> reached;  ///< Of an origin.
  llvm::SmallVector<GlobalVariable*, 2> passed;   ///< In parameters of their own.
  unsigned arrayLength = 0;
  const GlobalVariable* lastVisitor = nullptr;
};

/// What one function can pass on.
struct Addresses {
  llvm::SmallDenseMap<const GlobalVariable*, Value*> own;
  Value* array = nullptr;
};

class Handover {
 public:
  explicit Handover(llvm::ArrayRef<GlobalVariable*> variables)
      : steps_(kBaseSteps + kStepsPerVariable * std::ssize(variables)) {}

  bool plan(GlobalVariable& variable);
  void apply(const VariableUses& uses, AddressSource source);

 private:
  Plan& planFor(Function& function);
  void receive(Plan& plan);
  void originate(Function& function, const Plan& plan, AddressSource source);
  void replaceNames(Function& function, const Usage& usage);
  static Value* slot(llvm::IRBuilder<>& builder, Value* array, unsigned index, const GlobalVariable& variable) {
    return builder.CreateConstInBoundsGEP1_32(variable.getType(), array, index);
  }

  std::int64_t steps_;
  std::deque<Plan> plans_;
  llvm::DenseMap<const Function*, Plan*> index_;
  llvm::DenseMap<const GlobalVariable*, unsigned> slots_;
  llvm::DenseMap<const Function*, Addresses> addresses_;
};

Plan& Handover::planFor(Function& function) {
  Plan*& plan = index_[&function];
  if (plan != nullptr) return *plan;
  plan = &plans_.emplace_back();
  plan->function = &function;
  llvm::SmallSetVector<Function*, 4> callers;
  for (CallInst* call : directCalls(function)) callers.insert(call->getFunction());
  plan->callers.assign(callers.begin(), callers.end());
  plan->isOrigin = isCalledFromOutside(function);
  plan->receives = !plan->isOrigin || !callers.empty();
  return *plan;
}

bool Handover::plan(GlobalVariable& variable) {
  llvm::SmallVector<Plan*> way;
  const auto visit = [&](Function* function) {
    --steps_;
    Plan& plan = planFor(*function);
    if (std::exchange(plan.lastVisitor, &variable) != &variable) way.push_back(&plan);
  };
  const VariableUses uses(&variable);
  llvm::for_each(uses.functions(), visit);
  bool hasRoom = true;
  unsigned index = 0;
  for (std::size_t i = 0; i < way.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows on the way.
    const Plan& plan = *way[i];
    llvm::for_each(plan.callers, visit);
    index = std::max(index, plan.arrayLength);
    if (plan.isOrigin) steps_ -= kStepsPerOrigin;
    if (!plan.receives) continue;
    // One parameter stays free for the array.
    const std::size_t count = plan.function->arg_size() + plan.passed.size() + 1;
    if (count > kMostOwnParameters) return false;
    hasRoom &= count < kMostOwnParameters && plan.passed.size() < kMostOwnAddresses;
  }
  if (!hasRoom) slots_[&variable] = index;
  for (Plan* plan : way) {
    if (plan->isOrigin) plan->reached.push_back(&variable);
    if (!hasRoom) plan->arrayLength = index + 1;
    if (hasRoom && plan->receives) plan->passed.push_back(&variable);
  }
  return steps_ >= 0;
}

void Handover::receive(Plan& plan) {
  Function& old = plan.isOrigin ? separateBody(*plan.function) : *plan.function;
  const unsigned first = old.arg_size();
  llvm::SmallVector<Type*> types;
  for (const GlobalVariable* variable : plan.passed) types.push_back(variable->getType());
  if (plan.arrayLength != 0) types.push_back(llvm::PointerType::get(old.getContext(), kPrivateSpace));
  plan.function = &appendParameters(old, types);
  Addresses& addresses = addresses_[plan.function];
  for (const auto [i, variable] : llvm::enumerate(plan.passed))
    addresses.own[variable] = plan.function->getArg(first + i);
  if (plan.arrayLength != 0) addresses.array = plan.function->getArg(first + plan.passed.size());
}

void Handover::originate(Function& function, const Plan& plan, AddressSource source) {
  llvm::IRBuilder<> builder(&function.front(), function.front().begin());
  Addresses& addresses = addresses_[&function];
  if (plan.arrayLength != 0) {
    addresses.array = addVariable(function, llvm::ArrayType::get(plan.reached.front()->getType(), plan.arrayLength));
  }
  for (GlobalVariable* variable : plan.reached) {
    Value* address = addresses.own[variable] = source(builder, *variable);
    if (const auto place = slots_.find(variable); place != slots_.end()) {
      builder.CreateStore(address, slot(builder, addresses.array, place->second, *variable));
    }
  }
}

void Handover::replaceNames(Function& function, const Usage& usage) {
  llvm::IRBuilder<> builder(&function.front(), function.front().begin());
  Addresses& addresses = addresses_[&function];
  for (Use* root : usage.roots) {
    auto& variable = *llvm::cast<GlobalVariable>(root->get());
    Value*& address = addresses.own[&variable];
    if (address == nullptr) {
      address = builder.CreateLoad(variable.getType(), slot(builder, addresses.array, slots_.at(&variable), variable));
    }
    root->set(address);
  }
}

void Handover::apply(const VariableUses& uses, AddressSource source) {
  llvm::SmallVector<std::pair<Function*, const Plan*>> origins;
  for (Plan& plan : plans_) {
    if (plan.isOrigin) origins.emplace_back(plan.function, &plan);
    if (plan.receives) receive(plan);
  }
  std::vector<Usage> usages;
  usages.reserve(plans_.size());
  for (const Plan& plan : plans_) usages.push_back(uses.trace(*plan.function));
  for (const auto& [function, plan] : origins) originate(*function, *plan, source);
  for (const auto [plan, usage] : llvm::zip(plans_, usages)) {
    replaceNames(*plan.function, usage);
    if (!plan.receives) continue;
    for (CallInst* call : directCalls(*plan.function)) {
      // A call that had the wrong signature may have come to match.
      const auto caller = addresses_.find(call->getFunction());
      if (caller == addresses_.end()) continue;
      llvm::SmallVector<Value*> extras;
      for (const GlobalVariable* variable : plan.passed) extras.push_back(caller->second.own.lookup(variable));
      if (plan.arrayLength != 0) extras.push_back(caller->second.array);
      for (const auto [i, extra] : llvm::enumerate(extras)) {
        if (extra != nullptr) call->setArgOperand(call->arg_size() - extras.size() + i, extra);
      }
    }
  }
}

}  // namespace

bool handDownFromKernels(llvm::ArrayRef<GlobalVariable*> variables, AddressSource source) {
  Handover handover(variables);
  if (!llvm::all_of(variables, [&](GlobalVariable* variable) { return handover.plan(*variable); })) return false;
  handover.apply(VariableUses(variables), source);
  return true;
}

}  // namespace ocl2spv::ir
