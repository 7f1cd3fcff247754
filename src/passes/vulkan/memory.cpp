// A shader can neither cast nor compute a pointer to private or local memory. So each region of such objects becomes an
// array of integers, and a pointer into it a number: that of the region above 32 bits, and an offset below.
#include "passes/vulkan/passes.h"

#include <llvm/ADT/SCCIterator.h>

#include "ir/variable_uses.h"
#include "passes/vulkan/memory/units.h"
#include "passes/vulkan/pieces.h"

namespace ocl2spv::passes::vulkan {
namespace {

/// Global memory takes any number or vector whose lanes are aligned.
class GlobalPieces final : public Pieces {
 public:
  GlobalPieces(Builder& builder, Instruction& access)
      : Pieces(builder, llvm::getLoadStoreAlignment(&access)), access_(access) {}

 private:
  [[nodiscard]] unsigned widest() const override { return 8; }
  [[nodiscard]] bool keepsTypes() const override { return true; }
  Value* readPiece(Type* type, std::uint64_t offset) override {
    return builder().loadPart(type, llvm::cast<LoadInst>(access_), offset);
  }
  void writePiece(Value* value, std::uint64_t offset) override {
    builder().storePart(value, llvm::cast<StoreInst>(access_), offset);
  }

  Instruction& access_;
};

void splitGlobalAccess(Builder& builder, Instruction& access) {
  const unsigned space = llvm::getLoadStoreAddressSpace(&access);
  Type* type = llvm::getLoadStoreType(&access);
  if (space == kPrivateSpace || space == kLocalSpace || access.isAtomic()) return;
  if (!type->isAggregateType() && !type->isTargetExtTy() &&
      llvm::getLoadStoreAlignment(&access) >= builder.layout().getTypeStoreSize(type->getScalarType())) {
    return;
  }
  builder.prepareToReplace(access);
  GlobalPieces pieces(builder, access);
  if (llvm::isa<StoreInst>(access)) pieces.write(access.getOperand(0));
  replaceAndErase(access, llvm::isa<LoadInst>(access) ? pieces.read(type) : nullptr);
}

void checkAllocasRunOnce(Builder& builder, Function& function) {
  for (auto blocks = llvm::scc_begin(&function); !blocks.isAtEnd(); ++blocks) {
    if (!blocks.hasCycle() && !function.hasFnAttribute(kGrowsStack)) continue;
    for (BasicBlock* block : *blocks) {
      const auto object = llvm::find_if(*block, llvm::IsaPred<AllocaInst>);
      if (object == block->end() || block->isEntryBlock()) continue;
      builder.prepareToReplace(*object);
      throw MissingFeature("a stack (not in Vulkan)").of("an alloca whose memory outlives a turn of its loop");
    }
  }
}

/// Also gives each kernel its own copy of the local variables, as allocas.
void prepare(Builder& builder, Function& function, const VariableUses& locals) {
  llvm::DenseMap<Value*, AllocaInst*> copies;
  for (Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
    const auto* intrinsic = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
    if (intrinsic != nullptr && intrinsic->isAssumeLikeIntrinsic() && intrinsic->getType()->isVoidTy()) {
      instruction.eraseFromParent();
      continue;
    }
    for (Use& operand : instruction.operands()) {
      if (!locals.isVariable(operand)) continue;
      const auto& variable = *llvm::cast<GlobalVariable>(operand);
      if (!llvm::isa<llvm::UndefValue>(variable.getInitializer()))
        throw Refusal(Code::UnsupportedConstruct, "local memory cannot be initialised");
      AllocaInst*& copy = copies[operand];
      const llvm::Align alignment =
          variable.getAlign().value_or(builder.layout().getABITypeAlign(variable.getValueType()));
      if (copy == nullptr)
        copy = new AllocaInst(variable.getValueType(), kLocalSpace, nullptr, alignment, variable.getName(),
                              function.front().begin());
      operand = copy;
    }
    if (llvm::isa<LoadInst, StoreInst>(instruction)) splitGlobalAccess(builder, instruction);
  }
}

/// Kernels share their arrays of one type, since the validation layer counts all the local memory of a module for each.
class LocalArrays {
 public:
  GlobalVariable* take(Function& kernel, Type* type) {
    llvm::SmallVector<GlobalVariable*>& arrays = arrays_[type];
    const unsigned place = taken_[{&kernel, type}]++;
    if (place == arrays.size())
      arrays.push_back(addVariable(*kernel.getParent(), kLocalSpace, llvm::UndefValue::get(type), "ocl2spv.region"));
    return arrays[place];
  }

