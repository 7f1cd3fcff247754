#include "builtins/registry/parameter_list.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <utility>

#include "mangle/words.h"

namespace ocl2spv::builtins {
namespace {

using mangle::Kind;

/// The types that no builtin's name is made of.
constexpr auto kOtherScalars = std::to_array<mangle::NumberName>({
    {"void", Kind::Void, 0},
    {"bool", Kind::Bool, 0},
    {"size_t", Kind::Unsigned, 0},
    {"uintptr_t", Kind::Unsigned, 0},
    {"ptrdiff_t", Kind::Signed, 0},
    {"intptr_t", Kind::Signed, 0},
});

// By LLVM's numbers.
constexpr auto kAddressSpaces = std::to_array<std::string_view>({"private", "global", "constant", "local", "generic"});
constexpr std::array kStorageClasses{spv::StorageClass::Function, spv::StorageClass::CrossWorkgroup,
                                     spv::StorageClass::UniformConstant, spv::StorageClass::Workgroup,
                                     spv::StorageClass::Generic};

using Synonym = std::pair<std::string_view, std::string_view>;
constexpr auto kAccessSuffixes =
    std::to_array<Synonym>({{"read_only", "_ro"}, {"write_only", "_wo"}, {"read_write", "_rw"}});
constexpr auto kMangledNames = std::to_array<Synonym>({{"sampler_t", "ocl_sampler"},
                                                       {"event_t", "ocl_event"},
                                                       {"clk_event_t", "ocl_clkevent"},
                                                       {"queue_t", "ocl_queue"},
                                                       {"reserve_id_t", "ocl_reserveid"}});
constexpr auto kIgnoredWords =
    std::to_array<std::string_view>({"const", "volatile", "restrict", "struct", "enum", "signed"});

bool isWordCharacter(char character) {
  return character == '_' || (character >= '0' && character <= '9') || (character >= 'a' && character <= 'z') ||
         (character >= 'A' && character <= 'Z');
}

/// Takes a word or one other character off the text; empty at its end.
std::string_view takeToken(std::string_view& text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t\r\n")));
  const std::size_t wordLength = std::ranges::find_if_not(text, isWordCharacter) - text.begin();
  const std::string_view token = text.substr(0, std::max<std::size_t>(wordLength, 1));
  text.remove_prefix(token.size());
  return token;
}

std::optional<mangle::Type> numberNamed(std::string_view name) {
  const bool isAtomic = mangle::take(name, "atomic_");
  const auto* other = std::ranges::find(kOtherScalars, name, &mangle::NumberName::name);
  if (other != kOtherScalars.end()) return mangle::Type{.kind = other->kind, .isAtomic = isAtomic};
  std::optional<mangle::Type> type = mangle::takeNumberType(name);
  if (!type || !name.empty()) return std::nullopt;
  type->isAtomic = isAtomic;
  return type;
}

mangle::Type typeNamed(std::string_view name, std::string_view accessSuffix) {
  if (auto number = numberNamed(name)) return std::move(*number);
  if (name.starts_with("image") && name.ends_with("_t")) {
    name.remove_suffix(2);
    return {.kind = Kind::Named, .name = "ocl_" + std::string(name) + std::string(accessSuffix)};
  }
  const auto* known = std::ranges::find(kMangledNames, name, &Synonym::first);
  return {.kind = Kind::Named, .name = std::string(known != kMangledNames.end() ? known->second : name)};
}

std::optional<ParameterType> parseParameter(std::string_view text) {
  std::string name;
  std::string_view accessSuffix = "_ro";
  std::optional<unsigned> addressSpace;
  unsigned indirections = 0;
  bool isUnsigned = false;
  for (std::string_view token = takeToken(text); !token.empty(); token = takeToken(text)) {
    const std::string_view keyword = token.starts_with("__") ? token.substr(2) : token;
    const auto* space = std::ranges::find(kAddressSpaces, keyword);
    const auto* access = std::ranges::find(kAccessSuffixes, keyword, &Synonym::first);
    if (token == "*") {
      ++indirections;
    } else if (token == "unsigned") {
      isUnsigned = true;
    } else if (space != kAddressSpaces.end()) {
      addressSpace = space - kAddressSpaces.begin();
    } else if (access != kAccessSuffixes.end()) {
      accessSuffix = access->second;
    } else if (std::ranges::count(kIgnoredWords, keyword) == 0) {
      if (!name.empty() || indirections != 0 || !isWordCharacter(token.front())) return std::nullopt;
      name = token;
    }
  }
  if (isUnsigned) name = std::string("u").append(name.empty() ? "int" : name);
  if (name.empty()) return std::nullopt;
  ParameterType parameter{.type = typeNamed(name, accessSuffix), .hasAddressSpace = indirections != 0 && addressSpace};
  parameter.type.indirections = indirections;
  if (parameter.hasAddressSpace) parameter.type.addressSpace = *addressSpace;
  return parameter;
}

bool matchesMangled(const ParameterType& parameter, mangle::Type actual, unsigned addressBits) {
  if (!parameter.hasAddressSpace) actual.addressSpace = 0;
  return actual == parameter.resolved(addressBits);
}

bool matchesLowered(const ParameterType& parameter, spirv::Type actual, unsigned addressBits) {
  const mangle::Type type = parameter.resolved(addressBits);
  if (type.isPointer()) {
    return actual.isPointer() && (!parameter.hasAddressSpace || actual.storage() == kStorageClasses[type.addressSpace]);
  }
  if (type.kind == Kind::Bool) return actual.isBool();
  if (!type.isNumber()) return type.kind == Kind::Named;
  return (type.isInteger() ? actual.isInteger() : actual.isFloat()) && actual.width() == type.width &&
         actual.lanes() == type.lanes;
}

}  // namespace

mangle::Type ParameterType::resolved(unsigned addressBits) const {
  mangle::Type result = type;
  if (result.isInteger() && result.width == 0) result.width = addressBits;
  return result;
}

std::optional<std::vector<ParameterType>> parseParameterList(std::string_view text) {
  std::vector<ParameterType> parameters;
  std::string_view rest = text;
  const std::string_view first = takeToken(rest);
  if ((first.empty() || first == "void") && takeToken(rest).empty()) return parameters;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(',', start), text.size());
    std::optional<ParameterType> parameter = parseParameter(text.substr(start, end - start));
    if (!parameter) return std::nullopt;
    parameters.push_back(std::move(*parameter));
    start = end + 1;
  }
  return parameters;
}

bool matches(std::span<const ParameterType> parameters, const Declaration& declaration) {
  const unsigned bits = declaration.addressBits;
  if (declaration.signature.isMangled) {
    return std::ranges::equal(
        parameters, declaration.signature.parameters,
        [&](const ParameterType& wanted, const mangle::Type& actual) { return matchesMangled(wanted, actual, bits); });
  }
  const auto lowered = std::span(declaration.parameters).subspan(declaration.returnsThroughPointer ? 1 : 0);
  return std::ranges::equal(parameters, lowered, [&](const ParameterType& wanted, spirv::Type actual) {
    return matchesLowered(wanted, actual, bits);
  });
}

}  // namespace ocl2spv::builtins
