#include "lower/auxiliary_data.h"

#include <llvm/ADT/SmallVector.h>

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "ir/function_marks.h"
#include "ir/metadata.h"
#include "lower/context.h"

namespace ocl2spv::lower {
namespace {

struct AuxiliaryOpcodes {
  std::uint32_t metadata;
  std::uint32_t attribute;
};

constexpr AuxiliaryOpcodes kOfFunction{.metadata = 0, .attribute = 1};
constexpr AuxiliaryOpcodes kOfVariable{.metadata = 2, .attribute = 3};

class AuxiliaryData {
 public:
  explicit AuxiliaryData(Context& context) : context_(context), module_(context.module) {
    context.source.getMDKindNames(kinds_);
  }

  void describe(const llvm::GlobalObject& object, llvm::AttributeSet attributes, spirv::Id id,
                AuxiliaryOpcodes opcodes) {
    for (const llvm::Attribute attribute : attributes) {
      if (!attribute.isStringAttribute()) {
        add(opcodes.attribute, {id, module_.string(attribute.getAsString())});
      } else if (!attribute.getKindAsString().starts_with(kOwnMarkPrefix)) {
        std::vector<spirv::Operand> operands{id, module_.string(attribute.getKindAsString())};
        if (const llvm::StringRef value = attribute.getValueAsString(); !value.empty())
          operands.emplace_back(module_.string(value));
        add(opcodes.attribute, operands);
      }
    }
    llvm::SmallVector<std::pair<unsigned, llvm::MDNode*>> attachments;
    object.getAllMetadata(attachments);
    for (const auto& [kind, node] : attachments) {
      // These have instructions of their own.
      if (kind == llvm::LLVMContext::MD_dbg || kinds_[kind].starts_with("spirv.")) continue;
      if (const auto operands = operandsFor(id, kinds_[kind], *node)) {
        add(opcodes.metadata, *operands);
      } else {
        warnOfLoss(object, kinds_[kind]);
      }
    }
  }

 private:
  void add(std::uint32_t opcode, spirv::Operands operands) {
    if (!set_) set_ = module_.extendedSet("NonSemantic.AuxData");
    module_.extendedAfterFunctions(set_, opcode, operands);
  }

  std::optional<std::vector<spirv::Operand>> operandsFor(spirv::Id id, llvm::StringRef kind, const llvm::MDNode& node) {
    std::vector<spirv::Operand> operands{id, module_.string(kind)};
    for (unsigned i = 0; i < node.getNumOperands(); ++i) {
      if (llvm::isa_and_present<llvm::MDString>(operandAt(&node, i))) {
        operands.emplace_back(module_.string(stringAt(&node, i)));
        continue;
      }
      const llvm::Constant* constant = constantAt(&node, i);
      if (!llvm::isa_and_present<llvm::ConstantData>(constant)) return std::nullopt;
      try {
        operands.emplace_back(context_.constants.get(*constant));
      } catch (const Refusal&) {
        return std::nullopt;
      }
    }
    return operands;
  }

  void warnOfLoss(const llvm::GlobalObject& object, llvm::StringRef kind) {
    context_.reporter.add({.severity = Severity::Warning,
                           .code = Code::UnsupportedConstruct,
                           .message = "the metadata !" + kind.str() + " of " + mangle::sourceName(object.getName()) +
                                      " is not preserved, since it holds more than strings and numbers"});
  }

  Context& context_;
  spirv::Module& module_;
  spirv::Id set_;
  llvm::SmallVector<llvm::StringRef, 64> kinds_;
};

}  // namespace

void writeAuxiliaryData(Context& context) {
  AuxiliaryData data(context);
  for (const FunctionRecord& record : context.functions.records()) {
    if (record.source == nullptr || !record.id) continue;
    data.describe(*record.source, record.source->getAttributes().getFnAttrs(), record.id, kOfFunction);
  }
  for (const llvm::GlobalVariable& variable : context.source.globals()) {
    if (!context.constants.holdsAddress(variable)) continue;  // It was not written.
    data.describe(variable, variable.getAttributes(), context.constants.get(variable).id, kOfVariable);
  }
}

}  // namespace ocl2spv::lower
