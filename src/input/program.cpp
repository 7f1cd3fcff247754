// parseBitcodeFile, materializeAll and parseAssembly are avoided on purpose: they verify a module that has debug
// information, and end the process if it is invalid.
#include "input/program.h"

#include <llvm/IR/DiagnosticHandler.h>

#include "input/failure.h"
#include "input/handles.h"
#include "input/object_rewrite.h"
#include "input/reach.h"
#include "input/roots.h"
#include "input/symbols.h"
#include "input/unit.h"
#include "input/verify.h"

namespace ocl2spv::input {
namespace {

/// LLVM's own handler prints, and exits on an error. What we call returns its errors, and sends only warnings here.
struct Silence : llvm::DiagnosticHandler {
  bool handleDiagnostics(const llvm::DiagnosticInfo& /*info*/) override { return true; }
};

Program readProgram(std::span<const Input> inputs, const Options& options, Budget& budget,
                    std::vector<Diagnostic>& diagnostics) {
  if (inputs.empty()) fail(Code::InvalidOption, "", "there is no input");
  Program program{.context = std::make_unique<llvm::LLVMContext>()};
  program.context->setDiagnosticHandler(std::make_unique<Silence>());
  program.context->setDiscardValueNames(!options.keepNames);

  std::vector<Unit> units;
  for (const Input& input : inputs) units.push_back(open(input, *program.context, budget));
  const Symbols symbols(units);
  const Roots roots = findRoots(units, options, diagnostics);
  program.sights = keepReached(units, symbols, roots, options.debugInfo != DebugInfo::None, budget);
  for (const Unit& unit : units) {
    repairKernelCalls(*unit.module);
    if (unit.hasHandleTypes) program.sights.nullEvents |= repairHandles(*unit.module);
    verify(*unit.module, !program.sights.vastConstants, diagnostics);
    budget.checkPatience();
    const ObjectPlaces objects = traceObjects(*unit.module, unit.typedPointers);
    retypeObjects(*unit.module, objects);
    program.sights.nullEvents |= !objects.empty();
  }
  program.module = link(units);
  program.isLibrary = roots.isLibrary;
  settleLinkage(*program.module, options, program.isLibrary);
  return program;
}

}  // namespace

std::optional<Program> read(std::span<const Input> inputs, const Options& options, Budget& budget,
                            std::vector<Diagnostic>& diagnostics) {
  try {
    return readProgram(inputs, options, budget, diagnostics);
  } catch (const Failure& failure) {
    diagnostics.push_back(failure.diagnostic());
    return std::nullopt;
  }
}

}  // namespace ocl2spv::input
