#include "builtins/registry/registry.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "builtins/halves/halves.h"
#include "builtins/registry/match.h"
#include "builtins/registry/table.h"
#include "support/refusal.h"

namespace ocl2spv::builtins {
namespace {

/// Builtins that clang declares, or that a compiler may emit, and that have no translation unless a row says so.
constexpr auto kReservedPrefixes =
    std::to_array<std::string_view>({mangle::kSpirvPrefix, "intel_sub_group_", "intel_convert_"});

/// Older versions of clang's header declare these for one half, though no specification has them.
constexpr auto kReservedNames = std::to_array<std::string_view>({"vload", "vstore"});

/// What the names of builtins start with, after any underscores. A program may use such a name for its own.
constexpr auto kNamespaces = std::to_array<std::string_view>(
    {"spirv_",         "builtin_",       "intel_",     "amd_",          "arm_",
     "qcom_",          "img_",           "sub_group_", "work_group_",   "async_work_group_",
     "get_sub_group_", "get_global_",    "get_local_", "get_enqueued_", "get_kernel_",
     "get_pipe_",      "get_image_",     "read_image", "write_image",   "read_pipe",
     "write_pipe",     "enqueue_kernel", "atomic_",    "atom_",         "clock_read_",
     "named_barrier_", "dot_acc_sat",    "dot_4x8",    "native_",       "vload",
     "vstore"});

template <typename Kind>
Builtin generatorOf(Kind what) {
  return [what](Call& call) { return generate(call, what); };
}

Builtin generatorOf(Custom what) { return what.generator != nullptr ? what.generator : what.makeGenerator(); }

const Overload* overloadFor(const Row& row, const Declaration& declaration) {
  const auto found = std::ranges::find_if(row.overloads, [&](const Overload& one) { return fits(one, declaration); });
  return found != row.overloads.end() ? &*found : nullptr;
}

/// The generators of these have another form for a target that lacks them.
bool isDispensable(target::Feature feature) {
  return std::ranges::count(
             std::to_array<target::Feature>({"cl_ext_float_atomics", "cl_khr_integer_dot_product", "cl_khr_fp16"}),
             feature) != 0;
}

void checkFeature(Call& call, target::Feature feature) {
  const target::Rules& rules = call.module().rules();
  if (rules.allowsOpenClFeature(feature)) return;
  if (!rules.usesFallbacks() || !isDispensable(feature)) rules.checkOpenClFeature(feature);
  call.module().noteFallback(call.signature().stem());
}

/// The generator behind its checks, if an overload fits.
Builtin choose(const Row& row, const Declaration& declaration) {
  const Overload* overload = overloadFor(row, declaration);
  if (overload == nullptr) return {};
  Builtin generator = std::visit([](auto what) { return generatorOf(what); }, row.writes);
  if (declaration.keepsHalvesAsBits && halves::areAmong(declaration))
    generator = halves::adapt(std::move(generator), row.writes, declaration);
  if (row.feature.empty() && overload->feature.empty()) return generator;
  return [generator = std::move(generator), features = std::array{row.feature, overload->feature}](Call& call) {
    for (const target::Feature needed : features) checkFeature(call, needed);
    return generator(call);
  };
}

bool someRow(std::string_view name, bool (*holds)(const Row&) = nullptr) {
  bool found = false;
  forEachRow(name, [&](const Row& row) { found = found || holds == nullptr || holds(row); });
  return found;
}

/// Whether a type is the program's own, which proves that the function is the program's own too.
bool isUserType(const mangle::Type& type) {
  constexpr auto kOpenClTypes = std::to_array<std::string_view>(
      {"ocl_", "memory_", "ndrange_t", "clk_", "kernel_enqueue_flags_t", "intel_sub_group_", "NamedBarrier_t"});
  return type.kind == mangle::Kind::Named &&
         std::ranges::none_of(kOpenClTypes, [&](std::string_view prefix) { return type.name.starts_with(prefix); });
}

/// OpenCL C's builtins are overloads on its own types. Any other function that has the name of one is the program's.
bool isProgramsOwn(const mangle::Signature& signature) {
  if (signature.name.starts_with("__")) return false;
  if (!signature.isMangled) return !someRow(signature.name, [](const Row& row) { return row.hasCLinkage; });
  return signature.isTemplate || std::ranges::any_of(signature.parameters, isUserType);
}

bool isReserved(std::string_view name) {
  return std::ranges::count(kReservedNames, name) != 0 ||
         std::ranges::any_of(kReservedPrefixes, [&](std::string_view prefix) { return name.starts_with(prefix); });
}

bool isKnown(std::string_view name) { return someRow(name) || isReserved(name); }

/// A builtin's name followed by parameters that cannot be read.
bool isMalformed(const mangle::Signature& signature) {
  return !signature.isMangled && isKnown(mangle::leadingName(signature.name));
}

}  // namespace

Builtin resolve(const Declaration& declaration) {
  const mangle::Signature& signature = declaration.signature;
  if (isMalformed(signature))
    throw Refusal(Code::BuiltinSignature, "the parameters in this builtin's symbol cannot be read");
  const std::string_view name = signature.stem();
  if (isProgramsOwn(signature)) return {};

  Builtin builtin;
  forEachRow(name, [&](const Row& row) {
    if (!builtin) builtin = choose(row, declaration);
  });
  if (builtin) return builtin;
  if (someRow(name)) {
    throw Refusal(Code::BuiltinSignature, "no overload of the builtin " + std::string(name) + " has this signature");
  }
  if (isReserved(name)) throw notImplemented("the builtin " + signature.name, Code::UnsupportedBuiltin);
  return {};
}

std::optional<Match> match(const Declaration& declaration) {
  std::optional<Match> found;
  if (isProgramsOwn(declaration.signature)) return found;
  forEachRow(declaration.signature.stem(), [&](const Row& row) {
    if (const Overload* overload = found ? nullptr : overloadFor(row, declaration))
      found = {row.writes, {row.feature, overload->feature}, row.function};
  });
  return found;
}

bool namesBuiltin(const mangle::Signature& signature) {
  const std::string_view name = signature.stem();
  return isMalformed(signature) || (!isProgramsOwn(signature) && isKnown(name));
}

std::vector<Writes> writesOf(const mangle::Signature& signature) {
  std::vector<Writes> writes;
  if (!isProgramsOwn(signature)) forEachRow(signature.stem(), [&](const Row& row) { writes.push_back(row.writes); });
  return writes;
}

bool isBuiltinName(std::string_view name) { return isKnown(name); }

bool looksLikeBuiltin(const mangle::Signature& signature) {
  const std::string_view leading = mangle::leadingName(signature.name);
  std::string_view name = leading.empty() ? std::string_view(signature.name) : leading;
  if (!signature.isMangled && isKnown(name)) return true;
  // In a C++ namespace, only the names that belong to the compiler count.
  if (const std::size_t scope = name.rfind("::__"); scope != std::string_view::npos) name.remove_prefix(scope + 2);
  name.remove_prefix(std::min(name.find_first_not_of('_'), name.size()));
  return std::ranges::any_of(kNamespaces, [&](std::string_view prefix) { return name.starts_with(prefix); });
}

}  // namespace ocl2spv::builtins
