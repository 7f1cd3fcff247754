#include "passes/legalize/object_tags.h"

#include <bitset>

#include "ir/possible_values.h"

namespace ocl2spv::passes::legalize {
namespace {

constexpr unsigned kAddressingBits = 0xe;
constexpr unsigned kLastAddressingMode = 0x8;
constexpr unsigned kNormalised = 0x1;
constexpr unsigned kNearest = 0x10;
constexpr unsigned kLinear = 0x20;
constexpr unsigned kSamplerBits = kNormalised | kAddressingBits | kLinear;

/// Stands for every object that has no number.
constexpr unsigned kForeign = kFirstParameterTag + kMostParameters;
using Candidates = std::bitset<kForeign + 1>;

/// Null unless `value` makes a sampler from bits.
Value* samplerBitsOf(const Value& value) {
  if (!writes(calleeOf(&value), spv::Op::OpConstantSampler)) return nullptr;
  const auto& call = llvm::cast<CallInst>(value);
  return call.arg_size() == 1 && call.getArgOperand(0)->getType()->isIntegerTy(32) ? call.getArgOperand(0) : nullptr;
}

Candidates samplersFrom(const Value& bits) {
  Candidates samplers;
  const auto add = [&](std::uint64_t value) {
    if ((value & kAddressingBits) <= kLastAddressingMode) samplers.set(value & kSamplerBits);
  };
  llvm::for_each(possibleValues(bits), add);
  if (samplers.none()) llvm::for_each(llvm::seq(kSamplerBits + 1), add);
  return samplers;
}

Type* innermost(Type* type) {
  while (type->isArrayTy()) type = type->getArrayElementType();
  return type;
}

/// With room for a number in place of each object, and the same layout.
Type* withTags(Type* type, const llvm::DataLayout& layout) {
  if (!isImageOrSampler(innermost(type))) return type;
  if (type->isArrayTy()) {
    return llvm::ArrayType::get(withTags(type->getArrayElementType(), layout), type->getArrayNumElements());
  }
  return llvm::ArrayType::get(Type::getInt32Ty(type->getContext()), layout.getTypeAllocSize(type) / 4);
}

class Tagger {
 public:
  explicit Tagger(Function& function) : function_(function), tagType_(Type::getInt32Ty(function.getContext())) {}

  std::vector<ChosenOperand> run(Tagging tagging);

 private:
  /// A value that is one of several objects, or a variable that holds such values.
  struct Node {
    Candidates candidates;
    llvm::SmallVector<Instruction*, 2> onward;
  };

  void findNodes();
  void addNode(AllocaInst& variable);
  void connect(Value* source, Instruction* target);
  void propagate();
  void passThroughVariable(Instruction& choice);
  [[nodiscard]] bool isTagged(Value* value) const;
  std::vector<ChosenOperand> cutOperands();
  void retype(Instruction& node);
  void retypeOperands(Instruction& user) const;

