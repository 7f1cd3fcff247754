// An object points to its virtual table with a global pointer, which nothing tells from any other. So the tables move
// to one array in constant memory, and their addresses become numbers that no buffer has. Each load of a word that may
// be from a table first tests its address.
#include "passes/emulate/function_pointers/dispatch.h"

#include <cstdint>
#include <optional>
#include <vector>

#include "ir/virtual_tables.h"
#include "passes/emulate/passes.h"

namespace ocl2spv::passes::emulate::pointers {
namespace {

/// Above the 48 bits of a processor's addresses, and below those in which a generic pointer has its tag.
constexpr std::uint64_t kFirstTableAddress = std::uint64_t{0xff} << 48;
constexpr unsigned kTableWordBytes = 8;
constexpr llvm::StringLiteral kGatheredTables = "ocl2spv.virtual_tables";

/// `typeid` reads the word before the first slot.
bool mayReadTypeInformation(const Instruction& instruction) {
  const auto* load = llvm::dyn_cast<LoadInst>(&instruction);
  if (load == nullptr || !load->getType()->isPointerTy()) return false;
  const llvm::DataLayout& layout = load->getDataLayout();
  llvm::APInt offset(layout.getIndexTypeSizeInBits(load->getPointerOperandType()), 0);
  const Value* base = load->getPointerOperand()->stripAndAccumulateConstantOffsets(layout, offset, true);
  return -offset == layout.getPointerSize() && llvm::isa<LoadInst, llvm::SelectInst, PHINode>(base);
}

/// Unset if the table holds anything but numbers of that width.
std::optional<std::vector<std::uint64_t>> wordsOfTable(const GlobalVariable& table) {
  std::vector<std::uint64_t> words;
  for (llvm::SmallVector<const Constant*> pending{table.getInitializer()}; !pending.empty();) {
    const Constant* part = pending.pop_back_val();
    Type* type = part->getType();
    if (type->isAggregateType()) {
      for (auto i = static_cast<unsigned>(memberCount(type)); i-- > 0;) pending.push_back(part->getAggregateElement(i));
      continue;
    }
    if (llvm::Operator::getOpcode(part) == Instruction::IntToPtr) part = llvm::cast<Constant>(part->getOperand(0));
    const auto* number = llvm::dyn_cast<ConstantInt>(part);
    if (!(type->isPointerTy() || type->isIntegerTy(64)) || (number == nullptr && !part->isNullValue())) return {};
    words.push_back(number != nullptr ? number->getLimitedValue() : 0);
  }
  return words;
}

bool mayReadTable(const LoadInst& load) {
  if (!load.isSimple() || !(load.getType()->isPointerTy() || load.getType()->isIntegerTy(64))) return false;
  const Value* base = baseOf(load.getPointerOperand());
  const auto* argument = llvm::dyn_cast<Argument>(base);
  const unsigned space = base->getType()->getPointerAddressSpace();
  // Clang keeps a table's address in a global pointer. Older ones have it in a generic one.
  return (space == kGlobalSpace || space == kGenericSpace) &&
         (argument == nullptr || !isKernel(*argument->getParent()));
}

void defineRead(Builder& body, Function& helper, GlobalVariable& tables, llvm::Align alignment) {
  const std::uint64_t bytes = tables.getValueType()->getArrayNumElements() * kTableWordBytes;
  Value* offset =
      body.CreateSub(body.CreatePtrToInt(helper.getArg(0), body.getInt64Ty()), body.getInt64(kFirstTableAddress));
  BasicBlock* inTable = body.newBlock();
  BasicBlock* elsewhere = body.newBlock();
  body.CreateCondBr(body.CreateICmpULT(offset, body.getInt64(bytes)), inTable, elsewhere);
  body.SetInsertPoint(inTable);
  Value* slot = body.CreateGEP(body.getInt64Ty(), &tables, body.CreateUDiv(offset, body.getInt64(kTableWordBytes)));
  body.CreateRet(body.CreateBitOrPointerCast(body.CreateLoad(body.getInt64Ty(), slot), helper.getReturnType()));
  body.SetInsertPoint(elsewhere);
  body.CreateRet(body.CreateAlignedLoad(helper.getReturnType(), helper.getArg(0), alignment));
}

}  // namespace

void dropUnreadTypeInformation(llvm::Module& module) {
  const auto isDescription = [](const Value& value) { return value.getName().starts_with("_ZTI"); };
  if (llvm::none_of(module.globals(), isDescription)) return;
  for (Function& function : module) {
    if (function.getName() == "__dynamic_cast" || llvm::any_of(llvm::instructions(function), mayReadTypeInformation))
      return;
  }
  for (GlobalVariable& table : module.globals()) {
    const auto* parts = isVirtualTable(table) && table.hasInitializer()
                            ? llvm::dyn_cast<llvm::ConstantStruct>(table.getInitializer())
                            : nullptr;
    if (parts == nullptr || !llvm::all_of(parts->operand_values(), llvm::IsaPred<llvm::ConstantArray>)) continue;
    llvm::SmallVector<Constant*> newParts;
    for (const Value* part : parts->operand_values()) {
      llvm::SmallVector<Constant*> entries;
      for (const Use& entry : llvm::cast<Constant>(part)->operands()) {
        const bool isDropped = isDescription(*entry->stripPointerCasts());
        entries.push_back(isDropped ? Constant::getNullValue(entry->getType()) : llvm::cast<Constant>(entry));
      }
      newParts.push_back(llvm::ConstantArray::get(llvm::cast<llvm::ArrayType>(part->getType()), entries));
    }
    table.setInitializer(llvm::ConstantStruct::get(parts->getType(), newParts));
  }
}

void gatherVirtualTables(Job& job) {
  llvm::Module& module = job.module;
  if (module.getDataLayout().getPointerSize() != kTableWordBytes) return;
  llvm::IntegerType* word = Type::getInt64Ty(module.getContext());
  std::vector<std::uint64_t> words;
  std::vector<Constant*> addresses;
  for (GlobalVariable& table : llvm::make_early_inc_range(module.globals())) {
    if (!isVirtualTable(table) || !table.isConstant() || !table.hasInitializer() ||
        table.getAddressSpace() != kGlobalSpace) {
      continue;
    }
    const auto own = wordsOfTable(table);
    if (!own) continue;
    Constant* number = ConstantInt::get(word, kFirstTableAddress + words.size() * kTableWordBytes);
    table.replaceAllUsesWith(addresses.emplace_back(ConstantExpr::getIntToPtr(number, table.getType())));
    table.eraseFromParent();
    llvm::append_range(words, *own);
  }
  if (addresses.empty()) return;
  unpackNumberTables(job, addresses);
  addVariable(module, kConstantSpace, llvm::ConstantDataArray::get(module.getContext(), words), kGatheredTables);
}

}  // namespace ocl2spv::passes::emulate::pointers

void ocl2spv::passes::emulate::redirectTableReads(Job& job) {
  using namespace pointers;
  GlobalVariable* tables = job.module.getNamedGlobal(kGatheredTables);
  if (tables == nullptr) return;
  llvm::SmallVector<LoadInst*> loads;
  for (Function& function : job.module) {
    for (Instruction& instruction : llvm::instructions(function)) {
      auto* load = llvm::dyn_cast<LoadInst>(&instruction);
      if (load != nullptr && mayReadTable(*load)) loads.push_back(load);
    }
  }
  Builder& builder = job.builder;
  for (LoadInst* load : loads) {
    builder.prepareToReplace(*load);
    const llvm::Align alignment = std::min(load->getAlign(), llvm::Align(kTableWordBytes));
    load->replaceAllUsesWith(
        builder.callHelper("read_word" + std::to_string(alignment.value()), load->getType(), load->getPointerOperand(),
                           [&](Builder& body, Function& helper) { defineRead(body, helper, *tables, alignment); }));
    load->eraseFromParent();
  }
}
