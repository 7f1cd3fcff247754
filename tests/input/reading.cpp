#include "reading.h"

#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/raw_ostream.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "input/text.h"
#include "input/unit.h"

namespace ocl2spv::test {

std::string spir64(const std::string& text) { return "target triple = \"spir64\"\n" + text; }

std::string assemble(const std::string& text, const std::function<void(llvm::Module&)>& change) {
  llvm::LLVMContext context;
  const Options options;
  const Budget budget(options, {});
  const std::unique_ptr<llvm::Module, input::DiscardModule> module(
      input::parseText("text", text, context, budget).release());
  if (change) change(*module);
  std::string bytes;
  llvm::raw_string_ostream stream(bytes);
  llvm::WriteBitcodeToFile(*module, stream);
  return bytes;
}

Reading::Reading(std::vector<std::string> files, const Options& options) : files_(std::move(files)) {
  std::vector<Input> inputs;
  inputs.reserve(files_.size());
  for (const std::string& file : files_) inputs.push_back({std::string(1, 'a' + inputs.size()), file});
  Budget budget(options, inputs);
  program_ = input::read(inputs, options, budget, diagnostics_);
  if (program_ && llvm::verifyModule(*program_->module, &llvm::errs())) throw std::logic_error("invalid IR came out");
}

const input::Program& Reading::program() const {
  if (!program_) throw std::runtime_error(refusal());
  return *program_;
}

llvm::Function& Reading::function(const std::string& name) const {
  llvm::Function* found = program().module->getFunction(name);
  if (!found) throw std::runtime_error("no function " + name);
  return *found;
}

Names Reading::names() const {
  Names names;
  for (const llvm::GlobalValue& global : program().module->global_values()) names.push_back(global.getName().str());
  std::ranges::sort(names);
  return names;
}

std::string Reading::text() const {
  std::string text;
  llvm::raw_string_ostream(text) << *program().module;
  return text;
}

std::string Reading::refusal() const { return program_ ? "accepted" : format(diagnostics_.back()); }

}  // namespace ocl2spv::test