  Function& function_;
  Type* tagType_;
  llvm::MapVector<Instruction*, Node> nodes_;
  llvm::MapVector<Instruction*, AllocaInst*> variables_;  ///< For each store and address, the node that it belongs to.
};

/// Does nothing unless every access to the variable is in sight.
void Tagger::addNode(AllocaInst& variable) {
  const Trail trail = followOnward(&variable, kCasts | kOffsets);
  const auto movesObject = [&](const Use* use) {
    return isLoadOrStore(*use) && llvm::getLoadStoreType(use->getUser()) == innermost(variable.getAllocatedType());
  };
  if (!llvm::all_of(trail.ends, movesObject)) return;
  nodes_[&variable];
  for (Value* address : llvm::drop_begin(trail.values)) variables_[llvm::cast<Instruction>(address)] = &variable;
  for (const Use* use : trail.ends) {
    auto* user = llvm::cast<Instruction>(use->getUser());
    if (llvm::isa<LoadInst>(user)) {
      nodes_[user];
      nodes_[&variable].onward.push_back(user);
    } else {
      variables_[user] = &variable;
    }
  }
}

void Tagger::findNodes() {
  for (Instruction& instruction : llvm::instructions(function_)) {
    if (auto* variable = llvm::dyn_cast<AllocaInst>(&instruction)) {
      if (isImageOrSampler(innermost(variable->getAllocatedType()))) addNode(*variable);
    } else if (!isImageOrSampler(instruction.getType())) {
      continue;
    } else if (isDerived(&instruction, kChoices | kCopies)) {
      nodes_[&instruction];
    } else if (const Value* bits = samplerBitsOf(instruction); bits != nullptr && !tagOf(instruction)) {
      nodes_[&instruction].candidates = samplersFrom(*bits);
    }
  }
  for (Instruction* node : nodes_.keys()) {
    for (Value* source : node->operand_values()) {
      if (isImageOrSampler(source->getType())) connect(source, node);
    }
  }
  for (const auto& [user, variable] : variables_) {
    if (llvm::isa<StoreInst>(user)) connect(user->getOperand(0), variable);
  }
}

void Tagger::connect(Value* source, Instruction* target) {
  if (auto* node = nodes_.find(llvm::dyn_cast<Instruction>(source)); node != nodes_.end()) {
    node->second.onward.push_back(target);
  } else if (!llvm::isa<Constant>(source)) {
    nodes_[target].candidates.set(tagOf(*source).value_or(kForeign));
  }
}

void Tagger::propagate() {
  llvm::SetVector<Instruction*> pending;
  pending.insert_range(llvm::reverse(nodes_.keys()));
  while (!pending.empty()) {
    const Node& node = nodes_[pending.pop_back_val()];
    for (Instruction* next : node.onward) {
      Candidates& candidates = nodes_[next].candidates;
      if ((node.candidates & ~candidates).any()) pending.insert(next);
      candidates |= node.candidates;
    }
  }
}

/// Gives a phi or a select the form that unoptimised code has.
void Tagger::passThroughVariable(Instruction& choice) {
  if (auto* phi = llvm::dyn_cast<PHINode>(&choice)) return demote(*phi);
  AllocaInst* variable = addVariable(function_, choice.getType());
  llvm::IRBuilder<> builder(&choice);
  Value* arm = builder.CreateZExt(choice.getOperand(0), tagType_);
  repeatInArms(*builder.CreateStore(choice.getOperand(1), variable), arm, {1, 0})
      .back()
      ->setOperand(0, choice.getOperand(2));
  builder.SetInsertPoint(&choice);
  choice.replaceAllUsesWith(builder.CreateLoad(choice.getType(), variable));
  choice.eraseFromParent();
}

bool Tagger::isTagged(Value* value) const { return nodes_.contains(llvm::dyn_cast<Instruction>(value)); }

std::vector<ChosenOperand> Tagger::cutOperands() {
  std::vector<ChosenOperand> operands;
  for (Instruction& user : llvm::instructions(function_)) {
    if (isTagged(&user) || variables_.contains(&user)) continue;
    for (Use& use : user.operands()) {
      if (!isImageOrSampler(use->getType()) || !isTagged(use)) continue;
      ChosenOperand operand{.user = &user, .index = use.getOperandNo(), .tag = use.get(), .candidates = {}};
      const Candidates& candidates = nodes_[llvm::cast<Instruction>(use)].candidates;
      for (unsigned tag = 0; tag < kForeign; ++tag) {
        if (candidates[tag]) operand.candidates.push_back(tag);
      }
      use.set(llvm::PoisonValue::get(use->getType()));
      if (!operand.candidates.empty()) operands.push_back(std::move(operand));
    }
  }
  return operands;
}

void Tagger::retype(Instruction& node) {
  // A debugger must not show the number as the object.
  if (node.isUsedByMetadata()) llvm::ValueAsMetadata::handleDeletion(&node);
  if (auto* variable = llvm::dyn_cast<AllocaInst>(&node)) {
    variable->setAllocatedType(withTags(variable->getAllocatedType(), function_.getDataLayout()));
  } else {
    node.mutateType(tagType_);
  }
}

void Tagger::retypeOperands(Instruction& user) const {
  if (auto* address = llvm::dyn_cast<llvm::GetElementPtrInst>(&user)) {
    address->setSourceElementType(withTags(address->getSourceElementType(), function_.getDataLayout()));
    address->setResultElementType(withTags(address->getResultElementType(), function_.getDataLayout()));
  }
  for (Use& use : user.operands()) {
    if (isImageOrSampler(use->getType())) use.set(ConstantInt::get(tagType_, tagOf(*use).value_or(0)));
  }
}

std::vector<ChosenOperand> Tagger::run(Tagging tagging) {
  findNodes();
  propagate();
  llvm::SmallVector<Instruction*> foreignChoices;
  nodes_.remove_if([&](const auto& entry) {
    if (!entry.second.candidates[kForeign]) return false;
    if (llvm::isa<PHINode, llvm::SelectInst>(entry.first)) foreignChoices.push_back(entry.first);
    return true;
  });
  variables_.remove_if([&](const auto& entry) { return !isTagged(entry.second); });
  for (Instruction* choice : llvm::reverse(foreignChoices)) passThroughVariable(*choice);
  const auto isChoice = [](const auto& entry) {
    return entry.second.candidates.count() > 1 || !llvm::isa<AllocaInst, LoadInst>(entry.first);
  };
  if (tagging == Tagging::IfChosen && llvm::none_of(nodes_, isChoice)) return {};

  std::vector<ChosenOperand> operands = cutOperands();
  for (Instruction* node : nodes_.keys()) retype(*node);
  for (Instruction* node : nodes_.keys()) retypeOperands(*node);
  for (Instruction* user : variables_.keys()) retypeOperands(*user);
  for (Instruction* node : nodes_.keys()) {
    Value* bits = samplerBitsOf(*node);
    if (bits == nullptr) continue;
    node->replaceAllUsesWith(llvm::IRBuilder<>(node).CreateAnd(bits, kSamplerBits));
    node->eraseFromParent();
  }
  return operands;
}

}  // namespace

std::optional<unsigned> tagOf(const Value& object) {
  if (const auto* parameter = llvm::dyn_cast<Argument>(&object)) {
    if (parameter->getArgNo() < kMostParameters) return kFirstParameterTag + parameter->getArgNo();
  } else if (const auto* bits = llvm::dyn_cast_if_present<ConstantInt>(samplerBitsOf(object))) {
    return bits->getZExtValue() & kSamplerBits;
  }
  return std::nullopt;
}

Value* objectFor(llvm::IRBuilder<>& builder, unsigned tag, Type* type) {
  Function& function = *builder.GetInsertBlock()->getParent();
  if (tag >= kFirstParameterTag) return function.getArg(tag - kFirstParameterTag);
  CallInst* literal = builder.CreateCall(
      function.getParent()->getOrInsertFunction(builtins::kSamplerSymbol, type, builder.getInt32Ty()),
      builder.getInt32((tag & kLinear) != 0 ? tag : tag | kNearest));
  literal->setCallingConv(llvm::CallingConv::SPIR_FUNC);
  return literal;
}

std::vector<ChosenOperand> replaceWithTags(Function& function, Tagging tagging) {
  return Tagger(function).run(tagging);
}

}  // namespace ocl2spv::passes::legalize
