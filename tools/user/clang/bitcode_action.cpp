#include "bitcode_action.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/Attr.h>
#include <clang/AST/Decl.h>
#include <clang/Basic/OpenCLOptions.h>
#include <clang/CodeGen/CodeGenAction.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/raw_ostream.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

namespace ocl2spv::frontend {
namespace {

/// Under -fgnu89-inline, every file that includes an inline function defines it. This lets a linker keep any one.
class MergeableInlines : public clang::ASTConsumer {
 public:
  bool HandleTopLevelDecl(clang::DeclGroupRef declarations) override {
    for (clang::Decl* declaration : declarations) {
      auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration);
      if (function != nullptr && function->isInlined() && function->isThisDeclarationADefinition() &&
          !function->hasAttr<clang::DeviceKernelAttr>()) {
        function->addAttr(clang::SelectAnyAttr::CreateImplicit(function->getASTContext()));
      }
    }
    return true;
  }
};

class EmitBitcode : public clang::EmitBCAction {
 protected:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef file) override {
    std::unique_ptr<clang::ASTConsumer> generator = EmitBCAction::CreateASTConsumer(compiler, file);
    if (!generator || !compiler.getLangOpts().GNUInline) return generator;
    std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
    consumers.push_back(std::make_unique<MergeableInlines>());
    consumers.push_back(std::move(generator));
    return std::make_unique<clang::MultiplexConsumer>(std::move(consumers));
  }
};

/// A runtime defines a macro for each extension of its device, but Clang does so only for those that it knows.
void defineUnknownExtensions(clang::CompilerInvocation& invocation) {
  const clang::OpenCLOptions known;
  std::vector<std::string> unknown;
  for (const llvm::StringRef entry : invocation.getTargetOpts().OpenCLExtensionsAsWritten) {
    const std::string name = entry.ltrim("+-").str();
    if (entry == "-all") unknown.clear();
    std::erase(unknown, name);
    if (!entry.starts_with("-") && name != "all" && !known.isKnown(name)) unknown.push_back(name);
  }
  for (const std::string& name : unknown) invocation.getPreprocessorOpts().addMacroDef(name);
}

/// Returns false if the invocation does not use Clang's table of builtins in the first place.
bool switchToFullHeader(clang::CompilerInvocation& invocation) {
  std::vector<std::string>& includes = invocation.getPreprocessorOpts().Includes;
  const auto baseHeader = std::ranges::find(includes, "opencl-c-base.h");
  if (baseHeader == includes.end()) return false;
  *baseHeader = "opencl-c.h";
  invocation.getLangOpts().DeclareOpenCLBuiltins = 0;
  return true;
}

struct Attempt {
  bool succeeded = false;
  std::string log;
};

Attempt compile(const clang::CompilerInvocation& invocation, clang::FileManager& files) {
  Attempt attempt;
  llvm::raw_string_ostream log(attempt.log);
  clang::CompilerInstance compiler(std::make_shared<clang::CompilerInvocation>(invocation));
  log.enable_colors(compiler.getDiagnosticOpts().ShowColors);
  clang::TextDiagnosticPrinter printer(log, compiler.getDiagnosticOpts());
  compiler.setVirtualFileSystem(files.getVirtualFileSystemPtr());
  compiler.createDiagnostics(&printer, /*ShouldOwnClient=*/false);
  compiler.setVerboseOutputStream(log);
  EmitBitcode action;
  attempt.succeeded = compiler.ExecuteAction(action);
  return attempt;
}

}  // namespace

bool BitcodeAction::runInvocation(std::shared_ptr<clang::CompilerInvocation> invocation, clang::FileManager* files,
                                  std::shared_ptr<clang::PCHContainerOperations> /*containers*/,
                                  clang::DiagnosticConsumer* driverDiagnostics) {
  if (driverDiagnostics->getNumErrors() != 0) return false;
  defineUnknownExtensions(*invocation);

  // The source may be compiled twice, and a stream can be read only once.
  clang::FrontendInputFile& input = invocation->getFrontendOpts().Inputs.front();
  std::unique_ptr<llvm::MemoryBuffer> streamed;
  if (input.getFile() == "-" || !llvm::sys::fs::is_regular_file(input.getFile())) {
    auto buffer = llvm::MemoryBuffer::getFileOrSTDIN(input.getFile());
    if (!buffer) {
      llvm::errs() << input.getFile() << ": error: cannot read the file: " << buffer.getError().message() << "\n";
      return false;
    }
    streamed = std::move(*buffer);
    input = clang::FrontendInputFile(streamed->getMemBufferRef(), input.getKind());
  }

  // Clang's table of builtins is several times faster than its header, but lacks most vendor extensions.
  Attempt attempt = compile(*invocation, *files);
  if (!attempt.succeeded && switchToFullHeader(*invocation)) attempt = compile(*invocation, *files);
  llvm::errs() << attempt.log;
  return attempt.succeeded;
}

}  // namespace ocl2spv::frontend
