#include <ocl2spv/builtins.hpp>

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "builtins/table.h"

namespace ocl2spv {
namespace {

void addFeatures(BuiltinInfo& info, target::Feature common, std::span<const builtins::Overload> overloads) {
  const auto add = [&](target::Feature feature) {
    if (!feature.empty() && std::ranges::count(info.features, feature.name()) == 0)
      info.features.emplace_back(feature.name());
  };
  add(common);
  for (const builtins::Overload& overload : overloads) add(overload.feature);
}

}  // namespace

std::vector<BuiltinInfo> listBuiltins() {
  std::vector<BuiltinInfo> list;
  for (const builtins::Family& family : builtins::families()) {
    const auto entry = [&](const std::string& name) -> BuiltinInfo& {
      if (list.empty() || list.back().name != name) list.push_back({.name = name, .family = std::string(family.name)});
      return list.back();
    };
    for (const builtins::Row& row : family.rows) addFeatures(entry(std::string(row.name)), row.feature, row.overloads);
    for (const builtins::Rule& rule : family.rules) {
      for (const std::string& rest : rule.list()) {
        const builtins::Recipe recipe = rule.parse(rest).value();
        addFeatures(entry(std::string(rule.prefix) + rest), recipe.feature, recipe.overloads);
      }
    }
  }
  return list;
}

}  // namespace ocl2spv
