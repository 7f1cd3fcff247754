// The one walk that this stage makes over instructions, right after each body is read and while it is in the cache.
#include "input/reach.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/DebugProgramInstruction.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Metadata.h>
#include <llvm/Support/Error.h>

#include <string>
#include <utility>
#include <vector>

#include "input/depth.h"
#include "input/failure.h"
#include "ir/address_spaces.h"
#include "ir/calls.h"
#include "ir/types.h"
#include "ir/virtual_tables.h"
#include "mangle/signature.h"
#include "support/input_limits.h"

namespace ocl2spv::input {
namespace {

// Constants that hold others. A variable's initialiser is not part of its address, but an alias's aliasee is.
bool isCompound(const llvm::Value* value) {
  return llvm::isa<llvm::Constant>(value) && !llvm::isa<llvm::ConstantData, llvm::GlobalObject>(value);
}

[[noreturn]] void failIn(const llvm::GlobalValue& global, Code code, const std::string& problem) {
  const bool isFunction = llvm::isa<llvm::Function>(global);
  fail(code, global.getParent()->getModuleIdentifier(),
       (isFunction ? "function " : "variable ") + quote(mangle::describe(global.getName())) + " " + problem,
       isFunction ? global.getName() : "");
}

class NestingCheck {
 public:
  bool isTooDeep(const llvm::Value* constant) {
    const auto appendParts = [](const llvm::Value* whole, std::vector<const llvm::Value*>& parts) {
      for (const llvm::Value* part : llvm::cast<llvm::User>(whole)->operands()) {
        if (part && isCompound(part)) parts.push_back(part);
      }
    };
    return isCompound(constant) && constants_.measure(constant, appendParts) > kMaxNesting;
  }

  bool isTooDeep(const llvm::Metadata* metadata) {
    bool holdsDeepConstant = false;
    const auto append = [&](const llvm::Metadata* part, std::vector<const llvm::MDNode*>& parts) {
      if (const auto* node = llvm::dyn_cast_if_present<llvm::MDNode>(part)) parts.push_back(node);
      const auto* constant = llvm::dyn_cast_if_present<llvm::ConstantAsMetadata>(part);
      if (constant && isTooDeep(constant->getValue())) holdsDeepConstant = true;
    };
    const auto appendParts = [&](const llvm::MDNode* whole, std::vector<const llvm::MDNode*>& parts) {
      for (const llvm::Metadata* part : whole->operands()) append(part, parts);
    };
    if (const auto* node = llvm::dyn_cast_if_present<llvm::MDNode>(metadata)) {
      return nodes_.measure(node, appendParts) > kMaxMetadataNesting || holdsDeepConstant;
    }
    const auto* constant = llvm::dyn_cast_if_present<llvm::ConstantAsMetadata>(metadata);
    return constant && isTooDeep(constant->getValue());
  }

  [[nodiscard]] std::uint64_t treeSize(const llvm::Value* constant) const { return constants_.treeSize(constant); }
  [[nodiscard]] std::uint64_t largestConstant() const { return constants_.largestTree(); }

 private:
  DepthMeter<const llvm::Value*> constants_;
  DepthMeter<const llvm::MDNode*> nodes_;
};

class Reach {
 public:
  Reach(const Symbols& symbols, Purpose purpose, bool keepsDebugInfo, Budget& budget)
      : symbols_(symbols), purpose_(purpose), keepsDebugInfo_(keepsDebugInfo), budget_(budget) {}

  /// Checks what the reader has built before any body, reached or not, since freeing it recurses too.
  void checkModule(llvm::Module& module) {
    for (llvm::GlobalValue& global : module.global_values()) {
      current_ = &global;
      for (const llvm::Value* operand : global.operands()) {
        if (operand) check(operand);
      }
    }
    // LLVM's verifier walks what each alias stands for as a tree.
    for (const llvm::GlobalAlias& alias : module.aliases()) {
      budget_.spend(nesting_.treeSize(alias.getAliasee()));
      if (!budget_.isSpent()) continue;
      fail(Code::LimitExceeded, module.getModuleIdentifier(),
           budget_.refusalOf("the alias " + quote(alias.getName())).what());
    }
    for (const llvm::NamedMDNode& list : module.named_metadata()) {
      if (llvm::none_of(list.operands(), [&](const llvm::MDNode* node) { return nesting_.isTooDeep(node); })) continue;
      fail(Code::LimitExceeded, module.getModuleIdentifier(),
           "the metadata " + quote(list.getName()) + " nests deeper than " + metadataLimit());
    }
  }

