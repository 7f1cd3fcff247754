// A program with its own LLVM that hands a module to the adapter, through both APIs.

#include <llvm/AsmParser/Parser.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/SourceMgr.h>
#include <ocl2spv/llvm_module.hpp>
#include <ocl2spv/validate.hpp>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <span>
#include <string>

namespace {

constexpr const char* kModule = R"(
  target triple = "spir64-unknown-unknown"
  define spir_kernel void @answer(i32 addrspace(1)* %out) {
    store i32 424242, i32 addrspace(1)* %out
    ret void
  })";

void require(bool condition, const char* claim) {
  if (condition) return;
  llvm::errs() << "LLVM " LLVM_VERSION_STRING ": not true: " << claim << "\n";
  std::exit(EXIT_FAILURE);
}

}  // namespace

int main(int argc, char** argv) {
  // Two LLVMs that share one registry of options end here at the latest, with "registered more than once".
  llvm::cl::ParseCommandLineOptions(argc, argv);

  llvm::LLVMContext context;
  llvm::SMDiagnostic error;
  const std::unique_ptr<llvm::Module> module = llvm::parseAssemblyString(kModule, error, context);
  require(module != nullptr, "the host reads its module");

  const ocl2spv::Result result = ocl2spv::translate(*module);
  require(result.ok() && ocl2spv::validate(result.words).empty(), "the translation is valid");
  const std::string text = ocl2spv::disassemble(result.words).text;
  require(text.find("\"answer\"") != std::string::npos && text.find(" 424242") != std::string::npos,
          "the kernel and its constant are there");

  ocl2spv_result* inC = ocl2spv::translateModule(*module, nullptr);
  require(std::ranges::equal(std::span(ocl2spv_result_words(inC), ocl2spv_result_word_count(inC)), result.words),
          "the C API gives the same words");
  ocl2spv_result_destroy(inC);

  module->setModuleIdentifier("mine");
  ocl2spv::Options options;
  options.kernels = {"missing"};
  require(ocl2spv::translate(*module, options).diagnostics.at(0).input == "mine", "a refusal names the module");
}
