#include "lower/constants.h"

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/ADT/SmallVector.h>

#include <string>
#include <vector>

#include "ir/address_spaces.h"
#include "ir/block_literals.h"
#include "ir/function_marks.h"
#include "lower/context.h"
#include "lower/linkage.h"
#include "spirv/limits.h"

namespace ocl2spv::lower {
namespace {

using enum spv::Op;

bool isBlank(const llvm::Constant& constant) { return llvm::isa<llvm::UndefValue>(constant) || constant.isNullValue(); }

// What must be written before the constant. A variable's only operand is its initialiser.
unsigned prerequisiteCount(const llvm::Constant& constant) {
  if (const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&constant)) {
    return variable->hasInitializer() && !isBlank(*variable->getInitializer()) ? 1 : 0;
  }
  if (isCastOfNull(constant)) return 0;
  return llvm::isa<llvm::ConstantAggregate, llvm::ConstantExpr>(constant) ? constant.getNumOperands() : 0;
}

}  // namespace

Value Constants::addWithOperands(const llvm::Constant& root) {
  if (prerequisiteCount(root) == 0) return add(root);
  Path path{{&root, 0}};
  try {
    addAlong(path);
  } catch (const Refusal& refusal) {
    // Or each variable of a long chain would walk the rest of it again.
    for (const auto& step : path) refused_.try_emplace(step.first, refusal);
    throw;
  }
  return values_.at(&root);
}

// Iterative, since a chain of variables that point at each other can be as long as the module.
void Constants::addAlong(Path& path) {
  llvm::SmallPtrSet<const llvm::Constant*, 8> open{path.front().first};
  while (!path.empty()) {
    auto& [constant, next] = path.back();
    if (const auto known = refused_.find(constant); known != refused_.end()) throw Refusal(known->second);
    if (next == prerequisiteCount(*constant)) {
      add(*constant);
      open.erase(constant);
      path.pop_back();
      continue;
    }
    const auto* part = llvm::cast<llvm::Constant>(constant->getOperand(next++));
    if (values_.contains(part)) continue;
    if (!open.insert(part).second) {
      throw Refusal(Code::UnsupportedConstruct,
                    "an initialiser leads back to the address of its own variable, and SPIR-V has no forward "
                    "reference to a variable; set the pointer in a kernel");
    }
    path.emplace_back(part, 0);
  }
}

Value Constants::add(const llvm::Constant& constant) {
  const Value value = translate(constant);
  values_.try_emplace(&constant, value);
  return value;
}

Value Constants::translate(const llvm::Constant& constant) {
  spirv::Module& module = context_.module;
  if (const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&constant)) {
    addresses_.insert(&constant);
    return translateVariable(*variable);
  }
  if (const auto* expression = llvm::dyn_cast<llvm::ConstantExpr>(&constant)) {
    addresses_.insert(&constant);
    return writeAddressOperation(context_, *this, *llvm::cast<llvm::Operator>(expression));
  }
  const Type type = context_.types.get(constant.getType());
  if (const auto* integer = llvm::dyn_cast<llvm::ConstantInt>(&constant)) {
    return module.constant(type, integer->getZExtValue());
  }
  if (type.isVector() && constant.isNullValue()) return module.null(type);
  if (const auto* number = llvm::dyn_cast<llvm::ConstantFP>(&constant)) {
    return module.constant(type, number->getValue().bitcastToAPInt().getZExtValue());
  }
  if (llvm::isa<llvm::UndefValue>(constant)) return module.undefined(type);
  if (constant.isNullValue()) return type.hasNull() ? module.null(type) : module.undefined(type);
  if (const auto* data = llvm::dyn_cast<llvm::ConstantDataSequential>(&constant)) return translateData(*data);
  if (const auto* aggregate = llvm::dyn_cast<llvm::ConstantAggregate>(&constant)) return translateAggregate(*aggregate);
  if (const auto* function = llvm::dyn_cast<llvm::Function>(&constant)) return translateFunction(*function, type);
  const std::string name = constant.getName().str();
  throw Refusal(Code::UnsupportedConstruct, llvm::isa<llvm::GlobalValue>(constant)
                                                ? "the alias " + name + " has no form in SPIR-V"
                                                : "the address of a label or symbol has no form in SPIR-V");
}

Value Constants::translateFunction(const llvm::Function& function, Type type) {
  spirv::Module& module = context_.module;
  if (!function.hasFnAttribute(kPointedTo)) {
    if (isBlockFunction(function)) return module.null(type);
    throw notImplemented("the address of the kernel " + sourceName(function));
  }
  requireFunctionPointers(module, "the address of " + sourceName(function));
  const FunctionRecord& record = context_.functions.get(function);
  if (record.builtin) throw notImplemented("the address of the builtin " + sourceName(function));
  addresses_.insert(&function);
  const Type pointer = module.pointerType(record.type, spv::StorageClass::CodeSectionINTEL);
  return castThroughInteger(context_, *this, module.intern(OpConstantFunctionPointerINTEL, pointer, {record.id}), type);
}

