#include "lower/decorations.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/Instructions.h>

#include <algorithm>

#include "ir/metadata.h"
#include "support/refusal.h"

namespace ocl2spv::lower {

using spv::Decoration;

bool Decorator::isFirst(Decoration decoration, spirv::Operands operands) {
  // The specification also lets a pointer have a hint for each cache level, but the validator refuses the second.
  const bool repeats = decoration == Decoration::FuncParamAttr;
  const std::pair key{decoration, repeats ? operands.front().word : 0U};
  if (llvm::is_contained(written_, key)) return false;
  written_.push_back(key);
  return true;
}

void Decorator::add(Decoration decoration, std::optional<spirv::Operand> operand) {
  const auto operands = operand ? spirv::Operands(std::span<const spirv::Operand>(&*operand, 1)) : spirv::Operands();
  if (isFirst(decoration, operands)) module_.decorate(target_.id, decoration, operands);
}

void Decorator::addRequested(const RequestedDecoration& request, Reporter& reporter, const llvm::Value& source) {
  const Decoration decoration = request.decoration;
  if (isWrapHint(decoration)) return addWrapHint(decoration);
  if (isHostAccess(decoration)) return addHostAccess(request, reporter, source);
  if (isCacheControl(decoration) && !module_.rules().grantsCapability(newer::CacheControlsINTEL)) return;
  if (isFirst(decoration, {request.literals})) module_.decorate(target_.id, decoration, {request.literals});
}

void Decorator::addHostAccess(const RequestedDecoration& request, Reporter& reporter, const llvm::Value& variable) {
  if (!isFirst(newer::HostAccessINTEL, {})) return;
  const bool writesDraft = !module_.rules().allowsCapability(newer::GlobalVariableHostAccessINTEL);
  if (writesDraft && !module_.rules().allowsCapability(newer::GlobalVariableDecorationsINTEL)) {
    return reporter.add({.severity = Severity::Warning,
                         .code = Code::TargetLacksFeature,
                         .message = "the host cannot reach the variable " + mangle::sourceName(variable.getName()) +
                                    " by its name, since the target lacks SPV_INTEL_global_variable_host_access"});
  }
  // The draft counts Read, Write, ReadWrite, None; the published form starts with None.
  const std::uint32_t published =
      request.literals.front().word + (request.decoration == newer::DraftHostAccessINTEL ? 1 : 0);
  module_.decorate(target_.id, writesDraft ? newer::DraftHostAccessINTEL : newer::HostAccessINTEL,
                   {spirv::Literal{(published + (writesDraft ? 3 : 0)) % 4}}, request.text, {});
}

void Decorator::addAlignment(llvm::Align alignment) {
  add(Decoration::Alignment,
      spirv::Literal{static_cast<std::uint32_t>(std::min<std::uint64_t>(alignment.value(), 1U << 31))});
}

void Decorator::addWrapHint(Decoration decoration) {
  if (module_.takeWrapHints()) add(decoration);
}

Decorator Decorations::begin(spirv::Value target, const llvm::GlobalObject& source) {
  return begin(target, source, source.getMetadata(listKind_));
}

Decorator Decorations::begin(spirv::Value target, const llvm::Argument& source) {
  return begin(target, source, nodeAt(source.getParent()->getMetadata(parameterListsKind_), source.getArgNo()));
}

Decorator Decorations::begin(spirv::Value target, const llvm::Instruction& source) {
  return begin(target, source, source.getMetadata(listKind_));
}

Decorator Decorations::begin(spirv::Value target, const llvm::Value& source, const llvm::MDNode* list) {
  Decorator decorator(module_, target);
  for (const RequestedDecoration& request : requestedDecorations(list, source))
    decorator.addRequested(request, reporter_, source);
  return decorator;
}

}  // namespace ocl2spv::lower
