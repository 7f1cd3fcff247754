#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "builtins/atomics/memory_model.h"
#include "spirv/facts.h"
#include "spirv/requirements.h"
#include "validate/environment.h"

namespace ocl2spv::validation {
namespace {

using enum spv::Op;
using grammar::Kind;
using spirv::describe;
using target::MemoryUse;
using Semantics = spv::MemorySemanticsMask;

class InstructionRules {
 public:
  InstructionRules(const Binary& binary, const target::Rules& rules, Findings& findings)
      : binary_(binary),
        rules_(rules),
        findings_(findings),
        hasHalfValues_(binary.declares(spv::Capability::Float16)) {}

  void check(Instruction instruction) {
    instruction_ = instruction;
    checkNeeds();
    if (instruction.hasExecutionScope()) checkExecutionScope();
    if (instruction.isAtomic()) checkAtomic();
    if (instruction.is(OpMemoryBarrier)) checkOrdering(MemoryUse::Fence, 0);
    if (instruction.is(OpControlBarrier) || instruction.is(OpMemoryNamedBarrier)) checkOrdering(MemoryUse::Fence, 1);
    if (const auto mask = instruction.imageMaskOperand()) checkImageAccess(*mask);
    if (instruction.is(OpReadClockKHR)) checkClock();
    if (instruction.is(OpVariable) && instruction.operand<spv::StorageClass>(0) == spv::StorageClass::CrossWorkgroup) {
      checkFeature("__opencl_c_program_scope_global_variables");
    }
    if (instruction.is(OpExtInstImport) && instruction.text(0) == "OpenCL.DebugInfo.100") {
      checkFeature("cl_khr_spirv_extended_debug_info");
    }
  }

 private:
  [[nodiscard]] std::string subject() const {
    if (instruction_.is(OpDecorate) && instruction_.operand<spv::Decoration>(1) == spv::Decoration::BuiltIn) {
      return "has a variable " + describe(Kind::BuiltIn, instruction_.operand(2));
    }
    return "has an " + describe(Kind::Op, instruction_.opcode());
  }

  void report(const std::string& fault, Code code = Code::InvalidModule) {
    findings_.add(subject() + " " + fault, code);
  }

  void checkNeeds() {
    const spirv::Needs needs = spirv::needsOf(binary_, instruction_);
    if (!hasHalfValues_ && needs.has(spv::Capability::Float16)) {
      findings_.add("has values of type half, but Float16Buffer without Float16 allows only pointers to half");
    }
    for (const target::Feature feature : needs.features) checkFeature(feature);
  }

  void checkFeature(target::Feature feature) {
    findings_.addIfMissing(subject() + " that ", [&] { rules_.checkOpenClFeature(feature); });
  }

  void checkPart(std::string_view part) {
    findings_.addIfMissing(subject() + " that ", [&] { rules_.checkPart(part); });
  }

  void checkFloatAtomic(std::uint32_t width, spv::StorageClass storage) {
    const bool isExtremum = instruction_.isBetween(OpAtomicFMinEXT, OpAtomicFMaxEXT);
    const char* operation = instruction_.is(OpAtomicFAddEXT) ? "add" : (isExtremum ? "min_max" : "load_store");
    if (!isExtremum && !instruction_.is(OpAtomicFAddEXT) && width != 16) return;
    for (const std::string& part : target::floatAtomicParts(width, storage, operation)) checkPart(part);
  }

  void checkExecutionScope() {
    const auto scope = binary_.scope(instruction_.operand(0));
    if (!scope) return;
    const bool takesSubgroup = !instruction_.isBetween(OpGroupAsyncCopy, OpGroupWaitEvents);
    const bool takesWorkgroup = !spirv::nameOf(instruction_.opcode()).starts_with("OpGroupNonUniform");
    if ((scope == spv::Scope::Subgroup && takesSubgroup) || (scope == spv::Scope::Workgroup && takesWorkgroup)) return;
    report("with the execution scope " + describe(Kind::Scope, *scope) + ", which OpenCL does not allow there");
  }

