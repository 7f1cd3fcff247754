#include "ledger/rows.h"

#include <llvm/AsmParser/Parser.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/SourceMgr.h>
#include <ocl2spv/validate.hpp>

#include <algorithm>
#include <iostream>
#include <memory>
#include <optional>
#include <stdexcept>

#include "builtins/registry/match.h"
#include "builtins/registry/table.h"
#include "harness/translate.h"
#include "lower/types.h"

namespace ocl2spv::test::ledger {
namespace {

using builtins::Row;

class Calls {
 public:
  explicit Calls(const std::string& ir) : module_(read(ir)) {}

  /// The row and overload that a declaration has, or would have under another symbol.
  std::optional<Entry> entryOf(const llvm::Function& function, const std::string& symbol) {
    const mangle::Signature signature = mangle::parse(symbol);
    if (!function.isDeclaration() || function.use_empty() || !builtins::namesBuiltin(signature)) return std::nullopt;
    builtins::Declaration declaration{.symbol = symbol,
                                      .signature = signature,
                                      .result = types_.get(function.getReturnType()),
                                      .returnsThroughPointer = function.hasStructRetAttr(),
                                      .isVariadic = function.isVarArg()};
    for (llvm::Type* type : function.getFunctionType()->params()) declaration.parameters.push_back(types_.get(type));
    std::optional<Entry> entry;
    std::size_t index = 0;
    builtins::forEachRow(signature.stem(), [&](const Row& row) {
      for (std::size_t overload = 0; overload < row.overloads.size() && !entry; ++overload) {
        if (builtins::fits(row.overloads[overload], declaration)) entry = {{std::string(row.name), index}, overload};
      }
      ++index;
    });
    return entry;
  }

  std::vector<llvm::Function*> declarationsOf(const RowId& row) {
    std::vector<llvm::Function*> declarations;
    for (llvm::Function& function : *module_) {
      const std::optional<Entry> entry = entryOf(function, function.getName().str());
      if (entry && entry->row == row) declarations.push_back(&function);
    }
    return declarations;
  }

  llvm::Module& module() { return *module_; }

  [[nodiscard]] std::string text() const {
    std::string text;
    llvm::raw_string_ostream(text) << *module_;
    return text;
  }

 private:
  std::unique_ptr<llvm::Module> read(const std::string& ir) {
    if (ir.starts_with("BC")) return llvm::cantFail(llvm::parseBitcodeFile({ir, "test.bc"}, context_));
    llvm::SMDiagnostic error;
    std::unique_ptr<llvm::Module> module = llvm::parseAssemblyString(ir, error, context_);
    if (!module)
      throw std::runtime_error("line " + std::to_string(error.getLineNo()) + ": " + error.getMessage().str());
    return module;
  }

  llvm::LLVMContext context_;
  std::unique_ptr<llvm::Module> module_;
  Target target_;
  target::Rules rules_{target_};
  spirv::Module output_{rules_, 64};
  lower::Types types_{output_, module_->getDataLayout()};
};

std::string renamed(llvm::StringRef symbol, const std::string& from, const std::string& to) {
  const std::string leading(mangle::leadingName(symbol));
  if (leading.empty()) return to + symbol.substr(from.size()).str();
  const std::string name = to + leading.substr(from.size());
  return "_Z" + std::to_string(name.size()) + name + symbol.substr(symbol.find(leading) + leading.size()).str();
}

/// The names after the row's own in its family, round to the start, of the rows that need the same feature.
std::vector<std::string> neighboursOf(const RowId& id) {
  std::vector<target::Feature> needs;
  builtins::forEachRow(id.name, [&](const Row& row) { needs.push_back(row.feature); });
  for (const builtins::Family& family : builtins::families()) {
    std::vector<std::string> names;
    builtins::forEachRow(family, [&](const Row& row) {
      const bool isNew = names.empty() || names.back() != row.name;
      if (isNew && row.feature.name() == needs.at(id.index).name()) names.emplace_back(row.name);
    });
    const auto own = std::ranges::find(names, id.name);
    if (own == names.end()) continue;
    std::ranges::rotate(names, own + 1);
    names.pop_back();
    return names;
  }
  return {};
}

}  // namespace

std::vector<Entry> calledRows(const std::string& ir) {
  Calls calls(ir);
  std::vector<Entry> entries;
  for (const llvm::Function& function : calls.module()) {
    if (const std::optional<Entry> entry = calls.entryOf(function, function.getName().str())) entries.push_back(*entry);
  }
  return entries;
}

std::string swapRow(const std::string& ir, const RowId& row, std::size_t skipped) {
  Calls original(ir);
  const std::vector<llvm::Function*> declarations = original.declarationsOf(row);
  if (declarations.empty()) return ir;
  const Words before = tryTranslate(original.text(), {.library = true}).words;
  for (const std::string& name : neighboursOf(row)) {
    const auto symbolOf = [&](const llvm::Function* function) { return renamed(function->getName(), row.name, name); };
    const auto fits = [&](const llvm::Function* function) {
      return original.entryOf(*function, symbolOf(function)).has_value();
    };
    if (!std::ranges::all_of(declarations, fits)) continue;
    Calls calls(ir);
    for (llvm::Function* function : calls.declarationsOf(row)) {
      if (llvm::Function* known = calls.module().getFunction(symbolOf(function))) {
        function->replaceAllUsesWith(known);
      } else {
        function->setName(symbolOf(function));
      }
    }
    const Result after = tryTranslate(calls.text(), {.library = true});
    if (!after.ok() || after.words == before || !validate(after.words, {}).empty() || skipped-- > 0) continue;
    std::cerr << kSwapNotice << name << '\n';
    return calls.text();
  }
  for (llvm::Function* function : declarations) {
    for (llvm::User* call : llvm::make_early_inc_range(function->users())) {
      if (!call->getType()->isVoidTy()) call->replaceAllUsesWith(llvm::Constant::getNullValue(call->getType()));
      llvm::cast<llvm::Instruction>(call)->eraseFromParent();
    }
  }
  std::cerr << kSwapNotice << "nothing\n";
  return original.text();
}

}  // namespace ocl2spv::test::ledger
