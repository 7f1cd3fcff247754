// The ledger's files: one for each test and runtime.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace ocl2spv::test::ledger {

struct RowId {
  std::string name;
  std::size_t index = 0;  ///< Among the rows of that name.

  friend auto operator<=>(const RowId&, const RowId&) = default;
};

struct Entry {
  RowId row;
  std::size_t overload = 0;
  std::string verdict;  ///< "intel", "pocl", "mesa", or the reason for an inspection.
};

/// What one passing test has entered, and how to run it again.
struct Sheet {
  std::string program;
  std::string test;
  std::string runtime;
  std::vector<std::string> environment;
  std::size_t milliseconds = 0;
  std::vector<Entry> entries;
};

/// The variable by which the sweep tells a test what to swap: "NAME INDEX ATTEMPT".
inline constexpr const char* kSwapVariable = "OCL2SPV_TEST_SWAP";
/// What the test then prints, before the name that it has put in.
inline constexpr const char* kSwapNotice = "swapped for ";

void write(const Sheet& sheet);

/// Without those whose program has been built again since.
std::vector<Sheet> readSheets();

}  // namespace ocl2spv::test::ledger
