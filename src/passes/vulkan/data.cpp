// A shader has no variables in global memory. Their bytes become data that the host puts in a buffer.
#include "passes/vulkan/passes.h"

#include <cstring>

#include "ir/variable_uses.h"

namespace ocl2spv::passes::vulkan {
namespace {

/// The module spells out each byte, zeros too.
constexpr std::uint64_t kMostDataBytes = 16 << 20;

constexpr target::Feature kVariables = "__opencl_c_program_scope_global_variables";

class DataWriter {
 public:
  explicit DataWriter(Job& job) : interface_(job.vulkan), layout_(job.builder.layout()) {}

  void place(const GlobalVariable& variable) {
    const llvm::Align alignment = variable.getAlign().value_or(layout_.getABITypeAlign(variable.getValueType()));
    const std::uint64_t offset = llvm::alignTo(interface_.data.size(), alignment);
    const std::uint64_t size = std::max<std::uint64_t>(layout_.getTypeAllocSize(variable.getValueType()), 1);
    if (size > kMostDataBytes || offset + size > kMostDataBytes) {
      throw Refusal(Code::LimitExceeded, "for Vulkan, the program-scope variables and constants can have at most " +
                                             std::to_string(kMostDataBytes) + " bytes together");
    }
    offsets_[&variable] = offset;
    interface_.data.resize(llvm::alignTo(offset + size, 4));
  }

  [[nodiscard]] std::uint32_t offsetOf(const GlobalVariable& variable) const { return offsets_.at(&variable); }

  void write(Constant& whole, std::uint64_t start) {
    forEachMember(whole, layout_, [&](Constant& part, std::uint64_t offset) {
      writePart(part, start + offset);
      return true;
    });
  }

 private:
  void writePart(Constant& part, std::uint64_t offset) {
    if (part.isNullValue() || llvm::isa<llvm::UndefValue>(part)) return;
    if (const auto* data = llvm::dyn_cast<llvm::ConstantDataSequential>(&part)) {
      llvm::copy(data->getRawDataValues(), &interface_.data.at(offset));
    } else if (part.getType()->isVectorTy()) {
      for (unsigned lane = 0; lane < laneCount(part.getType()); ++lane)
        writePart(*part.getAggregateElement(lane),
                  offset + lane * layout_.getTypeStoreSize(part.getType()->getScalarType()));
    } else if (const auto* integer = llvm::dyn_cast<ConstantInt>(&part)) {
      writeBits(integer->getValue(), offset);
    } else if (const auto* number = llvm::dyn_cast<llvm::ConstantFP>(&part)) {
      writeBits(number->getValue().bitcastToAPInt(), offset);
    } else {
      writeAddress(part, offset);
    }
  }

  void writeBits(const llvm::APInt& bits, std::uint64_t offset) {
    llvm::StoreIntToMemory(bits, &interface_.data.at(offset), llvm::divideCeil(bits.getBitWidth(), 8));
  }

  void writeAddress(Constant& part, std::uint64_t offset) {
    llvm::APInt step(64, 0);
    const Value* base = &part;
    const bool fits = layout_.getTypeSizeInBits(part.getType()) == 64;
    while (fits && llvm::isa<ConstantExpr>(base)) {
      const auto& expression = *llvm::cast<ConstantExpr>(base);
      const auto* address = llvm::dyn_cast<llvm::GEPOperator>(base);
      const bool keepsBits =
          expression.isCast() && layout_.getTypeSizeInBits(expression.getOperand(0)->getType()) == 64;
      if (address != nullptr ? !address->accumulateConstantOffset(layout_, step) : !keepsBits) break;
      base = expression.getOperand(0);
    }
    if (llvm::isa<ConstantInt, llvm::ConstantPointerNull>(base)) {
      writeBits(llvm::isa<ConstantInt>(base) ? step + llvm::cast<ConstantInt>(base)->getValue() : step, offset);
    } else if (const auto* variable = llvm::dyn_cast<GlobalVariable>(base); offsets_.contains(variable)) {
      interface_.relocations.push_back(
          {static_cast<std::uint32_t>(offset), static_cast<std::uint32_t>(offsetOf(*variable) + step.getZExtValue())});
    } else {
      throw notImplemented("this expression in an initialiser for Vulkan");
    }
  }

