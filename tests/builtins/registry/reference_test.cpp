#include <gtest/gtest.h>
#include <ocl2spv/builtins.hpp>

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "builtins/registry/table.h"
#include "ledger/pages.h"

namespace ocl2spv::test {
namespace {

constexpr const char* kIntroduction = R"(# Builtins

These are the names that ocl2spv translates; `ocl2spv --list-builtins` prints the same list. The page is generated from
the registry: `OCL2SPV_UPDATE_DOCS=1 ctest --test-dir build -R builtins_registry`.

- A declaration is a builtin if its name and its signature both fit. A function with a body never is.
- A builtin's name with a signature that fits no overload is an error, unless a parameter has a type that the program
  defines. Then it is an ordinary function.
- Any other builtin that clang declares, and any other `__spirv_*` name, is refused by name. It is never imported.
- A `__spirv_` name may be mangled or not, and may end in `_R<type>`, with `_sat` and a rounding mode for conversions.
  Where it returns a boolean, an integer will do: true is 1 in a scalar and -1 in a vector.
- "Needs" names what the target must have for some or all overloads. Types add `cl_khr_fp16` and `cl_khr_fp64`.
- "Fallback" says what [stands for a builtin](../guide/fallbacks.md) on a target that lacks it.
- "Writes" names the instruction, or one for each type that makes a difference. `OpExtInst:` stands before one of
  OpenCL.std, and `BuiltIn:` before a variable. The [target](../guide/targets.md) may call for another form of the same meaning.

See also [how each is tested](builtins-tested.md) and [how to add one](../internals/adding-a-builtin.md).
)";

std::string listed(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) text += " `" + word + "`";
  return text;
}

/// Names that write and need the same share a line.
std::string section(const std::vector<BuiltinInfo>& family) {
  std::vector<std::string> order;
  std::map<std::string, std::vector<std::string>> names;
  for (const BuiltinInfo& builtin : family) {
    const std::string writes = listed(builtinInstructions(builtin.name));
    const std::string rest = " |" + listed(builtin.features) + " |" + (writes.empty() ? " A formula" : writes) + " |\n";
    if (!names.contains(rest)) order.push_back(rest);
    names[rest].push_back(builtin.name);
  }
  const std::string_view fallback =
      std::ranges::find(builtins::families(), family.front().family, &builtins::Family::name)->fallback;
  std::string text = "\n## " + family.front().family +
                     "\n\nFallback: " + std::string(fallback.empty() ? "none" : fallback) +
                     ".\n\n| Names | Needs | Writes |\n| --- | --- | --- |\n";
  for (const std::string& rest : order) text.append("|").append(listed(names[rest])).append(rest);
  return text;
}

TEST(Reference, ThePageIsCurrent) {
  std::string page = kIntroduction;
  std::vector<BuiltinInfo> family;
  for (const BuiltinInfo& builtin : listBuiltins()) {
    if (!family.empty() && family.back().family != builtin.family) page += section(std::exchange(family, {}));
    family.push_back(builtin);
  }
  expectPage("docs/reference/builtins.md", page + section(family));
}

TEST(Reference, ASpirvNameWritesTheInstructionThatItNames) {
  // These have left SPIR-V or are missing or broken on runtimes.
  const std::set<std::string> replaced = {
      "AtomicCompareExchangeWeak", "FSigmoidINTEL",        "LessOrGreater", "LogicalNot",  "IAddCarry", "ISubBorrow",
      "PredicatedLoadINTEL",       "PredicatedStoreINTEL", "SMulExtended",  "UMulExtended"};
  for (const BuiltinInfo& builtin : listBuiltins()) {
    if (!builtin.name.starts_with("__spirv_")) continue;
    const std::string name = builtin.name.substr(8);
    std::string expected = "Op" + name.substr(0, name.find('_'));
    if (name.starts_with("ocl_")) expected = name == "ocl_printf" ? "OpExtInst" : "OpExtInst:" + name.substr(4);
    if (name.starts_with("BuiltIn")) expected = "BuiltIn:" + name.substr(7);
    if (name.find("Dot") != std::string::npos && name.ends_with("KHR")) expected.resize(expected.size() - 3);
    const std::vector<std::string> written = builtinInstructions(builtin.name);
    EXPECT_NE(std::ranges::count(written, expected) == 1, replaced.contains(name))
        << name << " writes" << listed(written);
  }
}

TEST(Reference, FourRowsInFiveAreData) {
  std::size_t rows = 0;
  std::size_t custom = 0;
  for (const builtins::Family& family : builtins::families()) {
    rows += family.rows.size();
    for (const builtins::Row& row : family.rows) custom += std::holds_alternative<builtins::Custom>(row.writes) ? 1 : 0;
  }
  EXPECT_LE(5 * custom, rows) << custom << " of " << rows << " rows have a function of their own";
}

// The build refuses a repeated row, but it cannot see the names that rules make.
TEST(Reference, ListsNoNameTwice) {
  std::set<std::string> seen;
  for (const BuiltinInfo& builtin : listBuiltins()) EXPECT_TRUE(seen.insert(builtin.name).second) << builtin.name;
}

}  // namespace
}  // namespace ocl2spv::test
