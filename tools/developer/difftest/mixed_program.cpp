// The features that rewrites serve, in one program: traps, barriers, local memory, pointer and virtual calls, generic
// pointers, group functions, atomics and fallbacks. A function's `a`, `b` and `c` differ between work-items, and its
// `u` does not.
#include "mixed_program.h"

#include <array>
#include <string_view>
#include <vector>

#include "program.h"
#include "random.h"

namespace ocl2spv::difftest {
namespace {

// In a pattern, `E` is any expression and `U` one that is the same in the whole group; `S` is statements for some
// work-items and `G` for all; `F` and `M` are earlier functions for some and for all. `N` is a small number, `D` the
// function's level, and `L` a name that the pattern has to itself.
constexpr auto kMixedExpressions = std::to_array<const char*>({
    "a",
    "b",
    "c",
    "u",
    "it.id",
    "`N`",
    "*p",
    "row[`E` & 3]",
    "(`E` + `E`)",
    "(`E` ^ `E`)",
    "(`E` * 2654435761u >> 7)",
    "(`E` & 1 ? `E` : `E`)",
    "it.in[`E` & 31]",
    "bitfield_insert((uint)`E`, (uint)`E`, `N`, 9u)",
    "(uint)((half)(`E` & 1023) * (half)`N`)",
});
constexpr auto kUniformExpressions = std::to_array<const char*>({
    "u",
    "u",
    "`N`",
    "it.in[`U` & 31]",
    "(`U` + `U`)",
    "(`U` * 40503u >> 5)",
});
constexpr auto kOwnStatements = std::to_array<const char*>({
    "a += `E`;",
    "b ^= `E`;",
    "c = `E` & 1 ? `N` : `N`;",
    "{ uint `L` = `E`; row[`E` & 3] = `L`; }",
    "{ uint `L` = `E`; *p += `L`; }",
    "p = `E` & 1 ? &b : &row[`N` & 3];",
    "p = `E` & 2 ? (uint*)&it.own[it.id] : &c;",
    "p = `E` & 4 ? (uint*)&it.out[1] : p;",
    "it.out[`N` & 3] += `E`;",
    "atomic_add(it.sums + (`U` & 1), `E`);",
    "atomic_max(it.sums + 2, `E`);",
    "if (`E` & 1) count(it.sums); else count(it.sums + 1);",
    "atomic_xor(it.sums + 3, `E`);",
    // These give the same however the work-items fall into sub-groups.
    "{ uint `L` = sub_group_non_uniform_reduce_add((uint)`E`); if (sub_group_elect()) atomic_add(it.sums, `L`); }",
    "{ uint `L` = `E`; b += sub_group_non_uniform_scan_inclusive_xor(`L`) ^ "
    "sub_group_non_uniform_scan_exclusive_xor(`L`); }",
    "if (`E` & 1) { `S` } else { `S` }",
    "for (uint `L` = `E` & 3; `L` != 0; --`L`) { `S` }",
    "{ uint `L` = `F`(it, `E`, u); a += `L`; }",
    "{ Step `L` = `E` & 1 ? `F` : `F`; b = `L`(it, `E`, u); }",
    "{ Step `L`[3] = {`F`, `F`, `F`}; c = `L`[`E` % 3](it, a, u); }",
    "{ Call`D`<Via_`F`> `L`; Call`D`<Via_`F`> other; Base`D`* object = `E` & 1 ? (Base`D`*)&`L` : &other; "
    "a = object->step(it, b, u); }",
});
constexpr auto kTrapStatements = std::to_array<const char*>({
    "if (it.isArmed && `E` % 7 == 1) TRAP;",
    "require(!it.isArmed || `E` % 11 != 2);",
    "if (it.isArmed && `U` % 13 == 3) { it.out[2] += 5; TRAP; }",
});
constexpr auto kGroupStatements = std::to_array<const char*>({
    "it.cells[it.id] = `E`; MEET; a += it.cells[(it.id + `N`) & 7]; MEET;",
    "{ uint* `L` = &it.cells[it.id]; *`L` += `E`; MEET; c = `L`[(int)(`N` & 7) - (int)it.id]; MEET; }",
    "MEET; u += it.cells[`U` & 7]; MEET;",
    "atomic_add(it.cells + 8, `E`); MEET; b += it.cells[8]; MEET;",
    "MEET;",
    "u = u * 5 + `U`;",
    "if (`U` & 1) { `G` }",
    "if (`U` & 2) { `G` } else { `G` }",
    "for (uint `L` = `U` % 3; `L` != 0; --`L`) { `G` u += `L`; }",
    "for (uint `L` = 0; `L` < 3; ++`L`) { `G` if (`U` % 3 == 0) break; `G` }",
    "for (uint `L` = 0; `L` < 2; ++`L`) { u += 3; if (`U` & 4) continue; `G` }",
    "switch (`U` & 3) { case 0: `G` case 1: `G` break; default: `S` }",
    "if (`U` % 5 == 0) return a + c;",
    "{ uint `L` = `M`(it, `E`, u); a ^= `L`; }",
    "{ Step `L` = `U` & 1 ? `M` : `M`; b = `L`(it, `E`, u); }",
    "{ Call`D`<Via_`M`> `L`; Call`D`<Via_`M`> other; Base`D`* object = `U` & 1 ? (Base`D`*)&`L` : &other; "
    "c = object->step(it, a, u); }",
});
constexpr auto kGroupFunctions = std::to_array<const char*>({
    "u ^= $0_group_reduce_add((uint)`E`);",
    "a = $0_group_scan_inclusive_add((uint)`E`);",
    "b = $0_group_scan_exclusive_max((uint)`E`);",
    "u += $0_group_reduce_min((int)`E`);",
    "if ($0_group_any(`E` % 5 == 0)) { `G` }",
    "{ uint `L`[2] = {0, `U` % 3}; do { `L`[0] = $0_group_reduce_add((uint)`E`); } while (`L`[1]-- != 0); "
    "MEET; a ^= `L`[0]; }",
    "u += $0_group_all(`E` % 9 != 0) != 0;",
});

class MixedWriter {
 public:
  MixedWriter(std::uint64_t seed, const GroupAbilities& abilities) : random_(seed), mayTrap_(random_.percent(70)) {
    if (abilities.hasOneSubGroup) groups_.emplace_back("sub");
  }

