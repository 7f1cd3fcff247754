// The registry knows types as the lowering writes them, so a declaration is written into a module that is thrown away.
#include "ir/builtin_match.h"

#include "builtins/registry/custom.h"
#include "ir/types.h"

namespace ocl2spv::ir {
namespace {

/// Null for what no builtin takes that a pass replaces.
spirv::Type writtenType(spirv::Module& module, Type* type) {
  using enum spv::StorageClass;
  constexpr std::array kClasses{Function, CrossWorkgroup, UniformConstant, Workgroup, Generic};
  if (type->isVoidTy()) return module.voidType();
  if (type->isTargetExtTy())
    return type->getTargetExtName() == "spirv.Event" ? module.handleType(spv::Op::OpTypeEvent) : spirv::Type();
  if (type->isPointerTy()) {
    const unsigned space = type->getPointerAddressSpace();
    return module.pointerType(module.intType(8), space < kClasses.size() ? kClasses.at(space) : CrossWorkgroup);
  }
  const unsigned bits = type->getScalarSizeInBits();
  if (type->isScalableTy() || isOddVector(type) || (bits != 1 && !isNumberWidth(bits))) return {};
  const bool isFloat = type->isFPOrFPVectorTy() && !type->getScalarType()->isBFloatTy();
  const spirv::Type lane = bits == 1 ? module.boolType() : (isFloat ? module.floatType(bits) : module.intType(bits));
  return module.vectorType(lane, laneCount(type));
}

}  // namespace

std::optional<MatchedBuiltin> matchOf(const Options& options, const Function& declaration) {
  mangle::Signature signature = mangle::parse(declaration.getName());
  signature.forgetMadeUpTypes(declaration.arg_size());
  const Target anything;
  const target::Rules rules(anything);
  spirv::Module module(rules, declaration.getDataLayout().getPointerSizeInBits());
  builtins::Declaration written{.symbol = mangle::withoutVariant(declaration.getName()),
                                .signature = signature,
                                .result = writtenType(module, declaration.getReturnType()),
                                .returnsThroughPointer = declaration.hasStructRetAttr(),
                                .isVariadic = declaration.isVarArg(),
                                .addressBits = module.addressBits()};
  for (Type* type : declaration.getFunctionType()->params()) written.parameters.push_back(writtenType(module, type));
  if (!written.result || llvm::is_contained(written.parameters, spirv::Type())) return std::nullopt;
  const builtins::CustomBuiltins custom(options.customBuiltins);
  if (custom.keepImport(module, written) || custom.resolve(written)) return std::nullopt;
  const std::optional<builtins::Match> match = builtins::match(written);
  if (!match) return std::nullopt;
  return MatchedBuiltin{std::move(signature), *match};
}

}  // namespace ocl2spv::ir
