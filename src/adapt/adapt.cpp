#include "adapt/adapt.h"

#include <array>
#include <utility>

#include "adapt/accuracy.h"
#include "adapt/aggregated_atomics.h"
#include "adapt/bfloat_atomics.h"
#include "adapt/c_library.h"
#include "adapt/cache_controls.h"
#include "adapt/chosen_loads.h"
#include "adapt/counters.h"
#include "adapt/empty_assembly.h"
#include "adapt/function_pointers.h"
#include "adapt/generic_pointers.h"
#include "adapt/generic_variables.h"
#include "adapt/global_constants.h"
#include "adapt/inlined_helpers.h"
#include "adapt/irreducible_loops.h"
#include "adapt/lasting_loads.h"
#include "adapt/late_allocas.h"
#include "adapt/merged_variables.h"
#include "adapt/printed_floats.h"
#include "adapt/relative_addresses.h"
#include "adapt/short_arrays.h"
#include "adapt/signatures.h"
#include "adapt/terminations.h"
#include "adapt/wrapped_values.h"
#include "mangle/source_name.h"
#include "support/location.h"

namespace ocl2spv::adapt {
namespace {

struct Rewrite {
  When when;
  void (*apply)(const Job&);  ///< Returns at once where the target, the options or the program do not call for it.
};

constexpr std::array kRewrites{
    Rewrite{When::Early, spellOutTerminations},  // Function pointers must see every trap.
    Rewrite{When::Early, replaceEmptyAssembly},
    Rewrite{When::Early, defineCLibrary},
    Rewrite{When::Early, settleFunctionPointers},
    Rewrite{When::Early, packLongSignatures},  // Also those of the functions that stand for indirect calls.
    Rewrite{When::Early, narrowPrintedFloats},
    Rewrite{When::Early, placeLateAllocas},
    Rewrite{When::Early, meetAccuracies},
    Rewrite{When::Early, readCounters},
    Rewrite{When::Early, unwrapExchanges},
    Rewrite{When::Early, spellOutBfloatAtomics},
    Rewrite{When::Early, moveGenericVariables},
    Rewrite{When::Early, placeCacheControls},
    Rewrite{When::Early, makeLoopsReducible},
    Rewrite{When::Early, selectInShortArrays},    // Before the legaliser spells out memset.
    Rewrite{When::Late, aggregateAtomics},        // By now a trap is a plain branch.
    Rewrite{When::Late, makeAddressesRelative},   // The legaliser looks into tables of strings.
    Rewrite{When::Late, moveGlobalConstants},     // The legaliser puts tables in global memory too.
    Rewrite{When::Late, findMovedVirtualTables},  // What is still global may be such a table.
    Rewrite{When::Late, resolveGenericPointers},  // Every object is in its final space.
    Rewrite{When::Late, repeatChosenLoads},       // Also through the pointers that were generic.
    Rewrite{When::Late, pinMergedVariables},      // After all that follows addresses.
    Rewrite{When::Late, wrapArraysInSignatures},  // The legaliser makes arrays of wide integers.
    Rewrite{When::Late, markHelpersToInline},
    Rewrite{When::Late, fixLastingLoads},
};

}  // namespace

void run(const Job& job, When when) {
  for (const Rewrite& rewrite : kRewrites) {
    if (rewrite.when == when) rewrite.apply(job);
    job.budget.checkPatience();
  }
}

void report(const Job& job, const llvm::Instruction& place, Severity severity, const std::string& message, Code code) {
  const llvm::StringRef function = place.getFunction()->getName();
  Diagnostic diagnostic{.severity = severity,
                        .code = code,
                        .message = "in function " + mangle::sourceName(function) + ": " + message,
                        .function = function.str()};
  locate(diagnostic, place.getDebugLoc());
  job.diagnostics.push_back(std::move(diagnostic));
}

}  // namespace ocl2spv::adapt
