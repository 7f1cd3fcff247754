#include "ir/fallback_notes.h"

#include <map>

#include "ir/calls.h"

namespace ocl2spv::ir {
namespace {

constexpr llvm::StringLiteral kNotePrefix = "ocl2spv.replaced.";

}  // namespace

void noteFallback(Function& function, llvm::StringRef name) { function.addFnAttr((kNotePrefix + name).str()); }

llvm::SmallVector<llvm::StringRef> fallbacksIn(const Function& function) {
  llvm::SmallVector<llvm::StringRef> names;
  for (const llvm::Attribute& attribute : function.getAttributes().getFnAttrs()) {
    llvm::StringRef name = attribute.isStringAttribute() ? attribute.getKindAsString() : "";
    if (name.consume_front(kNotePrefix)) names.push_back(name);
  }
  return names;
}

llvm::DenseMap<const Function*, std::vector<std::string>> reachedFallbacks(const llvm::Module& module) {
  std::map<llvm::StringRef, Functions> users;
  for (const Function& function : module) {
    for (const llvm::StringRef name : fallbacksIn(function)) users[name].insert(const_cast<Function*>(&function));
  }
  llvm::DenseMap<const Function*, std::vector<std::string>> reached;
  for (const auto& [name, functions] : users) {
    for (const Function* function : withCallers(functions)) reached[function].emplace_back(name);
  }
  return reached;
}

}  // namespace ocl2spv::ir
