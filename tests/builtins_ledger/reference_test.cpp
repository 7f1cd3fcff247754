#include <gtest/gtest.h>
#include <ocl2spv/builtins.hpp>

#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "pages.h"

namespace ocl2spv::test {
namespace {

constexpr const char* kIntroduction = R"(# Builtins

These are the names that ocl2spv translates; `ocl2spv --list-builtins` prints the same list. The page is generated from
the registry: `OCL2SPV_UPDATE_DOCS=1 ctest --test-dir build -R builtins_reference`.

- A declaration is a builtin if its name and its signature both fit. A function with a body never is.
- A builtin's name with a signature that fits no overload is an error, unless a parameter has a type that the program
  defines. Then it is an ordinary function.
- Any other builtin that clang declares, and any other `__spirv_*` name, is refused by name. It is never imported.
- A `__spirv_` name may be mangled or not, and may end in `_R<type>`, with `_sat` and a rounding mode for conversions.
  Where it returns a boolean, an integer will do: true is 1 in a scalar and -1 in a vector.
- "Needs" names what the target must have for some or all overloads. Types add `cl_khr_fp16` and `cl_khr_fp64`.

See also [how each is tested](builtins-tested.md) and [how to add one](adding-a-builtin.md).
)";

std::string section(const std::vector<BuiltinInfo>& family) {
  std::map<std::vector<std::string>, std::vector<std::string>> namesByFeatures;
  for (const BuiltinInfo& builtin : family) namesByFeatures[builtin.features].push_back(builtin.name);

  std::string text = "\n## " + family.front().family + "\n";
  for (const auto& [features, names] : namesByFeatures) {
    std::string needs;
    for (const std::string& feature : features) needs += (needs.empty() ? "Needs `" : ", `") + feature + "`";
    text += needs.empty() ? "\n" : "\n" + needs + ":\n";
    std::string line;
    for (const std::string& name : names) {
      if (line.size() + name.size() + 3 > 120) text += std::exchange(line, "") + "\n";
      line += (line.empty() ? "`" : " `") + name + "`";
    }
    text += line + "\n";
  }
  return text;
}

TEST(Reference, ThePageIsCurrent) {
  std::string page = kIntroduction;
  std::vector<BuiltinInfo> family;
  for (const BuiltinInfo& builtin : listBuiltins()) {
    if (!family.empty() && family.back().family != builtin.family) page += section(std::exchange(family, {}));
    family.push_back(builtin);
  }
  expectPage("docs/builtins.md", page + section(family));
}

// The build refuses a repeated row, but it cannot see the names that rules make.
TEST(Reference, ListsNoNameTwice) {
  std::set<std::string> seen;
  for (const BuiltinInfo& builtin : listBuiltins()) EXPECT_TRUE(seen.insert(builtin.name).second) << builtin.name;
}

}  // namespace
}  // namespace ocl2spv::test
