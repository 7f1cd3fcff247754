// What the registry says about itself.
#include <ocl2spv/builtins.hpp>

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "builtins/registry/table.h"
#include "spirv/facts.h"

namespace ocl2spv {
namespace {

void addOnce(std::vector<std::string>& list, std::string_view entry) {
  if (!entry.empty() && std::ranges::count(list, entry) == 0) list.emplace_back(entry);
}

}  // namespace

std::vector<std::string> builtins::instructionsOf(const Row& row) {
  using enum mangle::Kind;
  std::vector<std::string> names;
  const auto add = [&](spv::Op opcode, Scalars scalars = kNumbers | kBool) {
    const auto takes = [&](const Overload& overload) { return overload.scalars.meets(scalars); };
    if (opcode != spv::Op::OpNop && std::ranges::any_of(row.overloads, takes)) addOnce(names, spirv::nameOf(opcode));
  };
  std::visit(
      [&]<typename Kind>(const Kind& what) {
        if constexpr (requires { what.opcode; }) {
          add(what.opcode);
        } else if constexpr (requires { what.instruction; }) {
          names.push_back("OpExtInst:" + std::string(spirv::nameOf(what.instruction)));
        } else if constexpr (requires { what.builtIn; }) {
          names.push_back("BuiltIn:" + std::string(spirv::nameOf(what.builtIn)));
        } else if constexpr (std::is_same_v<Kind, Conversion>) {
          for (const mangle::Kind from : {Signed, Unsigned, Float}) {
            if (what.from.value_or(from) == from)
              add(conversionOpcode(from, what.to, !what.suffix || what.suffix->saturates));
          }
        } else if constexpr (std::is_same_v<Kind, Fence>) {
          add(spv::Op::OpMemoryBarrier);
        } else if constexpr (std::is_same_v<Kind, Custom>) {
          for (const spv::Op opcode : what.opcodes) add(opcode);
        } else {
          add(what.opcodes.forSigned, kSigned | kBool);
          add(what.opcodes.forUnsigned, kUnsigned);
          add(what.opcodes.forFloat, kFloats);
        }
      },
      row.writes);
  return names;
}

std::vector<BuiltinInfo> listBuiltins() {
  std::vector<BuiltinInfo> list;
  for (const builtins::Family& family : builtins::families()) {
    builtins::forEachRow(family, [&](const builtins::Row& row) {
      if (list.empty() || list.back().name != row.name)
        list.push_back({.name = std::string(row.name), .family = std::string(family.name)});
      addOnce(list.back().features, row.feature.name());
      for (const builtins::Overload& overload : row.overloads) addOnce(list.back().features, overload.feature.name());
    });
  }
  return list;
}

std::vector<std::string> builtinInstructions(std::string_view name) {
  std::vector<std::string> names;
  builtins::forEachRow(name, [&](const builtins::Row& row) {
    for (const std::string& instruction : builtins::instructionsOf(row)) addOnce(names, instruction);
  });
  return names;
}

}  // namespace ocl2spv