 private:
  llvm::DenseMap<Type*, llvm::SmallVector<GlobalVariable*>> arrays_;
  llvm::DenseMap<std::pair<Function*, Type*>, unsigned> taken_;
};

class RegionPlacer {
 public:
  RegionPlacer(Builder& builder, LocalArrays& localArrays, const Region& region, std::uint64_t number)
      : builder_(builder),
        localArrays_(localArrays),
        region_(region),
        start_(number << 32),
        isLocal_(region.objects.front()->getAddressSpace() == kLocalSpace) {}

  void place() {
    Function* home = region_.objects.front()->getFunction();
    const bool isInOne =
        llvm::all_of(region_.objects, [&](const AllocaInst* one) { return one->getFunction() == home; }) &&
        llvm::all_of(region_.accesses, [&](const Access& one) { return one.instruction().getFunction() == home; });
    const auto [unitBytes, isContended] = chooseUnit();
    llvm::SmallVector<AllocaInst*> growing;
    const std::uint64_t end = placeFixedObjects(growing);
    std::uint64_t step = growing.empty() ? unitBytes : kLeastGrowthStep;
    for (const AllocaInst* object : growing) step = std::max(step, object->getAlign().value());
    if (llvm::alignTo(end, step) + step > kMostBytes) throw tooMuchMemory();
    const std::uint64_t bytes = llvm::alignTo(std::max<std::uint64_t>(end, growing.empty() ? 1 : 0), step);
    Units units{nullptr, llvm::ArrayType::get(builder_.getIntNTy(8 * unitBytes), bytes / unitBytes), isLocal_,
                isContended};
    llvm::MDNode* growth = placeGrowingObjects(growing, bytes, step);
    if (region_.accesses.empty()) return;
    if (isInOne && growth == nullptr && isLocal_) {
      units.array = localArrays_.take(*home, units.type);
    } else if (isInOne && growth == nullptr) {
      units.array = addVariable(*home, units.type);
    } else {
      GlobalVariable* array = addVariable(builder_.module(), isLocal_ ? kLocalSpace : kPrivateSpace,
                                          llvm::UndefValue::get(units.type), "ocl2spv.region");
      array->setMetadata(kGrowthKind, growth);
      units.array = array;
    }
    // From the last, since an atomic may split its block.
    for (const Access& access : llvm::reverse(region_.accesses)) rewriteAccess(builder_, access, units);
  }

 private:
  static constexpr std::uint64_t kMostBytes = INT32_MAX;
  /// A program may cast a local argument to a wider type than it declares.
  static constexpr std::uint64_t kLeastGrowthStep = 16;

  static Refusal tooMuchMemory() { return {Code::LimitExceeded, "its private or local memory passes 2 GiB"}; }

  /// In local memory a store of less than a unit needs a loop of exchanges, so only atomics make the unit any wider.
  std::pair<unsigned, bool> chooseUnit() {
    unsigned narrowest = 8;
    unsigned widest = 1;
    unsigned narrowestStore = 8;
    unsigned atomic = 0;
    for (const Access& access : region_.accesses) {
      auto [least, most] = widthsIn(builder_.layout(), access.type);
      if (access.isAtomic) atomic = std::max({atomic, most, 4U});
      if (!access.isAtomic)
        least = std::min<std::uint64_t>(least, llvm::getLoadStoreAlignment(&access.instruction()).value());
      if (access.isAtomic || llvm::isa<StoreInst>(access.instruction()))
        narrowestStore = std::min(narrowestStore, least);
      narrowest = std::min(narrowest, least);
      widest = std::max(widest, most);
    }
    const unsigned natural = narrowest == 8 ? 8 : std::min(widest, 4U);
    if (!isLocal_) return {natural, false};
    return atomic != 0 ? std::pair(atomic, narrowestStore < atomic)
                       : std::pair(std::min(natural, narrowestStore), false);
  }

  void setAddress(AllocaInst& object, Value* offset) {
    object.replaceAllUsesWith(
        builder_.CreateIntToPtr(builder_.add(builder_.getInt64(start_), offset), object.getType()));
    object.eraseFromParent();
  }

  /// No two kernels run in one work-item, so their objects share the start. Nothing is recursive, so each other has one
  /// place.
  std::uint64_t placeFixedObjects(llvm::SmallVector<AllocaInst*>& growing) {
    const auto isOfKernel = [](const AllocaInst* object) { return isKernel(*object->getFunction()); };
    llvm::SmallVector<AllocaInst*> objects(llvm::make_filter_range(region_.objects, isOfKernel));
    llvm::copy_if(region_.objects, std::back_inserter(objects), std::not_fn(isOfKernel));
    llvm::DenseMap<const Function*, std::uint64_t> kernelEnds;
    std::uint64_t end = 0;
    for (AllocaInst* object : objects) {
      builder_.prepareToReplace(*object);
      const std::optional<llvm::TypeSize> size = object->getAllocationSize(builder_.layout());
      if (!size) {
        growing.push_back(object);
        continue;
      }
      std::uint64_t& own = isKernel(*object->getFunction()) ? kernelEnds[object->getFunction()] : end;
      const std::uint64_t offset = llvm::alignTo(own, object->getAlign());
      if (*size > kMostBytes || offset + *size > kMostBytes) throw tooMuchMemory();
      own = offset + *size;
      end = std::max(end, own);
      setAddress(*object, builder_.getInt64(offset));
    }
    return end;
  }

