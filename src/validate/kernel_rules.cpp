// "Kernel Arguments" of the environment specification, and SPIR-V's rule on the modes of a work-group's size.
#include <cstddef>
#include <cstdint>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "validate/environment.h"

namespace ocl2spv::validation {
namespace {

using enum spv::Op;

class KernelRules {
 public:
  KernelRules(const Binary& binary, Findings& findings) : binary_(binary), findings_(findings) {
    for (const Instruction global : binary.globals()) note(global);
    if (!binary.declares(spv::Capability::DeviceEnqueue)) return;
    for (const Instruction instruction : binary.instructions()) {
      // A kernel that an instruction names and does not call is that of a block.
      if (instruction.result() == 0 || instruction.is(OpFunctionCall) || instruction.is(OpExtInst)) continue;
      instruction.forEachOperand([&](grammar::Kind kind, std::uint32_t id) {
        if (kind == grammar::Kind::IdRef) enqueued_.insert(id);
      });
    }
  }

  void check(Instruction entryPoint) {
    const std::uint32_t id = entryPoint.operand(1);
    const auto report = [&](const std::string& fault) {
      findings_.add("has the kernel " + entryPoint.text(2) + ", which " + fault);
    };
    if (sizeModes_[id] > 1) report("has more than one of the modes LocalSize and LocalSizeHint");
    const auto index = binary_.functionIndex(id);
    if (!index) return;
    for (const Instruction parameter : binary_.functions()[*index].instructions.subspan(1)) {
      if (parameter.is(OpLabel)) break;
      if (!parameter.is(OpFunctionParameter)) continue;
      if (const char* fault = faultOf(parameter, enqueued_.contains(id))) report(std::string("takes ") + fault);
    }
  }

 private:
  // Types come before their users, so one pass knows what each holds.
  void note(Instruction global) {
    using enum spv::ExecutionMode;
    if (global.is(OpExecutionMode) || global.is(OpExecutionModeId)) {
      const auto mode = global.operand<spv::ExecutionMode>(1);
      const bool isSize = mode == LocalSize || mode == LocalSizeHint || mode == LocalSizeId || mode == LocalSizeHintId;
      sizeModes_[global.operand(0)] += isSize ? 1 : 0;
    } else if (global.is(OpDecorate) && global.operand<spv::Decoration>(1) == spv::Decoration::FuncParamAttr &&
               global.operand<spv::FunctionParameterAttribute>(2) == spv::FunctionParameterAttribute::ByVal) {
      byValue_.insert(global.operand(0));
    } else if (global.is(OpGroupDecorate) && byValue_.contains(global.operand(0))) {
      for (std::size_t index = 1; index < global.operandCount(); ++index) byValue_.insert(global.operand(index));
    } else if (isPlainData(global)) {
      plainData_.insert(global.result());
    }
  }

  // The specification's list of members forgets arrays, which OpenCL C allows in a struct.
  [[nodiscard]] bool isPlainData(Instruction type) const {
    if (type.is(OpTypeVector) || type.is(OpTypeArray)) return plainData_.contains(type.operand(0));
    if (!type.is(OpTypeStruct)) return type.is(OpTypeInt) || type.is(OpTypeFloat) || type.is(OpTypePointer);
    for (std::size_t index = 0; index < type.operandCount(); ++index) {
      const std::uint32_t member = type.operand(index);
      // A pointer may be declared ahead.
      if (!plainData_.contains(member) && !binary_.definition(member).is(OpTypePointer)) return false;
    }
    return true;
  }

  [[nodiscard]] const char* faultOf(Instruction parameter, bool isEnqueued) const {
    constexpr const char* kOddStruct = "a struct that holds a boolean or an object";
    const Instruction type = binary_.definition(parameter.resultType());
    if (binary_.scalarOf(type).is(OpTypeBool)) return "a boolean argument";
    switch (type.opcode()) {
      case OpTypeArray: return "an array";
      case OpTypeEvent:
      case OpTypeDeviceEvent: return "an event";
      case OpTypeReserveId:
      case OpTypeSampledImage:
      case OpTypePipeStorage:
      case OpTypeNamedBarrier:
      case OpTypeOpaque: return "an object that the host cannot make";
      case OpTypeStruct: return plainData_.contains(type.result()) ? nullptr : kOddStruct;
      case OpTypePointer: break;
      default: return nullptr;
    }
    const auto storage = type.operand<spv::StorageClass>(0);
    if (storage == spv::StorageClass::Generic) return isEnqueued ? nullptr : "a generic pointer";
    if (storage != spv::StorageClass::Function && storage != spv::StorageClass::Input) return nullptr;
    // Every producer passes a struct in this way, though the specification does not list it.
    if (!byValue_.contains(parameter.result())) return "a pointer to private memory";
    return plainData_.contains(type.operand(1)) ? nullptr : kOddStruct;
  }

  const Binary& binary_;
  Findings& findings_;
  std::unordered_map<std::uint32_t, unsigned> sizeModes_;
  std::unordered_set<std::uint32_t> byValue_;
  std::unordered_set<std::uint32_t> plainData_;
  std::unordered_set<std::uint32_t> enqueued_;
};

}  // namespace

void checkKernels(const Binary& binary, Findings& findings) {
  KernelRules rules(binary, findings);
  findings.moveTo(0);
  for (const Instruction global : binary.globals()) {
    if (global.is(OpEntryPoint)) rules.check(global);
  }
}

}  // namespace ocl2spv::validation
