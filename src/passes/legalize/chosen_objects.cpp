// SPIR-V's "Data rules" forbid a phi or a select of images or samplers, and a driver may have to trace each one to a
// kernel's argument or a literal. So a function chooses a number instead, and an access is repeated for each candidate.
//
// A call of a helper is not repeated: many chosen operands would multiply, and the helper may hold a barrier. It gets
// the candidates and the numbers, and chooses for itself. A helper that returns an object returns its number.
#include "passes/legalize/passes.h"

#include <map>
#include <utility>

#include "passes/legalize/object_tags.h"

namespace ocl2spv::passes::legalize {
namespace {

using llvm::IRBuilder;
using Operands = llvm::ArrayRef<ChosenOperand>;

/// An access has an image and a sampler. Only an import or a builtin of the user's can take enough to get this far.
constexpr std::size_t kMostArms = 1024;

Value* selectByTag(IRBuilder<>& builder, Value* tag, llvm::ArrayRef<unsigned> candidates,
                   llvm::function_ref<Value*(unsigned)> valueFor) {
  Value* result = valueFor(candidates.back());
  for (const unsigned candidate : candidates.drop_back()) {
    Value* value = valueFor(candidate);
    result = builder.CreateSelect(builder.CreateICmpEQ(tag, builder.getInt32(candidate)), value, result);
  }
  return result;
}

void setOperand(Instruction& user, unsigned index, unsigned tag) {
  IRBuilder<> builder(&user);
  user.setOperand(index, objectFor(builder, tag, user.getOperand(index)->getType()));
}

/// Repeats `user` for each combination. The operands are its own, or else those of `carrier`, which it uses.
void repeatFor(Operands operands, Instruction& user, Instruction* carrier) {
  using Arm = std::pair<Instruction*, llvm::SmallVector<unsigned, 2>>;
  std::vector<Arm> arms{{&user, {}}};
  for (const ChosenOperand& operand : operands) {
    for (const auto& [instruction, tags] : std::exchange(arms, {})) {
      const auto copies = repeatInArms(*instruction, operand.tag, operand.candidates);
      for (const auto [copy, tag] : llvm::zip(copies, operand.candidates)) {
        arms.emplace_back(copy, tags).second.push_back(tag);
      }
    }
  }
  for (auto [target, tags] : arms) {
    if (carrier != nullptr) {
      Instruction* copy = IRBuilder<>(target).Insert(carrier->clone());
      std::exchange(target, copy)->replaceUsesOfWith(carrier, copy);
    }
    for (const auto [operand, tag] : llvm::zip(operands, tags)) setOperand(*target, operand.index, tag);
  }
}

void passThroughVariable(ChosenOperand operand) {
  Value* variable = addVariable(*operand.user->getFunction(), operand.type());
  IRBuilder<> builder(operand.user);
  Use& use = operand.user->getOperandUse(std::exchange(operand.index, 0));
  Instruction* store = builder.CreateStore(use, variable);
  use.set(builder.CreateLoad(use->getType(), variable));
  repeatFor(operand, *store, nullptr);
}

/// The operands have one user.
void repeatUser(Operands operands) {
  Instruction& user = *operands.front().user;
  std::size_t arms = 1;
  for (const ChosenOperand& operand : operands) arms = std::min(arms * operand.candidates.size(), kMostArms + 1);
  const Type* result = user.getType();
  const bool isSampledImage = result->isTargetExtTy() && result->getTargetExtName() == "spirv.SampledImage";
  const auto canRepeat = [](const llvm::User* candidate) {
    return llvm::isa<CallInst, StoreInst, llvm::ReturnInst>(candidate) && !candidate->getType()->isTargetExtTy();
  };
  if (arms == 1 || (arms <= kMostArms && canRepeat(&user))) {
    repeatFor(operands, user, nullptr);
  } else if (arms <= kMostArms && isSampledImage && llvm::all_of(user.users(), canRepeat)) {
    const llvm::SmallSetVector<llvm::User*, 4> readers(llvm::from_range, user.users());
    for (llvm::User* reader : readers) repeatFor(operands, *llvm::cast<Instruction>(reader), &user);
    user.eraseFromParent();
  } else {
    llvm::for_each(operands, passThroughVariable);
  }
}

/// Calls `visit` for the operands of each user in turn, from the last.
void forEachUser(Operands operands, llvm::function_ref<void(Operands)> visit) {
  while (!operands.empty()) {
    std::size_t count = 1;
    while (count < operands.size() && operands.take_back(count + 1).front().user == operands.back().user) ++count;
    visit(operands.take_back(count));
    operands = operands.drop_back(count);
  }
}

void returnTag(Function& function) {
  const std::vector<ChosenOperand> operands = replaceWithTags(function, Tagging::Always);
  llvm::DenseMap<Instruction*, const ChosenOperand*> chosenReturns;
  for (const ChosenOperand& operand : operands) {
    if (llvm::isa<llvm::ReturnInst>(operand.user)) chosenReturns[operand.user] = &operand;
  }
  llvm::SmallVector<std::pair<Instruction*, Value*>> returns;
  llvm::SmallSetVector<unsigned, 4> candidates;
  bool isKnown = true;
  IRBuilder<> builder(function.getContext());
  for (const Use* result : resultsOf(function)) {
    auto* exit = llvm::cast<llvm::ReturnInst>(result->getUser());
    const std::optional<unsigned> fixed = tagOf(*exit->getReturnValue());
    const ChosenOperand* chosen = chosenReturns.lookup(exit);
    isKnown &= fixed || llvm::isa<Constant>(exit->getReturnValue());
    if (fixed) candidates.insert(*fixed);
    if (chosen != nullptr) candidates.insert_range(chosen->candidates);
    returns.emplace_back(exit, chosen != nullptr ? &*chosen->tag : builder.getInt32(fixed.value_or(0)));
  }
  // The other choices wait for the function's turn, when its parameters are settled.
  for (const ChosenOperand& operand : operands) {
    builder.SetInsertPoint(operand.user);
    const auto object = [&](unsigned tag) { return objectFor(builder, tag, operand.type()); };
    operand.user->setOperand(operand.index, selectByTag(builder, operand.tag, operand.candidates, object));
  }
  if (!isKnown || candidates.empty()) return;

  Type* type = function.getReturnType();
  for (const auto& [exit, tag] : returns) exit->setOperand(0, tag);
  const auto object = [&](IRBuilder<>& builder, CallInst& call) {
    return selectByTag(builder, &call, candidates.getArrayRef(), [&](unsigned tag) {
      return tag < kFirstParameterTag ? objectFor(builder, tag, type) : call.getArgOperand(tag - kFirstParameterTag);
    });
  };
  changeSignature(
      function,
      llvm::FunctionType::get(builder.getInt32Ty(), function.getFunctionType()->params(), function.isVarArg()),
      {.result = object});
}

/// Gives a helper the candidates for its chosen parameters. All of one type share a pool, in which each call puts an
/// object once, so that the number of parameters does not multiply down a chain of calls.
class Pooling {
 public:
  Pooling(Function& helper, Operands operands) : helper_(helper) {
    for (const ChosenOperand& operand : operands) {
      chosen_[{operand.user, operand.index}] = &operand;
      parameters_[operand.index];
    }
    for (const auto& entry : parameters_) pools_[helper.getArg(entry.first)->getType()].push_back(entry.first);
    for (CallInst* call : directCalls(helper)) plan(*call);
  }

