// The table of all passes, and what runs it.
#include "passes/pipeline.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Verifier.h>
#include <ocl2spv/passes.hpp>

#include <cstdlib>

#include "passes/emulate/passes.h"
#include "passes/legalize/passes.h"
#include "passes/normalize/passes.h"
#include "passes/optimize/passes.h"
#include "passes/vulkan/passes.h"
#include "passes/workarounds/passes.h"

namespace ocl2spv::passes {
namespace {

/// A pass runs if all that is set here holds. Without a sight, it looks at the declarations for its work.
struct When {
  std::string_view holds;          ///< The sight, the finding or the option, in words.
  bool Sights::* sight = nullptr;  ///< Of the reader.
  target::Feature lacks;
  target::Quirk quirk;
  bool Options::* option = nullptr;
  legalize::Findings finding = 0;  ///< Of the scan, in one function.
  bool isForVulkan = false;
};
constexpr When kAlways;
constexpr When kForVulkan{.isForVulkan = true};
constexpr When scanFinds(legalize::Finding finding, std::string_view words) {
  return {.holds = words, .finding = finding};
}

struct Pass {
  std::string_view name;
  When when;
  std::variant<void (*)(Job&), void (*)(legalize::FunctionJob&)> run;
  std::string_view guarantee;
};

// clang-format off
constexpr auto kPasses = std::to_array<Pass>({
    // First, since a rewrite might replace what carries them.
    {"audit", kAlways, normalize::audit,
     "Refuses the attributes, bundles and decorations that are more than hints and have no translation"},
    {"shader-start", kForVulkan, vulkan::startShader,
     "Refuses a library, and sets aside the ids of the work-group's size"},
    {"element-addresses", {"a step over an array of bytes", &Sights::byteSteps}, normalize::addressByElements,
     "An address steps over the elements of its array, where they are known"},
    {"virtual-bases", kAlways, normalize::repairVirtualBaseReads,
     "The offset of a virtual base is read in the address space of its table"},
    {"constructors", kAlways, normalize::runConstructors,
     "Variables start with the values that the global constructors give them"},
    {"null-events", {"a number as an event", &Sights::nullEvents}, normalize::guardEventChecks,
     "is_valid_event sees CLK_NULL_EVENT as SPIR-V's null event"},
    {"terminations", kAlways, normalize::spellOutTerminations,  // Function pointers must see every trap.
     "An abort, a failed assertion and a pure virtual call are traps"},
    {"empty-assembly", {"inline assembly", &Sights::inlineAssembly}, normalize::replaceEmptyAssembly,
     "Assembly without an instruction is a volatile variable or a fence"},
    {"c-library", kAlways, normalize::defineCLibrary,
     "A complete program defines the functions of C's library that Clang calls"},
    {"backend-intrinsics", kAlways, normalize::replaceBackendIntrinsics,
     "The intrinsics of LLVM's SPIR-V back end are builtins"},
    {"function-pointers", kAlways, emulate::settleFunctionPointers,
     "Addresses of functions are numbers and indirect calls are switches, unless the target takes them"},
    {"long-signatures", kAlways, legalize::packLongSignatures,  // Also those that stand for indirect calls.
     "A helper with very many parameters gets most in memory, which leaves room for more"},
    {"printed-floats", {.lacks = "cl_khr_fp64"}, emulate::narrowPrintedFloats,
     "printf gets the float that C has promoted to a double"},
    {"late-allocas", {"a late alloca", &Sights::lateAllocas}, legalize::placeLateAllocas,
     "An alloca in a loop is in the entry block, if one variable can serve all turns"},
    {"accuracies", kAlways, normalize::meetAccuracies,
     "llvm.fpbuiltin.* are plain operations, with their largest error where it must be stated"},
    {"counters", kAlways, emulate::readCounters,
     "LLVM's cycle counters read a clock of the device, or give 0"},
    {"wrapped-values", kAlways, normalize::unwrapExchanges,
     "A shuffle or a broadcast of a class exchanges its bytes as integers"},
    {"bfloat-atomics", kAlways, normalize::spellOutBfloatAtomics,
     "An atomic builtin on a bfloat is an atomicrmw"},
    {"fallbacks", kAlways, emulate::linkFallbacks,
     "A builtin that the target lacks is a function, or waits for one that needs the whole group"},
    {"event-signatures", {.quirk = "event-signatures"}, workarounds::inlineEventHelpers,
     "Only an export, an import or a recursion takes or returns an event"},
    {"generic-variables", kAlways, normalize::moveGenericVariables,
     "No variable is in the generic address space"},
    {"cache-controls", kAlways, normalize::placeCacheControls,
     "Each cache hint that the target takes stands on an address of its own"},
    {"irreducible-loops", {.quirk = "irreducible-loops"}, workarounds::makeLoopsReducible,
     "Each loop has one entry"},
    // Before memset is expanded.
    {"short-arrays", {"a private array", &Sights::privateArrays}, optimize::selectInShortArrays,
     "A short private array with a variable index is one variable for each element"},
    {"kernel-arguments", kAlways, normalize::fitKernelArguments,
     "A kernel takes aggregates as byval structs, and no generic pointer"},
    // These two follow pointers, which the pass for traps may put in memory.
    {"constant-casts", kAlways, normalize::removeConstantCasts,
     "No cast takes a nameless table out of constant memory"},
    {"local-addresses", {"local memory", &Sights::localPointers}, legalize::removeLocalAddressesFromConstants,
     "No initialiser or constant aggregate holds the address of local memory"},
    {"traps", kAlways, emulate::endWorkItemsAtTraps,  // Before kernels are treated apart: it may move a body.
     "A trap ends its work-item, which still meets the others at their barriers"},
    // Work-items that have trapped or taken another branch now come to these calls too.
    {"group-fallbacks", {"a builtin that waits for its fallback", &Sights::wholeGroupCalls}, emulate::linkGroupFallbacks,
     "A group function that the target lacks is a function"},
    {"sampled-images", kAlways, legalize::placeSampledImages,
     "A sampled image is made in the block that uses it"},
    {"chosen-objects", kAlways, legalize::separateChosenObjects,
     "No phi or select has an image or a sampler, and the bits of a sampler are constant"},
    {"event-lists", kAlways, normalize::passEventsPrivately,
     "wait_group_events takes a private list through a private pointer"},
    {"block-names", {.quirk = "block-names"}, workarounds::renameBlockKernels,
     "The kernel of a block has no dot in its name"},
    {"zeroed-locals", {"local memory", &Sights::localPointers}, emulate::clearLocalVariables,
     "The kernel clears each local variable that is to start as zero"},
    {"long-local-vectors", {.quirk = "long-local-vectors"}, workarounds::wrapLongLocalVectors,
     "No local variable is a vector of more than 16 bytes"},
    {"helper-locals", {.quirk = "helper-locals"}, workarounds::handDownLocalVariables,
     "Only kernels and exports name local variables"},
    {"private-globals", kAlways, legalize::movePrivateGlobals,
     "No program-scope variable is defined in address space 0"},
    {"printed-strings", kAlways, legalize::separatePrintedStrings,
     "The format of printf and each string for %s is one whole constant"},
    {"shader-printf", kForVulkan, vulkan::printToBuffer,
     "printf appends the id of its format and its arguments to a buffer"},
    {"shader-copies", kForVulkan, vulkan::spellOutCopies,
     "A helper copies what it gets by value, and a builtin gets a variable of its own for that"},
    {"shader-builtins", kForVulkan, vulkan::replaceBuiltins,
     "Math is a library's function, and only an atomic builtin takes a pointer of the program"},

    // A function gets the first of these that it needs, again and again until it needs none. So each may count on those
    // above it, and may write anything that another one removes.
    {"constants", scanFinds(legalize::kConstants, "an odd constant"), legalize::expandConstants,
     "A constant expression is only an address or a cast"},
    {"decorated-conversions", scanFinds(legalize::kDecoratedConversions, "a decorated conversion"),
     legalize::spellOutConversions, "The saturation and rounding of an odd integer are plain IR"},
    // Sizes and offsets come from the types as they were written.
    {"memory-types", scanFinds(legalize::kMemoryTypes, "an odd type in memory"), legalize::rewriteMemoryTypes,
     "Only types that SPIR-V has give memory its shape"},
    // Expansions are written once, for any width and length.
    {"intrinsics", scanFinds(legalize::kIntrinsics, "an intrinsic to expand"), legalize::expandIntrinsics,
     "An intrinsic is left only if it is one instruction, or has no translation"},
    {"short-floats", scanFinds(legalize::kShortFloats, "arithmetic on a short float"),
     legalize::computeShortFloatsAsFloats, "A bfloat, or a half without cl_khr_fp16, is only moved, chosen and converted"},
    {"vectors", scanFinds(legalize::kVectors, "an odd vector"), legalize::splitVectors,
     "Vectors have 2, 3, 4, 8 or 16 lanes of a legal type, and hold no pointers"},
    {"wide-operations", scanFinds(legalize::kWideOperations, "a wide operation"), legalize::expandWideOperations,
     "What is done above 64 bits can be done limb by limb"},
    {"integers", scanFinds(legalize::kIntegers, "an odd integer"), legalize::splitIntegers,
     "Integers have 1, 8, 16, 32 or 64 bits"},
    {"booleans", scanFinds(legalize::kBooleans, "an i1 as a number"), legalize::rewriteBooleans,
     "An i1 is only logic, and never in memory, a switch, an index or a bitcast"},
    {"aggregate-selects", scanFinds(legalize::kAggregateSelects, "a select of aggregates"),
     legalize::splitAggregateSelects, "No select has a struct or an array"},
    {"long-switches", scanFinds(legalize::kLongSwitches, "a long switch"), legalize::splitLongSwitches,
     "A switch has at most 16383 cases"},
    {"long-phis", scanFinds(legalize::kLongPhis, "a long phi"), legalize::splitLongPhis,
     "A phi has at most 32766 edges"},

    {"late-shader-builtins", kForVulkan, vulkan::replaceLateBuiltins,
     "The same as shader-builtins, for what the passes of the scan have written"},

    // From here on, each pass must leave the functions legal.
    {"poison", kAlways, legalize::removePoison,
     "The operand of a freeze is never poison or undef, and a dynamic lane index is in range"},
    {"annotations", kAlways, legalize::removeAnnotations,
     "Unused intrinsics and the strings of annotations are gone"},
    {"variable-types", kAlways, legalize::rewriteVariableTypes,
     "Program-scope variables have types and initialisers that SPIR-V has"},
    {"aggregated-atomics", {.holds = "--aggregate-atomics", .option = &Options::aggregateAtomics},
     optimize::aggregateAtomics, "One atomic serves the work-items of a sub-group that update the same address"},
    {"relative-addresses", {.quirk = "initialiser-addresses"}, workarounds::makeAddressesRelative,
     "In a complete program, only a writable variable that is one pointer starts as an address"},
    {"global-constants", {.lacks = "__opencl_c_program_scope_global_variables"}, emulate::moveGlobalConstants,
     "Constants are in constant memory"},
    {"virtual-tables", {.lacks = "__opencl_c_program_scope_global_variables"}, emulate::redirectTableReads,
     "A load that may be from a virtual table finds it in constant memory"},
    // Every object is in its final space.
    {"generic-pointers", {"a generic pointer", &Sights::genericPointers, "__opencl_c_generic_address_space"},
     emulate::resolveGenericPointers, "Nothing is accessed through a generic pointer"},
    {"late-sampled-images", kAlways, legalize::placeSampledImages,
     "The same as sampled-images, now that no more blocks are split"},
    {"misaligned-locals", {"local memory", &Sights::localPointers, {}, "misaligned-locals"},
     workarounds::alignLocalAccesses, "Each number that is accessed in local memory is aligned to its size"},
    // After all that follows addresses.
    {"merged-variables", {"a private array", &Sights::privateArrays, {}, "merged-variables"},
     workarounds::pinMergedVariables, "The address of a variable escapes if a pointer is chosen between it and another"},
    {"bare-addresses", {.quirk = "bare-addresses"}, workarounds::hideBareAddresses,
     "No phi can name a local variable, or a private one in a function that leads to a barrier"},
    {"chosen-loads", {.quirk = "chosen-loads"}, workarounds::repeatChosenLoads,
     "A load through a private pointer that is chosen at run time is volatile"},
    {"array-signatures", {.quirk = "array-signatures"}, workarounds::wrapArraysInSignatures,
     "No helper takes or returns an array"},
    {"inlined-helpers", kAlways, workarounds::markHelpersToInline,
     "The helpers that the quirks helper-barriers and helper-variables are about are to be inlined"},
    {"lasting-loads", {.quirk = "lasting-loads"}, workarounds::fixLastingLoads,
     "No value that may pass a barrier or a volatile variable can be computed again from shared memory"},
    // Its volatile load is no concern of the pass above.
    {"shared-loops", {.quirk = "shared-loops"}, workarounds::forkBeforeLoops,
     "A kernel starts with a branch on the work-item if uniform branches lead to a loop that only some come to"},

    // The push constants are laid out in the order of these: the module's, those about images, and the arguments.
    {"shader-work-items", kForVulkan, vulkan::computeWorkItems,
     "A work-item's query is computed from Vulkan's built-in variables and what the host says of the launch"},
    {"shader-data", kForVulkan, vulkan::gatherData,
     "The variables in global and constant memory are in one buffer"},
    {"shader-shared-values", kForVulkan, vulkan::readSharedValues,
     "Only kernels read push constants, and none is called. Helpers find the values in variables"},
    {"shader-inlining", kForVulkan, vulkan::inlineIntoKernels,
     "Only kernels use local memory, images and samplers"},
    {"shader-images", kForVulkan, vulkan::bindImages,
     "Each access to an image names its descriptors"},
    {"shader-arguments", kForVulkan, vulkan::readArguments,
     "A kernel reads its arguments from push constants or a uniform buffer"},
    {"shader-memory", kForVulkan, vulkan::placeMemory,
     "Private and local memory is plain variables and arrays of integers, and any other pointer is a number"},
    {"shader-loops", kForVulkan, workarounds::makeLoopsReducible,
     "Each loop has one entry, as structured control flow needs"},
});
// clang-format on

class Runner {
 public:
  Runner(Job& job, Result& result) : job_(job), options_(job.options), result_(result), listing_(result.listing) {
    if (!options_.onlyPasses.empty() && !options_.printAfter.empty())
      throw Refusal(Code::InvalidOption, "--run-pass prints the IR itself, so it does not go with --print-after");
    for (const std::string& name : options_.onlyPasses) requirePass(name);
    for (const std::string& name : options_.printAfter) {
      if (name != "all") requirePass(name);
    }
  }