  void checkAtomic() {
    using enum spv::StorageClass;
    const auto storage = binary_.typeOf(instruction_.operand(0)).operand<spv::StorageClass>(0);
    if (storage != Function && storage != Workgroup && storage != CrossWorkgroup && storage != Generic) {
      report("on a pointer that is not private, local, global or generic");
    }
    const Instruction type = binary_.pointeeOf(instruction_.operand(0));
    if (type.is(OpTypeInt) && type.operand(0) < 32) {
      report("on " + std::to_string(type.operand(0)) + "-bit integers, where OpenCL has only 32 and 64 bits");
    }
    if (type.is(OpTypeFloat)) checkFloatAtomic(type.operand(0), storage);
    checkOrdering(MemoryUse::Atomic, 1);
    if (instruction_.isBetween(OpAtomicCompareExchange, OpAtomicCompareExchangeWeak)) checkOrder(MemoryUse::Atomic, 3);
  }

  /// The memory scope at an operand, and the semantics after it.
  void checkOrdering(MemoryUse use, std::size_t index) {
    const auto scope = binary_.scope(instruction_.operand(index));
    // Every device has the relaxed atomics of OpenCL 1.2.
    const auto semantics = binary_.constant(instruction_.operand(index + 1));
    const bool isOfOpenCl12 = use == MemoryUse::Atomic && scope == spv::Scope::Device && semantics &&
                              builtins::orderIn(*semantics) == Semantics::MaskNone;
    if (scope && !isOfOpenCl12 && !rules_.allowsScope(use, *scope))
      reportLack("scope " + describe(Kind::Scope, *scope));
    checkOrder(use, index + 1);
  }

  void checkOrder(MemoryUse use, std::size_t index) {
    const Semantics orderBits =
        Semantics::Acquire | Semantics::Release | Semantics::AcquireRelease | Semantics::SequentiallyConsistent;
    const auto semantics = binary_.constant(instruction_.operand(index));
    if (!semantics) return;
    const auto order = static_cast<Semantics>(*semantics & static_cast<std::uint32_t>(orderBits));
    if (!rules_.allowsOrder(use, order)) reportLack("order " + describe(Kind::MemorySemantics, order));
  }

  void reportLack(const std::string& level) {
    report("with the memory " + level + ", which " + (rules_.hasFixedMemoryModel() ? "OpenCL 1.2" : "the target") +
               " does not allow there",
           Code::TargetLacksFeature);
  }

  void checkImageAccess(std::size_t maskOperand) {
    if ((instruction_.operand(maskOperand) & static_cast<std::uint32_t>(spv::ImageOperandsMask::ConstOffset)) != 0) {
      report("with a ConstOffset, which OpenCL does not allow");
    }
    const auto lod = instruction_.lodOperand();
    if (lod && !instruction_.is(OpImageSampleExplicitLod) &&
        !binary_.typeOf(instruction_.operand(*lod)).is(OpTypeInt)) {
      report("whose Lod is not an integer");
    }
    if (!instruction_.is(OpImageRead)) return;
    const Instruction texel = binary_.definition(instruction_.resultType());
    const bool isDepth = binary_.typeOf(instruction_.operand(0)).operand(2) == 1;
    if (isDepth ? !texel.is(OpTypeFloat) : !texel.is(OpTypeVector) || texel.operand(1) != 4) {
      report(isDepth ? "of a depth image whose result is not one float" : "whose result does not have four lanes");
    }
  }

  void checkClock() {
    const auto isInteger = [](Instruction type, std::uint32_t width) {
      return type.is(OpTypeInt) && type.operand(0) == width;
    };
    const Instruction type = binary_.definition(instruction_.resultType());
    const bool isPair = type.is(OpTypeVector) && type.operand(1) == 2 && isInteger(binary_.scalarOf(type), 32);
    if (!isPair && !isInteger(type, 64)) report("whose result is neither one 64-bit integer nor two of 32 bits");
    const auto scope = binary_.scope(instruction_.operand(0));
    if (!isInteger(binary_.typeOf(instruction_.operand(0)), 32) ||
        (scope && (*scope < spv::Scope::Device || *scope > spv::Scope::Subgroup))) {
      report("whose scope is not Device, Workgroup or Subgroup");
    } else if (scope) {
      checkPart(target::clockPart(*scope));
    }
  }

  const Binary& binary_;
  const target::Rules& rules_;
  Findings& findings_;
  bool hasHalfValues_;
  Instruction instruction_;
};

}  // namespace

void checkInstructions(const Binary& binary, const target::Rules& rules, Findings& findings) {
  InstructionRules checker(binary, rules, findings);
  findings.moveTo(0);
  for (const Instruction instruction : binary.globals()) checker.check(instruction);
  for (const inspect::Function& function : binary.functions()) {
    findings.moveTo(function.id);
    for (const Instruction instruction : function.instructions) checker.check(instruction);
  }
}

}  // namespace ocl2spv::validation