Value Constants::translateData(const llvm::ConstantDataSequential& data) {
  spirv::kConstantElementLimit.check(data.getNumElements());
  const Type type = context_.types.get(data.getType());
  const bool isFloat = data.getElementType()->isFloatingPointTy();
  std::vector<spirv::Operand> elements;
  elements.reserve(data.getNumElements());
  for (std::uint64_t i = 0; i < data.getNumElements(); ++i) {
    const std::uint64_t bits =
        isFloat ? data.getElementAsAPFloat(i).bitcastToAPInt().getZExtValue() : data.getElementAsInteger(i);
    elements.emplace_back(context_.module.constant(type.element(), bits));
  }
  return context_.module.composite(type, elements);
}

Value Constants::translateAggregate(const llvm::ConstantAggregate& aggregate) {
  spirv::kConstantElementLimit.check(aggregate.getNumOperands());
  std::vector<spirv::Operand> elements;
  bool hasAddress = false;
  for (const llvm::Use& use : aggregate.operands()) {
    const auto& part = *llvm::cast<llvm::Constant>(use);
    elements.emplace_back(element(part));
    hasAddress |= holdsAddress(part);
  }
  if (hasAddress) addresses_.insert(&aggregate);
  return context_.module.intern(hasAddress ? OpSpecConstantComposite : OpConstantComposite,
                                context_.types.get(aggregate.getType()), elements);
}

Value Constants::element(const llvm::Constant& constant) {
  const Type type = context_.types.get(constant.getType());
  const Value value = get(constant);
  if (value.type != type) return emit(OpBitcast, type, {value});
  if (!llvm::isa<llvm::GlobalVariable>(constant)) return value;
  return emit(OpInBoundsPtrAccessChain, type, {value, context_.module.constant32(0)});
}

Value Constants::initialiserOf(const llvm::GlobalVariable& variable, Type pointee) {
  if (!variable.hasInitializer()) return {};
  const llvm::Constant& initialiser = *variable.getInitializer();
  const spv::StorageClass storage = storageClassOf(variable.getAddressSpace());
  if (storage == spv::StorageClass::Workgroup) {
    if (llvm::isa<llvm::UndefValue>(initialiser)) return {};
    if (!initialiser.isNullValue()) throw Refusal(Code::UnsupportedConstruct, "local memory cannot be initialised");
  }
  if (!isBlank(initialiser)) return element(initialiser);
  return pointee.hasNull() ? context_.module.null(pointee) : Value{};
}

Value Constants::translateVariable(const llvm::GlobalVariable& variable) {
  spirv::Module& module = context_.module;
  const std::string name = variable.getName().str();
  if (variable.isDeclaration() && !context_.isLibrary) {
    throw Refusal(Code::UndefinedSymbol,
                  "the variable " + name + " is not defined; link its definition, or import it with --library");
  }
  if (module.isShader() && !variable.isDeclaration()) return context_.resources.declare(variable);
  const spv::StorageClass storage = storageClassOf(variable.getAddressSpace());
  if (storage == spv::StorageClass::Function || storage == spv::StorageClass::Generic || variable.isThreadLocal() ||
      variable.getAddressSpace() == kCodeSpace) {
    throw Refusal(Code::UnsupportedConstruct,
                  "the program-scope variable " + name + " is not in the global, constant or local address space");
  }

  if (storage == spv::StorageClass::CrossWorkgroup && !variable.isConstant()) {
    module.rules().checkOpenClFeature("__opencl_c_program_scope_global_variables");
  }

  llvm::Type* held = variable.getValueType();
  const Type pointee = prerequisiteCount(variable) == 0 ? context_.types.storage(held) : context_.types.get(held);
  llvm::SmallVector<spirv::Operand, 2> operands{storage};
  if (const Value initialiser = initialiserOf(variable, pointee)) operands.emplace_back(initialiser);
  const Value result = module.declare(OpVariable, module.pointerType(pointee, storage), {operands});

  if (!name.empty()) module.name(result.id, name);
  Decorator decorator = context_.decorations.begin(result, variable);
  if (variable.isConstant() && !variable.isExternallyInitialized()) decorator.add(spv::Decoration::Constant);
  if (const llvm::MaybeAlign alignment = variable.getAlign()) {
    decorator.addAlignment(*alignment);
  } else if (held->isSized()) {
    decorator.addAlignment(context_.layout.getABITypeAlign(held));
  }
  writeLinkage(context_, variable, result.id);
  return result;
}

Value Constants::pointerTo(const llvm::Value* pointer, Type pointee) {
  const Value value = operand(pointer);
  if (value.type.element() == pointee) return value;
  return emit(OpBitcast, context_.module.pointerType(pointee, value.type.storage()), {value});
}

Value Constants::emit(spv::Op opcode, Type type, spirv::Operands operands) {
  llvm::SmallVector<spirv::Operand, 8> all{opcode};
  all.append(operands.begin(), operands.end());
  return context_.module.intern(OpSpecConstantOp, type, {all});
}

}  // namespace ocl2spv::lower