  VulkanInterface& interface_;
  const llvm::DataLayout& layout_;
  llvm::DenseMap<const GlobalVariable*, std::uint32_t> offsets_;
};

bool isData(const GlobalVariable& variable) {
  return variable.hasInitializer() &&
         llvm::is_contained({kGlobalSpace, kConstantSpace, kDeviceSpace, kHostSpace}, variable.getAddressSpace());
}

/// Those that the code can reach, in the module's order.
llvm::SmallVector<GlobalVariable*> usedData(llvm::Module& module) {
  llvm::SetVector<const Constant*> reached;
  llvm::SmallVector<GlobalVariable*> used;
  for (GlobalVariable& variable : module.globals()) {
    if (isData(variable) && !VariableUses(&variable).functions().empty()) reached.insert(&variable);
  }
  for (std::size_t i = 0; i < reached.size(); ++i) {
    for (const Value* part : reached[i]->operand_values()) {
      if (!llvm::isa<llvm::ConstantData, Function>(part)) reached.insert(llvm::cast<Constant>(part));
    }
  }
  for (GlobalVariable& variable : module.globals()) {
    if (isData(variable) && reached.contains(&variable)) used.push_back(&variable);
  }
  return used;
}

void checkHostAccess(Job& job, const GlobalVariable& variable) {
  for (const RequestedDecoration& request : requestedDecorations(variable.getMetadata(kDecorationsKind), variable)) {
    if (!isHostAccess(request.decoration)) continue;
    job.reporter.add({.severity = Severity::Warning,
                      .code = Code::TargetLacksFeature,
                      .message = "on Vulkan, the host cannot reach the variable " +
                                 mangle::sourceName(variable.getName()) + " by its name"});
  }
}

void redirectUses(Builder& builder, llvm::ArrayRef<GlobalVariable*> variables, const DataWriter& writer) {
  const VariableUses uses(variables);
  for (Function* function : uses.functions()) {
    uses.computeHolders(*function);
    builder.SetInsertPoint(function->front().begin());
    builder.SetCurrentDebugLocation({});
    Value* start = sharedValue(builder, PushConstantKind::DataAddress);
    llvm::DenseMap<Value*, Value*> addresses;
    for (Instruction& instruction : llvm::instructions(*function)) {
      for (Use& operand : instruction.operands()) {
        if (!uses.isVariable(operand)) continue;
        Value*& address = addresses[operand];
        if (address == nullptr) {
          Value* offset = builder.getInt64(writer.offsetOf(*llvm::cast<GlobalVariable>(operand)));
          address = builder.CreateIntToPtr(builder.add(start, offset), operand->getType());
        }
        operand = address;
      }
    }
  }
}

}  // namespace

void gatherData(Job& job) {
  const llvm::SmallVector<GlobalVariable*> variables = usedData(job.module);
  DataWriter writer(job);
  const GlobalVariable* current = nullptr;
  try {
    for (const GlobalVariable* variable : variables) {
      writer.place(*(current = variable));
      checkHostAccess(job, *variable);
      if (job.vulkan.data.size() > kDataBytesInOneString && !job.rules.allowsOpenClFeature(kVariables)) {
        throw Refusal(Code::LimitExceeded, "for Vulkan, the constants can have at most " +
                                               std::to_string(kDataBytesInOneString) +
                                               " bytes together, unless the host takes program-scope variables");
      }
    }
    for (GlobalVariable* variable : variables) {
      current = variable;
      writer.write(*variable->getInitializer(), writer.offsetOf(*variable));
      job.vulkan.writesData |=
          (!variable->isConstant() && variable->getAddressSpace() != kConstantSpace) || !job.vulkan.relocations.empty();
      if (job.vulkan.writesData) job.rules.checkOpenClFeature(kVariables);
    }
  } catch (const Refusal& refusal) {
    return job.reporter.report(refusal, *current);
  }
  redirectUses(job.builder, variables, writer);
  eraseAllBut(job.module, [](llvm::GlobalValue& one) {
    return !llvm::isa<GlobalVariable>(one) || !isData(llvm::cast<GlobalVariable>(one));
  });
}

}  // namespace ocl2spv::passes::vulkan