  void run() {
    for (llvm::ArrayRef<Pass> rest = kPasses; !rest.empty() && !job_.reporter.hasErrors();) {
      const auto rounds = rest.take_while(isOfScan);
      rounds.empty() ? runOnModule(rest.front()) : runOnFunctions(rounds);
      while (std::exchange(job_.needsScan, false) && !job_.reporter.hasErrors()) {
        job_.fearPoison.clear();
        runOnFunctions(llvm::ArrayRef(kPasses).drop_until(isOfScan).take_while(isOfScan));
        if (!job_.reporter.hasErrors()) runOnModule(rest.front());
      }
      rest = rest.drop_front(std::max<std::size_t>(rounds.size(), 1));
      job_.budget.checkPatience();
    }
    if (!options_.onlyPasses.empty() && !job_.reporter.hasErrors()) print(job_.module);
  }

 private:
  using Clock = std::chrono::steady_clock;

  static bool isOfScan(const Pass& pass) { return pass.when.finding != 0; }

  static void requirePass(const std::string& name) {
    if (std::ranges::count(kPasses, name, &Pass::name) != 0) return;
    throw Refusal(Code::InvalidOption, "there is no pass '" + name + "'; --list-passes shows the names");
  }

  [[nodiscard]] bool isChosen(const Pass& pass) const {
    if (!options_.onlyPasses.empty()) return llvm::is_contained(options_.onlyPasses, pass.name);
    const When& when = pass.when;
    return (when.sight == nullptr || job_.sights.*when.sight) && (when.option == nullptr || options_.*when.option) &&
           (when.lacks.empty() || !job_.rules.allowsOpenClFeature(when.lacks)) &&
           (when.quirk.empty() || job_.rules.has(when.quirk)) && (!when.isForVulkan || job_.rules.isShader());
  }

