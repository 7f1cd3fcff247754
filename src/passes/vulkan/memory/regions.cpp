// Whatever hands a pointer on joins both ends. All pointers that come out of memory or numbers are joined with all that
// go in: those to private memory in the whole module, and those to local memory in one kernel.
#include "passes/vulkan/memory/regions.h"

#include <llvm/ADT/EquivalenceClasses.h>

#include "builtins/registry/table.h"

namespace ocl2spv::passes::vulkan {
namespace {

bool isTracked(const Value* value) {
  const Type* type = value->getType();
  return type->isPointerTy() &&
         (type->getPointerAddressSpace() == kPrivateSpace || type->getPointerAddressSpace() == kLocalSpace) &&
         !llvm::isa<llvm::GlobalValue>(value);
}

/// Null unless the call is of an atomic builtin.
Type* atomicTypeOf(const CallInst& call) {
  Type* type = nullptr;
  builtins::forEachRow(builtins::stemOf(call.getCalledFunction()->getName()), [&](const builtins::Row& row) {
    const auto* atomic = std::get_if<builtins::Atomic>(&row.writes);
    if (atomic == nullptr) return;
    const spv::Op opcode = atomic->opcodes.forSigned;
    unsigned value = 0;
    if (opcode == spv::Op::OpAtomicStore) value = atomic->spelling == builtins::Spelling::Spirv ? 3 : 1;
    if (opcode == spv::Op::OpAtomicCompareExchange && atomic->spelling == builtins::Spelling::C11) value = 2;
    type = value != 0 && value < call.arg_size() ? call.getArgOperand(value)->getType() : call.getType();
    if (opcode == spv::Op::OpAtomicFlagTestAndSet || opcode == spv::Op::OpAtomicFlagClear)
      type = Type::getInt32Ty(call.getContext());
  });
  return type != nullptr && type->isSized() ? type : nullptr;
}

std::optional<Access> accessBy(Use& use) {
  auto& user = *llvm::cast<Instruction>(use.getUser());
  if (isLoadOrStore(use)) return Access{&use, llvm::getLoadStoreType(&user), user.isAtomic()};
  if (use.getOperandNo() != 0) return std::nullopt;
  if (llvm::isa<AtomicRMWInst, llvm::AtomicCmpXchgInst>(user)) return Access{&use, user.getOperand(1)->getType(), true};
  const Function* callee = calleeOf(&user);
  Type* type = callee != nullptr && callee->isDeclaration() ? atomicTypeOf(llvm::cast<CallInst>(user)) : nullptr;
  return type != nullptr ? std::optional(Access{&use, type, true}) : std::nullopt;
}

bool keepsItsType(const AllocaInst& variable) {
  if (isTypedVariable(&variable)) return true;
  const auto isAtomic = [](const llvm::User* user) { return llvm::cast<Instruction>(user)->isAtomic(); };
  return variable.getAddressSpace() == kPrivateSpace && variable.getParent()->isEntryBlock() &&
         !variable.isArrayAllocation() && !variable.getAllocatedType()->isAggregateType() &&
         isPlainVariable(variable) && llvm::none_of(variable.users(), isAtomic);
}

class RegionFinder {
 public:
  std::vector<Region> find(llvm::Module& module) {
    for (Function& function : module) {
      function_ = &function;
      for (Instruction& instruction : llvm::instructions(function)) {
        auto* variable = llvm::dyn_cast<AllocaInst>(&instruction);
        if (variable != nullptr && keepsItsType(*variable)) typed_.insert(variable);
        if (variable != nullptr && !typed_.contains(variable)) objects_.push_back(variable);
      }
      for (Instruction& instruction : llvm::instructions(function)) visit(instruction);
    }
    llvm::MapVector<const Value*, Region> regions;
    for (AllocaInst* object : objects_) regions[classes_.getOrInsertLeaderValue(object)].objects.push_back(object);
    for (const auto& [node, access] : accesses_)
      regions[classes_.getOrInsertLeaderValue(node)].accesses.push_back(access);
    return {llvm::make_second_range(regions).begin(), llvm::make_second_range(regions).end()};
  }

 private:
  /// Stands for all pointers of the space that are in memory or in numbers.
  const Value* wild(const Value* pointer) {
    const Value* null = Constant::getNullValue(pointer->getType());
    return pointer->getType()->getPointerAddressSpace() == kLocalSpace ? &function_->front() : null;
  }

  const Value* nodeOf(const Value* pointer) { return llvm::isa<Constant>(pointer) ? wild(pointer) : pointer; }

  /// Null leads nowhere, and would join all that can be null.
  void join(const Value* node, const Value* pointer) {
    if (!llvm::isa<llvm::ConstantPointerNull, llvm::UndefValue>(pointer)) classes_.unionSets(node, nodeOf(pointer));
  }

  void visit(Instruction& instruction) {
    for (Use& operand : instruction.operands()) {
      if (isTracked(operand) && !typed_.contains(operand)) visitOperand(instruction, operand);
    }
    if (!isTracked(&instruction) || llvm::isa<AllocaInst>(instruction) || isDerived(&instruction, kWithinSpace)) return;
    // A plain variable stands for what it holds, and a function for what it returns.
    const Value* source = definedCallee(&instruction);
    if (llvm::isa<LoadInst>(instruction) && typed_.contains(instruction.getOperand(0)))
      source = instruction.getOperand(0);
    join(source != nullptr && !isTypedVariable(source) ? source : wild(&instruction), &instruction);
  }

  void visitOperand(Instruction& user, Use& operand) {
    if (llvm::isa<llvm::ICmpInst>(user)) return;  // No two objects have the same address.
    const auto* store = llvm::dyn_cast<StoreInst>(&user);
    if (const std::optional<Access> access = accessBy(operand)) {
      accesses_.emplace_back(nodeOf(operand), *access);
    } else if (isDerived(&user, kWithinSpace)) {
      // An offset from null is a number made into a pointer.
      llvm::isa<llvm::GetElementPtrInst>(user) ? join(nodeOf(operand), &user) : join(&user, operand);
    } else if (const Function* callee = definedCallee(&user);
               callee != nullptr && operand.getOperandNo() < callee->arg_size()) {
      join(callee->getArg(operand.getOperandNo()), operand);
    } else if (llvm::isa<llvm::ReturnInst>(user)) {
      join(function_, operand);
    } else if (store != nullptr && typed_.contains(store->getPointerOperand()) &&
               !isTypedVariable(store->getPointerOperand())) {
      join(store->getPointerOperand(), operand);
    } else {
      join(wild(operand), operand);
    }
  }

  const Function* function_ = nullptr;
  llvm::EquivalenceClasses<const Value*> classes_;
  llvm::DenseSet<const Value*> typed_;
  std::vector<AllocaInst*> objects_;
  std::vector<std::pair<const Value*, Access>> accesses_;
};

}  // namespace

std::vector<Region> findRegions(llvm::Module& module) { return RegionFinder().find(module); }

}  // namespace ocl2spv::passes::vulkan
