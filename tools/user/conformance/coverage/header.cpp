#include "coverage/header.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Mangle.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendActions.h>
#include <clang/Lex/PPCallbacks.h>
#include <clang/Lex/Preprocessor.h>

#include <memory>
#include <set>

#include "coverage/front_end.h"

namespace ocl2spv::conformance {
namespace {

/// Notes the extensions and features that the header tests and finds undefined.
class MissingExtensions : public clang::PPCallbacks {
 public:
  explicit MissingExtensions(std::set<std::string>& names) : names_(names) {}

  void Defined(const clang::Token& name, const clang::MacroDefinition& macro, clang::SourceRange /*range*/) override {
    note(name, macro);
  }

  void Ifdef(clang::SourceLocation /*place*/, const clang::Token& name, const clang::MacroDefinition& macro) override {
    note(name, macro);
  }

 private:
  void note(const clang::Token& token, const clang::MacroDefinition& macro) {
    const llvm::StringRef name = token.getIdentifierInfo()->getName();
    if (!macro && (name.starts_with("cl_") || name.starts_with("__opencl_c_"))) names_.insert(name.str());
  }

  std::set<std::string>& names_;
};

class FindMissingExtensions : public clang::PreprocessOnlyAction {
 public:
  explicit FindMissingExtensions(std::set<std::string>& names) : names_(names) {}

  bool BeginSourceFileAction(clang::CompilerInstance& compiler) override {
    compiler.getPreprocessor().addPPCallbacks(std::make_unique<MissingExtensions>(names_));
    return true;
  }

 private:
  std::set<std::string>& names_;
};

std::vector<Overload> overloadsIn(clang::ASTContext& context) {
  std::vector<Overload> overloads;
  clang::ASTNameGenerator symbols(context);
  const auto spell = [&](clang::QualType type) {
    return context.removeAddrSpaceQualType(type).getAsString(context.getPrintingPolicy());
  };
  for (const clang::Decl* declaration : context.getTranslationUnitDecl()->decls()) {
    const auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration);
    if (!function || function->isImplicit() || function->hasBody()) continue;
    Overload& overload = overloads.emplace_back(function->getNameAsString(), symbols.getName(function),
                                                spell(function->getReturnType()));
    for (const clang::ParmVarDecl* parameter : function->parameters()) {
      overload.parameters.push_back(spell(parameter->getType()));
    }
  }
  return overloads;
}

// An optional feature that is off in a dialect is part of that dialect, and another one has it on.
bool belongsToLanguage(const std::string& macro) {
  return clang::OpenCLOptions().isKnown(macro) || macro == "__opencl_c_named_address_space_builtins";
}

}  // namespace

std::vector<Dialect> dialects(const std::string& triple) {
  const auto dialect = [&](const std::string& name, const std::string& version, const std::string& changes = "") {
    return Dialect{name, {"--target=" + triple, "-cl-std=" + version, "-Xclang", "-cl-ext=+all" + changes}};
  };
  std::vector<Dialect> all;
  for (const char* version : {"CL3.0", "CL2.0", "CL1.2", "CL1.1", "CL1.0", "clc++2021", "clc++1.0"}) {
    all.push_back(dialect(version, version));
  }
  all.push_back(dialect("CL3.0-named-spaces", "CL3.0",
                        ",-__opencl_c_generic_address_space,-__opencl_c_pipes,-__opencl_c_device_enqueue"));
  return all;
}

std::vector<Overload> readHeader(Dialect& dialect) {
  // Turning one extension on can uncover the test for another.
  std::set<std::string> tried;
  for (bool hasGrown = true; hasGrown;) {
    std::set<std::string> missing;
    runOnHeader(std::make_unique<FindMissingExtensions>(missing), dialect.options);
    hasGrown = false;
    for (const std::string& macro : missing) {
      if (belongsToLanguage(macro) || !tried.insert(macro).second) continue;
      dialect.options.push_back("-D" + macro);
      hasGrown = true;
    }
  }
  std::vector<Overload> overloads;
  parseHeader(dialect.options, "", [&](auto& compiler) { overloads = overloadsIn(compiler.getASTContext()); });
  return overloads;
}

}  // namespace ocl2spv::conformance
