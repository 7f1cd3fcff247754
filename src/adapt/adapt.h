#pragma once

#include <llvm/IR/Module.h>
#include <ocl2spv/ocl2spv.hpp>

#include <cstdint>
#include <string>
#include <vector>

#include "support/budget.h"
#include "support/sights.h"
#include "target/rules.h"

namespace ocl2spv::adapt {

struct Job {
  llvm::Module& module;
  bool isLibrary;
  const Options& options;
  const target::Rules& rules;
  Sights sights;
  Budget& budget;
  std::vector<Diagnostic>& diagnostics;  ///< For warnings.
};

enum class When : std::uint8_t {
  Early,  ///< Before the legaliser, so the rewrite may write any IR.
  Late,   ///< For one that must also see what the legaliser has made. It must leave the module legal.
};

/// Rewrites what this target lacks, or what an option asks for. builtins::writesOf tells a rewrite what a call is.
/// Throws Refusal.
void run(const Job& job, When when);

/// Adds a diagnostic about what the target lacks at an instruction.
void report(const Job& job, const llvm::Instruction& place, Severity severity, const std::string& message,
            Code code = Code::TargetLacksFeature);

}  // namespace ocl2spv::adapt
