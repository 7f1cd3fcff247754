#include "lower/entry_points.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>

#include <optional>
#include <string>
#include <vector>

#include "lower/context.h"
#include "lower/execution_modes.h"
#include "lower/interfaces.h"
#include "lower/metadata.h"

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

}  // namespace

void writeEntryPoints(Context& context) {
  llvm::DenseMap<const llvm::Constant*, llvm::SmallVector<const llvm::MDNode*, 1>> requests;
  if (const llvm::NamedMDNode* list = context.source.getNamedMetadata("spirv.ExecutionMode")) {
    for (const llvm::MDNode* request : list->operands()) requests[constantAt(request, 0)].push_back(request);
  }
  std::optional<Interfaces> interfaces;
  for (const llvm::Function& function : context.source) {
    // A kernel that the user has left out is an ordinary function by now.
    if (!isKernel(function) && context.options.kernels.empty() && requests.contains(&function)) {
      context.reporter.warn({.code = Code::UnsupportedConstruct,
                             .message = "!spirv.ExecutionMode names the function " + sourceName(function) +
                                        ", but only a kernel has execution modes; the request is ignored",
                             .function = function.getName().str()});
    }
    if (!isKernel(function) || function.isDeclaration()) continue;
    try {
      if (!function.hasName()) throw Refusal(Code::UnsupportedConstruct, "a kernel must have a name");
      const FunctionRecord& kernel = context.functions.get(function);
      if (kernel.entryId != kernel.id) writeForwarder(context, kernel);
      writeExecutionModes(context.module, kernel, requests.lookup(&function));
      writeArgumentStrings(context, function);
      const bool listsVariables = context.module.version() >= spirv::version1(4) && !context.source.global_empty();
      if (listsVariables && !interfaces) interfaces.emplace(context);
      context.module.entryPoint(kernel.entryId, function.getName(), kernel.inputs,
                                interfaces ? interfaces->of(kernel) : std::vector<spirv::Operand>{});
    } catch (const Refusal& refusal) {
      context.reporter.report(refusal, function);
      if (context.budget.isSpent()) return;
    }
  }
}

}  // namespace ocl2spv::lower
