// Sets of spaces flow forward from the casts until nothing grows. Calls wait until the values before them have settled,
// so few instances are made for arguments that then grow. Memory is not modelled: what is loaded may be anything that
// escapes anywhere, or a global pointer from the host.
#include "passes/emulate/generic_pointers/inference.h"

#include <cstddef>
#include <optional>

namespace ocl2spv::passes::emulate::generic {
namespace {

/// Further calls share one instance that takes any pointers, so the program grows by a constant factor at most.
constexpr std::size_t kMostInstances = 32;

bool isOnlyMeasured(const Value& number) {
  return llvm::all_of(number.users(), [](const llvm::User* user) {
    const bool isDistance = llvm::cast<Instruction>(user)->getOpcode() == Instruction::Sub &&
                            llvm::all_of(user->operand_values(), llvm::IsaPred<llvm::PtrToIntInst>);
    return isDistance || llvm::isa<llvm::ICmpInst>(user);
  });
}

class Solver {
 public:
  Solver(Job& job, Roles& roles) : job_(job), roles_(roles) {}

  Inference run() && {
    for (Function& function : job_.module) {
      if (!function.isDeclaration() && isRoot(function)) solve(function);
    }
    // Only a cycle of dead functions is left.
    for (Function& function : job_.module) {
      if (!function.isDeclaration() && !instances_.contains(&function)) solve(function);
    }
    for (std::size_t i = 0; i < inference_.instances.size();) markCallees(*inference_.instances[i++]);
    inference_.readsEscaped |= job_.isLibrary;
    const Spaces escaped = job_.isLibrary ? kInWritable : (escaped_ & ~kAsEscaped) | kInGlobal;
    const auto settle = [&](Spaces& spaces) {
      if ((spaces & kAsEscaped) != 0) spaces = (spaces & ~kAsEscaped) | escaped;
    };
    for (Instance* instance : inference_.instances) {
      settle(instance->result);
      llvm::for_each(instance->parameters, settle);
      llvm::for_each(llvm::make_second_range(instance->values), settle);
    }
    return std::move(inference_);
  }

 private:
  [[nodiscard]] bool isRoot(const Function& function) const {
    if ((job_.isLibrary && !function.hasLocalLinkage()) || function.hasFnAttribute(kPointedTo)) return true;
    const auto calls = directCalls(function);
    return calls.empty() || roles_.copiedCallee(*calls.front()) == nullptr;
  }

  void solve(Function& root) {
    keep(add(root, {}));
    while (!grown_.empty() || !calls_.empty()) {
      job_.budget.poll();
      if (grown_.empty()) {
        const auto [instance, call] = calls_.pop_back_val();
        bind(*instance, *call);
      } else {
        const auto [instance, value] = grown_.pop_back_val();
        spread(*instance, *value);
      }
    }
  }

  void keep(Instance& instance) {
    if (!std::exchange(instance.isLive, true)) inference_.instances.push_back(&instance);
  }

  void markCallees(const Instance& instance) {
    if (instance.callees.empty()) return;
    for (const Instruction& instruction : llvm::instructions(*instance.function)) {
      if (Instance* callee = instance.callees.lookup(&instruction)) keep(*callee);
    }
  }

  Instance& add(Function& function, const std::optional<llvm::SmallVector<Spaces, 4>>& parameters) {
    Instance& instance = inference_.storage.emplace_back();
    instance.function = &function;
    instance.keepsSignature = !parameters;
    if (parameters) instance.parameters = *parameters;
    if (instances_.contains(&function))
      job_.budget.charge(function.getInstructionCount(), "the copying of functions for their generic pointers");
    instances_[&function].push_back(&instance);
    for (Argument& argument : function.args()) {
      if (isGeneric(argument.getType()))
        grow(instance, argument, parameters ? (*parameters)[argument.getArgNo()] : recalled());
    }
    for (BasicBlock& block : llvm::reverse(function)) {
      for (Instruction& instruction : llvm::reverse(block)) seed(instance, instruction);
    }
    return instance;
  }

  Spaces recalled() {
    inference_.readsEscaped = true;
    return kAsEscaped;
  }

