#include "builtins/registry/symbols.h"

#include <algorithm>

#include "builtins/registry/table.h"
#include "mangle/words.h"
#include "spirv/facts.h"

namespace ocl2spv::builtins {
namespace {

template <typename Kind>
const Kind* firstThatIs(std::string_view symbol) {
  const std::span<const Row> rows = rowsOf(symbol);
  return rows.empty() ? nullptr : std::get_if<Kind>(&rows.front().writes);
}

bool holdsOpcode(const Writes& writes, spv::Op wanted) {
  const auto holds = [&]<typename Kind>(const Kind& what) {
    if constexpr (requires { what.opcode; }) {
      return what.opcode == wanted;
    } else if constexpr (requires { what.opcodes.forFloat; }) {
      return what.opcodes.forSigned == wanted || what.opcodes.forUnsigned == wanted || what.opcodes.forFloat == wanted;
    } else if constexpr (std::is_same_v<Kind, Custom>) {
      return std::ranges::count(what.opcodes, wanted) != 0;
    } else {
      return std::is_same_v<Kind, Fence> && wanted == spv::Op::OpMemoryBarrier;
    }
  };
  return std::visit(holds, writes);
}

std::string_view objectIn(const Pattern& pattern, std::string_view name) {
  using enum spv::Op;
  switch (pattern.spaces.empty() ? pattern.opcode : OpNop) {
    case OpTypeSampler: return "sampler";
    case OpTypeEvent: return "event";
    case OpTypeDeviceEvent: return "clk_event";
    case OpTypeQueue: return "queue";
    case OpTypeNamedBarrier: return "named_barrier";
    case OpTypeReserveId: return "reserve_id";
    case OpTypePipe:
      return name.ends_with("_wo") || name.find("write") != std::string_view::npos ? "pipe_wo" : "pipe_ro";
    default: return "";
  }
}

}  // namespace

std::string symbolOf(spv::Op opcode) {
  return std::string(mangle::kSpirvPrefix).append(spirv::nameOf(opcode).substr(2));
}
std::string symbolOf(spv::BuiltIn variable) { return "__spirv_BuiltIn" + std::string(spirv::nameOf(variable)); }
std::string symbolOf(OpenCLLIB::Entrypoints instruction) { return extendedSymbol(spirv::nameOf(instruction)); }
std::string extendedSymbol(std::string_view instruction) { return std::string(kExtendedPrefix).append(instruction); }

std::string wholeBarrierFor(std::string_view half) {
  const mangle::Signature signature = mangle::parse(half);
  if (signature.isSpirvSpelling()) return symbolOf(spv::Op::OpControlBarrier);
  return signature.parameters.size() == 2 ? "_Z18work_group_barrierj12memory_scope" : std::string(kBarrierSymbol);
}

std::string symbolWithAmount(Spelling spelling, bool adds, unsigned bits) {
  if (spelling != Spelling::Legacy) return symbolOf(adds ? spv::Op::OpAtomicIAdd : spv::Op::OpAtomicISub);
  return std::string(adds ? "_Z8atom_addPV" : "_Z8atom_subPV") + (bits == 32 ? "jj" : "mm");
}

std::string laneConversionSymbol(Conversion what, const mangle::Signature& signature, unsigned fromBits,
                                 unsigned toBits) {
  const mangle::Kind from = what.from ? *what.from : signature.parameters.at(0).kind;
  const mangle::Suffix suffix = suffixOf(what, from, signature);
  std::string name = "convert_" + mangle::spell({.kind = what.to, .width = toBits}) + (suffix.saturates ? "_sat" : "");
  if (suffix.rounding) name += mangle::kRoundingSuffixes.at(static_cast<std::size_t>(*suffix.rounding));
  return mangle::symbolFor(name, {{.kind = from, .width = fromBits}});
}

bool holdsAnyOf(const Writes& writes, std::initializer_list<spv::Op> opcodes) {
  return std::ranges::any_of(opcodes, [&](spv::Op opcode) { return holdsOpcode(writes, opcode); });
}

bool writesAnyOf(std::string_view symbol, std::initializer_list<spv::Op> opcodes) {
  bool writes = false;
  forEachRow(stemOf(symbol), [&](const Row& row) { writes |= holdsAnyOf(row.writes, opcodes); });
  return writes;
}

std::optional<OpenCLLIB::Entrypoints> extendedOf(std::string_view symbol) {
  const auto* extended = firstThatIs<Extended>(symbol);
  return extended != nullptr ? std::optional(extended->instruction) : std::nullopt;
}

std::optional<spv::BuiltIn> variableOf(std::string_view symbol) {
  const auto* variable = firstThatIs<BuiltInVariable>(symbol);
  return variable != nullptr ? std::optional(variable->builtIn) : std::nullopt;
}

bool isPrintf(std::string_view symbol) {
  const std::span<const Row> rows = rowsOf(symbol);
  return !rows.empty() && rows.front().name.ends_with(kPrintfSymbol);
}

bool readsAnySpace(std::string_view symbol) {
  const std::vector<Writes> writes = writesOf(mangle::parse(symbol));
  const auto* access = writes.empty() ? nullptr : std::get_if<VectorAccess>(writes.data());
  return isPrintf(symbol) || (access != nullptr && spirv::nameOf(access->instruction).starts_with("vload"));
}

std::optional<unsigned> sizeLaneOf(const mangle::Signature& signature, unsigned lanes) {
  if (signature.name == "get_image_width") return 0;
  if (signature.name == "get_image_height") return 1;
  if (signature.name == "get_image_depth" || signature.name == "get_image_array_size") return lanes - 1;
  return std::nullopt;
}

bool hasSignedTexel(const mangle::Signature& signature) {
  if (!signature.isSpirvSpelling()) return !signature.name.ends_with("ui");
  constexpr std::size_t kWrittenTexel = 2;
  if (writesAnyOf(signature.stem(), {spv::Op::OpImageWrite}))
    return signature.parameters.size() > kWrittenTexel &&
           signature.parameters[kWrittenTexel].kind == mangle::Kind::Signed;
  return signature.result && signature.result->kind == mangle::Kind::Signed;
}

bool handsOver(std::string_view symbol) {
  using enum spv::Op;
  return writesAnyOf(symbol, {OpGroupBroadcast, OpGroupNonUniformBroadcast, OpGroupNonUniformBroadcastFirst,
                              OpGroupNonUniformShuffle, OpGroupNonUniformShuffleXor, OpGroupNonUniformShuffleUp,
                              OpGroupNonUniformShuffleDown, OpGroupNonUniformRotateKHR, OpSubgroupShuffleINTEL,
                              OpSubgroupShuffleXorINTEL, OpSubgroupShuffleUpINTEL, OpSubgroupShuffleDownINTEL});
}

std::vector<std::string_view> unspelledObjectsOf(std::string_view symbol) {
  const std::span<const Row> rows = rowsOf(symbol);
  // No mangling has a name for the type of a named barrier.
  const bool isNamedBarrier = !rows.empty() && holdsAnyOf(rows.front().writes, {spv::Op::OpNamedBarrierInitialize,
                                                                                spv::Op::OpMemoryNamedBarrier});
  if (rows.empty() || (rows.front().name.starts_with(mangle::kSpirvPrefix) && !isNamedBarrier)) return {};
  const Overload& overload = rows.front().overloads.front();
  std::vector<std::string_view> objects{objectIn(overload.result, symbol)};
  if (!mangle::leadingName(symbol).empty() && !isNamedBarrier) return objects;
  for (const Pattern& parameter : overload.parameters) objects.push_back(objectIn(parameter, symbol));
  return objects;
}

}  // namespace ocl2spv::builtins
