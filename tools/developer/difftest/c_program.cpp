// Random OpenCL C, rich in the idioms that an optimiser turns into intrinsics and into types that the source never had.
//
// Expressions are unsigned and at least as wide as int, and OpenCL masks shift counts, so only division and indexing
// need a guard. No builtin function is called, since the host has none.
#include <array>
#include <string>

#include "program.h"
#include "random.h"

namespace ocl2spv::difftest {
namespace {

using std::to_string;

constexpr unsigned kStatements = 8;

// In the patterns, @ is the type of the expression, ~ its signed twin, # its width and ` a constant below that width.
// A and B are operands, and may be used several times.
constexpr std::array kExpressions = {
    "A + B",
    "A - B",
    "A * B",
    "A & B",
    "A | B",
    "A ^ B",
    "A << B",
    "A >> B",
    "A >> `",
    "(~)A >> B",
    "-A",
    "A / (B | 1)",
    "A % (B | 1)",
    "A % (` + 2)",
    "(~)A / (~)(B >> 1 | 1)",
    "(~)A % (` + 2)",
    "A < B",
    "(~)A <= (~)B",
    "A && B",
    "(uchar)A",
    "(char)A",
    "(short)A",
    "(ushort)A * (@)(ushort)B",
    "A < B ? A : B",
    "(~)A > (~)B ? A : B",
    "(~)A < 0 ? -A : A",
    "A > B ? A - B : 0",
    "A + B < A ? (@)-1 : A + B",
    "(A > B) - (A < B)",
    "((~)A > (~)B) - ((~)A < (~)B)",
    "A << B | A >> (# - B)",
    "A << 7 | B >> (# - 7)",
    "B != 0 && A * B / B != A",
    "(A & (A - 1)) == 0",
    "(uint)A << 24 | ((uint)A & 0xff00) << 8 | ((uint)A >> 8 & 0xff00) | (uint)A >> 24",
    "__builtin_popcountg(A)",
    "__builtin_clzg(A, #)",
    "__builtin_ctzg(A, #)",
    "__builtin_bitreverse32(A)",
    "__builtin_bswap64(A)",
    "__builtin_elementwise_add_sat((~)A, (~)B)",
    "__builtin_expect(A, 0)",
    "(unsigned _BitInt(` + 2))A * (unsigned _BitInt(9))B",
    "(unsigned _BitInt(100))A * (unsigned _BitInt(100))B >> `",
    "(_BitInt(` + 60))(~)A / (_BitInt(37))(B >> 30 | 1)",
    "(int)((float)(short)A * 0.37f + (float)(char)B)",
    "(long)((double)(int)A * 1.7 - (double)(uint)B)",
    "(float)A < (float)(~)B",
    "table[A % 6]",
    "record.words[A % 3]",
    "bytes[A % 24]",
    "lanes.s1 + A",
    "narrow[A % 8]",
};

// Here A and B are expressions of any type, ` is a small constant, and { S } is a block of further statements.
constexpr std::array kPlainStatements = {
    "a = A;",
    "b ^= A;",
    "c += A;",
    "d = A;",
    "a += A;",
    "c = A;",
    "small = A;",
    "record.words[A % 3] = B;",
    "record.tag = A; record.wide ^= B;",
    "bytes[A % 24] = B;",
    "other = record; record.wide = A;",
    "if (A & 1) record = other;",
    "*(A & 1 ? &a : &record.words[1]) += B;",
    "record = $0_mix(A & 1 ? record : other, B);",
    "b += __builtin_mul_overflow(c, (ulong)A, &d);",
    "c += __builtin_add_overflow((int)a, (int)A, (int*)&b);",
    "for (uint i = 0, n = A % 40; i < n; ++i) a += i * i + b;",
    "for (ulong i = 0, n = A % 40; i < n; ++i) c += i * i * i;",
    "for (uint i = 0, n = A % 24; i < n; ++i) bytes[i] = small;",
    "for (uint i = 0, n = A % 20; i < n; ++i) bytes[i] = bytes[i + 3];",
    "for (uint x = A; x != 0; x &= x - 1) ++b;",
    "switch (A & 7) { case 0: a = 11; break; case 1: a = 5; break; case 2: a = 90; break; case 5: a = 7; break; "
    "default: a = `; }",
    "lanes = lanes * (uint)A + lanes.wzyx;",
    "lanes.xz = lanes.yw >> (uint2)((uint)A);",
    "lanes = lanes > (uint4)((uint)A) ? lanes - 1 : lanes.yyxw;",
    "lanes[A % 4] = B;",
    "{ int4 m = lanes < (uint4)((uint)A); b += m.x && m.y && m.z && m.w; a += (m.x | m.y | m.z | m.w) < 0; }",
    "narrow += __builtin_astype((ulong)A, uchar8);",
    "narrow.odd = __builtin_convertvector(lanes, uchar4);",
    "d ^= __builtin_astype(narrow == narrow.s76543210, ulong);",
    "a += __builtin_reduce_max(narrow) + __builtin_reduce_xor(lanes);",
    "lanes.xyz += __builtin_convertvector(narrow.s146, uint3);",
};

constexpr std::array kNestedStatements = {
    "if (A < B) { S } else { S }",
    "for (uint i = 0, n = A % 5; i < n; ++i) { S b += i; if (B % 7 == 0) break; }",
    "switch (A & 14) { case 0: S case 2: case 12: S break; case 6: S break; default: ++a; }",
};
constexpr const char* kIrreducibleLoop =
    "{ uint n = A % 4; if (B & 1) goto inside$1; do { S inside$1: c += a; } while (n-- != 0); }";

constexpr std::array kTraps = {"if (A % 7 == 1) __builtin_trap();", "b += $0_checked(A);"};

constexpr const char* kFrame = R"(typedef struct { uchar tag; uint words[3]; ulong wide; } $0_record;
static $0_record $0_mix($0_record r, ulong x) { r.words[x % 3] ^= x >> 5; r.wide += r.tag; return r; }
__attribute__((noinline)) static uint $0_checked(uint x) { if (x % 9 == 2) __builtin_trap(); return x >> 1; }
constant ushort $0_table[6] = {3, 65535, 40, 0, 1234, 32768};
__attribute__((noinline)) void $0(global const ulong* in, global ulong* out) {
  constant ushort* table = $0_table;
  uint a = in[$1], b = in[$1 + 1] >> 9;
  ulong c = in[$1 + 2], d = in[$1 + 3];
  uchar small = in[$1 + 4], bytes[24] = {1, 2, 3, 250};
  uint4 lanes = (uint4)(a, (uint)c, (uint)(d >> 32), 7);
  uchar8 narrow = __builtin_astype(in[$1 + 5], uchar8);
  $0_record record = {small, {a, 2, b}, d}, other = {0};
$2}
)";

constexpr std::array kResults = {"a",
                                 "b",
                                 "c",
                                 "d",
                                 "small",
                                 "record.tag + record.wide + other.wide",
                                 "record.words[0] + 3 * record.words[1] + 5 * record.words[2]",
                                 "bytes[a % 24] + 256 * bytes[b % 24]",
                                 "__builtin_astype(lanes.lo, ulong)",
                                 "__builtin_astype(lanes.hi, ulong)",
                                 "__builtin_astype(narrow, ulong)"};

class SourceWriter {
 public:
  SourceWriter(std::uint64_t seed, const Abilities& abilities)
      : random_(seed), abilities_(abilities), function_(functionName(seed)), mayTrap_(random_.percent(15)) {}

