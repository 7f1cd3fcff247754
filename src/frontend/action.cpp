#include "frontend/action.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/Decl.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Lex/MacroInfo.h>
#include <clang/Lex/Pragma.h>
#include <clang/Lex/Preprocessor.h>

#include <optional>
#include <vector>

#include "frontend/crash_guards.h"
#include "frontend/nesting.h"

namespace ocl2spv::frontend {
namespace {

/// While one lives, the function looks `extern inline`. The code generator then puts it off until something names it.
class Disguise {
 public:
  explicit Disguise(clang::FunctionDecl& function) {
    for (clang::FunctionDecl* one : function.redecls()) {
      truths_.push_back({one, one->getStorageClass(), one->isInlineSpecified(), one->isInlined()});
      one->setStorageClass(clang::SC_Extern);
      one->setInlineSpecified(true);
    }
  }
  Disguise(const Disguise&) = delete;
  Disguise& operator=(const Disguise&) = delete;
  ~Disguise() {
    for (const Truth& truth : truths_) {
      truth.declaration->setStorageClass(truth.storage);
      truth.declaration->setInlineSpecified(truth.isInlineSpecified);
      truth.declaration->setImplicitlyInline(truth.isInlined);
    }
  }

 private:
  struct Truth {
    clang::FunctionDecl* declaration;
    clang::StorageClass storage;
    bool isInlineSpecified;
    bool isInlined;
  };

  llvm::SmallVector<Truth, 2> truths_;
};

class TimeWatcher : public clang::PPCallbacks {
 public:
  explicit TimeWatcher(bool& hasReadTime) : hasReadTime_(hasReadTime) {}

  void MacroExpands(const clang::Token& name, const clang::MacroDefinition& macro, clang::SourceRange /*range*/,
                    const clang::MacroArgs* /*arguments*/) override {
    if (macro.getMacroInfo()->isBuiltinMacro())
      hasReadTime_ |=
          llvm::is_contained({"__DATE__", "__TIME__", "__TIMESTAMP__"}, name.getIdentifierInfo()->getName());
  }

 private:
  bool& hasReadTime_;
};

}  // namespace

/// Stands between the parser and the code generator.
class Action::Consumer : public clang::MultiplexConsumer {
 public:
  Consumer(Action& action, std::unique_ptr<clang::ASTConsumer> generator)
      : MultiplexConsumer(std::move(generator)), action_(action) {}

  bool HandleTopLevelDecl(clang::DeclGroupRef declarations) override {
    if (action_.isInVain_()) return false;
    for (clang::Decl* declaration : declarations) guardDeclaration(*declaration);
    auto* function =
        declarations.isSingleDecl() ? llvm::dyn_cast<clang::FunctionDecl>(declarations.getSingleDecl()) : nullptr;
    std::optional<Disguise> disguise;
    if (function != nullptr && function->doesThisDeclarationHaveABody()) {
      action_.inlineFunctions_.note(*function);
      const bool isKernel = function->hasAttr<clang::DeviceKernelAttr>();
      hasKernel_ |= isKernel;
      if (action_.isWholeProgram_ && !isKernel && function->isExternallyVisible())
        disguise.emplace(*putOff_.emplace_back(function));
    }
    return MultiplexConsumer::HandleTopLevelDecl(declarations);
  }

  void HandleTagDeclDefinition(clang::TagDecl* type) override {
    if (const auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(type)) classes_.push_back(record);
    MultiplexConsumer::HandleTagDeclDefinition(type);
  }

  void HandleTranslationUnit(clang::ASTContext& context) override {
    for (const clang::CXXRecordDecl* record : classes_) guardVirtualTable(*record);
    if (!context.getDiagnostics().hasErrorOccurred()) {
      // Without a kernel it is a library after all.
      if (hasKernel_) putOff_.clear();
      for (clang::FunctionDecl* function : putOff_)
        MultiplexConsumer::HandleTopLevelDecl(clang::DeclGroupRef(function));
      action_.inlineFunctions_.classify(*action_.getCodeGenerator());
    }
    MultiplexConsumer::HandleTranslationUnit(context);
  }

 private:
  Action& action_;
  bool hasKernel_ = false;
  std::vector<clang::FunctionDecl*> putOff_;
  std::vector<const clang::CXXRecordDecl*> classes_;
};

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
  compiler.getPreprocessor().addPPCallbacks(std::make_unique<TimeWatcher>(hasReadTime_));
  std::unique_ptr<clang::ASTConsumer> generator = EmitLLVMOnlyAction::CreateASTConsumer(compiler, file);
  return generator ? std::make_unique<Consumer>(*this, std::move(generator)) : nullptr;
}

}  // namespace ocl2spv::frontend
