#include "builtins/enqueue/enqueue.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "builtins/enqueue/ndranges.h"
#include "builtins/registry/arguments.h"
#include "spirv/operations.h"
#include "support/refusal.h"

namespace ocl2spv::builtins::enqueue {
namespace {

using spirv::Operand;

Value elementPointer(Module& module, Value first, std::uint64_t index) {
  if (index == 0) return first;
  return module.emit(OpInBoundsPtrAccessChain, first.type, {first, module.constant(module.sizeType(), index)});
}

/// For the ND-range and the local sizes, which SPIR-V specifies as values.
Value asOperand(Module& module, Value pointer) {
  return module.rules().has("enqueue-values") ? pointer : module.emit(OpLoad, pointer.type.element(), {pointer});
}

Value rangeArgument(Call& call, std::size_t index) {
  Module& module = call.module();
  const Type sizes = module.arrayType(module.sizeType(), 3);
  const Type range = module.structType(std::array{module.intType(32), sizes, sizes, sizes});
  return asOperand(module, call.pointerArgument(index, range));
}

/// Word 0 of a literal is its size, and word 1 its alignment.
Value literalWord(Call& call, std::size_t index, std::uint64_t word) {
  Module& module = call.module();
  if (const std::optional<ObjectLayout> layout = call.pointedObject(index)) {
    return module.constant(module.intType(32), word == 0 ? layout->size : layout->alignment);
  }
  const Value pointer = elementPointer(module, call.pointerArgument(index, module.intType(32)), word);
  return module.emit(OpLoad, module.intType(32), {pointer, spv::MemoryAccessMask::Aligned, Literal{4}});
}

/// Appends the kernel at `index`, its literal, and the literal's size and alignment.
void appendBlock(Call& call, std::size_t index, bool isSpelled, std::vector<Operand>& operands) {
  operands.emplace_back(call.kernelArgument(index));
  operands.emplace_back(argumentAs(call, index + 1, Pointee::Bytes));
  for (const std::size_t word : {0, 1}) {
    operands.emplace_back(isSpelled ? call.argument(index + 2 + word) : literalWord(call, index + 1, word));
  }
}

/// The operands of OpEnqueueKernel up to the block.
std::vector<Operand> launchOperands(Call& call, bool hasEvents) {
  Module& module = call.module();
  std::vector<Operand> operands{call.argument(0), call.argument(1), rangeArgument(call, 2)};
  if (hasEvents) {
    operands.insert(operands.end(),
                    {call.argument(3), argumentAs(call, 4, Pointee::Event), argumentAs(call, 5, Pointee::Event)});
  } else {
    const Value none =
        module.null(module.pointerType(module.handleType(OpTypeDeviceEvent), spv::StorageClass::Generic));
    operands.insert(operands.end(), {module.constant32(0), none, none});
  }
  return operands;
}

/// Each parameter of the kernel after the literal is a pointer to local memory, and needs a size.
void checkLocalSizeCount(Call& call, std::size_t kernel, std::uint64_t count) {
  const std::size_t parameters = call.kernelArgument(kernel).type.members().size();
  if (parameters == count + 1) return;
  throw Refusal(Code::BuiltinSignature, "it passes a block literal and " + std::to_string(count) +
                                            " local sizes to a kernel of " + std::to_string(parameters) +
                                            " parameters");
}

void appendLocalSizes(Module& module, Value first, std::uint64_t count, std::vector<Operand>& operands) {
  for (std::uint64_t index = 0; index < count; ++index)
    operands.emplace_back(asOperand(module, elementPointer(module, first, index)));
}

/// Puts the arguments from `first` on, which are sizes or point to them, into an array, and returns its first element.
Value gatherLocalSizes(Call& call, std::size_t first) {
  Module& module = call.module();
  const Type size = module.sizeType();
  const Value array = module.variable(module.arrayType(size, call.argumentCount() - first));
  const Value start = spirv::bitcast(module, array, module.pointerType(size, spv::StorageClass::Function));
  for (std::size_t index = first; index < call.argumentCount(); ++index) {
    Value value = call.argument(index);
    if (value.type.isPointer()) value = ndranges::loadSizes(module, call.pointerArgument(index, size));
    if (!value.type.isInteger() || value.type.isVector()) {
      throw Refusal(Code::BuiltinSignature, "a local size must be an integer or point to a size_t");
    }
    module.emitVoid(OpStore, {elementPointer(module, start, index - first),
                              spirv::resize(module, value, size, /*isSigned=*/false)});
  }
  return start;
}

Value emitQuery(Call& call, spv::Op opcode, bool isSpelled) {
  const std::size_t kernel = call.argumentCount() - (isSpelled ? 4 : 2);
  std::vector<Operand> operands;
  if (kernel == 1) operands.emplace_back(rangeArgument(call, 0));
  appendBlock(call, kernel, isSpelled, operands);
  return call.module().emit(opcode, call.resultType(), operands);
}

}  // namespace

Value launch(Call& call, Form form) {
  Module& module = call.module();
  const std::size_t kernel = form.hasEvents ? 6 : 3;
  const std::uint64_t count = form.hasLocalSizes ? requireConstant(call, kernel + 2, "number of local sizes") : 0;
  checkLocalSizeCount(call, kernel, count);
  std::vector<Operand> operands = launchOperands(call, form.hasEvents);
  appendBlock(call, kernel, /*isSpelled=*/false, operands);
  if (count != 0) appendLocalSizes(module, call.pointerArgument(kernel + 3, module.sizeType()), count, operands);
  return module.emit(OpEnqueueKernel, call.resultType(), operands);
}

Value query(Call& call, spv::Op opcode) { return emitQuery(call, opcode, /*isSpelled=*/false); }

Value spelledLaunch(Call& call) {
  constexpr std::size_t kernel = 6;
  constexpr std::size_t firstSize = kernel + 4;
  const std::size_t count = call.argumentCount() - firstSize;
  checkLocalSizeCount(call, kernel, count);
  std::vector<Operand> operands = launchOperands(call, /*hasEvents=*/true);
  appendBlock(call, kernel, /*isSpelled=*/true, operands);
  if (count != 0) appendLocalSizes(call.module(), gatherLocalSizes(call, firstSize), count, operands);
  return call.module().emit(OpEnqueueKernel, call.resultType(), operands);
}

Value spelledQuery(Call& call, spv::Op opcode) { return emitQuery(call, opcode, /*isSpelled=*/true); }

}  // namespace ocl2spv::builtins::enqueue