  void follow(llvm::ArrayRef<llvm::GlobalValue*> roots) {
    for (llvm::GlobalValue* root : roots) add(root);
    while (!pending_.empty()) {
      llvm::Constant* constant = pending_.back();
      pending_.pop_back();
      noteType(*constant);
      if (auto* global = llvm::dyn_cast<llvm::GlobalValue>(constant)) visit(*global);
      if (llvm::isa<llvm::BlockAddress>(constant)) {
        failIn(*llvm::cast<llvm::BlockAddress>(constant)->getFunction(), Code::UnsupportedConstruct,
               "has a label whose address is taken, which SPIR-V cannot express");
      }
      for (llvm::Value* operand : constant->operands()) {
        if (llvm::isa_and_present<llvm::Constant>(operand)) add(llvm::cast<llvm::Constant>(operand));
      }
    }
  }

  /// An address that a program calls may have been taken by code that it does not reach, as when two kernels of one
  /// source become two modules. So this reads all bodies, and follows every function whose address they take.
  void followTakenAddresses(std::span<Unit> units) {
    isOnlyChecking_ = true;
    for (const Unit& unit : units) {
      for (llvm::Function& function : *unit.module) {
        if (!contains(function)) visit(function);
      }
    }
    isOnlyChecking_ = false;
    std::vector<llvm::GlobalValue*> roots;
    for (const Unit& unit : units) {
      for (llvm::GlobalValue& global : unit.module->global_values()) {
        if (ir::isVirtualTable(global) && !global.isDeclaration()) roots.push_back(&global);
        auto* function = llvm::dyn_cast<llvm::Function>(&global);
        if (function == nullptr || ir::isKernel(*function)) continue;
        if (!function->hasFnAttribute(ir::kReferencedIndirectly) && ir::virtualSlotsOf(*function)) continue;
        if (function->isDeclaration())
          function = llvm::dyn_cast_if_present<llvm::Function>(symbols_.definitionOf(global));
        if (function == nullptr) continue;
        function->addFnAttr(ir::kPointedTo);
        roots.push_back(function);
      }
    }
    follow(roots);
  }

  [[nodiscard]] Sights sights() const {
    Sights all = sights_;
    all.vastConstants = nesting_.largestConstant() > budget_.limit();
    return all;
  }
  [[nodiscard]] bool contains(const llvm::GlobalValue& global) const { return reached_.contains(&global); }

 private:
  static std::string metadataLimit() { return "the limit of " + std::to_string(kMaxMetadataNesting); }

  void add(llvm::Constant* constant) {
    if (isOnlyChecking_) return;
    if (!llvm::isa<llvm::ConstantData>(constant) && reached_.insert(constant).second) pending_.push_back(constant);
  }

  void visit(llvm::GlobalValue& global) {
    current_ = &global;
    if (llvm::isa<llvm::GlobalIFunc>(global)) {
      failIn(global, Code::UnsupportedConstruct, "is an ifunc, which SPIR-V cannot express");
    }
    if (global.isDeclaration()) {
      if (llvm::GlobalValue* definition = symbols_.definitionOf(global)) add(definition);
    }
    if (auto* function = llvm::dyn_cast<llvm::Function>(&global)) read(*function);
    if (auto* object = llvm::dyn_cast<llvm::GlobalObject>(&global)) {
      if (!keepsDebugInfo_) object->eraseMetadata(llvm::LLVMContext::MD_dbg);
      attachments_.clear();
      object->getAllMetadata(attachments_);
      for (const auto& attachment : attachments_) check(attachment.second);
    }
  }

  void read(llvm::Function& function) {
    if (llvm::Error error = function.materialize()) {
      failIn(function, Code::DamagedInput,
             "is damaged in the bitcode (" + toString(std::move(error)) + "); compile or copy the file again");
    }
    for (const llvm::Argument& argument : function.args()) noteType(argument);
    bool hasDebugInfo = function.getSubprogram() != nullptr;
    for (llvm::BasicBlock& block : function) {
      for (llvm::Instruction& instruction : block) {
        hasDebugInfo |= static_cast<bool>(instruction.getDebugLoc());
        if (!keepsDebugInfo_ && instruction.hasDbgRecords()) instruction.dropDbgRecords();
        for (llvm::Value* operand : instruction.operands()) visitOperand(operand);
        note(instruction);
        budget_.poll();
        // Only an optimiser reads this promise, which most accesses carry. LLVM's table of attachments then stays
        // small, which saves a fifth of a large module's memory and the cache misses of every later look-up.
        if (purpose_ == Purpose::Translation) instruction.setMetadata(llvm::LLVMContext::MD_tbaa, nullptr);
        if (instruction.hasMetadata() || instruction.DebugMarker) visitMetadata(instruction);
      }
    }
    if (!keepsDebugInfo_ && hasDebugInfo) llvm::stripDebugInfo(function);
  }

