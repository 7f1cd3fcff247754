#include "lower/debug/annotator.h"

#include <llvm/ADT/SmallVector.h>

#include <utility>

#include "ir/function_marks.h"
#include "lower/context.h"
#include "lower/function_writer.h"

namespace ocl2spv::lower::debug {

using spirv::Id;
using spirv::Literal;

namespace {

// A device without the extension refuses a module that imports the instruction set.
bool keepsMoreThanLines(const Context& context) {
  constexpr target::Feature kExtension = "cl_khr_spirv_extended_debug_info";
  const Options& options = context.options;
  if (options.debugInfo < DebugInfo::Full || context.module.isShader()) return false;
  const target::Rules& rules = context.module.rules();
  if (options.debugFormat != DebugFormat::OpenCl100)
    return rules.allowsSpirvExtension("SPV_KHR_non_semantic_info") || rules.allowsVersion(spirv::version1(6));
  const bool isAskedFor = options.debugInfo == DebugInfo::Forced || options.debugPointees;
  return isAskedFor ? rules.allowsOpenClFeature(kExtension) : rules.promisesOpenClFeature(kExtension);
}

}  // namespace

std::unique_ptr<Annotator> Annotator::makeIfWanted(Context& context) {
  if (context.options.debugInfo == DebugInfo::None) return nullptr;
  if (context.module.rules().has("linked-lines") && context.isLibrary && context.options.target.device &&
      context.options.debugInfo == DebugInfo::Full && !keepsMoreThanLines(context)) {
    return nullptr;
  }
  for (const llvm::Function& function : context.source) {
    const llvm::DISubprogram* subprogram = function.getSubprogram();
    if (!function.isDeclaration() && subprogram != nullptr && subprogram->getUnit() != nullptr) {
      return std::make_unique<Annotator>(context, *subprogram->getUnit());
    }
  }
  return nullptr;
}

Annotator::Annotator(Context& context, const llvm::DICompileUnit& unit) : context_(context), files_(context.module) {
  if (keepsMoreThanLines(context)) scopes_.emplace(context, files_, unit);
}

void Annotator::beginFunction(const llvm::Function& function) {
  function_ = &function;
  dominators_.reset();
}

void Annotator::annotate(FunctionWriter& writer, const llvm::Instruction& instruction) {
  if (function_->getSubprogram() == nullptr) return;
  if (scopes_) {
    if (&instruction == &function_->front().front()) scopes_->define(*function_);
    for (const llvm::DbgVariableRecord& record : llvm::filterDbgVars(instruction.getDbgRecordRange())) {
      describe(writer, record, instruction);
    }
  }
  if (!llvm::isa<llvm::AllocaInst>(instruction)) moveTo(instruction.getDebugLoc());
}

void Annotator::moveTo(const llvm::DILocation* location) {
  spirv::Module& module = context_.module;
  if (std::exchange(block_, module.currentBlock()) != block_) location_ = nullptr;
  // A driver's LLVM refuses a call without a location, so an instruction that has none keeps the one before it.
  if (location == nullptr && location_ == nullptr) {
    location = llvm::DILocation::get(function_->getContext(), 0, 0, function_->getSubprogram());
  }
  if (location == nullptr || location == location_) return;
  const llvm::DILocation* previous = std::exchange(location_, location);

  const bool changesScope = previous == nullptr || previous->getScope() != location->getScope() ||
                            previous->getInlinedAt() != location->getInlinedAt();
  if (scopes_ && changesScope) {
    Fields operands{scopes_->scope(location->getScope())};
    if (location->getInlinedAt() != nullptr) operands.emplace_back(scopes_->inlinedAt(*location->getInlinedAt()));
    scopes_->records().emit(OpenCLDebugInfo100DebugScope, operands);
  }
  module.emitVoid(spv::Op::OpLine,
                  {files_.name(location->getFile()), Literal{location->getLine()}, Literal{location->getColumn()}});
}

void Annotator::describe(FunctionWriter& writer, const llvm::DbgVariableRecord& record, const llvm::Instruction& next) {
  const llvm::Value* value = record.hasArgList() ? nullptr : record.getVariableLocationOp(0);
  Id expression = scopes_->expression(*record.getExpression());
  Id location;
  if (record.isAddressOfVariable()) {
    if (value != nullptr) value = value->stripPointerCasts();
    if (!expression || !llvm::isa_and_nonnull<llvm::AllocaInst, llvm::Argument>(value)) return;
    // The validator takes no array that grows the stack here.
    const auto* alloca = llvm::dyn_cast<llvm::AllocaInst>(value);
    if (alloca != nullptr && !alloca->isStaticAlloca() && function_->hasFnAttribute(kGrowsStack)) return;
    location = writer.written(value).id;
    if (!location) return;
  } else {
    if (expression) location = currentValue(writer, value, next);
    // Saying that the value is gone keeps a debugger from showing the one before.
    if (!location) {
      location = context_.module.undefined(context_.module.intType(32)).id;
      expression = scopes_->expression(*llvm::DIExpression::convertToUndefExpression(record.getExpression()));
      if (!expression) return;
    }
  }
  moveTo(record.getDebugLoc());
  scopes_->records().emit(record.isAddressOfVariable() ? OpenCLDebugInfo100DebugDeclare : OpenCLDebugInfo100DebugValue,
                          {scopes_->variable(*record.getVariable()), location, expression});
}

// None if the value cannot be named here: unlike LLVM, SPIR-V holds debug instructions to the rule of dominance.
Id Annotator::currentValue(FunctionWriter& writer, const llvm::Value* value, const llvm::Instruction& next) {
  if (value == nullptr) return {};
  if (llvm::isa<llvm::ConstantInt, llvm::ConstantFP, llvm::ConstantDataVector, llvm::ConstantPointerNull>(value)) {
    // A type that only debug information has must not bring a capability in.
    const bool isDeclared =
        context_.types.isDeclared(value->getType()) && !value->getType()->getScalarType()->isHalfTy();
    return isDeclared ? context_.constants.get(*llvm::cast<llvm::Constant>(value)).id : Id{};
  }
  const auto* definition = llvm::dyn_cast<llvm::Instruction>(value);
  if (definition != nullptr && definition->getParent() != next.getParent()) {
    if (!dominators_) dominators_.emplace(const_cast<llvm::Function&>(*function_));
    if (!dominators_->dominates(definition->getParent(), next.getParent())) return {};
  }
  const spirv::Value written = writer.written(value);
  // Only an image instruction may name a sampled image.
  return written.id && written.type.opcode() != spv::Op::OpTypeSampledImage ? written.id : Id{};
}

void Annotator::describeGlobals() {
  if (!scopes_) return;
  for (const llvm::GlobalVariable& variable : context_.source.globals()) {
    if (variable.isDeclaration()) continue;
    llvm::SmallVector<llvm::DIGlobalVariableExpression*, 1> descriptions;
    variable.getDebugInfo(descriptions);
    // A description of a fragment would claim the whole of the source's variable.
    if (descriptions.size() != 1 ||
        (descriptions[0]->getExpression() != nullptr && descriptions[0]->getExpression()->isFragment()))
      continue;
    scopes_->addGlobal(*descriptions[0]->getVariable(), context_.constants.get(variable).id);
  }
}

}  // namespace ocl2spv::lower::debug
