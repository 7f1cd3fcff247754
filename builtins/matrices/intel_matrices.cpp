#include "builtins/matrices/intel_matrices.h"

#include <functional>

#include "mangle/words.h"

namespace ocl2spv::builtins::intel_matrices {
namespace {

using NameVisitor = std::function<void(const std::string& rest, const Row& row)>;

enum Action : std::uint8_t { kRead, kPrefetch, kWrite, kTransform, kTranspose };

struct BlockShapes {
  Action action;
  std::uint8_t bytes;
  std::uint8_t columns;
  std::uint8_t blocks;
  /// Each power of two between these.
  std::uint8_t fewestRows = 1;
  std::uint8_t mostRows = 32;
};

/// What can be read can be prefetched too.
constexpr auto kBlockShapes = std::to_array<BlockShapes>({
    {kRead, 1, 32, 1},          {kRead, 1, 32, 2},          {kRead, 1, 16, 4, 8},       {kRead, 2, 16, 1},
    {kRead, 2, 16, 2},          {kRead, 4, 8, 1},           {kRead, 4, 8, 2},           {kRead, 4, 16, 1},
    {kPrefetch, 1, 16, 1, 32},  {kPrefetch, 1, 16, 2, 32},  {kWrite, 1, 16, 1, 1, 8},   {kWrite, 1, 32, 1, 1, 8},
    {kWrite, 2, 16, 1, 1, 8},   {kWrite, 4, 16, 1, 1, 8},   {kTransform, 1, 16, 1, 32}, {kTransform, 1, 16, 2, 32},
    {kTransform, 1, 16, 4, 32}, {kTransform, 2, 16, 1, 16}, {kTransform, 2, 16, 2, 16}, {kTranspose, 4, 8, 1, 16},
});

void visitBlock(Action action, const BlockShapes& shape, std::uint8_t rows, const NameVisitor& visit) {
  constexpr std::array kNames{"read_", "prefetch_", "write_", "read_transform_", "read_transpose_"};
  constexpr std::array kOpcodes{newer::OpSubgroup2DBlockLoadINTEL, newer::OpSubgroup2DBlockPrefetchINTEL,
                                newer::OpSubgroup2DBlockStoreINTEL, newer::OpSubgroup2DBlockLoadTransformINTEL,
                                newer::OpSubgroup2DBlockLoadTransposeINTEL};
  const Overload overload{
      .parameters = {kInGlobal, kWord, kWord, kWord, kPlace, action == kPrefetch ? Pattern{} : kInPrivate}};
  const Shaped writes{.opcode = kOpcodes.at(action),
                      .before = {shape.bytes, shape.columns, rows, shape.blocks},
                      .takesLastFirst = action == kWrite,
                      .isHint = action == kPrefetch};
  using std::to_string;
  visit(kNames.at(action) + to_string(8 * shape.bytes) + "b_" + to_string(rows) + "r" + to_string(shape.columns) + "x" +
            to_string(shape.blocks) + "c",
        {.overloads = overload, .writes = writes});
}

void forEachBlockName(const NameVisitor& visit) {
  for (const BlockShapes& shape : kBlockShapes) {
    for (std::uint8_t rows = shape.fewestRows; rows <= shape.mostRows; rows *= 2) {
      visitBlock(shape.action, shape, rows, visit);
      if (shape.action == kRead) visitBlock(kPrefetch, shape, rows, visit);
    }
  }
}

void forEachPrefetchName(const NameVisitor& visit) {
  constexpr Overload kBuffer{.parameters = {kInGlobal}};
  unsigned bytes = 1;
  for (const char* type : {"uc", "us", "ui", "ul"}) {
    for (unsigned lanes = 1; lanes <= (bytes <= 2 ? 16 : 8); lanes *= 2) {
      const Shaped writes{.opcode = newer::OpSubgroupBlockPrefetchINTEL,
                          .after = static_cast<std::uint8_t>(bytes * lanes),
                          .isHint = true};
      visit(type + mangle::spellLanes(lanes), {.overloads = kBuffer, .writes = writes});
    }
    bytes *= 2;
  }
}

struct Factors {
  std::string_view name;
  std::uint8_t depth;
  std::uint16_t packing;  ///< The bit of the first factor. That of the second is the next.
  Scalars sums;
};

constexpr auto kFactors = std::to_array<Factors>({{"8", 32, 0x10, kInt},
                                                  {"4", 64, 0x40, kInt},
                                                  {"tf32", 8, 0x100, kFloat},
                                                  {"f16", 16, 0x400, kFloat | kHalf},
                                                  {"bf16", 16, 0x1000, kFloat}});

void visitProduct(const Factors& factors, const std::string& stem, unsigned mask, Scalars sums,
                  const NameVisitor& visit) {
  const bool isPacked = factors.name != "tf32";
  const Overload overload{.scalars = sums,
                          .lanes = kScalar | Lanes::of(2) | Lanes::of(4) | Lanes::of(8),
                          .result = kT,
                          .parameters = {isPacked ? kT.of(kShort | kUShort | kInt | kUInt) : kT.withLanes(kAnyLanes),
                                         number(isPacked ? kInt | kUInt : kFloat, 8), kT}};
  const Shaped writes{.opcode = newer::OpSubgroupMatrixMultiplyAccumulateINTEL,
                      .before = {factors.depth},
                      .mask = static_cast<std::uint16_t>(mask | 3U * factors.packing)};
  visit(stem + "_matrix_mad_k" + std::to_string(factors.depth), {.overloads = overload, .writes = writes});
}

void forEachProductName(const NameVisitor& visit) {
  constexpr unsigned kBfloatSums = 0xc;
  for (const Factors& factors : kFactors) {
    const std::string type(factors.name);
    if (factors.sums != kInt) {
      visitProduct(factors, type + "_" + type, 0, factors.sums, visit);
      if (type == "bf16") visitProduct(factors, "bf16_bf16", kBfloatSums, kShort, visit);
      continue;
    }
    // The two lowest bits say which factors are signed.
    for (unsigned signs = 0; signs < 4; ++signs) {
      const std::string first = ((signs & 1) != 0 ? "i" : "u") + type;
      visitProduct(factors, first + ((signs & 2) != 0 ? "_i" : "_u") + type, signs, kInt, visit);
    }
  }
}

void parseWith(void (*forEachName)(const NameVisitor&), std::string_view rest, const RowVisitor& visit) {
  forEachName([&](const std::string& name, const Row& row) {
    if (name == rest) visit(row);
  });
}

std::vector<std::string> listWith(void (*forEachName)(const NameVisitor&)) {
  std::vector<std::string> names;
  forEachName([&](const std::string& name, const Row& /*row*/) {
    if (names.empty() || names.back() != name) names.push_back(name);
  });
  return names;
}

}  // namespace

void parseBlock(std::string_view rest, const RowVisitor& visit) { parseWith(forEachBlockName, rest, visit); }
std::vector<std::string> listBlocks() { return listWith(forEachBlockName); }
void parsePrefetch(std::string_view rest, const RowVisitor& visit) { parseWith(forEachPrefetchName, rest, visit); }
std::vector<std::string> listPrefetches() { return listWith(forEachPrefetchName); }
void parseProduct(std::string_view rest, const RowVisitor& visit) { parseWith(forEachProductName, rest, visit); }
std::vector<std::string> listProducts() { return listWith(forEachProductName); }

}  // namespace ocl2spv::builtins::intel_matrices
