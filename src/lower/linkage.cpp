#include "lower/linkage.h"

#include <optional>

#include "lower/context.h"

namespace ocl2spv::lower {
namespace {

constexpr spirv::Extension kLinkOnceExtension = "SPV_KHR_linkonce_odr";

std::optional<spv::LinkageType> linkageOf(const Context& context, const llvm::GlobalValue& symbol) {
  if (symbol.isDeclaration()) return spv::LinkageType::Import;
  if (!context.isLibrary || symbol.hasLocalLinkage() || symbol.hasAvailableExternallyLinkage() || !symbol.hasName()) {
    return std::nullopt;
  }
  if (!symbol.hasLinkOnceODRLinkage()) return spv::LinkageType::Export;
  // Every user of such a symbol has a copy of its own, which is as good as sharing one unless it can be written to.
  const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&symbol);
  const bool mustBeShared = variable != nullptr && !variable->isConstant() &&
                            storageClassOf(variable->getAddressSpace()) != spv::StorageClass::Workgroup;
  if (!mustBeShared && !context.module.rules().grantsSpirvExtension(kLinkOnceExtension)) return std::nullopt;
  const bool mayMerge = context.module.rules().allowsSpirvExtension(kLinkOnceExtension);
  return mayMerge ? spv::LinkageType::LinkOnceODR : spv::LinkageType::Export;
}

}  // namespace

void writeLinkage(Context& context, const llvm::GlobalValue& symbol, spirv::Id id) {
  const std::optional<spv::LinkageType> linkage = linkageOf(context, symbol);
  if (!linkage) return;
  if (symbol.isDeclaration() && llvm::isa<llvm::GlobalVariable>(symbol)) checkImportedName(context, symbol);
  context.module.decorate(id, spv::Decoration::LinkageAttributes, {}, symbol.getName(), {*linkage});
}

bool isLinked(const Context& context, const llvm::GlobalValue& symbol) {
  return linkageOf(context, symbol).has_value();
}

void checkImportedName(Context& context, const llvm::GlobalValue& symbol) {
  if (!builtins::looksLikeBuiltin(mangle::parse(symbol.getName()))) return;
  context.reporter.add({.severity = Severity::Warning,
                        .code = Code::UnsupportedBuiltin,
                        .message = mangle::describe(symbol.getName()) +
                                   " is named like a builtin but is none that ocl2spv knows, so it is imported; the "
                                   "module runs only if another module or the driver defines it",
                        .function = llvm::isa<llvm::Function>(symbol) ? symbol.getName().str() : ""});
}

}  // namespace ocl2spv::lower
