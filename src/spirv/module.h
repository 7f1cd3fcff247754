// The binary writer. Words go straight into section buffers; there is no object graph. Writing something records the
// capability, extension and version that it needs, and throws MissingFeature if the target lacks them.
#pragma once

#include <spirv/unified1/OpenCL.std.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "spirv/intern_table.h"
#include "spirv/requirements.h"
#include "spirv/section.h"
#include "spirv/value.h"
#include "target/rules.h"

namespace ocl2spv::spirv {

/// A set of the module's built-in variables, one bit for each in the order of their declaration.
using InputSet = std::uint64_t;

class Module {
 public:
  Module(const target::Rules& rules, unsigned addressBits);
  Module(const Module&) = delete;
  Module& operator=(const Module&) = delete;

  [[nodiscard]] const target::Rules& rules() const { return rules_; }
  /// Whether the module is for Vulkan.
  [[nodiscard]] bool isShader() const { return rules_.isShader(); }
  [[nodiscard]] unsigned addressBits() const { return addressBits_; }
  Id newId() { return {bound_++}; }
  /// Above every id so far.
  [[nodiscard]] std::uint32_t bound() const { return bound_; }

  // Requirements beyond those that needsOf finds in what is written.
  void require(spv::Capability capability);
  /// `versionInstead` has the extension in its core, and is taken if the target allows only that.
  void requireExtension(Extension extension, std::uint32_t versionInstead = 0);
  void requireVersion(std::uint32_t version);
  /// For hints: true, and the version is taken, if the module has it already or the target explicitly grants it.
  bool takeVersionForHint(std::uint32_t version);
  /// The same for NoSignedWrap and NoUnsignedWrap, which an extension also allows.
  bool takeWrapHints() { return takeVersionForHint(version1(4)) || grantsWrapExtension_; }
  [[nodiscard]] bool grantsWrapExtension() const { return grantsWrapExtension_; }
  [[nodiscard]] std::uint32_t version() const { return version_; }
  [[nodiscard]] bool has(spv::Capability capability) const {
    return std::ranges::count(capabilities_, capability) != 0;
  }

  // Types. All but structs are declared once.
  Type voidType();
  Type boolType();
  Type intType(unsigned width);
  Type sizeType() { return intType(addressBits_); }
  /// Only the texels of a shader's image need the sign.
  Type signedIntType();
  /// In a shader, the type of 16 bits and those that are made of it are never written.
  Type floatType(unsigned width);
  /// Only for storage: it is neither a float nor an integer to the functions of Type.
  Type bfloatType();
  /// The scalar itself for one lane.
  Type vectorType(Type scalar, unsigned lanes);
  Type arrayType(Type element, std::uint64_t length);
  /// For a length that is a specialisation constant.
  Type arrayType(Type element, Value length);
  /// A cooperative matrix. Its element is the component.
  Type matrixType(Type component, const MatrixShape& shape);
  Type structType(std::span<const Type> members);
  Type pointerType(Type pointee, spv::StorageClass storage) {
    const Type known = pointee.record_->pointers[TypeRecord::slotOf(storage)];
    return known ? known : declarePointer(pointee, storage);
  }
  /// The parameters are the type's members, and the result is its element.
  Type functionType(Type result, std::span<const Type> parameters);
  Type imageType(const ImageShape& shape);
  /// A shader's image has the type of its channels, which is the element.
  Type imageType(const ImageShape& shape, Type channel);
  Type sampledImageType(Type image);
  Type pipeType(spv::AccessQualifier access);
  /// A type without operands: OpTypeSampler, OpTypeEvent, OpTypeDeviceEvent, OpTypeQueue, OpTypeReserveId.
  Type handleType(spv::Op opcode);

