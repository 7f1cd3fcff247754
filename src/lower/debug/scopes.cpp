#include "lower/debug/scopes.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/BinaryFormat/Dwarf.h>

#include <optional>

#include "lower/context.h"

namespace ocl2spv::lower::debug {
namespace {

using spirv::Id;
using spirv::Literal;

Literal flagIf(bool holds, OpenCLDebugInfo100DebugInfoFlags flag) { return {holds ? flag : OpenCLDebugInfo100None}; }

Literal operator|(Literal left, Literal right) { return {left.word | right.word}; }

std::optional<enum OpenCLDebugInfo100DebugOperation> operationOf(std::uint64_t opcode) {
  switch (opcode) {
    case llvm::dwarf::DW_OP_deref: return OpenCLDebugInfo100Deref;
    case llvm::dwarf::DW_OP_plus: return OpenCLDebugInfo100Plus;
    case llvm::dwarf::DW_OP_minus: return OpenCLDebugInfo100Minus;
    case llvm::dwarf::DW_OP_plus_uconst: return OpenCLDebugInfo100PlusUconst;
    case llvm::dwarf::DW_OP_swap: return OpenCLDebugInfo100Swap;
    case llvm::dwarf::DW_OP_xderef: return OpenCLDebugInfo100Xderef;
    case llvm::dwarf::DW_OP_stack_value: return OpenCLDebugInfo100StackValue;
    case llvm::dwarf::DW_OP_constu: return OpenCLDebugInfo100Constu;
    case llvm::dwarf::DW_OP_LLVM_fragment: return OpenCLDebugInfo100Fragment;
    default: return std::nullopt;
  }
}

bool isExpressible(const llvm::DIExpression& expression) {
  constexpr unsigned kMostElements = 64;
  return expression.getNumElements() <= kMostElements &&
         llvm::all_of(expression.getElements(), [](std::uint64_t word) { return llvm::isUInt<32>(word); }) &&
         llvm::all_of(expression.expr_ops(), [](auto operation) { return operationOf(operation.getOp()).has_value(); });
}

}  // namespace

Scopes::Scopes(Context& context, Files& files, const llvm::DICompileUnit& unit)
    : context_(context),
      records_(context.module, files, unit, context.options.debugFormat),
      types_(records_, context.options.debugPointees) {
  for (const llvm::Function& function : context.source) {
    if (!function.isDeclaration() && function.getSubprogram() != nullptr) bodies_[function.getSubprogram()] = &function;
  }
}

// Chains of scopes and of inlined calls are as long as the input likes, so both are followed in a loop.
Id Scopes::scope(const llvm::DIScope* scope) {
  llvm::SmallVector<const llvm::DILexicalBlockBase*> missing;
  while (llvm::isa_and_nonnull<llvm::DILexicalBlockBase>(scope) && !ids_.contains(scope)) {
    missing.push_back(llvm::cast<llvm::DILexicalBlockBase>(scope));
    ids_[scope] = records_.unit();  // Ends a cycle.
    scope = scope->getScope();
  }
  Id parent = ids_.lookup(scope);
  if (!parent) {
    const auto* subprogram = llvm::dyn_cast_or_null<llvm::DISubprogram>(scope);
    parent = subprogram != nullptr ? addFunction(*subprogram) : records_.unit();
  }
  for (const llvm::DILexicalBlockBase* step : llvm::reverse(missing)) {
    // The other kind only changes the file, which OpLine tells as well.
    if (const auto* block = llvm::dyn_cast<llvm::DILexicalBlock>(step)) {
      parent = records_.add(
          OpenCLDebugInfo100DebugLexicalBlock,
          {records_.source(block->getFile()), Literal{block->getLine()}, Literal{block->getColumn()}, parent});
    }
    ids_[step] = parent;
  }
  return parent;
}

Id Scopes::inlinedAt(const llvm::DILocation& call) {
  llvm::SmallVector<const llvm::DILocation*> missing;
  const llvm::DILocation* outer = &call;
  for (; outer != nullptr && ids_.try_emplace(outer).second; outer = outer->getInlinedAt()) missing.push_back(outer);
  Id id = ids_.lookup(outer);
  for (const llvm::DILocation* step : llvm::reverse(missing)) {
    Fields operands{Literal{step->getLine()}, scope(step->getScope())};
    if (id) operands.emplace_back(id);
    id = records_.add(OpenCLDebugInfo100DebugInlinedAt, operands);
    ids_[step] = id;
  }
  return id;
}

Id Scopes::addFunction(const llvm::DISubprogram& subprogram) {
  const llvm::Function* body = bodies_.lookup(&subprogram);
  const Literal flags = Literal{OpenCLDebugInfo100FlagIsDefinition} |
                        flagIf(subprogram.isLocalToUnit(), OpenCLDebugInfo100FlagIsLocal) |
                        flagIf(subprogram.isArtificial(), OpenCLDebugInfo100FlagArtificial) |
                        flagIf(subprogram.isPrototyped(), OpenCLDebugInfo100FlagPrototyped) |
                        flagIf(subprogram.isOptimized(), OpenCLDebugInfo100FlagIsOptimized);
  Fields fields{records_.text(subprogram.getName()),
                types_.function(subprogram.getType()),
                records_.source(subprogram.getFile()),
                Literal{subprogram.getLine()},
                kNoColumn,
                records_.unit(),
                records_.text(subprogram.getLinkageName()),
                flags,
                Literal{subprogram.getScopeLine()}};
  if (records_.is(DebugFormat::OpenCl100))
    fields.emplace_back(body != nullptr ? context_.functions.get(*body).id : records_.none());
  const Id id = records_.add(OpenCLDebugInfo100DebugFunction, fields);
  ids_[&subprogram] = id;
  return id;
}

void Scopes::define(const llvm::Function& function) {
  if (records_.is(DebugFormat::OpenCl100)) return;
  records_.emit(kFunctionDefinition, {scope(function.getSubprogram()), context_.functions.get(function).id});
}

Id Scopes::variable(const llvm::DILocalVariable& variable) {
  if (const Id known = ids_.lookup(&variable)) return known;
  Fields operands{records_.text(variable.getName()),
                  types_.get(variable.getType()),
                  records_.source(variable.getFile()),
                  Literal{variable.getLine()},
                  kNoColumn,
                  scope(variable.getScope()),
                  flagIf(variable.isArtificial(), OpenCLDebugInfo100FlagArtificial) |
                      flagIf(variable.isObjectPointer(), OpenCLDebugInfo100FlagObjectPointer)};
  if (variable.isParameter()) operands.emplace_back(Literal{variable.getArg()});
  const Id id = records_.add(OpenCLDebugInfo100DebugLocalVariable, operands);
  ids_[&variable] = id;
  return id;
}

Id Scopes::expression(const llvm::DIExpression& expression) {
  const auto [entry, isNew] = ids_.try_emplace(&expression);
  if (!isNew || !isExpressible(expression)) return entry->second;
  Fields operations;
  for (const llvm::DIExpression::ExprOperand operation : expression.expr_ops()) {
    Fields operands{*operationOf(operation.getOp())};
    for (unsigned i = 0; i < operation.getNumArgs(); ++i) {
      operands.emplace_back(Literal{static_cast<std::uint32_t>(operation.getArg(i))});
    }
    operations.emplace_back(records_.add(OpenCLDebugInfo100DebugOperation, operands));
  }
  entry->second = records_.add(OpenCLDebugInfo100DebugExpression, operations);
  return entry->second;
}

void Scopes::addGlobal(const llvm::DIGlobalVariable& variable, Id storage) {
  records_.add(
      OpenCLDebugInfo100DebugGlobalVariable,
      {records_.text(variable.getName()), types_.get(variable.getType()), records_.source(variable.getFile()),
       Literal{variable.getLine()}, kNoColumn, scope(variable.getScope()), records_.text(variable.getLinkageName()),
       storage,
       Literal{OpenCLDebugInfo100FlagIsDefinition} | flagIf(variable.isLocalToUnit(), OpenCLDebugInfo100FlagIsLocal)});
}

}  // namespace ocl2spv::lower::debug
