#include "builtins/matrices/matrices.h"

#include <algorithm>
#include <string>
#include <vector>

#include "builtins/registry/arguments.h"
#include "spirv/operations.h"
#include "support/refusal.h"

namespace ocl2spv::builtins::matrices {
namespace {

using enum spv::Op;

constexpr std::uint64_t kPackedLayout = 2;  // After rows first and columns first.

/// SPIR-V takes only a constant, but unoptimised SYCL computes it. So each that is possible gets an instruction.
std::vector<std::uint64_t> layoutsFor(Call& call, std::size_t index, Type matrix) {
  std::vector<std::uint64_t> layouts = call.possibleArguments(index);
  if (layouts.empty()) layouts = {0, 1, kPackedLayout};
  const bool mayBePacked =
      layouts.size() == 1 || (matrix.matrix().use != spirv::MatrixShape::kAccumulator &&
                              call.module().rules().allowsCapability(newer::PackedCooperativeMatrixINTEL));
  std::erase_if(layouts, [&](std::uint64_t layout) { return layout >= kPackedLayout + (mayBePacked ? 1 : 0); });
  if (layouts.empty()) throw Refusal(Code::BuiltinSignature, "it has no such memory layout");
  if (std::ranges::count(layouts, kPackedLayout) != 0) call.module().require(newer::PackedCooperativeMatrixINTEL);
  return layouts;
}

void checkFactors(const spirv::MatrixShape& left, const spirv::MatrixShape& right, const spirv::MatrixShape& sum,
                  const spirv::MatrixShape& result) {
  const spirv::MatrixShape product{left.scope, left.rows, right.columns, spirv::MatrixShape::kAccumulator};
  if (left.use != 0 || right.use != 1 || left.scope != right.scope || left.columns != right.rows || sum != product ||
      result != product)
    throw Refusal(Code::BuiltinSignature, "the matrices' scopes, sizes or uses do not make a product");
}

}  // namespace

Value fill(Call& call, spv::Op opcode) {
  Module& module = call.module();
  const std::size_t last = call.argumentCount() - 1;
  const Type component = call.resultType().element();
  std::vector<spirv::Operand> operands = arguments(call);
  // SYCL passes the classes that wrap its half and its bfloat16.
  Type wrapped = call.passedType(last);
  while (wrapped && wrapped.opcode() == OpTypeStruct && wrapped.members().size() == 1)
    wrapped = wrapped.members().front();
  const Value value =
      wrapped ? module.emit(OpLoad, wrapped, {call.pointerArgument(last, wrapped)}) : call.argument(last);
  if (value.type.isVector() || value.type.width() != component.width())
    throw Refusal(Code::BuiltinSignature, "the value must have the type of the matrix's elements");
  operands.back() = spirv::bitcast(module, value, component);
  return emitForCall(call, opcode, operands);
}

Value access(Call& call, spv::Op opcode, std::size_t layout) {
  Module& module = call.module();
  const Type matrix = call.resultType().isVoid() ? call.argument(layout - 1).type : call.resultType();
  // The stride counts in what the pointer points to.
  const bool isStated = call.signature().isMangled && mangledType(call, 0).isNumber();
  const Value pointer = call.pointerArgument(0, isStated ? numberType(module, mangledType(call, 0)) : matrix.element());
  std::vector<spirv::Operand> operands = operandsByGrammar(call, opcode, Pointee::Unchanged);
  operands.front() = pointer;
  const Value given = call.argument(layout);
  const std::vector<std::uint64_t> layouts = layoutsFor(call, layout, matrix);

  const spirv::Id join = module.newId();
  std::vector<spirv::Operand> results;
  for (const std::uint64_t one : layouts) {
    const Value constant = module.constant(given.type, one);
    const spirv::Id next = one != layouts.back() ? module.newId() : join;
    if (next != join) {
      const spirv::Id arm = module.newId();
      module.emitVoid(OpBranchConditional, {spirv::compare(module, OpIEqual, given, constant), arm, next});
      module.beginBlock(arm);
    }
    operands[layout] = constant;
    const Value result = emitForCall(call, opcode, operands);
    if (layouts.size() == 1) return result;
    results.insert(results.end(), {result.id, module.currentBlock()});
    module.emitVoid(OpBranch, {join});
    module.beginBlock(next);
  }
  return call.resultType().isVoid() ? Value{} : module.emit(OpPhi, matrix, results);
}

Value multiplyAdd(Call& call) {
  const auto shapeAt = [&](std::size_t index) { return call.argument(index).type.matrix(); };
  checkFactors(shapeAt(0), shapeAt(1), shapeAt(2), call.resultType().matrix());
  // Intel's bits say that floats are tensor floats, or that 16-bit integers are bfloats.
  constexpr std::uint64_t kOfKhronos = 0x1f;
  constexpr std::uint64_t kTensorFloats = 0x20;
  constexpr std::uint64_t kBfloats = 0x1c0;
  const std::uint64_t mask = call.argumentCount() > 3 ? requireConstant(call, 3, "mask of matrix operands") : 0;
  if ((mask & ~(kOfKhronos | kTensorFloats | kBfloats)) != 0)
    throw notImplemented("the matrix operands " + std::to_string(mask), Code::UnsupportedBuiltin);
  if ((mask & kTensorFloats) != 0) call.module().require(newer::CooperativeMatrixTF32ComponentTypeINTEL);
  if ((mask & kBfloats) != 0) call.module().require(newer::CooperativeMatrixBFloat16ComponentTypeINTEL);
  constexpr spv::Op kOpcode = newer::OpCooperativeMatrixMulAddKHR;
  return emitForCall(call, kOpcode, operandsByGrammar(call, kOpcode, Pointee::Unchanged));
}

Value length(Call& call) {
  Module& module = call.module();
  const Type matrix = call.argument(0).type;
  const Value count = module.emit(newer::OpCooperativeMatrixLengthKHR, module.intType(32), {matrix});
  return spirv::resize(module, count, call.resultType(), false);
}

Value element(Call& call) {
  Type matrix = call.argument(0).type.element();
  while (matrix.holdsMatrix() && matrix.isAggregate())
    matrix = matrix.opcode() == OpTypeStruct ? matrix.members().front() : matrix.element();
  const spv::StorageClass storage = call.argument(0).type.storage();
  if (!matrix.holdsMatrix() || storage != call.resultType().storage())
    throw notImplemented("__spirv_AccessChain on a pointer that is not seen to lead to a matrix",
                         Code::UnsupportedBuiltin);
  const Value whole = call.pointerArgument(0, matrix);
  const Value index = call.argument(1);
  return call.module().emit(OpAccessChain, call.module().pointerType(matrix.element(), storage), {whole, index});
}

}  // namespace ocl2spv::builtins::matrices