  Program program() {
    Program result{
        .observations = {{0, 64, "the number of statements before a trap"}}, .outputBytes = 8, .mayTrap = mayTrap_};
    std::string body;
    for (unsigned i = 0; i < kStatements; ++i) {
      // An optimiser may drop a plain store that only a trap follows.
      if (mayTrap_) body += fill("  *(volatile global ulong*)out = $0;\n", {to_string(i)});
      if (mayTrap_ && random_.percent(20)) body += "  meet();\n";
      body += "  " + statement(2) + "\n";
    }
    for (const char* value : kResults) {
      const std::string store = fill("out[$0] = $1;", {to_string(result.observations.size()), value});
      result.observations.push_back({result.outputBytes, 64, store});
      result.outputBytes += 8;
      body += "  " + store + "\n";
    }
    result.text = fill(kFrame, {function_, to_string(random_.below(kInputBytes / 8 - 5)), body});
    return result;
  }

 private:
  /// Expands the marks that stand alone in `pattern`; the letters of a name such as _BitInt stay.
  template <class Expand>
  static std::string expand(std::string_view pattern, Expand meaning) {
    std::string text;
    for (std::size_t i = 0; i < pattern.size(); ++i) {
      const bool isInName = i > 0 && pattern[i - 1] == '_';
      text += isInName ? std::string(1, pattern[i]) : meaning(pattern[i]);
    }
    return text;
  }

  std::string leaf() {
    if (random_.percent(85)) return random_.word({"a", "b", "c", "d", "small", "record.wide"});
    return to_string(random_.bits() >> random_.below(64)) + "ul";
  }

  std::string expression(unsigned depth) {
    const bool isLong = random_.percent(40);
    std::string type = isLong ? "ulong" : "uint";
    if (depth == 0 || random_.percent(15)) return fill("(($0)$1)", {type, leaf()});
    std::string first = fill("(($0)$1)", {type, expression(depth - 1)});
    std::string second = fill("(($0)$1)", {type, expression(0)});
    const std::string text = expand(random_.from(kExpressions), [&](char mark) -> std::string {
      switch (mark) {
        case 'A': return first;
        case 'B': return second;
        case '@': return type;
        case '~': return type.substr(1);
        case '#': return isLong ? "64" : "32";
        case '`': return to_string(random_.below(isLong ? 64 : 32));
        default: return {mark};
      }
    });
    return fill("(($0)($1))", {type, text});
  }

  const char* statementPattern(unsigned depth) {
    if (mayTrap_ && random_.percent(20)) return random_.from(kTraps);
    if (depth == 0 || random_.percent(82)) return random_.from(kPlainStatements);
    return random_.percent(25) ? kIrreducibleLoop : random_.from(kNestedStatements);
  }

  std::string statement(unsigned depth) {
    return expand(fill(statementPattern(depth), {function_, to_string(labels_++)}), [&](char mark) -> std::string {
      switch (mark) {
        case 'A':
        case 'B': return expression(2);
        case 'S': return statement(depth - 1);
        case '`': return to_string(random_.below(100));
        default: return {mark};
      }
    });
  }

  Random random_;
  Abilities abilities_;
  std::string function_;
  bool mayTrap_;
  unsigned labels_ = 0;
};

}  // namespace

Program randomOpenClC(std::uint64_t seed, const Abilities& abilities) {
  return SourceWriter(seed, abilities).program();
}

}  // namespace ocl2spv::difftest
