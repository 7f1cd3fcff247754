#include "spirv/term.h"

#include <bit>
#include <utility>

namespace ocl2spv::spirv {

struct Term::Node {
  Module* module;
  Value value;  ///< Without an id until it is written.
  spv::Op opcode = spv::Op::OpNop;
  std::uint32_t extended = 0;
  std::vector<Term> operands;
  std::uint64_t bits = 0;  ///< Of a constant.
};

Term::Term(Module& module, Value value) : node_(std::make_shared<Node>(Node{&module, value})) {}

Term::Term(Type type, spv::Op opcode, std::uint32_t extended, std::vector<Term> operands)
    : Term(*operands.front().node_->module, {Id{}, type}) {
  node_->opcode = opcode;
  node_->extended = extended;
  node_->operands = std::move(operands);
}

Value Term::value() const {
  Node& node = *node_;
  Module& module = *node.module;
  if (node.value) return node.value;
  if (node.operands.empty()) return node.value = module.constant(type(), node.bits);
  std::vector<Operand> operands;
  operands.reserve(node.operands.size());
  for (const Term& operand : node.operands) operands.emplace_back(operand.value());
  node.value = node.opcode == spv::Op::OpExtInst
                   ? module.extended(module.extendedSet("GLSL.std.450"), node.extended, type(), operands)
                   : module.emit(node.opcode, type(), operands);
  // Vulkan lets a driver regroup whatever lacks this.
  const bool computes = node.opcode != spv::Op::OpBitcast && node.opcode != spv::Op::OpSelect;
  if (computes && (type().isFloat() || node.operands.front().type().isFloat()))
    module.decorate(node.value.id, spv::Decoration::NoContraction);
  return node.value;
}

Type Term::type() const { return node_->value.type; }

Term Term::withBits(std::uint64_t bits) const {
  Term constant(*node_->module, {Id{}, type()});
  constant.node_->bits = bits;
  return constant;
}

Term Term::like(double number) const {
  return withBits(width() == 64 ? std::bit_cast<std::uint64_t>(number)
                                : std::bit_cast<std::uint32_t>(static_cast<float>(number)));
}

Type Term::truthType() const { return node_->module->vectorType(node_->module->boolType(), type().lanes()); }

Term Term::resized(unsigned bits, bool isSigned) const {
  Module& module = *node_->module;
  return converted(isSigned ? spv::Op::OpSConvert : spv::Op::OpUConvert,
                   module.vectorType(module.intType(bits), type().lanes()));
}

Term Term::bits() const { return as(node_->module->vectorType(node_->module->intType(width()), type().lanes())); }

}  // namespace ocl2spv::spirv