  // Constants, each declared once.
  /// An integer, the bits of a float, or a boolean; for a vector type, in every lane.
  Value constant(Type type, std::uint64_t bits);
  Value constant32(std::uint32_t value) { return constant(intType(32), value); }
  Value null(Type type) { return intern(spv::Op::OpConstantNull, type, {}); }
  Value undefined(Type type) { return intern(spv::Op::OpUndef, type, {}); }
  Value composite(Type type, Operands elements) { return intern(spv::Op::OpConstantComposite, type, elements); }
  /// Any other instruction among the constants that equal ones may share, such as OpConstantSampler.
  Value intern(spv::Op opcode, Type type, Operands operands);
  /// An instruction among the constants that has an identity, such as OpVariable or OpSpecConstant.
  Value declare(spv::Op opcode, Type type, Operands operands);
  /// An extended instruction among the constants, under an id from newId.
  void declareExtended(Id result, Id set, std::uint32_t instruction, Type type, Operands operands) {
    globals_.add(spv::Op::OpExtInst, {type, result, set, Literal{instruction}}, operands);
  }
  /// Whether the id is of a constant, a specialisation constant included.
  [[nodiscard]] bool isConstant(Id id) const { return id.word < isConstant_.size() && isConstant_[id.word]; }
  /// The pointer to a built-in variable. It counts as used by the current function.
  Value builtInVariable(spv::BuiltIn builtIn, Type pointee);

  // Annotations and the module's head.
  void decorate(Id target, spv::Decoration decoration, Operands operands = {});
  void decorate(Id target, spv::Decoration decoration, Operands before, std::string_view text, Operands after);
  void decorateMember(Type whole, std::uint32_t member, spv::Decoration decoration, Operand operand) {
    decorations_.add(spv::Op::OpMemberDecorate, {whole, Literal{member}, decoration, operand});
  }
  /// A domain, a scope or a list of scopes.
  Id declareAliasing(spv::Op opcode, Operands operands);
  void name(Id target, std::string_view text);
  Id string(std::string_view text);
  void source(spv::SourceLanguage language, std::uint32_t version);
  Id extendedSet(std::string_view name);
  void entryPoint(Id function, std::string_view name, InputSet inputs, Operands otherVariables);
  void executionMode(Id function, spv::ExecutionMode mode, Operands operands = {});

  // Functions. Parameters follow the beginning; a function that gets no block is a declaration.
  void beginFunction(Id function, Type type, spv::FunctionControlMask control);
  Value parameter(Type type) { return emit(spv::Op::OpFunctionParameter, type, {}); }
  void beginBlock(Id label);
  [[nodiscard]] Id currentBlock() const { return currentBlock_; }
  /// A private variable of the current function, from anywhere in it.
  Value variable(Type pointee);
  /// The same, for a value that is needed only until the next call of this. The function has one for each type.
  Value temporary(Type pointee);
  /// Says that a builtin or an operation of the current function is written in another form, since the target lacks it.
  void noteFallback(std::string_view name) {
    if (std::ranges::count(fallbacks_, name) == 0) fallbacks_.emplace_back(name);
  }
  std::vector<std::string> takeFallbacks() { return std::exchange(fallbacks_, {}); }
  /// Returns the built-in variables that the function used.
  InputSet endFunction();

  // Instructions of the current block.
  [[gnu::always_inline]] Value emit(spv::Op opcode, Type type, Operands operands) {
    const Id result = newId();
    write(function_, opcode, {type, result}, operands, type.record_->isHalf);
    return {result, type};
  }
  /// Says that the next one has a result, for an opcode that the headers may lack.
  void markResult() { function_.markResult(); }
  void emitVoid(spv::Op opcode, Operands operands = {}) { write(function_, opcode, {}, operands); }
  /// Branches within a builtin's instructions. Both sides must come to `join`.
  void branch(Value condition, Id ifTrue, Id ifFalse, Id join) {
    if (isShader()) emitVoid(spv::Op::OpSelectionMerge, {join, spv::SelectionControlMask::MaskNone});
    emitVoid(spv::Op::OpBranchConditional, {condition, ifTrue, ifFalse});
  }
  /// An instruction of OpenCL.std, or what stands for it in a shader.
  Value extended(OpenCLLIB::Entrypoints instruction, Type type, Operands operands);
  Value extended(Id set, std::uint32_t instruction, Type type, Operands operands);

