#include "frontend/action.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/AST/Decl.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Lex/Pragma.h>
#include <clang/Lex/Preprocessor.h>

#include <vector>

#include "frontend/nesting.h"

namespace ocl2spv::frontend {
namespace {

/// Sees each declaration before the code generator does.
class Forerunner : public clang::ASTConsumer {
 public:
  Forerunner(const std::function<bool()>& isInVain, InlineFunctions& inlineFunctions, clang::CodeGenerator& generator)
      : isInVain_(isInVain), inlineFunctions_(inlineFunctions), generator_(generator) {}

  bool HandleTopLevelDecl(clang::DeclGroupRef declarations) override {
    for (clang::Decl* declaration : declarations) {
      if (auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration)) inlineFunctions_.note(*function);
    }
    return !isInVain_();
  }

  void HandleTranslationUnit(clang::ASTContext& context) override {
    if (!context.getDiagnostics().hasErrorOccurred()) inlineFunctions_.classify(generator_);
  }

 private:
  const std::function<bool()>& isInVain_;
  InlineFunctions& inlineFunctions_;
  clang::CodeGenerator& generator_;
};

}  // namespace

std::unique_ptr<llvm::Module> Action::finish() {
  std::unique_ptr<llvm::Module> module = takeModule();
  if (module != nullptr) inlineFunctions_.settleLinkage(*module);
  return module;
}

std::unique_ptr<clang::ASTConsumer> Action::CreateASTConsumer(clang::CompilerInstance& compiler, llvm::StringRef file) {
#if !LLVM_ENABLE_ABI_BREAKING_CHECKS  // A Clang with assertions lets no handler be replaced.
  // "#pragma clang __debug" prints, spins or crashes on request.
  compiler.getPreprocessor().AddPragmaHandler("clang", new clang::EmptyPragmaHandler("__debug"));
#endif
  limitNesting(compiler.getPreprocessor());
  std::unique_ptr<clang::ASTConsumer> generator = EmitLLVMOnlyAction::CreateASTConsumer(compiler, file);
  if (!generator) return generator;
  std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
  consumers.push_back(std::make_unique<Forerunner>(isInVain_, inlineFunctions_, *getCodeGenerator()));
  consumers.push_back(std::move(generator));
  return std::make_unique<clang::MultiplexConsumer>(std::move(consumers));
}

}  // namespace ocl2spv::frontend
