#include "builtins/memory/vector_memory.h"

#include <cstdint>

#include "builtins/registry/arguments.h"
#include "mangle/words.h"
#include "support/refusal.h"

namespace ocl2spv::builtins {
namespace vector_memory {
namespace {

using mangle::Rounding;

/// What the middle of a name says about memory, and the instructions for it.
struct Form {
  std::string_view infix;
  OpenCLLIB::Entrypoints load;
  OpenCLLIB::Entrypoints store;
  OpenCLLIB::Entrypoints storeRounded;
};

constexpr Form kPlain{.infix = "", .load = Vloadn, .store = Vstoren};
constexpr Form kHalfVectors{
    .infix = "_half", .load = Vload_halfn, .store = Vstore_halfn, .storeRounded = Vstore_halfn_r};
constexpr Form kAlignedHalves{
    .infix = "a_half", .load = Vloada_halfn, .store = Vstorea_halfn, .storeRounded = Vstorea_halfn_r};
constexpr Form kOneHalf{.infix = "_half", .load = Vload_half, .store = Vstore_half, .storeRounded = Vstore_half_r};

struct Access {
  Form form;
  bool convertsHalves;
  unsigned lanes;
  std::optional<Rounding> rounding;
};

std::optional<Access> parseAccess(std::string_view rest) {
  const bool isAligned = mangle::take(rest, kAlignedHalves.infix);
  const bool convertsHalves = isAligned || mangle::take(rest, kHalfVectors.infix);
  const unsigned lanes = mangle::takeLanes(rest);
  const std::optional<Rounding> rounding = convertsHalves ? mangle::takeRounding(rest) : std::nullopt;
  if (!rest.empty() || (lanes == 1 && (isAligned || !convertsHalves))) return std::nullopt;
  const Form& halves = isAligned ? kAlignedHalves : kHalfVectors;
  const Form& vectors = convertsHalves ? halves : kPlain;
  return Access{
      .form = lanes == 1 ? kOneHalf : vectors, .convertsHalves = convertsHalves, .lanes = lanes, .rounding = rounding};
}

Overload withLanes(Overload overload, unsigned lanes) {
  overload.lanes = Lanes::of(lanes);
  return overload;
}

Value store(Call& call, OpenCLLIB::Entrypoints instruction, std::optional<Rounding> rounding) {
  spirv::Module& module = call.module();
  const Value data = call.argument(0);
  const Value offset = call.argument(1);
  const Value pointer = call.pointerArgument(2, instruction == Vstoren ? data.type.scalar() : module.floatType(16));
  if (rounding) {
    module.extended(instruction, module.voidType(), {data, offset, pointer, *rounding});
  } else {
    module.extended(instruction, module.voidType(), {data, offset, pointer});
  }
  return {};
}

Value load(Call& call, OpenCLLIB::Entrypoints instruction) {
  spirv::Module& module = call.module();
  const spirv::Type type = call.resultType();
  if (call.argumentCount() == 3 && requireConstant(call, 2, "number of lanes") != type.lanes()) {
    throw Refusal(Code::BuiltinSignature, "the number of lanes must be that of the result");
  }
  const Value offset = call.argument(0);
  const Value pointer = call.pointerArgument(1, instruction == Vloadn ? type.scalar() : module.floatType(16));
  if (!type.isVector()) return module.extended(instruction, type, {offset, pointer});
  return module.extended(instruction, type, {offset, pointer, spirv::Literal{type.lanes()}});
}

}  // namespace

void parseLoad(std::string_view rest, const RowVisitor& visit) {
  const std::optional<Access> access = parseAccess(rest);
  if (!access || access->rounding) return;
  Overload overload = withLanes(access->convertsHalves ? kLoadHalves<kAnyLanes> : kLoad, access->lanes);
  // Here the name gives the lanes, so no argument repeats them.
  overload.parameters[2] = {};
  overload.optional = 0;
  visit({.overloads = overload, .writes = VectorAccess{access->form.load}});
}

void parseStore(std::string_view rest, const RowVisitor& visit) {
  const std::optional<Access> access = parseAccess(rest);
  if (!access) return;
  const OpenCLLIB::Entrypoints instruction = access->rounding ? access->form.storeRounded : access->form.store;
  const Overload overload = withLanes(access->convertsHalves ? kStoreHalves<kAnyLanes> : kStore, access->lanes);
  visit({.overloads = overload, .writes = VectorAccess{instruction, access->rounding}});
}

std::vector<std::string> listLoads() {
  std::vector<std::string> names;
  for (const Form& form : {kPlain, kHalfVectors, kAlignedHalves}) {
    for (const unsigned lanes : mangle::kLaneCounts) {
      const std::string name = std::string(form.infix) + mangle::spellLanes(lanes);
      if (parseAccess(name)) names.push_back(name);
    }
  }
  return names;
}

std::vector<std::string> listStores() {
  std::vector<std::string> names;
  for (const std::string& stem : listLoads()) {
    names.push_back(stem);
    if (!parseAccess(stem)->convertsHalves) continue;
    for (const std::string_view rounding : mangle::kRoundingSuffixes) names.push_back(stem + std::string(rounding));
  }
  return names;
}

}  // namespace vector_memory

spirv::Value generate(Call& call, VectorAccess what) {
  using namespace vector_memory;
  if (!call.resultType().isVoid()) return load(call, what.instruction);
  if (call.argumentCount() == 3) return store(call, what.instruction, what.rounding);
  const std::uint64_t mode = requireConstant(call, 3, "rounding mode");
  if (mode >= mangle::kRoundingSuffixes.size())
    throw Refusal(Code::BuiltinSignature, "the rounding mode must be from 0 to 3");
  return store(call, what.instruction, static_cast<Rounding>(mode));
}

}  // namespace ocl2spv::builtins
