#include "frontend/action.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/Attr.h>
#include <clang/AST/Decl.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Lex/Pragma.h>
#include <clang/Lex/Preprocessor.h>

#include <vector>

namespace ocl2spv::frontend {
namespace {

/// Sees each declaration before the code generator does.
class Forerunner : public clang::ASTConsumer {
 public:
  explicit Forerunner(const std::function<bool()>& isInVain) : isInVain_(isInVain) {}

  bool HandleTopLevelDecl(clang::DeclGroupRef declarations) override {
    for (clang::Decl* declaration : declarations) {
      if (auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration)) makeMergeable(*function);
    }
    return !isInVain_();
  }

 private:
  /// Under -fgnu89-inline, every file that includes an inline function defines it. This lets a linker keep any one.
  static void makeMergeable(clang::FunctionDecl& function) {
    if (function.getLangOpts().GNUInline && function.isInlined() && function.isThisDeclarationADefinition() &&
        !function.hasAttr<clang::DeviceKernelAttr>()) {
      function.addAttr(clang::SelectAnyAttr::CreateImplicit(function.getASTContext()));
    }
  }

  const std::function<bool()>& isInVain_;
};

}  // namespace

std::unique_ptr<clang::ASTConsumer> Action::CreateASTConsumer(clang::CompilerInstance& compiler, llvm::StringRef file) {
#if !LLVM_ENABLE_ABI_BREAKING_CHECKS  // A Clang with assertions lets no handler be replaced.
  // "#pragma clang __debug" prints, spins or crashes on request.
  compiler.getPreprocessor().AddPragmaHandler("clang", new clang::EmptyPragmaHandler("__debug"));
#endif
  std::unique_ptr<clang::ASTConsumer> generator = EmitLLVMOnlyAction::CreateASTConsumer(compiler, file);
  if (!generator) return generator;
  std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
  consumers.push_back(std::make_unique<Forerunner>(isInVain_));
  consumers.push_back(std::move(generator));
  return std::make_unique<clang::MultiplexConsumer>(std::move(consumers));
}

}  // namespace ocl2spv::frontend
