#pragma once

#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <ocl2spv/ocl2spv.hpp>

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "support/budget.h"
#include "support/owned_module.h"
#include "support/sights.h"

namespace ocl2spv::input {

/// The inputs as one verified module.
///
/// It holds only what the roots reach: every function and variable left in it is to be translated, and every
/// spir_kernel definition is an entry point. Its triple and data layout are those of SPIR or SPIR-V. OpenCL's object
/// types are target("spirv.*") types, whichever clang wrote the input.
struct Program {
  std::unique_ptr<llvm::LLVMContext> context;
  std::unique_ptr<llvm::Module> module;  // Declared after its context, so that it is destroyed first.
  bool isLibrary = false;
  Sights sights;
};

/// Returns nothing after adding an error to `diagnostics`.
std::optional<Program> read(std::span<const Input> inputs, const Options& options, Budget& budget,
                            std::vector<Diagnostic>& diagnostics);
/// The same for a module that Clang or `gather` has just made.
std::optional<Program> adopt(OwnedModule module, const Options& options, Budget& budget,
                             std::vector<Diagnostic>& diagnostics);

/// Links what the roots reach and verifies it, but keeps all that an optimiser needs. Null after an error.
OwnedModule gather(std::span<const Input> inputs, const Options& options, Budget& budget,
                   std::vector<Diagnostic>& diagnostics);

/// For a context. LLVM's own handler prints, and exits on an error.
std::unique_ptr<llvm::DiagnosticHandler> silence();

/// About the size of the module's bitcode, for the limits that grow with the input.
std::uint64_t estimatedBytes(const llvm::Module& module);

}  // namespace ocl2spv::input
