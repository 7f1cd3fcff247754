// The input is a symbol. It is parsed, and looked up as a declaration whose IR types follow its mangled ones.
#include <ocl2spv/target.hpp>

#include <tuple>

#include "builtins/registry/registry.h"
#include "fuzzer.h"
#include "mangle/signature.h"
#include "spirv/module.h"
#include "support/refusal.h"
#include "target/rules.h"

namespace ocl2spv::fuzz {
namespace {

spirv::Type typeFor(const mangle::Type& type, spirv::Module& module) {
  if (type.isPointer()) return module.pointerType(module.intType(8), spv::StorageClass::Generic);
  if (!type.isNumber() || type.width > 64) return module.intType(32);
  const spirv::Type lane = type.isInteger() ? module.intType(type.width) : module.floatType(type.width);
  return type.lanes == 1 ? lane : module.vectorType(lane, type.lanes);
}

}  // namespace

void tryInput(std::string_view bytes) {
  const mangle::Signature signature = mangle::parse(bytes);
  // Without a grammar, the name is the symbol less a variant's suffix, or the name of a SPIR-V instruction within it.
  require(signature.isMangled || bytes.starts_with(signature.name) ||
          (signature.isSpirvSpelling() && mangle::leadingName(bytes).starts_with(signature.name)));
  require(signature.suffix.length <= signature.name.size());
  std::ignore = mangle::describe(bytes);

  const Target target;
  const target::Rules rules(target);
  spirv::Module module(rules, 64);
  try {
    builtins::Declaration declaration{.symbol = bytes, .signature = signature, .result = module.voidType()};
    for (const mangle::Type& parameter : signature.parameters) {
      declaration.parameters.push_back(typeFor(parameter, module));
    }
    if (bytes.size() % 2 == 0 && !declaration.parameters.empty()) declaration.result = declaration.parameters.front();
    builtins::resolve(declaration);
    builtins::resolveVariable(module, bytes);
  } catch (const Refusal& refusal) {
    require(refusal.code() != Code::Internal);
  }
}

}  // namespace ocl2spv::fuzz
