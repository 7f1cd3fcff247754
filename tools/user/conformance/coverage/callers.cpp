#include "coverage/callers.h"

#include <clang/AST/ASTContext.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Frontend/CompilerInstance.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/raw_ostream.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <map>
#include <memory>
#include <stdexcept>
#include <string>

#include "coverage/front_end.h"
#include "engine/cases.h"

namespace ocl2spv::conformance {
namespace {

/// A caller is named with this and its overload's symbol.
constexpr llvm::StringLiteral kCallerPrefix = "call.";

// Orders, scopes and flags are translated one way as constants and another as variables, so both are passed.
std::string constantFor(const std::string& type) {
  if (type == "memory_order") return "memory_order_relaxed";
  if (type == "memory_scope") return "memory_scope_work_group";
  return type == "cl_mem_fence_flags" ? "CLK_GLOBAL_MEM_FENCE" : "";
}

Words argumentsFor(const Overload& overload, bool usesConstants) {
  if (overload.name == "printf") return {R"("%d\n")", "1"};
  Words arguments;
  for (const std::string& type : overload.parameters) {
    const bool isConstant = usesConstants && !constantFor(type).empty();
    arguments.push_back(isConstant ? constantFor(type) : "a" + std::to_string(arguments.size()));
  }
  // The specification wants the cluster size, and this broadcast's index, known at compile time.
  if (overload.name.starts_with("sub_group_clustered_") || overload.name == "sub_group_non_uniform_broadcast") {
    arguments.back() = "4u";
  }
  return arguments;
}

std::string callerSource(const Overload& overload, std::size_t number) {
  Words parameters;
  for (const std::string& type : overload.parameters)
    parameters.push_back(type + " a" + std::to_string(parameters.size()));
  const std::string head = overload.result + " caller" + std::to_string(number) + "(" +
                           (parameters.empty() ? "void" : llvm::join(parameters, ", ")) + ")";
  const auto call = [&](bool usesConstants) {
    return overload.name + "(" + llvm::join(argumentsFor(overload, usesConstants), ", ") + ");";
  };
  return head + " __asm__(\"" + kCallerPrefix.str() + overload.symbol + "\");\n" + head + " { " +
         (call(true) != call(false) ? call(true) : "") + " return " + call(false) + " }\n";
}

std::string bitcodeOf(const llvm::Module& module) {
  std::string bytes;
  llvm::raw_string_ostream stream(bytes);
  llvm::WriteBitcodeToFile(module, stream);
  return bytes;
}

using Callers = std::vector<clang::Decl*>;

std::map<std::string, Callers> callersByName(clang::ASTContext& context, const std::vector<Overload>& overloads) {
  std::map<std::string, Callers> callers;
  for (clang::Decl* declaration : context.getTranslationUnitDecl()->decls()) {
    const auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration);
    llvm::StringRef name = function && function->doesThisDeclarationHaveABody() ? function->getName() : "";
    std::size_t number = 0;
    if (!name.consume_front("caller") || name.getAsInteger(10, number)) continue;
    callers[overloads[number].name].push_back(declaration);
  }
  return callers;
}

std::string generate(clang::CompilerInstance& compiler, const std::string& name, const Callers& callers) {
  llvm::LLVMContext llvmContext;
  const std::unique_ptr<clang::CodeGenerator> generator(clang::CreateLLVMCodeGen(
      compiler.getDiagnostics(), name, compiler.getVirtualFileSystemPtr(), compiler.getHeaderSearchOpts(),
      compiler.getPreprocessorOpts(), compiler.getCodeGenOpts(), llvmContext));
  generator->Initialize(compiler.getASTContext());
  for (clang::Decl* caller : callers) generator->HandleTopLevelDecl(clang::DeclGroupRef(caller));
  generator->HandleTranslationUnit(compiler.getASTContext());
  return generator->GetModule() ? bitcodeOf(*generator->GetModule()) : "";
}

}  // namespace

std::vector<Case> writeCallers(const Dialect& dialect, const std::vector<Overload>& overloads,
                               const std::filesystem::path& folder) {
  if (overloads.empty()) return {};
  std::string source;
  for (const auto [number, overload] : llvm::enumerate(overloads)) source += callerSource(overload, number);

  // Clang parses once, and a code generator runs for each name. Nothing may throw until Clang has returned.
  std::vector<Case> cases;
  Words modules;
  parseHeader(dialect.options, source, [&](clang::CompilerInstance& compiler) {
    for (const auto& [name, callers] : callersByName(compiler.getASTContext(), overloads)) {
      cases.push_back({.name = "overloads/" + dialect.name + "/" + name,
                       .path = asOperand(folder / dialect.name / (name + ".bc")),
                       .overloads = callers.size()});
      modules.push_back(generate(compiler, name, callers));
    }
  });
  for (const auto [subject, bitcode] : llvm::zip(cases, modules)) writeFile(subject.path, bitcode);
  return cases;
}

std::vector<Case> splitByOverload(const Case& callers) {
  llvm::LLVMContext context;
  const std::string bytes = readFile(callers.path);
  llvm::Expected<std::unique_ptr<llvm::Module>> module = llvm::parseBitcodeFile({bytes, callers.path}, context);
  if (!module) throw std::runtime_error("cannot read " + callers.path + ": " + toString(module.takeError()));

  std::vector<Case> cases;
  for (const llvm::Function& caller : **module) {
    llvm::StringRef symbol = caller.getName().ltrim('\1');
    if (!symbol.consume_front(kCallerPrefix)) continue;
    const std::string folder = llvm::StringRef(callers.name).rsplit('/').first.str();
    cases.push_back({.name = folder + "/" + llvm::demangle(symbol),
                     .path = std::filesystem::path(callers.path).replace_filename(symbol.str() + ".one.bc"),
                     .overloads = 1});
    llvm::ValueToValueMapTy clones;
    const auto isThisCaller = [&](const llvm::GlobalValue* global) {
      return global == &caller || !llvm::isa<llvm::Function>(global);
    };
    writeFile(cases.back().path, bitcodeOf(*llvm::CloneModule(**module, clones, isThisCaller)));
  }
  return cases;
}

}  // namespace ocl2spv::conformance
