// A driver joins the accesses to p[i] and p[i + 1] only if it knows that the sum does not wrap, which SPIR-V can say
// only from version 1.4 on. Adding at the width of an address needs no such promise.
#include <llvm/IR/Operator.h>

#include "ir/address_spaces.h"
#include "lower/instructions.h"

#include <cstdint>

namespace ocl2spv::lower {
namespace {

constexpr unsigned kDeepestConstant = 3;

bool holdsConstant(const llvm::Value* sum, unsigned depth) {
  if (llvm::isa<llvm::ConstantInt>(sum)) return true;
  const auto* addition = llvm::dyn_cast<llvm::BinaryOperator>(sum);
  return addition != nullptr && depth < kDeepestConstant && addition->getOpcode() == llvm::Instruction::Add &&
         addition->hasNoSignedWrap() &&
         llvm::any_of(
             addition->operand_values(), [&](const llvm::Value* term) { return holdsConstant(term, depth + 1); });
}

struct IndexSum {
  llvm::SmallVector<const llvm::Value*, 4> terms;
  std::uint64_t constant = 0;

  void add(const llvm::Value* term, unsigned depth) {
    if (const auto* number = llvm::dyn_cast<llvm::ConstantInt>(term)) {
      constant += number->getSExtValue();
    } else if (holdsConstant(term, depth)) {
      for (const llvm::Value* part : llvm::cast<llvm::User>(term)->operand_values()) add(part, depth + 1);
    } else {
      terms.push_back(term);
    }
  }
};

bool indexesGlobalMemory(const llvm::User* user) {
  const auto* address = llvm::dyn_cast<llvm::GEPOperator>(user);
  return address != nullptr && address->getPointerAddressSpace() == kGlobalSpace;
}

}  // namespace

spirv::Value writeIndexSum(FunctionWriter& writer, const llvm::SExtInst& index) {
  if (!index.getSrcTy()->isIntegerTy(32) || !holdsConstant(index.getOperand(0), 0) ||
      !llvm::all_of(index.users(), indexesGlobalMemory))
    return {};
  IndexSum sum;
  sum.add(index.getOperand(0), 0);
  const spirv::Type type = writer.typeOf(index);
  spirv::Value total;
  const auto append = [&](spirv::Value term) {
    total = total ? writer.emit(spv::Op::OpIAdd, type, {total, term}) : term;
  };
  for (const llvm::Value* term : sum.terms) append(writer.emit(spv::Op::OpSConvert, type, {writer.operand(term)}));
  append(writer.module().constant(type, sum.constant));
  return total;
}

}  // namespace ocl2spv::lower