  /// One without a result that follows all functions so far, and so may name them.
  Id extendedAfterFunctions(Id set, std::uint32_t instruction, Operands operands);

  /// The place after the current function's last word. With `patch`, it serves operands that are known only later.
  [[nodiscard]] std::size_t position() const { return function_.size(); }
  void patch(std::size_t position, Operand operand) { function_[position] = operand.word; }

  /// Joins the sections. Throws Refusal if the module as a whole passes a limit of SPIR-V.
  /// A large module can be finished only once.
  std::vector<std::uint32_t> finish();

 private:
  [[gnu::always_inline]] void write(Section& section, spv::Op opcode, Operands head, Operands tail = {},
                                    bool isHalf = false) {
    const std::size_t offset = section.size();
    section.add(opcode, head, tail);
    const bool isSettled = settledOpcodes_[static_cast<unsigned>(opcode)] || isPlainAccess(opcode, tail);
    if (!isSettled || (isHalf && !hasHalfValues_)) requireNeedsOf(section.at(offset));
  }
  /// Loads and stores are too many to ask about, and the first three bits of their mask need nothing.
  [[nodiscard]] bool isPlainAccess(spv::Op opcode, Operands operands) const {
    const std::size_t mask = opcode == spv::Op::OpLoad ? 1 : 2;
    return (opcode == spv::Op::OpLoad || opcode == spv::Op::OpStore) &&
           (operands.size() <= mask || operands[mask].word < 8 || isShader());
  }
  void requireNeedsOf(Instruction instruction);
  Section& definitionsWithRoom(std::size_t words);
  Id newGlobalId(spv::Op opcode);
  /// Under `opcode` if that differs from the record's.
  Type declareType(TypeRecord record, Operands operands, spv::Op opcode = spv::Op::OpNop);
  Type declarePointer(Type pointee, spv::StorageClass storage);

  const target::Rules& rules_;
  unsigned addressBits_;
  std::uint32_t bound_ = 1;

  std::uint32_t version_ = version1(0);
  std::vector<spv::Capability> capabilities_;
  std::vector<std::string> extensions_;
  bool grantsWrapExtension_;
  bool hasHalfValues_ = false;
  std::bitset<1U << 16> settledOpcodes_;                // Their needs are fixed, and met.
  std::array<std::uint64_t, 31> settledDecorations_{};  // A cache of kinds with their one operand.

  std::deque<TypeRecord> types_;
  Type boolType_;
  std::array<Type, 4> intTypes_;  // 8, 16, 32 and 64 bits.
  InternTable internedTypes_;
  InternTable internedUnwritten_;
  InternTable internedConstants_;
  std::vector<bool> isConstant_;
  InternTable internedStrings_;
  std::vector<std::pair<std::string, Id>> extendedSets_;
  Id openClSet_;
  std::vector<std::pair<spv::BuiltIn, Value>> inputs_;
  std::size_t globalVariableCount_ = 0;

  Section entryPoints_;
  Section executionModes_;
  Section strings_;
  Section names_;
  Section aliasing_;
  Section decorations_;
  Section globals_;
  Section unwritten_;
  Section declarations_;
  std::vector<Section> definitions_;  // In pieces, so that the bulk of a module is not copied as it grows.

  Section function_;
  Section variables_;
  std::size_t variablesPosition_ = 0;  // After the first label; 0 until there is one.
  Id currentBlock_;
  InputSet usedInputs_ = 0;
  std::vector<Value> temporaries_;
  std::vector<std::string> fallbacks_;
};

}  // namespace ocl2spv::spirv
