#include "frontend/crash_guards.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Expr.h>
#include <clang/Basic/Diagnostic.h>

namespace ocl2spv::frontend {
namespace {

void refuse(const clang::Decl& declaration, clang::SourceLocation place, llvm::StringRef message) {
  clang::DiagnosticsEngine& diagnostics = declaration.getASTContext().getDiagnostics();
  if (!diagnostics.hasErrorOccurred())
    diagnostics.Report(place, diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Error, "%0")) << message;
}

void guardBody(const clang::Decl& function, clang::Stmt* body) {
  const bool hasQueues = function.getLangOpts().getOpenCLCompatibleVersion() >= 200;
  for (llvm::SmallVector<clang::Stmt*, 64> pending{body}; !pending.empty();) {
    clang::Stmt* part = pending.pop_back_val();
    const auto* expression = llvm::dyn_cast_if_present<clang::Expr>(part);
    if (part == nullptr || (expression != nullptr && !hasQueues && !expression->containsErrors())) continue;
    if (auto* cast = llvm::dyn_cast<clang::ImplicitCastExpr>(part)) {
      // As in `queue == CLK_NULL_QUEUE`.
      if (cast->getCastKind() == clang::CK_NullToPointer && cast->getType()->isQueueT())
        cast->setCastKind(clang::CK_ZeroToOCLOpaqueType);
    } else if (auto* block = llvm::dyn_cast<clang::BlockExpr>(part)) {
      pending.push_back(block->getBody());
    } else if (llvm::isa<clang::RecoveryExpr>(part)) {
      // The parser has given up on it, and has not said so.
      return refuse(function, part->getBeginLoc(),
                    "Clang cannot compile this expression; for an array of null events, write {}");
    }
    llvm::append_range(pending, part->children());
  }
}

void guardDestructor(const clang::CXXDestructorDecl* destructor) {
  if (destructor == nullptr || !destructor->isVirtual() || destructor->getOperatorDelete() != nullptr) return;
  refuse(*destructor, destructor->getLocation(),
         "a virtual destructor needs an operator delete, which OpenCL does not define; give the class one");
}

}  // namespace

void guardDeclaration(clang::Decl& declaration) {
  for (llvm::SmallVector<clang::Decl*> pending{&declaration}; !pending.empty();) {
    clang::Decl* next = pending.pop_back_val();
    if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl, clang::CXXRecordDecl>(next))
      llvm::append_range(pending, llvm::cast<clang::DeclContext>(next)->decls());
    const auto* function = llvm::dyn_cast<clang::FunctionDecl>(next);
    if (function == nullptr || !function->doesThisDeclarationHaveABody() || function->isTemplated()) continue;
    guardBody(*function, function->getBody());
    if (!function->isInlined()) guardDestructor(llvm::dyn_cast<clang::CXXDestructorDecl>(function));
  }
}

void guardVirtualTable(const clang::CXXRecordDecl& record) {
  const clang::CXXDestructorDecl* destructor = record.getDestructor();
  const bool isMade = llvm::any_of(record.ctors(), [](const clang::CXXConstructorDecl* one) { return one->isUsed(); });
  if (isMade && destructor != nullptr && (destructor->isDefined() || destructor->isDefaulted()))
    guardDestructor(destructor);
}

}  // namespace ocl2spv::frontend
