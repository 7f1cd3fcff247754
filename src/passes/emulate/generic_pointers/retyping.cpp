// Values change their types in place, which keeps names and debug information. Each use then converts what it gets to
// what it needs. An access through an ambiguous pointer becomes a switch with an arm for each space.

#include <llvm/ADT/SmallVectorExtras.h>

#include <algorithm>
#include <deque>
#include <utility>
#include <vector>

#include "passes/emulate/generic_pointers/inference.h"
#include "passes/emulate/generic_pointers/tags.h"

namespace ocl2spv::passes::emulate::generic {
namespace {

struct Operand {
  unsigned number;
  Role role;
  Spaces spaces;
};

/// An instruction that takes or gives a generic pointer, as it was before any type changed.
struct Site {
  Instruction* instruction;
  llvm::SmallVector<Operand, 2> operands;
  Type* newType = nullptr;
  const Instance* callee = nullptr;
  Value* offset = nullptr;  ///< Of a getelementptr that becomes a sum.
};

void replaceRetyped(Instruction& instruction, Value* replacement) {
  instruction.mutateType(replacement->getType());
  instruction.replaceAllUsesWith(replacement);
  instruction.eraseFromParent();
}

class Retyper {
 public:
  Retyper(Instance& instance, Roles& roles, const target::Rules& rules)
      : instance_(instance), builder_(instance.function->getContext(), rules) {
    for (Instruction& instruction : llvm::instructions(*instance.function)) survey(instruction, roles);
  }

  void changeSignature() {
    if (instance_.keepsSignature) return;
    Function& old = *instance_.function;
    llvm::SmallVector<Type*> parameters;
    for (Argument& argument : old.args()) {
      if (isGeneric(argument.getType())) {
        argument.mutateType(builder_.typeFor(instance_.of(&argument)));
        if (argument.getType() != builder_.getPtrTy()) argument.removeAttr(llvm::Attribute::StructRet);
      }
      parameters.push_back(argument.getType());
    }
    Type* result = isGeneric(old.getReturnType()) ? builder_.typeFor(instance_.result) : old.getReturnType();
    instance_.function = &ir::changeSignature(old, llvm::FunctionType::get(result, parameters, false));
  }

  /// Every function has its new signature by now.
  void changeBody() {
    for (AllocaInst* slot : slots_) {
      slot->setAllocatedType(builder_.typeFor(instance_.of(slot)));
      slot->setAlignment(std::max(slot->getAlign(), slot->getDataLayout().getABITypeAlign(slot->getAllocatedType())));
    }
    for (const Site& site : sites_) {
      if (site.callee != nullptr) {
        site.instruction->mutateType(site.callee->function->getReturnType());
        llvm::cast<CallInst>(site.instruction)->setCalledFunction(site.callee->function);
      } else if (site.newType != nullptr) {
        site.instruction->mutateType(site.newType);
        if (!site.newType->isPointerTy()) site.instruction->dropUnknownNonDebugMetadata();  // Such as !nonnull.
      }
    }
    for (Instruction* cast : castsIn_) {
      if (cast->getType() == cast->getOperand(0)->getType()) replaceRetyped(*cast, cast->getOperand(0));
    }
    for (const Site& site : sites_) {
      if (!site.operands.empty()) adjust(site);
    }
    for (const Site& site : llvm::reverse(accesses_)) access(*site.instruction, site.operands);
  }

