#include "lower/lower.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>

#include "ir/fallback_notes.h"
#include "ir/metadata.h"
#include "lower/auxiliary_data.h"
#include "lower/call_graph.h"
#include "lower/context.h"
#include "lower/debug/annotator.h"
#include "lower/entry_points.h"
#include "lower/function_writer.h"
#include "lower/shader/description.h"
#include "spirv/facts.h"

namespace ocl2spv::lower {
namespace {

// The user can then give one version to all modules that are to be linked.
void pinVersion(Context& context) {
  const Target& target = context.options.target;
  if (!target.device || !target.maxSpirvVersion) return;
  context.module.takeVersionForHint(target::versionWord(target.maxSpirvVersion->major, target.maxSpirvVersion->minor));
}

// SYCL states its language, and drivers add the builtins of C++ only for that one.
bool writeStatedLanguage(Context& context) {
  const llvm::NamedMDNode* sources = context.source.getNamedMetadata("spirv.Source");
  if (sources == nullptr || sources->getNumOperands() == 0) return false;
  const llvm::MDNode& first = *sources->getOperand(0);
  const auto language = static_cast<spv::SourceLanguage>(integerAt(first, 0).value_or(0));
  if (language == spv::SourceLanguage::Unknown || spirv::nameOf(grammar::Kind::SourceLanguage, language).empty())
    return false;
  context.module.source(language, static_cast<std::uint32_t>(integerAt(first, 1).value_or(0)));
  return true;
}

void writeSourceLanguage(Context& context) {
  if (writeStatedLanguage(context)) return;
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

// For a function that cannot even be begun. The builtin that it calls says more than the type of its parameter.
void reportRefusedCalls(Context& context, const llvm::Function& function) {
  for (const llvm::Instruction& instruction : llvm::instructions(function)) {
    const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    const llvm::Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
    if (callee == nullptr || !callee->isDeclaration() || callee->isIntrinsic()) continue;
    try {
      context.functions.get(*callee);
    } catch (const Refusal& refusal) {
      context.reporter.report(refusal, instruction);
    }
  }
}

void writeFunctions(Context& context, llvm::Module& source) {
  const auto annotator = debug::Annotator::makeIfWanted(context);
  FunctionWriter writer(context, annotator.get());
  for (llvm::Function& function : source) {
    if (function.isDeclaration()) continue;
    try {
      writer.write(function);
      for (const std::string& name : context.module.takeFallbacks()) noteFallback(function, name);
    } catch (const Refusal& refusal) {
      context.reporter.report(refusal, function);
      reportRefusedCalls(context, function);
    }
  }
  if (annotator != nullptr && !context.reporter.hasErrors()) annotator->describeGlobals();
}

}  // namespace

std::vector<std::uint32_t> run(llvm::Module& source, bool isLibrary, const Options& options, const target::Rules& rules,
                               const VulkanInterface& vulkan, Budget& budget, std::vector<Diagnostic>& diagnostics) {
  Context context(source, isLibrary, options, rules, vulkan, budget, diagnostics);
  if (isLibrary && rules.has("linked-versions")) pinVersion(context);
  writeSourceLanguage(context);
  writeVariables(context);
  writeFunctions(context, source);
  applyModesOfHelpers(context);
  summariseCallTrees(context);
  if (context.reporter.hasErrors()) return {};
  writeImports(context);
  if (options.preserveAuxiliaryData) writeAuxiliaryData(context);
  writeEntryPoints(context);
  if (context.reporter.hasErrors()) return {};
  if (rules.isShader()) describeInterface(context, vulkan);
  return context.module.finish();
}

}  // namespace ocl2spv::lower
