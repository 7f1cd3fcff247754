#include "lower/lower.h"

#include <llvm/IR/Constants.h>

#include "lower/call_graph.h"
#include "lower/context.h"
#include "lower/entry_points.h"
#include "lower/function_writer.h"
#include "lower/metadata.h"

namespace ocl2spv::lower {
namespace {

void writeSourceLanguage(Context& context) {
  const llvm::NamedMDNode* versions = context.source.getNamedMetadata("opencl.ocl.version");
  if (versions == nullptr || versions->getNumOperands() == 0) {
    context.module.source(spv::SourceLanguage::Unknown, 0);
    return;
  }
  // Linking leaves one entry for each input. C++ for OpenCL counts as the OpenCL C that it builds on, since drivers
  // choose their builtin library by this number.
  std::uint64_t newest = 0;
  for (const llvm::MDNode* version : versions->operands()) {
    newest = std::max(newest, integerAt(*version, 0).value_or(0) * 100000 + integerAt(*version, 1).value_or(0) * 1000);
  }
  context.module.source(spv::SourceLanguage::OpenCL_C, static_cast<std::uint32_t>(newest));
}

void writeVariables(Context& context) {
  for (const llvm::GlobalVariable& variable : context.source.globals()) {
    // A declaration is written by its first use, which can then be named in an error.
    if (variable.isDeclaration()) continue;
    try {
      context.constants.get(variable);
    } catch (const Refusal& refusal) {
      context.reporter.report(refusal, variable);
    }
  }
}

void writeFunctions(Context& context) {
  FunctionWriter writer(context);
  for (const llvm::Function& function : context.source) {
    if (function.isDeclaration()) continue;
    try {
      writer.write(function);
    } catch (const Refusal& refusal) {
      context.reporter.report(refusal, function);
    }
  }
}

}  // namespace

std::vector<std::uint32_t> run(const llvm::Module& source, bool isLibrary, const Options& options,
                               const target::Rules& rules, std::vector<Diagnostic>& diagnostics) {
  Context context(source, isLibrary, options, rules, diagnostics);
  writeSourceLanguage(context);
  writeVariables(context);
  writeFunctions(context);
  summariseCallTrees(context);
  if (context.reporter.hasErrors()) return {};
  writeImports(context);
  writeEntryPoints(context);
  if (context.reporter.hasErrors()) return {};
  return context.module.finish();
}

}  // namespace ocl2spv::lower