  /// Each level has a class hierarchy of its own, all with one slot and one signature.
  std::string program() {
    std::string text = "static uint f0(Item&, uint a, uint u) { return 3 * a + u; }\nVIA(f0)\n";
    text += "static uint m0(Item&, uint a, uint) { MEET; return a + 1; }\nVIA(m0)\n";
    const unsigned levels = random_.between(1, 2);
    for (level_ = 1; level_ <= levels; ++level_) {
      const std::string level = std::to_string(level_);
      text += fill("HIERARCHY($0)\n", {level});
      text += function("f" + level, false) + function("m" + level, true);
    }
    text += fill("HIERARCHY($0)\n", {std::to_string(level_)});
    return text + function("all", true) +
           "static void run(Item& it) { it.out[0] ^= all(it, it.in[it.id], it.in[9]); }\n";
  }

 private:
  std::string function(const std::string& name, bool isForAll) {
    const bool isLast = name == "all";
    std::string body;
    for (unsigned count = isLast ? random_.between(3, 5) : random_.between(1, 2); count > 0; --count)
      body += "  " + statement(isForAll, isLast ? 2 : 1) + "\n";
    return fill("$0static uint $1(Item& it, uint a, uint u) {\n  VARIABLES\n$2  return RESULT;\n}\nVIA($1)\n",
                {random_.percent(40) ? "APART " : "", name, body});
  }

  static bool nests(std::string_view pattern, std::string_view marks) {
    for (const char mark : marks) {
      if (pattern.find(std::string{'`', mark, '`'}) != std::string_view::npos) return true;
    }
    return false;
  }

  // NOLINTBEGIN(misc-no-recursion): `depth` bounds it.
  std::string expression(const auto& patterns, unsigned depth) {
    const char* pattern = random_.from(patterns);
    while (depth == 0 && nests(pattern, "EU")) pattern = random_.from(patterns);
    return expand(pattern, depth, depth);
  }

  std::string statementPattern(bool isForAll) {
    if (mayTrap_ && random_.percent(15)) return random_.from(kTrapStatements);
    if (!isForAll || random_.percent(35)) return random_.from(kOwnStatements);
    if (random_.percent(80)) return random_.from(kGroupStatements);
    return fill(random_.from(kGroupFunctions), {random_.from(groups_)});
  }

  std::string statement(bool isForAll, unsigned depth) {
    std::string pattern = statementPattern(isForAll);
    while (depth == 0 && nests(pattern, "SG")) pattern = statementPattern(isForAll);
    return expand(pattern, depth, 2);
  }

  std::string statements(bool isForAll, unsigned depth) {
    const std::string first = statement(isForAll, depth);
    return random_.percent(50) ? first : first + " " + statement(isForAll, depth);
  }

  std::string expand(std::string_view pattern, unsigned depth, unsigned expressionDepth) {
    const std::string name = "v" + std::to_string(names_++);
    const auto earlier = [&] { return std::to_string(random_.below(level_)); };
    std::string text;
    for (std::size_t i = 0; i < pattern.size(); ++i) {
      if (pattern[i] != '`') {
        text += pattern[i];
      } else {
        switch (pattern[i + 1]) {
          case 'E': text += expression(kMixedExpressions, expressionDepth - 1); break;
          case 'U': text += expression(kUniformExpressions, expressionDepth - 1); break;
          case 'S': text += statements(false, depth - 1); break;
          case 'G': text += statements(true, depth - 1); break;
          case 'F': text += "f" + earlier(); break;
          case 'M': text += "m" + earlier(); break;
          case 'N': text += std::to_string(random_.below(20)) + "u"; break;
          case 'D': text += std::to_string(level_); break;
          default: text += name; break;
        }
        i += 2;
      }
    }
    return text;
  }
  // NOLINTEND(misc-no-recursion)

  Random random_;
  bool mayTrap_;
  std::vector<std::string> groups_{"work"};
  unsigned level_ = 0;
  unsigned names_ = 0;
};

}  // namespace

std::string randomMixed(std::uint64_t seed, const GroupAbilities& abilities) {
  return fill("namespace $0 {\n$1}\n", {functionName(seed), MixedWriter(seed, abilities).program()});
}

}  // namespace ocl2spv::difftest