  void noteType(const llvm::Value& value) {
    const auto* pointer = llvm::dyn_cast<llvm::PointerType>(value.getType()->getScalarType());
    if (pointer == nullptr) return;
    sights_.genericPointers |= pointer->getAddressSpace() == ir::kGenericSpace;
    sights_.localPointers |= pointer->getAddressSpace() == ir::kLocalSpace;
  }

  void note(const llvm::Instruction& instruction) {
    noteType(instruction);
    if (const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction)) {
      sights_.indirectCalls |= !llvm::isa<llvm::GlobalValue, llvm::InlineAsm>(call->getCalledOperand());
      sights_.inlineAssembly |= call->isInlineAsm();
    } else if (const auto* variable = llvm::dyn_cast<llvm::AllocaInst>(&instruction)) {
      sights_.lateAllocas |= !variable->isStaticAlloca();
      sights_.privateArrays |= variable->getAllocatedType()->getNumContainedTypes() != 0;
    } else if (const auto* step = llvm::dyn_cast<llvm::GetElementPtrInst>(&instruction)) {
      sights_.byteSteps |= step->getNumIndices() == 1 && ir::isArrayOfBytes(step->getSourceElementType());
    }
  }

  void visitOperand(llvm::Value* operand) {
    if (auto* constant = llvm::dyn_cast_if_present<llvm::Constant>(operand)) {
      if (llvm::isa<llvm::ConstantData>(constant)) return noteType(*constant);
      check(constant);
      add(constant);
    } else if (const auto* wrapper = llvm::dyn_cast_if_present<llvm::MetadataAsValue>(operand)) {
      check(wrapper->getMetadata());
    }
  }

  void visitMetadata(llvm::Instruction& instruction) {
    if (keepsDebugInfo_ && instruction.getDebugLoc()) check(instruction.getDebugLoc().getAsMDNode());
    if (instruction.hasMetadataOtherThanDebugLoc()) {
      attachments_.clear();
      instruction.getAllMetadataOtherThanDebugLoc(attachments_);
      for (const auto& attachment : attachments_) check(attachment.second);
    }
    for (const llvm::DbgRecord& record : instruction.getDbgRecordRange()) {
      check(record.getDebugLoc().getAsMDNode());
      if (const auto* variable = llvm::dyn_cast<llvm::DbgVariableRecord>(&record)) {
        check(variable->getRawVariable());
        check(variable->getRawLocation());
      } else {
        check(llvm::cast<llvm::DbgLabelRecord>(record).getRawLabel());
      }
    }
  }

  void check(const llvm::Value* constant) {
    if (!nesting_.isTooDeep(constant)) return;
    failIn(*current_, Code::LimitExceeded,
           "has a constant that nests deeper than the limit of " + std::to_string(kMaxNesting));
  }

  void check(const llvm::Metadata* metadata) {
    if (!nesting_.isTooDeep(metadata)) return;
    failIn(*current_, Code::LimitExceeded, "has metadata that nests deeper than " + metadataLimit());
  }

  const Symbols& symbols_;
  Purpose purpose_;
  bool keepsDebugInfo_;
  Budget& budget_;
  bool isOnlyChecking_ = false;
  Sights sights_;
  NestingCheck nesting_;
  const llvm::GlobalValue* current_ = nullptr;
  llvm::DenseSet<const llvm::Constant*> reached_;
  std::vector<llvm::Constant*> pending_;
  llvm::SmallVector<std::pair<unsigned, llvm::MDNode*>> attachments_;
};

}  // namespace

Sights keepReached(std::span<Unit> units, const Symbols& symbols, const Roots& roots, bool keepsDebugInfo,
                   Budget& budget) {
  Reach reach(symbols, roots.purpose, keepsDebugInfo, budget);
  for (const Unit& unit : units) {
    llvm::NamedMDNode* compileUnits = unit.module->getNamedMetadata("llvm.dbg.cu");
    if (compileUnits && !keepsDebugInfo) compileUnits->eraseFromParent();
    reach.checkModule(*unit.module);
  }
  reach.follow(roots.globals);
  if (reach.sights().indirectCalls && !roots.isLibrary) reach.followTakenAddresses(units);
  for (const Unit& unit : units)
    ir::eraseAllBut(*unit.module, [&](const llvm::GlobalValue& global) { return reach.contains(global); });
  return reach.sights();
}

}  // namespace ocl2spv::input