 private:
  void survey(Instruction& instruction, Roles& roles) {
    if (roles.isSlot(&instruction)) slots_.push_back(llvm::cast<AllocaInst>(&instruction));
    Site site{.instruction = &instruction, .callee = instance_.callees.lookup(&instruction)};
    llvm::SmallVector<Operand, 2> accessed;
    for (const Use& use : instruction.operands()) {
      if (!isGeneric(use->getType())) continue;
      const auto [role, accepted] = roles.of(use);
      Spaces spaces = instance_.of(use);
      if (role == Role::Accessed && isAmbiguous(spaces)) spaces &= accepted;  // Nothing writes to a constant.
      (role == Role::Accessed ? accessed : site.operands).push_back({use.getOperandNo(), role, spaces});
    }
    if (!accessed.empty()) accesses_.push_back({&instruction, accessed});
    if (isGeneric(instruction.getType())) {
      const bool isCast = llvm::isa<llvm::AddrSpaceCastInst>(instruction);
      if (isCast) castsIn_.push_back(&instruction);
      if (isCast || isDerived(&instruction, kWithinSpace) ||
          (llvm::isa<LoadInst>(instruction) && roles.isSlot(instruction.getOperand(0))))
        site.newType = builder_.typeFor(instance_.of(&instruction));
      if (auto* address = llvm::dyn_cast<llvm::GetElementPtrInst>(&instruction); address && site.newType->isIntegerTy())
        site.offset = offsetOf(*address);
    }
    if (!site.operands.empty() || site.newType != nullptr || site.callee != nullptr) sites_.push_back(std::move(site));
  }

  Value* offsetOf(llvm::GetElementPtrInst& address) {
    const llvm::DataLayout& layout = address.getDataLayout();
    const unsigned bits = layout.getIndexTypeSizeInBits(address.getType());
    llvm::SmallMapVector<Value*, llvm::APInt, 4> scaled;
    llvm::APInt fixed(bits, 0);
    address.collectOffset(layout, bits, scaled, fixed);
    builder_.SetInsertPoint(&address);
    Value* offset = builder_.getInt(fixed);
    for (const auto& [index, scale] : scaled) {
      Value* term = builder_.CreateMul(builder_.CreateSExtOrTrunc(index, offset->getType()), builder_.getInt(scale));
      offset = isZero(offset) ? term : builder_.CreateAdd(offset, term);
    }
    return builder_.CreateSExt(offset, builder_.getInt64Ty());
  }

  void adjust(const Site& site) {
    Instruction& instruction = *site.instruction;
    if (auto* phi = llvm::dyn_cast<PHINode>(&instruction)) return adjustPhi(*phi);
    builder_.SetInsertPoint(&instruction);
    if (Value* replacement = replacementFor(site)) return replaceRetyped(instruction, replacement);
    for (const Operand& operand : site.operands) {
      Use& use = instruction.getOperandUse(operand.number);
      use = builder_.convert(use, typeNeeded(site, operand));
    }
    if (auto* call = llvm::dyn_cast<CallInst>(&instruction)) fitCallee(*call);
  }

  void adjustPhi(PHINode& phi) {
    llvm::SmallDenseMap<BasicBlock*, Value*> converted;
    for (Use& input : phi.incoming_values()) {
      Value*& value = converted[phi.getIncomingBlock(input)];
      builder_.SetInsertPoint(phi.getIncomingBlock(input)->getTerminator());
      if (value == nullptr) value = builder_.convert(input, phi.getType());
      input = value;
    }
  }

  Type* typeNeeded(const Site& site, const Operand& operand) {
    const Instruction& instruction = *site.instruction;
    switch (operand.role) {
      case Role::Derived: return instruction.getType();
      case Role::Assigned: return llvm::cast<AllocaInst>(instruction.getOperand(1))->getAllocatedType();
      case Role::Passed: return site.callee->function->getArg(operand.number)->getType();
      case Role::Returned: return instance_.function->getReturnType();
      case Role::Compared: return builder_.typeFor(site.operands[0].spaces | site.operands[1].spaces);
      case Role::Printed: return builder_.typeFor(isAmbiguous(operand.spaces) ? kInGlobal : operand.spaces);
      default: return builder_.getPtrTy(kGenericSpace);
    }
  }

