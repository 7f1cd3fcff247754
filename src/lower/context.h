#pragma once

#include <llvm/IR/Module.h>
#include <ocl2spv/ocl2spv.hpp>

#include <vector>

#include "ir/reporter.h"
#include "lower/alias_scopes.h"
#include "lower/constants.h"
#include "lower/decorations.h"
#include "lower/functions.h"
#include "lower/shader/resources.h"
#include "lower/types.h"
#include "lower/wrap_hints.h"
#include "spirv/module.h"
#include "support/budget.h"

namespace ocl2spv::lower {

using spirv::Id, spirv::Literal, spirv::Type, spirv::Value;

/// What the lowering of one module shares.
struct Context {
  Context(const llvm::Module& source, bool isLibrary, const Options& options, const target::Rules& rules,
          const VulkanInterface& vulkan, Budget& budget, std::vector<Diagnostic>& diagnostics)
      : source(source),
        layout(source.getDataLayout()),
        isLibrary(isLibrary),
        options(options),
        budget(budget),
        reporter(diagnostics),
        module(rules, layout.getPointerSizeInBits()),
        types(module, layout),
        decorations(module, reporter, source.getContext()),
        wrapHints(module),
        aliasScopes(module),
        constants(*this),
        functions(*this),
        resources(module, types, vulkan) {}

  const llvm::Module& source;
  const llvm::DataLayout& layout;
  const bool isLibrary;
  const Options& options;
  Budget& budget;
  Reporter reporter;
  spirv::Module module;
  Types types;
  Decorations decorations;
  WrapHints wrapHints;
  AliasScopes aliasScopes;
  Constants constants;
  Functions functions;
  Resources resources;
};

}  // namespace ocl2spv::lower
