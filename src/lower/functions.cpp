#include "lower/functions.h"

#include <llvm/ADT/STLExtras.h>

#include <string>
#include <vector>

#include "builtins/halves/halves.h"
#include "ir/function_marks.h"
#include "ir/metadata.h"
#include "ir/types.h"
#include "lower/context.h"
#include "lower/function_names.h"
#include "lower/linkage.h"
#include "lower/parameter_types.h"
#include "spirv/limits.h"

namespace ocl2spv::lower {
namespace {

using ParameterAttribute = spv::FunctionParameterAttribute;

// Other modules call a kernel by its twin where clang makes one, and otherwise by its own name. The kernel of a block
// is known by being enqueued, and has no name in the source.
bool isCalledByOtherModules(const Context& context, const llvm::Function& kernel) {
  kernel.removeDeadConstantUsers();
  return context.isLibrary && !kernel.hasLocalLinkage() && !kernel.hasAddressTaken() &&
         context.source.getFunction((kKernelTwinPrefix + kernel.getName()).str()) == nullptr;
}

/// SPIR-V's limit is only the least that a consumer takes. Beyond it, the device must have the bytes.
void checkRoomForArguments(const Context& context, const llvm::Function& kernel) {
  if (kernel.arg_size() <= spirv::kParameterLimit.most || !context.options.target.device) return;
  std::uint64_t bytes = 0;
  for (const llvm::Argument& argument : kernel.args()) {
    llvm::Type* type = argument.hasByValAttr() ? argument.getParamByValType() : argument.getType();
    // Only the driver knows what an image, a queue or another object takes.
    if (type->isSized() && !type->isTargetExtTy()) bytes += context.layout.getTypeAllocSize(type).getFixedValue();
  }
  const std::uint64_t room = context.options.target.device->maxParameterBytes;
  if (bytes <= room) return;
  throw Refusal(Code::LimitExceeded, "its " + std::to_string(kernel.arg_size()) + " parameters take " +
                                         std::to_string(bytes) + " bytes, but the device has room for " +
                                         std::to_string(room));
}

spv::FunctionControlMask controlOf(const target::Rules& rules, const llvm::Function& function, bool isEntry) {
  // It does not go with Inline.
  if (function.hasOptNone() && rules.grantsCapability(newer::OptNoneEXT)) {
    constexpr auto kOptNone = static_cast<spv::FunctionControlMask>(0x10000);
    return spv::FunctionControlMask::DontInline | kOptNone;
  }
  if (!isEntry && !function.isDeclaration() &&
      (function.hasFnAttribute(kMustInline) ||
       (rules.has("helper-images") && llvm::any_of(function.getFunctionType()->params(), isImageOrSampler)))) {
    return spv::FunctionControlMask::Inline;
  }
  if (function.hasFnAttribute(llvm::Attribute::NoInline)) return spv::FunctionControlMask::DontInline;
  if (function.hasFnAttribute(llvm::Attribute::AlwaysInline)) return spv::FunctionControlMask::Inline;
  return spv::FunctionControlMask::MaskNone;
}

void addExtension(Decorator& decorator, const llvm::AttributeSet& attributes) {
  if (attributes.hasAttribute(llvm::Attribute::ZExt))
    decorator.add(spv::Decoration::FuncParamAttr, ParameterAttribute::Zext);
  if (attributes.hasAttribute(llvm::Attribute::SExt))
    decorator.add(spv::Decoration::FuncParamAttr, ParameterAttribute::Sext);
}

/// A builtin is known by its halves also where they are kept as bits.
spirv::Type declaredType(Context& context, llvm::Type* type) {
  const spirv::Type written = context.types.get(type);
  // The same goes for a shader's pointers, which are numbers. No type that is made of a half is written there.
  if (type->isPointerTy() && context.module.isShader())
    return context.module.pointerType(context.module.floatType(16), storageClassOf(type->getPointerAddressSpace()));
  return type->getScalarType()->isHalfTy() ? context.module.vectorType(context.module.floatType(16), written.lanes())
                                           : written;
}

}  // namespace

Functions::Functions(Context& context) : context_(context), custom_(context.options.customBuiltins) {}

FunctionRecord& Functions::get(const llvm::Function& function) {
  FunctionRecord* record = index_.lookup(&function);
  if (record == nullptr) {
    record = &records_.emplace_back();
    record->source = &function;
    index_.try_emplace(&function, record);
    try {
      if (function.isDeclaration()) resolveDeclaration(*record);
      if (!record->builtin) declare(*record);
    } catch (const Refusal& refusal) {
      record->refusal = refusal;
    }
  }
  if (record->refusal) throw Refusal(*record->refusal);
  return *record;
}

FunctionRecord& Functions::behindPointer(const llvm::CallInst& call) {
  const llvm::MDNode* callees = call.getMetadata(kCalleesKind);
  if (FunctionRecord* known = pointers_.lookup(callees)) return *known;
  FunctionRecord& record = records_.emplace_back();
  pointers_[callees] = &record;
  record.contraction.forbid();  // It may also lead into another module.
  for (unsigned i = 0; callees != nullptr && i < callees->getNumOperands(); ++i) {
    const auto* callee = llvm::dyn_cast_if_present<llvm::Function>(constantAt(callees, i));
    if (callee != nullptr && !callee->isDeclaration()) record.calls.push_back({.callee = &get(*callee), .call = &call});
  }
  return record;
}

void Functions::resolveDeclaration(FunctionRecord& record) {
  const llvm::Function& function = *record.source;
  if (function.getName().starts_with("llvm.")) {
    const auto matches = [&](const std::string& prefix) { return function.getName().starts_with(prefix); };
    if (llvm::any_of(context_.options.importedIntrinsics, matches)) return;
    throw Refusal(Code::UnsupportedBuiltin, "this intrinsic has no translation to SPIR-V");
  }

  record.signature = mangle::parse(function.getName());
  record.signature.forgetMadeUpTypes(function.arg_size() - (function.hasStructRetAttr() ? 1 : 0));
  builtins::Declaration declaration{.symbol = mangle::withoutVariant(function.getName()),
                                    .signature = record.signature,
                                    .result = declaredType(context_, function.getReturnType()),
                                    .returnsThroughPointer = function.hasStructRetAttr(),
                                    .isVariadic = function.isVarArg(),
                                    .addressBits = context_.module.addressBits(),
                                    .keepsHalvesAsBits = context_.module.rules().keepsHalvesAsBits()};
  declaration.parameters.reserve(function.arg_size());
  for (llvm::Type* type : function.getFunctionType()->params())
    declaration.parameters.push_back(declaredType(context_, type));
  const bool isImport = custom_.keepImport(context_.module, declaration);
  record.builtin = custom_.resolve(declaration);
  if ((isImport || record.builtin) && declaration.keepsHalvesAsBits && builtins::halves::areAmong(declaration))
    builtins::halves::refuse();
  if (isImport) return;
  if (!record.builtin) record.builtin = builtins::resolve(declaration);
  if (record.builtin) return;
  if (context_.isLibrary && function.hasName()) return checkImportedName(context_, function);
  throw Refusal(Code::UndefinedSymbol,
                mangle::describe(function.getName()) +
                    " is neither defined nor a builtin. Link its definition, or import it with --library; if it is a "
                    "plain 'inline' function, compile with -fgnu89-inline");
}

void Functions::declare(FunctionRecord& record) {
  const llvm::Function& function = *record.source;
  if (function.isVarArg()) refuseVariadicFunction();
  spirv::Module& module = context_.module;
  if (module.isShader()) {
    llvm::SmallVector<spirv::Type, 8> parameters;
    // A kernel reads its arguments by itself.
    for (llvm::Type* type :
         function.getFunctionType()->params().take_front(isKernel(function) ? 0 : function.arg_size()))
      parameters.push_back(context_.types.get(type));
    record.entryType = record.type = module.functionType(context_.types.get(function.getReturnType()), parameters);
    record.id = module.newId();
    if (isKernel(function)) record.entryId = record.id;
    return;
  }
  // Named first, since C++ leaves the order of arguments open and the output must not depend on the compiler.
  const auto declared = parameterTypes(context_, function);
  record.type = module.functionType(context_.types.get(function.getReturnType()), declared);
  record.id = module.newId();
  if (function.isDeclaration()) {
    record.contraction.forbid();
  } else if (isKernel(function)) {
    checkRoomForArguments(context_, function);
    std::vector<spirv::Type> parameters = record.type.members();
    for (spirv::Type& type : parameters) {
      if (type.isBool()) type = module.vectorType(module.intType(8), type.lanes());
    }
    record.entryType = module.functionType(record.type.element(), parameters);
    const bool needsForwarder =
        record.entryType != record.type || !directCalls(function).empty() || isCalledByOtherModules(context_, function);
    record.entryId = needsForwarder ? module.newId() : record.id;
  }
}

llvm::SmallVector<spirv::Value, 8> Functions::begin(const FunctionRecord& record, spirv::Id id) {
  const llvm::Function& function = *record.source;
  spirv::Module& module = context_.module;
  const bool isEntry = id == record.entryId;
  const spirv::Type type = isEntry ? record.entryType : record.type;
  module.beginFunction(id, type, controlOf(module.rules(), function, isEntry));
  // An export with an entry point's name counts as the same function, so their types must agree.
  if (!isEntry && !module.isShader() && (!record.entryId || record.entryType == record.type))
    writeLinkage(context_, function, id);
  if (function.hasName() || module.rules().has("unnamed-functions")) module.name(id, nameFor(context_, record, id));
  llvm::SmallVector<spirv::Value, 8> parameters;
  if (module.isShader()) {
    for (const spirv::Type parameter : type.members()) parameters.push_back(module.parameter(parameter));
    return parameters;
  }
  Decorator decorator = context_.decorations.begin({id, record.type}, function);
  if (!isEntry && function.hasFnAttribute(kReferencedIndirectly) &&
      module.rules().grantsCapability(spv::Capability::IndirectReferencesINTEL)) {
    decorator.add(spv::Decoration::ReferencedIndirectlyINTEL);
  }
  if (record.type.element().isInteger()) addExtension(decorator, function.getAttributes().getRetAttrs());

  // clGetKernelArgInfo answers with the parameters' names.
  const llvm::MDNode* names = isKernel(function) ? function.getMetadata("kernel_arg_name") : nullptr;
  for (const llvm::Argument& argument : function.args()) {
    const spirv::Value parameter = module.parameter(type.members()[argument.getArgNo()]);
    decorateParameter(argument, parameter);
    const llvm::StringRef name = names != nullptr ? stringAt(names, argument.getArgNo()) : argument.getName();
    if (!name.empty()) module.name(parameter.id, name);
    parameters.push_back(parameter);
  }
  return parameters;
}

void Functions::decorateParameter(const llvm::Argument& argument, spirv::Value parameter) {
  Decorator decorator = context_.decorations.begin(parameter, argument);
  const llvm::AttributeSet attributes = argument.getParent()->getAttributes().getParamAttrs(argument.getArgNo());
  if (parameter.type.isInteger()) addExtension(decorator, attributes);
  if (!parameter.type.isPointer()) return;

  const auto addIf = [&](bool holds, ParameterAttribute attribute) {
    if (holds) decorator.add(spv::Decoration::FuncParamAttr, attribute);
  };
  addIf(attributes.hasAttribute(llvm::Attribute::ByVal), ParameterAttribute::ByVal);
  addIf(attributes.hasAttribute(llvm::Attribute::StructRet), ParameterAttribute::Sret);
  addIf(attributes.hasAttribute(llvm::Attribute::NoAlias), ParameterAttribute::NoAlias);
  addIf(llvm::capturesNothing(attributes.getCaptureInfo()), ParameterAttribute::NoCapture);
  addIf(attributes.hasAttribute(llvm::Attribute::ReadOnly), ParameterAttribute::NoWrite);
  if (const llvm::MaybeAlign alignment = attributes.getAlignment()) decorator.addAlignment(*alignment);
  const llvm::Function& function = *argument.getParent();
  if (isKernel(function) &&
      stringAt(function.getMetadata("kernel_arg_type_qual"), argument.getArgNo()).contains("volatile")) {
    decorator.add(spv::Decoration::Volatile);
  }
}

void refuseVariadicFunction() {
  throw Refusal(Code::UnsupportedConstruct, "OpenCL has no variadic functions but printf");
}

void requireFunctionPointers(spirv::Module& module, const std::string& construct) {
  try {
    module.require(spv::Capability::FunctionPointersINTEL);
  } catch (const MissingFeature& missing) {
    throw missing.of(construct + " in a library; a complete program does without");
  }
}

void writeImports(Context& context) {
  for (const FunctionRecord& record : context.functions.records()) {
    if (record.source == nullptr || !record.source->isDeclaration() || record.builtin || !record.id) continue;
    try {
      context.functions.begin(record, record.id);
      context.module.endFunction();
    } catch (const Refusal& refusal) {
      context.reporter.report(refusal, *record.source);
    }
  }
}

}  // namespace ocl2spv::lower
