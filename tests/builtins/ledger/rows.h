// The rows of the registry that a module calls.
#pragma once

#include <string>
#include <vector>

#include "ledger/entries.h"

namespace ocl2spv::test::ledger {

/// One entry, without a verdict, for each builtin that the IR calls.
std::vector<Entry> calledRows(const std::string& ir);

/// Makes the calls of a row write another instruction, by giving them the name of the next row of the family that
/// takes the same arguments and needs and gives a different valid module. The first `skipped` such rows are passed
/// over. If there is none, the calls are removed and give zero. Prints what it did.
std::string swapRow(const std::string& ir, const RowId& row, std::size_t skipped);

}  // namespace ocl2spv::test::ledger
