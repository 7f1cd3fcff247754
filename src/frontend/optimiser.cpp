// Every driver optimises a module again. So this does only what makes the module smaller, what the translation counts
// on, and what needs facts that SPIR-V cannot carry: types that do not alias, and sums that do not wrap.
#include "frontend/optimiser.h"

#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/StandardInstrumentations.h>

#include "frontend/frontend.h"
#include "frontend/pruning.h"
#include "support/stack.h"

namespace ocl2spv::frontend {
namespace {

constexpr llvm::StringLiteral kPrecompiledMark = "ocl2spv.precompiled";

/// Callees come first, so that each is simple before it is inlined. Reassociation would tear up a byte swap that has
/// not been recognised yet.
constexpr llvm::StringLiteral kPipeline =
    "function(sroa),"
    "cgscc(inline,"
    "function(sroa,early-cse<memssa>,simplifycfg,instcombine<no-verify-fixpoint>,reassociate,"
    "loop(loop-rotate,loop-unroll-full),for-arrays,instcombine<no-verify-fixpoint>,"
    "simplifycfg<hoist-common-insts;sink-common-insts>,div-rem-pairs),"
    "function-attrs),"
    "globaldce";

/// A private array can stay in registers once the loops over it are unrolled, and a driver unrolls too late for that.
constexpr llvm::StringLiteral kPipelineForArrays =
    "simplifycfg,loop-mssa(licm),loop(loop-idiom,indvars,loop-deletion,loop-unroll-full),"
    "sroa,gvn,memcpyopt,dse";

/// Runs its passes on the functions that still have a private array or struct.
struct ForArrays : llvm::PassInfoMixin<ForArrays> {
  llvm::FunctionPassManager passes;

  llvm::PreservedAnalyses run(llvm::Function& function, llvm::FunctionAnalysisManager& analyses) {
    const auto isArray = [](const llvm::Instruction& instruction) {
      const auto* variable = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
      return variable != nullptr && variable->getAllocatedType()->isAggregateType();
    };
    return llvm::any_of(function.front(), isArray) ? passes.run(function, analyses) : llvm::PreservedAnalyses::all();
  }
};

}  // namespace

void optimise(llvm::Module& module, bool isWholeProgram) {
  if (isWholeProgram) prune(module);
  llvm::PassInstrumentationCallbacks callbacks;
  llvm::OptNoneInstrumentation skipsOptNone(/*DebugLogging=*/false);
  skipsOptNone.registerCallbacks(callbacks);
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager components;
  llvm::ModuleAnalysisManager modules;
  llvm::PassBuilder builder(nullptr, llvm::PipelineTuningOptions(), std::nullopt, &callbacks);
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(components);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, components, modules);
  builder.registerPipelineParsingCallback([&](llvm::StringRef name, llvm::FunctionPassManager& passes, auto /*inner*/) {
    if (name != "for-arrays") return false;
    ForArrays pass;
    llvm::cantFail(builder.parsePassPipeline(pass.passes, kPipelineForArrays));
    passes.addPass(std::move(pass));
    return true;
  });
  llvm::ModulePassManager passes;
  llvm::cantFail(builder.parsePassPipeline(passes, kPipeline));
  passes.run(module, modules);
}

void markAsPrecompiled(llvm::Module& module) { module.addModuleFlag(llvm::Module::Max, kPrecompiledMark, 1); }

void optimiseLinked(llvm::Module& module, bool isLibrary) {
  if (module.getModuleFlag(kPrecompiledMark) != nullptr)
    runWithStack(dialect::kStackForNesting, [&] { optimise(module, !isLibrary); });
}

}  // namespace ocl2spv::frontend
