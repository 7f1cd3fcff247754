#include "coverage.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/AsmParser/Parser.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Intrinsics.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/SourceMgr.h>

#include <memory>
#include <stdexcept>
#include <vector>

namespace ocl2spv::difftest {
namespace {

constexpr std::string_view kPrefix = "covered ";

std::unique_ptr<llvm::Module> parse(std::string_view ir, llvm::LLVMContext& context) {
  if (ir.starts_with("BC")) return llvm::cantFail(llvm::parseBitcodeFile(llvm::MemoryBufferRef(ir, "batch"), context));
  llvm::SMDiagnostic error;
  std::unique_ptr<llvm::Module> module = llvm::parseAssemblyString(ir, error, context);
  if (module == nullptr) throw std::runtime_error(error.getMessage().str() + ": " + error.getLineContents().str());
  return module;
}

/// Writes a run of consecutive numbers as "2-9".
std::vector<std::string> shortened(const std::vector<std::string>& entries) {
  std::vector<std::string> result;
  for (std::size_t first = 0, last = 0; first < entries.size(); first = ++last) {
    const bool isNumber = llvm::isDigit(entries[first][0]);
    while (isNumber && last + 1 < entries.size() && std::stoi(entries[last + 1]) == std::stoi(entries[last]) + 1)
      ++last;
    result.push_back(first == last ? entries[first] : entries[first] + "-" + entries[last]);
  }
  return result;
}

}  // namespace

bool Coverage::Order::operator()(const std::string& left, const std::string& right) const {
  return llvm::StringRef(left).compare_numeric(right) < 0;
}

void Coverage::addModule(std::string_view ir) {
  llvm::LLVMContext context;
  const std::unique_ptr<llvm::Module> module = parse(ir, context);
  for (const llvm::Function& function : *module) {
    if (function.isIntrinsic() && !function.use_empty()) {
      seen_["intrinsics"].insert(llvm::Intrinsic::getBaseName(function.getIntrinsicID()).substr(5).str());
    }
    for (const llvm::Instruction& instruction : llvm::instructions(function)) {
      seen_["opcodes"].insert(instruction.getOpcodeName());
      const llvm::Type* type = instruction.getType();
      if (type->isIntOrIntVectorTy()) seen_["integer widths"].insert(std::to_string(type->getScalarSizeInBits()));
      if (const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(type)) {
        seen_["vector lengths"].insert(std::to_string(vector->getNumElements()));
      }
    }
  }
}

std::string Coverage::lines() const {
  std::string text;
  for (const auto& [kind, entries] : seen_) {
    for (const std::string& entry : entries) text += std::string(kPrefix) + kind + ":" + entry + "\n";
  }
  return text;
}

bool Coverage::addLine(const std::string& line) {
  if (!line.starts_with(kPrefix)) return false;
  const auto [kind, entry] = llvm::StringRef(line).drop_front(kPrefix.size()).split(':');
  seen_[kind.str()].insert(entry.str());
  return true;
}

std::string Coverage::report() const {
  std::string text;
  for (const auto& [kind, entries] : seen_) {
    text += std::to_string(entries.size()) + " " + kind + ": " +
            llvm::join(shortened({entries.begin(), entries.end()}), " ") + "\n";
  }
  return text;
}

}  // namespace ocl2spv::difftest
