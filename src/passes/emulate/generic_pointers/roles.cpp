#include "passes/emulate/generic_pointers/roles.h"

#include <variant>

#include "builtins/registry/table.h"

namespace ocl2spv::passes::emulate::generic {
namespace {

Spaces acceptedBy(builtins::Spaces pattern) {
  return (pattern.meets(builtins::kPrivate) ? kInPrivate : 0) | (pattern.meets(builtins::kGlobal) ? kInGlobal : 0) |
         (pattern.meets(builtins::kConstant) ? kInConstant : 0) | (pattern.meets(builtins::kLocal) ? kInLocal : 0);
}

/// For the builtins that are about the generic space itself.
std::optional<Role> questionIn(const builtins::Writes& writes, const Function& declaration) {
  using enum spv::Op;
  const auto* custom = std::get_if<builtins::Custom>(&writes);
  const auto* plain = std::get_if<builtins::Instruction>(&writes);
  const spv::Op opcode = custom != nullptr ? custom->opcodes[0] : (plain != nullptr ? plain->opcode : OpNop);
  const Type* result = declaration.getReturnType();
  if (opcode == OpGenericPtrMemSemantics) {
    if (!result->isIntegerTy(32)) return Role::Refused;
    return custom != nullptr ? Role::Fenced : Role::Classed;
  }
  if (opcode != OpGenericCastToPtr && opcode != OpGenericCastToPtrExplicit) return std::nullopt;
  if (!result->isPointerTy() || isGeneric(result)) return Role::Refused;
  return opcode == OpGenericCastToPtr ? Role::Cast : Role::Tested;
}

/// The registry knows which parameters are addresses, and in which spaces. Any other pointer is only a value.
Usage usageOfParameter(const mangle::Signature& signature, const Argument& parameter) {
  const Function& declaration = *parameter.getParent();
  if (parameter.hasStructRetAttr()) return {Role::Accessed, kInWritable};
  const unsigned place = parameter.getArgNo() - (declaration.hasStructRetAttr() ? 1 : 0);
  Usage usage{Role::Escapes, 0};
  builtins::forEachRow(signature.stem(), [&](const builtins::Row& row) {
    for (const builtins::Overload& overload : row.overloads) {
      const builtins::Pattern pattern =
          place < overload.parameters.size() ? overload.parameters[place] : builtins::Pattern{};
      if (overload.takesMore && pattern == builtins::Pattern{}) usage.role = Role::Printed;
      if (!pattern.spaces.empty()) usage = {Role::Accessed, usage.accepted | acceptedBy(pattern.spaces)};
    }
    if (const auto question = questionIn(row.writes, declaration); question && place == 0) usage.role = *question;
  });
  // Such a builtin gives an address within its argument, which would have to change its space too.
  const bool derives = usage.role == Role::Accessed && isGeneric(declaration.getReturnType()) &&
                       writes(&declaration, spv::Op::OpAccessChain);
  return derives ? Usage{Role::Refused} : usage;
}

}  // namespace

Usage Roles::of(const Use& use) {
  const auto& user = *llvm::cast<Instruction>(use.getUser());
  if (isDerived(&user, kWithinSpace) || llvm::isa<llvm::GetElementPtrInst>(user)) return {Role::Derived};
  switch (user.getOpcode()) {
    case Instruction::Ret: return {Role::Returned};
    case Instruction::ICmp: return {Role::Compared};
    case Instruction::PtrToInt:
    case Instruction::PtrToAddr: return {Role::Counted};
    case Instruction::AddrSpaceCast: return {Role::Cast};
    case Instruction::Load: return {Role::Accessed};
    case Instruction::Store:
      if (use.getOperandNo() == 1) return {Role::Accessed, kInWritable};
      return {isSlot(user.getOperand(1)) ? Role::Assigned : Role::Escapes};
    case Instruction::AtomicRMW:
    case Instruction::AtomicCmpXchg: return {use.getOperandNo() == 0 ? Role::Accessed : Role::Escapes, kInWritable};
    case Instruction::Call: return ofArgument(llvm::cast<CallInst>(user), use);
    default: return {Role::Escapes};
  }
}

Usage Roles::ofArgument(const CallInst& call, const Use& use) {
  const Function* callee = call.getCalledFunction();
  if (callee == nullptr || !call.isArgOperand(&use)) return {Role::Escapes};
  if (copiedCallee(call) != nullptr) return {Role::Passed};
  if (llvm::isa<llvm::MemCpyInst>(call))
    return {Role::Accessed, use.getOperandNo() == 0 ? kInWritable : kInWritable | kInConstant};
  if (!callee->isDeclaration() || isImport(*callee) || llvm::isa<Function>(use->stripPointerCasts()))
    return {Role::Escapes};
  const llvm::ArrayRef<Usage> usages = *builtinUsages(*callee);
  return use.getOperandNo() < usages.size() ? usages[use.getOperandNo()] : Usage{Role::Printed};
}

Function* Roles::copiedCallee(const Instruction& instruction) const {
  Function* callee = definedCallee(&instruction);
  if (callee == nullptr || callee->isVarArg() || isKernel(*callee)) return nullptr;
  if (job_.isLibrary && callee->isInterposable()) return nullptr;
  return llvm::any_of(callee->getFunctionType()->subtypes(), isGeneric) ? callee : nullptr;
}

bool Roles::isSlot(const Value* address) {
  const auto* variable = llvm::dyn_cast<AllocaInst>(address);
  if (variable == nullptr) return false;
  const auto [entry, isNew] = slots_.try_emplace(variable);
  if (isNew) entry->second = isGeneric(variable->getAllocatedType()) && isPointerSlot(*variable);
  return entry->second;
}

const Roles::Usages& Roles::builtinUsages(const Function& declaration) {
  const auto [entry, isNew] = declarations_.try_emplace(&declaration);
  if (!isNew) return entry->second;
  const mangle::Signature signature = mangle::parse(declaration.getName());
  const auto isThis = [&](const CustomBuiltin& one) {
    return one.name == signature.name || one.name == declaration.getName();
  };
  const bool isCustom = llvm::any_of(job_.options.customBuiltins, isThis);
  if (!isCustom && !builtins::writesOf(signature).empty()) {
    entry->second.emplace();
    for (const Argument& parameter : declaration.args())
      entry->second->push_back(usageOfParameter(signature, parameter));
  } else if (isCustom || declaration.isIntrinsic() || builtins::looksLikeBuiltin(signature)) {
    entry->second.emplace(declaration.arg_size(), Usage{Role::Refused});  // A driver would not know our tags.
  }
  return entry->second;
}

}  // namespace ocl2spv::passes::emulate::generic
