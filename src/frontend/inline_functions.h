// By C99's rule, a plain inline function is undefined wherever the optimiser has not inlined it, and by GNU's an
// `extern inline` one is. Here each has a body that the calls of its own file use, in every form and at every level.
#pragma once

#include <clang/AST/Decl.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <llvm/IR/Module.h>

#include <string>
#include <vector>

namespace ocl2spv::frontend {

/// It builds on -fgnu89-inline, and does nothing without it.
class InlineFunctions {
 public:
  /// Before the code generator sees the declaration.
  void note(clang::FunctionDecl& function);
  /// At the end of the source, when all declarations are known.
  void classify(clang::CodeGenerator& generator);
  /// Any number of files may define one name. Another file that only declares it gets any one of their bodies.
  void settleLinkage(llvm::Module& module) const;

 private:
  struct Definition {
    const clang::FunctionDecl* declaration;
    bool isExternal;  ///< As C99 has it.
    std::string symbol;
  };

  std::vector<Definition> definitions_;
};

}  // namespace ocl2spv::frontend
