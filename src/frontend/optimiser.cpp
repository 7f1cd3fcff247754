// Every driver optimises a module again. So this does only what makes the module smaller, what the translation counts
// on, and what needs facts that SPIR-V cannot carry: types that do not alias, and sums that do not wrap.
#include "frontend/optimiser.h"

#include <llvm/IR/Instructions.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/StandardInstrumentations.h>

#include <vector>

#include "frontend/frontend.h"
#include "frontend/pruning.h"
#include "frontend/repairs.h"
#include "ir/address_spaces.h"
#include "ir/builtin_calls.h"
#include "ir/calls.h"
#include "support/stack.h"

namespace ocl2spv::frontend {
namespace {

constexpr llvm::StringLiteral kPrecompiledMark = "ocl2spv.precompiled";

/// Callees come first, so that each is simple before it is inlined. Reassociation would tear up a byte swap that has
/// not been recognised yet.
constexpr llvm::StringLiteral kPipeline =
    "function(sroa),"
    "cgscc(inline,"
    "function(sroa,early-cse<memssa>,simplifycfg,keep-zeros,instcombine<no-verify-fixpoint>,reassociate,"
    "loop(loop-rotate,loop-unroll-full),for-arrays,keep-zeros,instcombine<no-verify-fixpoint>,"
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

struct KeepZeros : llvm::PassInfoMixin<KeepZeros> {
  static llvm::PreservedAnalyses run(llvm::Function& function, llvm::FunctionAnalysisManager& /*analyses*/) {
    return convertAfterChoosingZero(function) ? llvm::PreservedAnalyses::none() : llvm::PreservedAnalyses::all();
  }
};

/// What a target may refuse, and what LLVM's -O2 often removes: recursion, an undefined function, or a variable that
/// might be a constant. Programs that count on that are rare, so only they pay for it.
bool mayNeedMore(llvm::Module& module, bool isWholeProgram) {
  bool isFound = llvm::any_of(module.globals(), [](const llvm::GlobalVariable& variable) {
    return variable.getAddressSpace() == ir::kGlobalSpace && variable.hasLocalLinkage() && !variable.isConstant();
  });
  isFound |= isWholeProgram && llvm::any_of(module, [](const llvm::Function& function) {
               return function.isDeclaration() && !function.use_empty() && !ir::isBuiltin(function);
             });
  if (isFound) return true;
  ir::callGraphOf(ir::functionsWhere(module, [](const llvm::Function& function) {
    return !function.use_empty();
  })).forEachComponent([&](const std::vector<llvm::Value*>& /*members*/, bool isCycle) { isFound |= isCycle; });
  return isFound;
}

/// While one lives, the optimiser leaves the other producers' functions alone. It would drop what only a translator
/// reads.
class Shelter {
 public:
  explicit Shelter(llvm::Module& module) {
    for (llvm::Function& function : module) {
      if (function.isDeclaration() || function.hasFnAttribute(kPrecompiledMark)) continue;
      sheltered_.emplace_back(&function, function.getAttributes());
      function.removeFnAttr(llvm::Attribute::AlwaysInline);
      function.addFnAttr(llvm::Attribute::OptimizeNone);
      function.addFnAttr(llvm::Attribute::NoInline);
    }
  }
  Shelter(const Shelter&) = delete;
  Shelter& operator=(const Shelter&) = delete;
  ~Shelter() {
    for (const auto& [handle, before] : sheltered_) {
      auto* function = llvm::cast_if_present<llvm::Function>(static_cast<llvm::Value*>(handle));
      if (function == nullptr) continue;
      function->setAttributes(function->getAttributes().removeFnAttributes(function->getContext()));
      function->addFnAttrs(llvm::AttrBuilder(function->getContext(), before.getFnAttrs()));
    }
  }

 private:
  std::vector<std::pair<llvm::WeakVH, llvm::AttributeList>> sheltered_;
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
  llvm::PipelineTuningOptions tuning;
  tuning.LoopVectorization = tuning.LoopInterleaving = false;
  llvm::PassBuilder builder(nullptr, tuning, std::nullopt, &callbacks);
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(components);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, components, modules);
  builder.registerPipelineParsingCallback([&](llvm::StringRef name, llvm::FunctionPassManager& passes, auto /*inner*/) {
    if (name == "keep-zeros") {
      passes.addPass(KeepZeros());
      return true;
    }
    if (name != "for-arrays") return false;
    ForArrays pass;
    llvm::cantFail(builder.parsePassPipeline(pass.passes, kPipelineForArrays));
    passes.addPass(std::move(pass));
    return true;
  });
  llvm::ModulePassManager passes;
  llvm::cantFail(builder.parsePassPipeline(passes, kPipeline));
  passes.run(module, modules);
  if (mayNeedMore(module, isWholeProgram))
    builder.buildPerModuleDefaultPipeline(llvm::OptimizationLevel::O2).run(module, modules);
}

void markAsPrecompiled(llvm::Module& module) {
  for (llvm::Function& function : module) {
    if (!function.isDeclaration()) function.addFnAttr(kPrecompiledMark);
  }
}

void optimiseLinked(llvm::Module& module, bool isLibrary) {
  if (llvm::none_of(module, [](const llvm::Function& function) { return function.hasFnAttribute(kPrecompiledMark); }))
    return;
  // SPIR-V has one convention for calls, but to the optimiser a mismatch is undefined.
  for (llvm::Function& function : module) {
    for (llvm::CallInst* call : ir::directCalls(function)) call->setCallingConv(function.getCallingConv());
  }
  hideOwnLibraryFunctions(module);
  const Shelter shelter(module);
  runWithStack(dialect::kStackForNesting, [&] { optimise(module, !isLibrary); });
  for (llvm::Function& function : module) function.removeFnAttr(kPrecompiledMark);
}

}  // namespace ocl2spv::frontend
