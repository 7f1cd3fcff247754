// All families, and the index over their rows that the compiler builds.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "builtins/registry/row.h"

namespace ocl2spv::builtins {

std::span<const Family> families();

/// The rows of one name, or of one family, with those that rules make.
void forEachRow(std::string_view name, const RowVisitor& visit);
void forEachRow(const Family& family, const RowVisitor& visit);

/// The name that rows go by, which takes no parsing of the symbol.
std::string_view stemOf(std::string_view symbol);
/// Quicker than forEachRow, but without the rows that a rule makes, such as conversions and reductions. For an
/// instruction of OpenCL.std it gives the rows of OpenCL C's function of that name.
std::span<const Row> rowsOf(std::string_view symbol);

/// What the row and the overload that fit a declaration say.
struct Match {
  Writes writes;
  std::array<target::Feature, 2> features;
  std::string_view function;
};
std::optional<Match> match(const Declaration& declaration);

/// What a call of this name may be: one for each row, which differ by type. None if it is no builtin.
std::vector<Writes> writesOf(const mangle::Signature& signature);

/// "OpIAdd", "OpExtInst:fmax", "BuiltIn:WorkgroupId": one for each type that makes a difference, or none for a formula.
std::vector<std::string> instructionsOf(const Row& row);

}  // namespace ocl2spv::builtins