  void seed(Instance& instance, Instruction& instruction) {
    for (const Use& use : instruction.operands()) {
      if (llvm::isa<llvm::GlobalValue, ConstantExpr>(use) && isGeneric(use->getType())) follow(instance, use);
    }
    if (roles_.copiedCallee(instruction) != nullptr) {
      calls_.emplace_back(&instance, &instruction);
      return;
    }
    if (roles_.isSlot(&instruction)) instance.values[&instruction] = 0;
    if (!isGeneric(instruction.getType()) || llvm::isa<PHINode>(instruction)) return;
    const Value* first = instruction.getOperand(0);
    if (llvm::isa<llvm::AddrSpaceCastInst>(instruction)) {
      grow(instance, instruction,
           llvm::isa<Function>(first) ? kInGlobal : spacesOf(first->getType()->getPointerAddressSpace()));
    } else if (llvm::isa<llvm::GetElementPtrInst>(instruction) && llvm::isa<llvm::ConstantPointerNull>(first)) {
      grow(instance, instruction, kInGlobal);
    } else if (!isDerived(&instruction, kWithinSpace) && !(llvm::isa<LoadInst>(instruction) && roles_.isSlot(first))) {
      grow(instance, instruction, recalled());
    }
  }

  void grow(Instance& instance, Value& value, Spaces spaces) {
    Spaces& known = instance.values[&value];
    if (std::exchange(known, known | spaces) != known) grown_.emplace_back(&instance, &value);
  }

  void spread(Instance& instance, Value& value) {
    const bool isSlot = roles_.isSlot(&value);
    for (const Use& use : value.uses()) {
      if (!isSlot) follow(instance, use);
      if (isSlot && llvm::isa<LoadInst>(use.getUser())) grow(instance, *use.getUser(), instance.of(&value));
    }
  }

  void follow(Instance& instance, const Use& use) {
    auto& user = *llvm::cast<Instruction>(use.getUser());
    const Spaces spaces = instance.of(use);
    const Role role = roles_.of(use).role;
    if (escapes(use, role, instance)) {
      escaped_ |= spaces;
    } else if (role == Role::Derived) {
      grow(instance, user, spaces);
    } else if (role == Role::Assigned) {
      grow(instance, *user.getOperand(1), spaces);
    } else if (role == Role::Passed && instance.callees.contains(&user)) {
      calls_.emplace_back(&instance, &user);
    } else if (role == Role::Returned && std::exchange(instance.result, instance.result | spaces) != instance.result) {
      for (const auto& [caller, call] : instance.callers) grow(*caller, *call, instance.result);
    }
  }

  void bind(Instance& caller, Instruction& instruction) {
    const auto& call = llvm::cast<CallInst>(instruction);
    llvm::SmallVector<Spaces, 4> parameters;
    for (const Value* argument : call.args())
      parameters.push_back(isGeneric(argument->getType()) ? caller.of(argument) : 0);
    Instance& callee = instanceFor(*call.getCalledFunction(), parameters);
    if (std::exchange(caller.callees[&call], &callee) == &callee || !isGeneric(call.getType())) return;
    callee.callers.emplace_back(&caller, &instruction);
    grow(caller, instruction, callee.result);
  }

  Instance& instanceFor(Function& function, llvm::SmallVector<Spaces, 4> parameters) {
    const llvm::ArrayRef<Instance*> known = instances_[&function];
    const auto* found =
        llvm::find_if(known, [&](auto* one) { return !one->keepsSignature && one->parameters == parameters; });
    if (found != known.end()) return **found;
    if (known.size() <= kMostInstances) return add(function, parameters);
    // The last one grows to serve all the rest.
    Instance& shared = known.back()->keepsSignature ? add(function, parameters) : *known.back();
    for (Argument& argument : function.args()) {
      const unsigned place = argument.getArgNo();
      if (parameters[place] != 0) grow(shared, argument, shared.parameters[place] |= parameters[place]);
    }
    return shared;
  }

  Job& job_;
  Roles& roles_;
  Inference inference_;
  Spaces escaped_ = 0;
  llvm::DenseMap<const Function*, llvm::SmallVector<Instance*, 1>> instances_;
  llvm::SmallVector<std::pair<Instance*, Value*>> grown_;
  llvm::SmallVector<std::pair<Instance*, Instruction*>> calls_;
};

}  // namespace

Spaces Instance::of(const Value* pointer) const {
  return llvm::isa<llvm::GlobalValue, ConstantExpr>(pointer) ? kInGlobal : values.lookup(pointer);
}

Inference infer(Job& job, Roles& roles) { return Solver(job, roles).run(); }

bool escapes(const Use& use, Role role, const Instance& instance) {
  return role == Role::Escapes || (role == Role::Returned && instance.keepsSignature) ||
         (role == Role::Counted && !isOnlyMeasured(*use.getUser()));
}

}  // namespace ocl2spv::passes::emulate::generic
