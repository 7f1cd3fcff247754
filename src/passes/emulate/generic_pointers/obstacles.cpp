
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/DebugProgramInstruction.h>

#include <string>

#include "passes/emulate/generic_pointers/inference.h"

namespace ocl2spv::passes::emulate::generic {
namespace {

/// The variable that holds the pointer, or else the one that it points into.
std::string describePointer(Value* pointer) {
  if (auto* load = llvm::dyn_cast<LoadInst>(pointer); load && llvm::isa<AllocaInst>(load->getOperand(0))) {
    const auto variables = llvm::findDVRDeclares(load->getOperand(0));
    if (!variables.empty()) return "the pointer " + variables.front()->getVariable()->getName().str();
  }
  Value* object = pointer->stripInBoundsOffsets();
  for (Value* value : {pointer, object}) {
    llvm::SmallVector<llvm::DbgVariableRecord*> records;
    if (!llvm::isa<Constant>(value)) llvm::findDbgUsers(value, records);
    const bool isObject = llvm::isa<AllocaInst, GlobalVariable>(value);
    const std::string name = (records.empty() ? value->getName() : records.front()->getVariable()->getName()).str();
    if (!name.empty()) return (isObject ? "a pointer to " : "the pointer ") + mangle::sourceName(name);
  }
  std::string text = "the pointer ";
  llvm::raw_string_ostream stream(text);
  pointer->printAsOperand(stream, /*PrintType=*/false);
  return text;
}

std::string describeSpaces(Spaces spaces) {
  if ((spaces & kInPrivate) != 0) return "private memory";
  if ((spaces & kInLocal) != 0) return "local memory";
  return (spaces & kInConstant) != 0 ? "a constant that the target can hold only in constant memory" : "global memory";
}

/// Empty if there is none.
std::string obstacleAt(const Use& use, Job& job, const Inference& inference, const Instance& instance, Roles& roles) {
  const auto [role, accepted] = roles.of(use);
  const Spaces spaces = instance.of(use);
  const auto* call = llvm::dyn_cast<CallInst>(use.getUser());
  // Only one of several spaces can be left out as impossible, since the others are not told apart in memory.
  const Spaces unfit = spaces & ~accepted & (isAmbiguous(spaces) ? ~kInConstant : ~0U);
  if (call != nullptr && (role == Role::Refused || (role == Role::Accessed && (unfit != 0 || accepted == 0))))
    return " is passed to " + mangle::sourceName(call->getCalledOperand()->getName());

  const bool becomesGlobal = (role == Role::Cast || role == Role::Tested) &&
                             spacesOf(use.getUser()->getType()->getPointerAddressSpace()) == kInGlobal;
  const bool leaves = escapes(use, role, instance);
  if ((spaces & kInConstant) != 0 && (becomesGlobal || (leaves && job.isLibrary))) {
    return " may point to " + describeSpaces(kInConstant) +
           (becomesGlobal ? ", and is cast to a global pointer" : ", and may reach another module");
  }
  if (leaves && inference.readsEscaped && (spaces & ~kInGlobal) != 0 &&
      job.module.getDataLayout().getPointerSizeInBits() < 64)
    return " may point to " + describeSpaces(spaces) +
           " and is stored or handed on, but 32 bits have no room for its space";
  return "";
}

bool reportFirst(Job& job, const Inference& inference, const Instance& instance, Roles& roles) {
  for (const Instruction& instruction : llvm::instructions(*instance.function)) {
    for (const Use& use : instruction.operands()) {
      const std::string obstacle = isGeneric(use->getType()) ? obstacleAt(use, job, inference, instance, roles) : "";
      if (obstacle.empty()) continue;
      job.reporter.report(MissingFeature("__opencl_c_generic_address_space, since " + describePointer(use) + obstacle),
                          *instance.function, instruction.getDebugLoc());
      return true;
    }
  }
  return false;
}

}  // namespace

bool reportObstacles(Job& job, const Inference& inference, Roles& roles) {
  llvm::SmallPtrSet<const Function*, 4> refused;
  for (const Instance* instance : inference.instances) {
    if (!refused.contains(instance->function) && reportFirst(job, inference, *instance, roles))
      refused.insert(instance->function);
  }
  return !refused.empty();
}

}  // namespace ocl2spv::passes::emulate::generic
