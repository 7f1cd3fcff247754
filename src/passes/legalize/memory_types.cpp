// A type that SPIR-V lacks must not shape memory, since its stand-in in registers has another size. Variables get a
// storage type of the same size, addresses are computed in bytes, and aggregates are accessed member by member.
#include <llvm/IR/GetElementPtrTypeIterator.h>

#include <string>

#include "passes/legalize/passes.h"

namespace ocl2spv::passes::legalize {
namespace {

class MemoryTypes {
 public:
  explicit MemoryTypes(FunctionJob& job) : builder_(job.builder), scanner_(job.scanner), storage_(job.storage) {}

  Value* rewrite(Instruction& instruction);
  llvm::AttributeList rewrite(llvm::AttributeList attributes, unsigned parameters);

 private:
  bool isOdd(const Type* type) { return (scanner_.of(type) & kOddInMemory) != 0; }
  Value* variable(AllocaInst& variable);
  Value* address(llvm::GetElementPtrInst& address);
  Value* load(Type* type, LoadInst& whole, std::uint64_t offset);
  void store(Value* value, StoreInst& whole, std::uint64_t offset);
  std::uint64_t memberOffset(Type* aggregate, unsigned index);

  Builder& builder_;
  Scanner& scanner_;
  Storage& storage_;
  unsigned membersVisited_ = 0;
};

Value* MemoryTypes::variable(AllocaInst& variable) {
  variable.setAllocatedType(storage_.typeFor(variable.getAllocatedType()));
  Value* count = variable.getArraySize();
  if (const auto* fixed = llvm::dyn_cast<ConstantInt>(count); fixed != nullptr && isOdd(count->getType())) {
    variable.setOperand(0, builder_.getInt64(fixed->getLimitedValue()));
  } else if (isOdd(count->getType())) {
    variable.setOperand(0, builder_.resize(count, builder_.layout().getPointerSizeInBits()));
  }
  return &variable;
}

Value* MemoryTypes::address(llvm::GetElementPtrInst& address) {
  const llvm::DataLayout& layout = builder_.layout();
  Type* offsetType = layout.getIndexType(address.getType());
  Value* offset = Constant::getNullValue(offsetType);
  for (auto step = llvm::gep_type_begin(address); step != llvm::gep_type_end(address); ++step) {
    Value* index = step.getOperand();
    if (llvm::StructType* fields = step.getStructTypeOrNull()) {
      const std::uint64_t field = llvm::cast<Constant>(index)->getUniqueInteger().getZExtValue();
      offset = builder_.add(offset, constantLike(offset, memberOffset(fields, field)));
      continue;
    }
    if (offsetType->isVectorTy() && !index->getType()->isVectorTy()) {
      index = builder_.CreateVectorSplat(laneCount(offsetType), index);
    }
    index = builder_.resize(index, bitsOf(offset), /*isSigned=*/true);
    Value* stride = constantLike(offset, step.getSequentialElementStride(layout));
    offset = builder_.add(offset, builder_.CreateMul(index, stride));
  }
  return builder_.CreatePtrAdd(address.getPointerOperand(), offset, "",
                               address.isInBounds() ? llvm::GEPNoWrapFlags::inBounds() : llvm::GEPNoWrapFlags::none());
}

std::uint64_t MemoryTypes::memberOffset(Type* aggregate, unsigned index) {
  if (++membersVisited_ > kMostSplitMembers) {
    throw Refusal(Code::LimitExceeded, "one load or store of an aggregate with odd types passes the limit of " +
                                           std::to_string(kMostSplitMembers) + " members");
  }
  return offsetOfMember(builder_.layout(), aggregate, index);
}

Value* MemoryTypes::load(Type* type, LoadInst& whole, std::uint64_t offset) {
  if (!type->isAggregateType() || !isOdd(type)) return builder_.loadPart(type, whole, offset);
  Values members;
  for (unsigned i = 0; i < memberCount(type); ++i) {
    members.push_back(load(llvm::ExtractValueInst::getIndexedType(type, i), whole, offset + memberOffset(type, i)));
  }
  return builder_.aggregate(type, members);
}

void MemoryTypes::store(Value* value, StoreInst& whole, std::uint64_t offset) {
  Type* type = value->getType();
  if (!type->isAggregateType() || !isOdd(type)) return builder_.storePart(value, whole, offset);
  for (unsigned i = 0; i < memberCount(type); ++i) {
    store(builder_.CreateExtractValue(value, i), whole, offset + memberOffset(type, i));
  }
}

llvm::AttributeList MemoryTypes::rewrite(llvm::AttributeList attributes, unsigned parameters) {
  llvm::LLVMContext& context = builder_.getContext();
  for (unsigned i = 0; i < parameters; ++i) {
    for (const auto kind : kPointeeAttributes) {
      if (!attributes.hasParamAttr(i, kind)) continue;
      Type* type = attributes.getParamAttr(i, kind).getValueAsType();
      if (!isOdd(type)) continue;
      llvm::AttrBuilder changed(context);
      changed.addTypeAttr(kind, storage_.typeFor(type));
      changed.addAlignmentAttr(attributes.getParamAlignment(i).value_or(builder_.layout().getABITypeAlign(type)));
      attributes = attributes.addParamAttributes(context, i, changed);
    }
  }
  return attributes;
}

Value* MemoryTypes::rewrite(Instruction& instruction) {
  membersVisited_ = 0;
  switch (instruction.getOpcode()) {
    case Instruction::Alloca: return variable(llvm::cast<AllocaInst>(instruction));
    case Instruction::GetElementPtr: return address(llvm::cast<llvm::GetElementPtrInst>(instruction));
    case Instruction::Load: return load(instruction.getType(), llvm::cast<LoadInst>(instruction), 0);
    case Instruction::Store: store(instruction.getOperand(0), llvm::cast<StoreInst>(instruction), 0); return nullptr;
    // A SPIR pointer holds nothing but an address.
    case Instruction::PtrToAddr: return builder_.CreatePtrToInt(instruction.getOperand(0), instruction.getType());
    default: {
      auto& call = llvm::cast<CallInst>(instruction);
      call.setAttributes(rewrite(call.getAttributes(), call.arg_size()));
      return &call;
    }
  }
}

}  // namespace

void rewriteMemoryTypes(FunctionJob& job) {
  MemoryTypes types(job);
  job.function->setAttributes(types.rewrite(job.function->getAttributes(), job.function->arg_size()));
  job.replaceEach(kMemoryTypes, [&](Instruction& instruction) { return types.rewrite(instruction); });
}

}  // namespace ocl2spv::passes::legalize
