#include "lower/function_writer.h"

#include <llvm/ADT/STLExtras.h>

#include "lower/built_in_variables.h"
#include "lower/debug/annotator.h"
#include "lower/instructions.h"
#include "lower/shader/memory.h"
#include "lower/shader/structure.h"

namespace ocl2spv::lower {

using enum spv::Op;

FunctionWriter::FunctionWriter(Context& context, debug::Annotator* annotator)
    : context_(context),
      annotator_(annotator),
      hasBuiltInVariables_(llvm::any_of(context.source.globals(), isBuiltInVariable)) {}

void FunctionWriter::write(const llvm::Function& function) {
  record_ = &context_.functions.get(function);
  values_.clear();
  expressions_.clear();
  casts_.clear();
  kept_.clear();
  mergeBlocks_.clear();
  nextPhiEdge_ = 0;

  const auto parameters = context_.functions.begin(*record_, record_->id);
  for (const auto [argument, parameter] : llvm::zip(function.args(), parameters)) values_[&argument] = parameter;
  if (annotator_ != nullptr) annotator_->beginFunction(function);
  plan_.make(function, module());
  context_.aliasScopes.beginFunction(function, plan_);
  module().isShader() ? writeStructured(*this) : writeBlocks();
  record_->inputs = module().endFunction();
  record_->resources = context_.resources.takeUsed();
}

void FunctionWriter::writeBlocks() {
  for (const llvm::BasicBlock* block : plan_.order()) writeBlock(*block);
  for (const spirv::Id label : mergeBlocks_) {
    module().beginBlock(label);
    module().emitVoid(OpUnreachable);
  }
  for (const BlockPlan::PhiEdge& edge : plan_.edges()) {
    module().patch(edge.position, edge.value);
    module().patch(edge.position + 1, edge.predecessor);
  }
}

void FunctionWriter::writeBody(const llvm::BasicBlock& block) {
  block_ = &block;
  for (auto next = block.getFirstNonPHIIt(); !next->isTerminator(); ++next) writeReporting(*next);
}

void FunctionWriter::define(const llvm::Value& source, Value value) {
  values_.try_emplace(&source, value);
  if (kept_.empty()) return;
  if (const auto kept = kept_.find(&source); kept != kept_.end() && !value.type.isPointer()) {
    kept->second = module().variable(value.type);
    module().emitVoid(OpStore, {kept->second, value});
  }
}

void FunctionWriter::writeBlock(const llvm::BasicBlock& block) {
  block_ = &block;
  module().beginBlock(plan_[&block].label);
  auto instruction = block.begin();
  for (; llvm::isa<llvm::PHINode>(*instruction); ++instruction) writeReporting(*instruction);
  if (plan_[&block].loopHints != nullptr) {
    if (const spirv::Id merge = writeLoopHeader(*this, block)) mergeBlocks_.push_back(merge);
  }
  for (; instruction != block.end(); ++instruction) writeReporting(*instruction);
}

void FunctionWriter::writeReporting(const llvm::Instruction& instruction) {
  context_.budget.poll();
  try {
    writeAndRecord(instruction);
  } catch (const Refusal& refusal) {
    context_.reporter.report(refusal, instruction);
  }
}

void FunctionWriter::writeAndRecord(const llvm::Instruction& instruction) {
  if (annotator_ != nullptr && !llvm::isa<llvm::PHINode>(instruction)) annotator_->annotate(*this, instruction);
  if (instruction.isTerminator()) {
    supplyPhiOperands();
    writeTerminator(*this, instruction);
    return;
  }
  const std::uint32_t firstNewId = module().bound();
  Value result;
  if (const auto* phi = llvm::dyn_cast<llvm::PHINode>(&instruction)) {
    result = writePhi(*phi);
  } else if (hasBuiltInVariables_ && accessesBuiltInVariable(instruction)) {
    result = writeBuiltInAccess(*this, instruction);
  } else {
    result = writeInstruction(*this, instruction);
  }
  if (!result) return;
  define(instruction, result);
  // Some instructions come to nothing and hand on an older value, which is not theirs to annotate.
  if (result.id.word < firstNewId || module().isConstant(result.id)) return;
  decorateResult(*this, instruction, result);
  if (context_.options.keepNames && instruction.hasName()) module().name(result.id, instruction.getName());
}

Value FunctionWriter::writePhi(const llvm::PHINode& phi) {
  const std::span<BlockPlan::PhiEdge> rest = plan_.edges().subspan(nextPhiEdge_);
  const std::span edges(rest.begin(), std::ranges::find_if(rest, [&](const auto& edge) { return edge.phi != &phi; }));
  nextPhiEdge_ += edges.size();
  const llvm::SmallVector<spirv::Operand, 8> placeholders(2 * edges.size(), spirv::Id{});
  const Value result = emit(OpPhi, typeOf(phi), {placeholders});
  for (std::size_t i = 0; i < edges.size(); ++i) edges[i].position = module().position() - 2 * (edges.size() - i);
  return result;
}

// A cast that a phi's operand needs goes at the end of the predecessor.
void FunctionWriter::supplyPhiOperands() {
  for (std::uint32_t index = plan_[block_].firstOutgoingEdge; index != BlockPlan::kNoEdge;) {
    BlockPlan::PhiEdge& edge = plan_.edges()[index];
    edge.value = operandAs(edge.incoming, typeOf(*edge.phi)).id;
    edge.predecessor = module().currentBlock();
    index = edge.nextOfPredecessor;
  }
}

Value FunctionWriter::operand(const llvm::Value* value) {
  if (const auto* constant = llvm::dyn_cast<llvm::Constant>(value)) return constantOperand(*constant);
  if (const Value variable = kept_.empty() ? Value{} : kept_.lookup(value))
    return emit(OpLoad, variable.type.element(), {variable});
  if (const auto known = values_.find(value); known != values_.end()) return known->second;
  // Its definition was refused, and a stand-in lets the walk go on to find other errors.
  if (context_.reporter.hasErrors()) return module().undefined(typeOf(*value));
  refuseBuiltInAddress();
}

Value FunctionWriter::constantOperand(const llvm::Constant& constant) {
  if (llvm::isa<llvm::ConstantData>(constant)) return context_.constants.get(constant);
  // Instructions, not OpSpecConstantOp: the address of local memory is no constant to a driver.
  if (const auto* expression = llvm::dyn_cast<llvm::ConstantExpr>(&constant)) {
    if (const Reusable known = expressions_.lookup(expression); isAvailable(known, expression)) return known.value;
    const Value value = writeAddressOperation(context_, *this, *llvm::cast<llvm::Operator>(expression));
    if (!module().isShader()) expressions_[expression] = {.value = value, .block = block_};
    return value;
  }
  if (const auto known = values_.find(&constant); known != values_.end()) return known->second;
  const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&constant);
  if (variable != nullptr && isBuiltInVariable(*variable)) refuseBuiltInAddress();
  const Value value = context_.constants.get(constant);
  if (context_.constants.holdsAddress(constant)) record_->addresses.push_back(&constant);
  values_.try_emplace(&constant, value);
  return value;
}

Value FunctionWriter::pointerTo(const llvm::Value* pointer, Type pointee) {
  const Value value = operand(pointer);
  if (value.type.element() == pointee) return value;
  if (module().isShader()) return shaderPointerTo(module(), *pointer, value, pointee);
  const Type type = module().pointerType(pointee, value.type.storage());
  if (llvm::isa<llvm::ConstantPointerNull>(pointer)) return module().null(type);
  Reusable& cast = casts_[{pointer, pointee.id().word}];
  if (!isAvailable(cast, pointer)) cast = {.value = emit(OpBitcast, type, {value}), .block = block_};
  return cast.value;
}

// Without a dominator tree, three blocks are known to dominate a use: its own, the entry and that of the definition.
bool FunctionWriter::isAvailable(const Reusable& reusable, const llvm::Value* source) const {
  if (reusable.block == nullptr) return false;
  if (reusable.block == block_ || reusable.block == plan_.order().front()) return true;
  const auto* definition = llvm::dyn_cast<llvm::Instruction>(source);
  return definition != nullptr && definition->getParent() == reusable.block;
}

}  // namespace ocl2spv::lower