  [[nodiscard]] bool fits() const {
    return helper_.arg_size() + extras_.size() + parameters_.size() <= kMostOwnParameters;
  }
  Function& apply();

 private:
  struct Call {
    llvm::WeakTrackingVH instruction;
    llvm::SmallVector<std::pair<unsigned, unsigned>> objects;  ///< A parameter, and the caller's tag of what it gets.
    llvm::SmallVector<std::pair<unsigned, llvm::WeakTrackingVH>> foreignObjects;
    /// For each chosen parameter, and each of the caller's candidates, the parameter that holds it.
    llvm::SmallVector<llvm::SmallDenseMap<unsigned, unsigned>> places;
    llvm::SmallVector<ChosenOperand, 1> operands;
  };

  void plan(CallInst& instruction);
  void pass(const Call& call, unsigned firstTag) const;

  Function& helper_;
  llvm::DenseMap<std::pair<Instruction*, unsigned>, const ChosenOperand*> chosen_;
  std::map<unsigned, llvm::SmallSetVector<unsigned, 4>> parameters_;  ///< The chosen ones, and what each may stand for.
  llvm::MapVector<Type*, llvm::SmallVector<unsigned>> pools_;
  llvm::SmallVector<Type*> extras_;
  std::vector<Call> calls_;
};

void Pooling::plan(CallInst& instruction) {
  Call& call = calls_.emplace_back();
  call.instruction = &instruction;
  llvm::SmallDenseMap<Type*, unsigned> filled;
  llvm::SmallDenseMap<unsigned, unsigned> placed;
  for (auto& [index, candidates] : parameters_) {
    Value* argument = instruction.getArgOperand(index);
    const auto takePlace = [&] {
      llvm::SmallVector<unsigned>& pool = pools_[argument->getType()];
      unsigned& count = filled[argument->getType()];
      if (count == pool.size()) {
        pool.push_back(helper_.arg_size() + extras_.size());
        extras_.push_back(argument->getType());
      }
      return pool[count++];
    };
    const ChosenOperand* chosen = chosen_.lookup({&instruction, index});
    const std::optional<unsigned> fixed = tagOf(*argument);
    const ChosenOperand& operand = call.operands.emplace_back(
        chosen != nullptr ? *chosen : ChosenOperand{nullptr, index, nullptr, {fixed.value_or(0)}});
    llvm::SmallDenseMap<unsigned, unsigned>& places = call.places.emplace_back();
    if (chosen == nullptr && !fixed) {
      places[0] = call.foreignObjects.emplace_back(takePlace(), argument).first;
      candidates.insert(places[0]);
      continue;
    }
    for (const unsigned tag : operand.candidates) {
      if (!placed.contains(tag)) placed[tag] = call.objects.emplace_back(takePlace(), tag).first;
      candidates.insert(places[tag] = placed[tag]);
    }
  }
}

void Pooling::pass(const Call& call, unsigned firstTag) const {
  auto& instruction = *llvm::cast<CallInst>(call.instruction);
  for (const auto& [place, tag] : call.objects) setOperand(instruction, place, tag);
  for (const auto& [place, object] : call.foreignObjects) instruction.setArgOperand(place, object);
  // A driver that inlines the helper wants a real object in the arms that this call never takes, too.
  for (const auto& [type, pool] : pools_) {
    for (const unsigned place : pool) {
      if (llvm::isa<Constant>(instruction.getArgOperand(place)))
        instruction.setArgOperand(place, instruction.getArgOperand(pool.front()));
    }
  }
  IRBuilder<> builder(&instruction);
  for (unsigned i = 0; i < call.operands.size(); ++i) {
    const auto placeOf = [&](unsigned tag) { return builder.getInt32(call.places[i].lookup(tag)); };
    instruction.setArgOperand(firstTag + i,
                              selectByTag(builder, call.operands[i].tag, call.operands[i].candidates, placeOf));
  }
}

Function& Pooling::apply() {
  const unsigned firstTag = helper_.arg_size() + extras_.size();
  extras_.append(parameters_.size(), Type::getInt32Ty(helper_.getContext()));
  Function& helper = appendParameters(helper_, extras_);
  for (const Call& call : calls_) pass(call, firstTag);

  std::vector<llvm::SmallVector<Use*>> uses;
  uses.reserve(parameters_.size());
  for (const auto& entry : parameters_) uses.emplace_back(llvm::make_pointer_range(helper.getArg(entry.first)->uses()));
  IRBuilder<> builder(&helper.front(), helper.front().begin());
  for (const auto [i, entry] : llvm::enumerate(parameters_)) {
    Value* object = selectByTag(builder, helper.getArg(firstTag + i), entry.second.getArrayRef(),
                                [&](unsigned place) { return helper.getArg(place); });
    for (Use* use : uses[i]) use->set(object);
  }
  return helper;
}

bool handlesObjects(const Function& function) {
  return llvm::any_of(function.getFunctionType()->subtypes(), isImageOrSampler);
}

/// By the signatures and the calls alone, so that a program without a choice is not walked.
bool mayChoose(const Function& function) {
  if (!function.isDeclaration() && isImageOrSampler(function.getReturnType())) return true;
  const auto isOnlyPassed = [](const Value& value) {
    return !isImageOrSampler(value.getType()) || llvm::all_of(value.users(), llvm::IsaPred<CallInst>);
  };
  const auto isFixed = [](const Value* value) { return !isImageOrSampler(value->getType()) || tagOf(*value); };
  return !llvm::all_of(function.args(), isOnlyPassed) || llvm::any_of(directCalls(function), [&](const CallInst* call) {
    return !isFixed(call) || !isOnlyPassed(*call) || !llvm::all_of(call->args(), isFixed);
  });
}

/// The definitions that handle objects or call a function that does, each after its callers.
std::vector<Function*> callersFirst(llvm::Module& module) {
  Graph<Function*> calledBy;
  for (Function* function : functionsWhere(module, handlesObjects)) {
    calledBy.add(function);
    for (const Calls calls = directCalls(*function); CallInst* call : llvm::reverse(calls))
      calledBy.addEdge(function, call->getFunction());
  }
  std::vector<Function*> order;
  calledBy.forEachComponent([&](const std::vector<Function*>& members, bool /*isCycle*/) {
    llvm::copy_if(members, std::back_inserter(order), [](const Function* member) { return !member->isDeclaration(); });
  });
  return order;
}

Function& withOwnSignature(Function& function) {
  return isCalledFromOutside(function) ? separateBody(function) : function;
}

Function& receiveChoices(Function& function, Operands passed) {
  if (passed.empty()) return function;
  Function& helper = withOwnSignature(function);
  if (Pooling pooling(helper, passed); pooling.fits()) return pooling.apply();
  forEachUser(passed, repeatUser);
  return helper;
}

}  // namespace

void separateChosenObjects(Job& job) {
  llvm::Module& module = job.module;
  if (llvm::none_of(module, [](const Function& function) { return handlesObjects(function) && mayChoose(function); }))
    return;
  std::vector<Function*> order = callersFirst(module);
  for (Function* function : llvm::reverse(order)) {
    if (isImageOrSampler(function->getReturnType()) && !directCalls(*function).empty())
      returnTag(withOwnSignature(*function));
  }

  order = callersFirst(module);
  llvm::DenseMap<Function*, std::vector<ChosenOperand>> waiting;
  for (Function* function : order) waiting[function];
  for (Function* function : order) {
    const std::vector<ChosenOperand> passed = std::move(waiting[function]);
    waiting.erase(function);
    const std::vector<ChosenOperand> chosen = replaceWithTags(receiveChoices(*function, passed), Tagging::IfChosen);
    forEachUser(chosen, [&](Operands operands) {
      const auto callee = waiting.find(calleeOf(operands.front().user));
      const auto isFixed = [](const ChosenOperand& operand) { return operand.candidates.size() == 1; };
      if (callee == waiting.end() || operands.back().index >= callee->first->arg_size() ||
          llvm::all_of(operands, isFixed)) {
        repeatUser(operands);
      } else {
        llvm::append_range(callee->second, operands);
      }
    });
  }
}

}  // namespace ocl2spv::passes::legalize
