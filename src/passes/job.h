// What each pass gets: the module, and the toolkit of src/ir to work on it with.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Operator.h>

#include "ir/address_spaces.h"
#include "ir/blocks.h"
#include "ir/builder.h"
#include "ir/builtin_calls.h"
#include "ir/calls.h"
#include "ir/constants.h"
#include "ir/decorations.h"
#include "ir/flow.h"
#include "ir/limits.h"
#include "ir/reporter.h"
#include "ir/signatures.h"
#include "ir/variables.h"
#include "support/sights.h"
#include "target/rules.h"

namespace ocl2spv::passes {

using namespace ir;

/// A pass refuses its input by throwing a Refusal, or by giving it to the reporter and going on.
struct Job {
  llvm::Module& module;
  bool isLibrary;
  const Options& options;
  const target::Rules& rules;
  Sights sights;
  Budget& budget;
  Reporter reporter;
  Builder builder{module, budget};
  std::vector<Function*> fearPoison{};  ///< Those with a freeze or a dynamic lane index, as the scan finds them.
  bool needsScan = false;               ///< A pass has written what the scan must see, and is to run again after that.
  VulkanInterface vulkan{};
};

}  // namespace ocl2spv::passes
