// Each test keeps one file. Its first line is the test program, so that a later build makes the file stale; the other
// lines are "NAME<tab>VERDICT", where the verdict is "intel", "pocl", "mesa", or the reason for an inspection.
#include "ledger/ledger.h"

#include <gtest/gtest.h>
#include <llvm/AsmParser/Parser.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/SourceMgr.h>

#include <algorithm>
#include <filesystem>
#include <memory>
#include <stdexcept>
#include <utility>

#include "harness/files.h"
#include "harness/paths.h"
#include "harness/runtime.h"
#include "mangle/signature.h"

namespace ocl2spv::test::ledger {
namespace {

namespace fs = std::filesystem;

std::unique_ptr<llvm::Module> read(const std::string& ir, llvm::LLVMContext& context) {
  if (ir.starts_with("BC")) return llvm::cantFail(llvm::parseBitcodeFile({ir, "test.bc"}, context));
  llvm::SMDiagnostic error;
  std::unique_ptr<llvm::Module> module = llvm::parseAssemblyString(ir, error, context);
  if (!module) throw std::runtime_error("line " + std::to_string(error.getLineNo()) + ": " + error.getMessage().str());
  return module;
}

class Recorder : public testing::EmptyTestEventListener {
 public:
  static Recorder& instance() {
    static Recorder* const recorder = [] {
      auto* made = new Recorder;  // GoogleTest owns its listeners.
      testing::UnitTest::GetInstance()->listeners().Append(made);
      return made;
    }();
    return *recorder;
  }

  void enter(const std::string& ir, std::string_view verdict) {
    llvm::LLVMContext context;
    const std::unique_ptr<llvm::Module> module = read(ir, context);
    for (const llvm::Function& function : *module) {
      if (!function.isDeclaration() || function.use_empty()) continue;
      lines_ += std::string(mangle::parse(function.getName()).stem()) + "\t" + std::string(verdict) + "\n";
    }
  }

  std::string_view useRuntime() {
    if (Device::current().isMesa()) return runtime_ = "mesa";
    return runtime_ = Device::current().isPocl() ? "pocl" : "intel";
  }

  void OnTestEnd(const testing::TestInfo& test) override {
    if (lines_.empty()) return;
    const fs::path program = ownPath();
    std::string name = program.filename().string() + "." + test.test_suite_name() + "." + test.name() + "." + runtime_;
    std::ranges::replace(name, '/', '.');
    const fs::path folder = buildPath("builtins-ledger");
    fs::create_directories(folder);
    writeFile(folder / name, program.string() + "\n" + (test.result()->Passed() ? lines_ : ""));
    lines_.clear();
  }

 private:
  std::string runtime_;
  std::string lines_;
};

}  // namespace

std::string run(std::string ir) {
  Recorder& recorder = Recorder::instance();
  recorder.enter(ir, recorder.useRuntime());
  return ir;
}

std::string inspected(std::string ir, std::string_view reason) {
  Recorder::instance().enter(ir, reason);
  return ir;
}

}  // namespace ocl2spv::test::ledger