  void runOnModule(const Pass& pass) {
    if (isChosen(pass)) {
      const Clock::time_point start = Clock::now();
      job_.builder.reset();
      std::get<0>(pass.run)(job_);
      result_.stageTimes.push_back({std::string(pass.name), Clock::now() - start});
      verify(pass.name, job_.module);
    }
    if (isPrinted(pass, isChosen(pass))) printAfter(pass, job_.module);
  }

  void runOnFunctions(llvm::ArrayRef<Pass> passes) {
    std::vector<std::optional<Clock::duration>> times(passes.size());
    const Clock::time_point start = Clock::now();
    job_.builder.reset();
    legalize::scanFunctions(job_, [&](legalize::FunctionJob& part, legalize::Findings findings) {
      const auto isNeeded = [&](const Pass& pass) { return (findings & pass.when.finding) != 0; };
      const Pass* first = llvm::find_if(passes, isNeeded);
      const Pass* pass =
          std::find_if(first, passes.end(), [&](const Pass& one) { return isNeeded(one) && isChosen(one); });
      if (pass == passes.end()) return false;
      if (pass != first) {
        throw Refusal(Code::InvalidOption,
                      llvm::join_items("", "the pass ", pass->name, " needs the pass ", first->name, " to run too"));
      }
      const Clock::time_point begin = Clock::now();
      std::get<1>(pass->run)(part);
      std::optional<Clock::duration>& time = times[pass - passes.begin()];
      time = time.value_or(Clock::duration()) + (Clock::now() - begin);
      verify(pass->name, *part.function);
      if (isPrinted(*pass, true)) printAfter(*pass, *part.function);
      return true;
    });
    const std::size_t scan = result_.stageTimes.size();
    result_.stageTimes.push_back({"scan", Clock::now() - start});
    for (const auto [pass, time] : llvm::zip(passes, times)) {
      if (time) result_.stageTimes.push_back({std::string(pass.name), *time});
      result_.stageTimes[scan].time -= time.value_or(Clock::duration());
      if (!time && isPrinted(pass, false)) printAfter(pass, job_.module);
    }
    verify("scan", job_.module);
  }

