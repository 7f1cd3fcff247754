#include "lower/entry_points.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/SmallVector.h>

#include <optional>
#include <string>
#include <vector>

#include "ir/calls.h"
#include "ir/metadata.h"
#include "lower/context.h"
#include "lower/execution_modes.h"
#include "lower/interfaces.h"
#include "spirv/facts.h"

namespace ocl2spv::lower {
namespace {

// SPIR-V cannot tell int from uint or keep a typedef, so runtimes read "kernel_arg_type.KERNEL.T0,T1," for them.
void writeArgumentStrings(Context& context, const llvm::Function& kernel) {
  for (const llvm::StringRef kind : {"kernel_arg_type", "kernel_arg_type_qual"}) {
    const llvm::MDNode* texts = kernel.getMetadata(kind);
    if (texts == nullptr || texts->getNumOperands() != kernel.arg_size() || kernel.arg_empty()) continue;
    std::string text = (kind + "." + kernel.getName() + ".").str();
    for (unsigned i = 0; i < kernel.arg_size(); ++i) text.append(stringAt(texts, i)).append(",");
    context.module.string(text);
  }
}

void writeForwarder(Context& context, const FunctionRecord& kernel) {
  spirv::Module& module = context.module;
  std::vector<spirv::Operand> operands{kernel.id};
  const auto parameters = context.functions.begin(kernel, kernel.entryId);
  module.beginBlock(module.newId());
  for (const auto [given, type] : llvm::zip_equal(parameters, kernel.type.members())) {
    operands.emplace_back(
        type.isBool() ? module.emit(spv::Op::OpINotEqual, type, {given, module.constant(given.type, 0)}) : given);
  }
  module.emit(spv::Op::OpFunctionCall, module.voidType(), operands);
  module.emitVoid(spv::Op::OpReturn);
  module.endFunction();
}

/// Only a kernel has execution modes. Those about its launch mean nothing for a helper.
void applyToHelper(Context& context, const llvm::Function& helper, const llvm::MDNode& request,
                   const ir::ModeRequests& requests) {
  if (integerAt(request, 1) == static_cast<std::uint64_t>(spv::ExecutionMode::ContractionOff))
    context.functions.get(helper).contraction.forbid();
  if (!changesFloats(request)) return;
  const auto isSame = [&](const llvm::MDNode* other) {
    return integerAt(*other, 1) == integerAt(request, 1) && integerAt(*other, 2) == integerAt(request, 2);
  };
  llvm::SetVector<const llvm::Function*> callers;
  callers.insert(&helper);
  for (std::size_t i = 0; i < callers.size(); ++i) {
    const llvm::Function& caller = *callers[i];
    context.budget.charge(1, "the search for the kernels that call a helper");
    if (isKernel(caller) ? llvm::none_of(requests.lookup(&caller), isSame) : isCalledFromOutside(caller)) {
      const std::string mode = spirv::describe(grammar::Kind::ExecutionMode, integerAt(request, 1).value_or(0));
      throw Refusal(Code::UnsupportedConstruct, "!spirv.ExecutionMode asks for " + mode +
                                                    ", which only a whole kernel can have, and " + sourceName(caller) +
                                                    " is no kernel with that mode");
    }
    for (const llvm::CallInst* call : directCalls(caller)) callers.insert(call->getFunction());
  }
}

}  // namespace

void applyModesOfHelpers(Context& context) {
  const ir::ModeRequests requests = ir::modeRequestsOf(context.source);
  for (const llvm::Function& function : context.source) {
    if (isKernel(function) || !requests.contains(&function)) continue;
    try {
      for (const llvm::MDNode* request : requests.at(&function)) applyToHelper(context, function, *request, requests);
    } catch (const Refusal& refusal) {
      context.reporter.report(refusal, function);
    }
  }
}

void writeEntryPoints(Context& context) {
  const ir::ModeRequests requests = ir::modeRequestsOf(context.source);
  std::optional<Interfaces> interfaces;
  for (const llvm::Function& function : context.source) {
    if (!isKernel(function) || function.isDeclaration()) continue;
    try {
      if (!function.hasName()) throw Refusal(Code::UnsupportedConstruct, "a kernel must have a name");
      FunctionRecord& kernel = context.functions.get(function);
      if (kernel.entryId != kernel.id) writeForwarder(context, kernel);
      writeExecutionModes(context.module, kernel, requests.lookup(&function));
      if (!context.module.isShader()) writeArgumentStrings(context, function);
      const bool listsVariables = context.module.version() >= spirv::version1(4) && !context.source.global_empty();
      if (listsVariables && !interfaces) interfaces.emplace(context);
      std::vector<spirv::Operand> variables = kernel.resources;
      if (interfaces) llvm::append_range(variables, interfaces->of(kernel));
      context.module.entryPoint(kernel.entryId, function.getName(), kernel.inputs, variables);
    } catch (const Refusal& refusal) {
      context.reporter.report(refusal, function);
      if (context.budget.isSpent()) return;
    }
  }
}

}  // namespace ocl2spv::lower