  /// Null if the instruction stays.
  Value* replacementFor(const Site& site) {
    const auto [number, role, spaces] = site.operands.front();
    Value* pointer = site.instruction->getOperand(number);
    Type* type = site.instruction->getType();
    if (site.offset != nullptr) return builder_.CreateAdd(builder_.convert(pointer, type), site.offset);
    switch (role) {
      case Role::Cast: return builder_.convert(pointer, type);
      case Role::Counted:
        if (pointer->getType()->isPointerTy() && site.instruction->getDataLayout().getPointerSizeInBits() < 64)
          return builder_.CreatePtrToInt(pointer, type);
        return builder_.CreateZExtOrTrunc(builder_.convert(pointer, builder_.getInt64Ty()), type);
      case Role::Tested: {
        const Spaces wanted = spacesOf(type->getPointerAddressSpace());
        return choose(pointer, spaces, wanted, builder_.convert(pointer, type), Constant::getNullValue(type));
      }
      case Role::Fenced:
      case Role::Classed: {
        // CLK_LOCAL_MEM_FENCE and CLK_GLOBAL_MEM_FENCE, which SPIR-V has eight bits higher.
        const unsigned shift = role == Role::Classed ? 8 : 0;
        Value* others = choose(pointer, spaces, kInPrivate, builder_.getInt32(0), builder_.getInt32(2U << shift));
        return choose(pointer, spaces, kInLocal, builder_.getInt32(1U << shift), others);
      }
      default: return nullptr;
    }
  }

  Value* choose(Value* pointer, Spaces spaces, Spaces wanted, Value* ifWanted, Value* otherwise) {
    if ((spaces & wanted) == 0) return otherwise;
    if (spaces == wanted) return ifWanted;
    Value* isWanted =
        builder_.CreateICmpEQ(builder_.tagOf(pointer), builder_.getInt32(TagBuilder::tagFor(onlySpace(wanted))));
    return builder_.CreateSelect(isWanted, ifWanted, otherwise);
  }

  void access(Instruction& instruction, llvm::ArrayRef<Operand> operands) {
    if (operands.empty()) {
      if (auto* call = llvm::dyn_cast<CallInst>(&instruction)) fitCallee(*call);
      return;
    }
    const Operand operand = operands.front();
    // Global memory is the default, since its addresses may have any bits.
    llvm::SmallVector<unsigned> spaces;
    for (const Spaces one : {kInPrivate, kInLocal, kInConstant, kInGlobal}) {
      if ((operand.spaces & one) != 0 || (one == kInGlobal && spaces.empty())) spaces.push_back(onlySpace(one));
    }
    builder_.SetInsertPoint(&instruction);
    Value* pointer = instruction.getOperand(operand.number);
    Value* tag = spaces.size() > 1 ? builder_.tagOf(pointer) : nullptr;
    const auto arms = repeatInArms(instruction, tag, llvm::map_to_vector(spaces, TagBuilder::tagFor));
    for (const auto [arm, space] : llvm::zip(arms, spaces)) {
      builder_.SetInsertPoint(arm);
      arm->setOperand(operand.number, builder_.forAccess(pointer, space));
      access(*arm, operands.drop_front());
    }
  }

  static void fitCallee(CallInst& call) {
    const Function* callee = call.getCalledFunction();
    if (callee != nullptr && callee->isDeclaration()) redeclareCallee(call);
  }

  Instance& instance_;
  TagBuilder builder_;
  std::vector<Site> sites_;
  std::vector<Site> accesses_;
  std::vector<Instruction*> castsIn_;
  std::vector<AllocaInst*> slots_;
};

}  // namespace

void retype(llvm::ArrayRef<Instance*> instances, Roles& roles, const target::Rules& rules) {
  std::deque<Retyper> retypers;
  for (Instance* instance : instances) retypers.emplace_back(*instance, roles, rules);
  for (Retyper& retyper : retypers) retyper.changeSignature();
  for (Retyper& retyper : retypers) retyper.changeBody();
}

}  // namespace ocl2spv::passes::emulate::generic