  /// A pass that is asked for by name prints even if it has not run.
  [[nodiscard]] bool isPrinted(const Pass& pass, bool hasRun) const {
    return !job_.reporter.hasErrors() && (llvm::is_contained(options_.printAfter, pass.name) ||
                                          (hasRun && llvm::is_contained(options_.printAfter, "all")));
  }

  void printAfter(const Pass& pass, const auto& unit) {
    listing_ << "; *** IR after " << pass.name << " ***\n";
    print(unit);
  }

  void print(const auto& unit) {
    if (job_.sights.vastConstants) throw job_.budget.refusalOf("the text of a constant");
    unit.print(listing_, nullptr);
  }

  void verify(std::string_view pass, const llvm::Module& module) const {
    std::string report;
    llvm::raw_string_ostream stream(report);
    if (verifies_ && !job_.reporter.hasErrors() &&
        llvm::verifyModule(module, job_.sights.vastConstants ? nullptr : &stream))
      refuse(pass, report);
  }

  void verify(std::string_view pass, const Function& function) const {
    std::string report;
    llvm::raw_string_ostream stream(report);
    if (verifies_ && !function.isDeclaration() && llvm::verifyFunction(function, &stream)) refuse(pass, report);
  }

  [[noreturn]] static void refuse(std::string_view pass, const std::string& report) {
    constexpr std::size_t kLongestReport = 1000;
    throw Refusal(Code::Internal,
                  "the IR is invalid after the pass " + std::string(pass) + ": " + report.substr(0, kLongestReport));
  }

  Job& job_;
  const Options& options_;
  Result& result_;
  llvm::raw_string_ostream listing_;
  bool verifies_ = options_.verifyEach || llvm::StringRef(std::getenv("OCL2SPV_VERIFY_EACH")) == "1";
};

}  // namespace

void run(Job& job, Result& result) { Runner(job, result).run(); }

}  // namespace ocl2spv::passes

std::vector<ocl2spv::PassInfo> ocl2spv::listPasses() {
  std::vector<PassInfo> list;
  for (const auto& [name, when, run, guarantee] : passes::kPasses) {
    std::vector<std::string> parts;
    if (!when.holds.empty()) parts.push_back("with " + std::string(when.holds));
    if (when.isForVulkan) parts.emplace_back("for Vulkan");
    if (!when.lacks.empty()) parts.push_back("without " + std::string(when.lacks.name()));
    if (!when.quirk.empty()) parts.push_back("with the quirk " + std::string(target::kQuirks[when.quirk.row].name));
    list.push_back({name, parts.empty() ? "always" : llvm::join(parts, ", "), guarantee});
  }
  return list;
}