  llvm::MDNode* placeGrowingObjects(llvm::ArrayRef<AllocaInst*> objects, std::uint64_t fixedBytes, std::uint64_t step) {
    struct Part {
      Value* id;
      Value* usual;
      std::uint64_t scale;
    };
    llvm::SmallVector<Part> parts;
    llvm::SmallVector<llvm::Metadata*> nodes;
    for (AllocaInst* object : objects) {
      builder_.prepareToReplace(*object);
      const auto* count = llvm::dyn_cast<CallInst>(object->getArraySize());
      const Function* callee = calleeOf(object->getArraySize());
      if (callee == nullptr ||
          (shaderCallOf(*callee) != ShaderCall::Specialised && !writes(callee, spv::Op::OpSpecConstant)) ||
          count->arg_size() != 2 || !llvm::all_of(count->args(), llvm::IsaPred<ConstantInt>)) {
        throw MissingFeature("a stack (not in Vulkan)").of("an alloca whose size is known only at run time");
      }
      Value* offset = builder_.getInt64(fixedBytes);
      for (const auto& [id, usual, scale] : parts) {
        Value* given = callShader(builder_, ShaderCall::Specialised, usual->getType(), {id, usual});
        Value* bytes = builder_.CreateMul(builder_.resize(given, 64), builder_.getInt64(scale));
        offset =
            builder_.add(offset, builder_.CreateAnd(builder_.add(bytes, builder_.getInt64(step - 1)), ~(step - 1)));
      }
      const Part& part = parts.emplace_back(Part{count->getArgOperand(0), count->getArgOperand(1),
                                                 builder_.layout().getTypeAllocSize(object->getAllocatedType())});
      nodes.push_back(llvm::MDNode::get(builder_.getContext(),
                                        {llvm::ValueAsMetadata::get(part.id), llvm::ValueAsMetadata::get(part.usual),
                                         llvm::ValueAsMetadata::get(builder_.getInt64(part.scale)),
                                         llvm::ValueAsMetadata::get(builder_.getInt64(step))}));
      setAddress(*object, offset);
    }
    return nodes.empty() ? nullptr : llvm::MDNode::get(builder_.getContext(), nodes);
  }

  Builder& builder_;
  LocalArrays& localArrays_;
  const Region& region_;
  std::uint64_t start_;
  bool isLocal_;
};

/// No object can be behind the pointer, so the access is never made.
void dropAccess(const Access& access) {
  Instruction& instruction = access.instruction();
  replaceAndErase(instruction, instruction.getType()->isVoidTy() ? nullptr : nothingOf(instruction.getType()));
}

void eraseUnusedAddresses(Function& function) {
  for (BasicBlock& block : llvm::reverse(function)) {
    for (Instruction& instruction : llvm::make_early_inc_range(llvm::reverse(block))) {
      if (llvm::isa<llvm::GetElementPtrInst, AllocaInst>(instruction) && instruction.use_empty())
        instruction.eraseFromParent();
    }
  }
}

}  // namespace

void placeMemory(Job& job) {
  const llvm::SmallVector<GlobalVariable*> variables = localVariables(job.module);
  const VariableUses locals(variables);
  const Function* current = nullptr;
  try {
    for (Function& function : job.module) {
      current = &function;
      if (function.isDeclaration()) continue;
      removeUnreachableBlocks(function);
      checkAllocasRunOnce(job.builder, function);
      prepare(job.builder, function, locals);
    }
    std::uint64_t number = 0;
    LocalArrays localArrays;
    for (const Region& region : findRegions(job.module)) {
      if (region.objects.empty()) {
        llvm::for_each(region.accesses, dropAccess);
        continue;
      }
      current = region.objects.front()->getFunction();
      RegionPlacer(job.builder, localArrays, region, ++number).place();
    }
  } catch (const Refusal& refusal) {
    return job.reporter.report(refusal, *current, job.builder.getCurrentDebugLocation());
  }
  llvm::for_each(job.module, eraseUnusedAddresses);
  eraseAllBut(job.module, [&](llvm::GlobalValue& one) { return !locals.isVariable(&one); });
}

}  // namespace ocl2spv::passes::vulkan
