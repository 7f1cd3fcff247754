// parseBitcodeFile, materializeAll and parseAssembly are avoided on purpose: they verify a module that has debug
// information, and end the process if it is invalid.
#include "input/program.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/DiagnosticHandler.h>

#include "input/failure.h"
#include "input/handles.h"
#include "input/object_rewrite.h"
#include "input/reach.h"
#include "input/roots.h"
#include "input/symbols.h"
#include "input/unit.h"
#include "input/verify.h"
#include "support/input_limits.h"

namespace ocl2spv::input {
namespace {

/// What we call returns its errors, and sends only warnings here.
struct Silence : llvm::DiagnosticHandler {
  bool handleDiagnostics(const llvm::DiagnosticInfo& /*info*/) override { return true; }
};

/// Fills in all but the context.
void assemble(Program& program, std::span<Unit> units, const Options& options, Purpose purpose, Budget& budget,
              std::vector<Diagnostic>& diagnostics) {
  const Symbols symbols(units);
  const Roots roots = findRoots(units, options, purpose, diagnostics);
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
  if (purpose == Purpose::Translation) settleLinkage(*program.module, options, program.isLibrary);
}

Program readProgram(std::span<const Input> inputs, const Options& options, Purpose purpose, Budget& budget,
                    std::vector<Diagnostic>& diagnostics) {
  if (inputs.empty()) fail(Code::InvalidOption, "", "there is no input");
  Program program{.context = std::make_unique<llvm::LLVMContext>()};
  program.context->setDiagnosticHandler(silence());
  program.context->setDiscardValueNames(!options.keepNames);
  std::vector<Unit> units;
  for (const Input& input : inputs) units.push_back(open(input, *program.context, budget));
  assemble(program, units, options, purpose, budget, diagnostics);
  return program;
}

std::optional<Program> unlessRefused(std::vector<Diagnostic>& diagnostics, llvm::function_ref<Program()> make) {
  try {
    return make();
  } catch (const Failure& failure) {
    diagnostics.push_back(failure.diagnostic());
    return std::nullopt;
  }
}

}  // namespace

std::optional<Program> read(std::span<const Input> inputs, const Options& options, Budget& budget,
                            std::vector<Diagnostic>& diagnostics) {
  return unlessRefused(diagnostics,
                       [&] { return readProgram(inputs, options, Purpose::Translation, budget, diagnostics); });
}

std::optional<Program> adopt(OwnedModule module, const Options& options, Budget& budget,
                             std::vector<Diagnostic>& diagnostics) {
  return unlessRefused(diagnostics, [&] {
    llvm::Module& content = *module;
    Program program{.context = module.takeContext()};
    program.context->setDiagnosticHandler(silence());
    program.context->setDiscardValueNames(!options.keepNames);
    Unit unit = open(content);
    assemble(program, {&unit, 1}, options, Purpose::Translation, budget, diagnostics);
    return program;
  });
}

OwnedModule gather(std::span<const Input> inputs, const Options& options, Budget& budget,
                   std::vector<Diagnostic>& diagnostics) {
  std::optional<Program> program = unlessRefused(
      diagnostics, [&] { return readProgram(inputs, options, Purpose::Optimisation, budget, diagnostics); });
  return program ? OwnedModule(std::move(program->context), std::move(program->module)) : OwnedModule();
}

std::unique_ptr<llvm::DiagnosticHandler> silence() { return std::make_unique<Silence>(); }

std::uint64_t estimatedBytes(const llvm::Module& module) {
  constexpr std::uint64_t kBytesPerInstruction = 8;
  std::uint64_t bytes = 0;
  for (const llvm::Function& function : module) {
    for (const llvm::BasicBlock& block : function) bytes += kBytesPerInstruction * block.size();
  }
  for (const llvm::GlobalVariable& variable : module.globals()) {
    if (variable.hasInitializer() &&
        !llvm::isa<llvm::UndefValue, llvm::ConstantAggregateZero>(variable.getInitializer()))
      bytes += module.getDataLayout().getTypeAllocSize(variable.getValueType());
  }
  return std::min<std::uint64_t>(bytes, kMaxInputBytes);
}

}  // namespace ocl2spv::input
