// Clang reads the offset of a virtual base through a private pointer, although the table is in another space.
#include "passes/normalize/passes.h"

#include "ir/virtual_tables.h"

namespace ocl2spv::passes::normalize {
namespace {

/// The pointer that an optimiser has passed through an integer, or null.
Value* beforeRoundTrip(Value& pointer) {
  if (llvm::Operator::getOpcode(&pointer) != Instruction::IntToPtr) return nullptr;
  auto* number = llvm::dyn_cast<llvm::PtrToIntOperator>(llvm::cast<llvm::User>(pointer).getOperand(0));
  return number != nullptr ? number->getPointerOperand() : nullptr;
}

/// By its type, or else since the offset that it leads to is added to the object that it came from.
bool loadsTableAddress(const LoadInst& load, const LoadInst& offset) {
  if (const llvm::MDNode* tag = load.getMetadata(llvm::LLVMContext::MD_tbaa)) {
    const auto* type =
        tag->getNumOperands() != 0 ? llvm::dyn_cast_if_present<llvm::MDNode>(tag->getOperand(0)) : nullptr;
    return type != nullptr && type->getNumOperands() != 0 && type->getOperand(0) != nullptr &&
           type->getOperand(0).equalsStr("vtable pointer");
  }
  return llvm::any_of(offset.users(), [&](const llvm::User* user) {
    const auto* step = llvm::dyn_cast<llvm::GetElementPtrInst>(user);
    return step != nullptr && step->getPointerOperand()->stripInBoundsConstantOffsets() ==
                                  load.getPointerOperand()->stripInBoundsConstantOffsets();
  });
}

bool isTableAddress(Value& pointer, const LoadInst& offset, const Type* tableType) {
  const auto isSource = [&](Value* source) {
    if (const Value* original = beforeRoundTrip(*source)) return original->getType() == tableType;
    return llvm::isa<LoadInst>(source) && loadsTableAddress(*llvm::cast<LoadInst>(source), offset);
  };
  if (!llvm::isa<PHINode, llvm::SelectInst>(pointer)) return isSource(&pointer);
  return llvm::any_of(llvm::cast<llvm::User>(pointer).operand_values(), isSource);
}

Value* retyped(Value& table, Type* type, llvm::IRBuilder<>& builder) {
  if (Value* original = beforeRoundTrip(table)) return original;
  if (auto* load = llvm::dyn_cast<LoadInst>(&table))
    return llvm::IRBuilder<>(load).CreateAlignedLoad(type, load->getPointerOperand(), load->getAlign());
  const llvm::DataLayout& layout = builder.GetInsertBlock()->getDataLayout();
  return builder.CreateIntToPtr(builder.CreatePtrToInt(&table, layout.getIntPtrType(type)), type);
}

void repair(LoadInst& offset, Type* tableType) {
  auto* step = llvm::dyn_cast<llvm::GEPOperator>(offset.getPointerOperand());
  llvm::APInt distance(offset.getDataLayout().getIndexSizeInBits(0), 0);
  if (step == nullptr || !step->accumulateConstantOffset(offset.getDataLayout(), distance) || !distance.isNegative() ||
      !isTableAddress(*step->getPointerOperand(), offset, tableType)) {
    return;
  }
  llvm::IRBuilder<> builder(&offset);
  Value* table = retyped(*step->getPointerOperand(), tableType, builder);
  offset.setOperand(0, builder.CreatePtrAdd(table, builder.getInt(distance)));
  // A constructor that is run in advance could not read the address as a private one.
  auto* oldStep = llvm::dyn_cast<Instruction>(step);
  if (oldStep == nullptr || !oldStep->use_empty()) return;
  auto* oldTable = llvm::dyn_cast<LoadInst>(step->getPointerOperand());
  oldStep->eraseFromParent();
  if (oldTable != nullptr && oldTable->use_empty() && oldTable->isSimple()) oldTable->eraseFromParent();
}

}  // namespace

void repairVirtualBaseReads(Job& job) {
  llvm::Module& module = job.module;
  const auto table = llvm::find_if(module.globals(), isVirtualTable);
  if (table == module.global_end() || table->getAddressSpace() == 0) return;
  llvm::SmallVector<LoadInst*> offsets;
  for (Function& function : module) {
    for (Instruction& instruction : llvm::instructions(function)) {
      auto* load = llvm::dyn_cast<LoadInst>(&instruction);
      if (load != nullptr && load->getPointerAddressSpace() == 0 && load->getType()->isIntegerTy())
        offsets.push_back(load);
    }
  }
  for (LoadInst* offset : offsets) repair(*offset, table->getType());
}

}  // namespace ocl2spv::passes::normalize
