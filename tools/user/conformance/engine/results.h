#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace ocl2spv::conformance {

struct Case {
  std::string name;  ///< The same on every machine: the path from the given folder's own name on.
  std::string path;
  std::size_t overloads = 0;          ///< How many it calls, if it was made from clang's header.
  std::vector<std::string> symbols;   ///< The kernels or, if there are none, the exported functions.
  std::vector<std::string> families;  ///< Of the builtins that it calls.
};

/// Unsupported is no failure: ocl2spv said, rightly, that the environment lacks something that the case needs.
enum class Verdict : std::uint8_t { Valid, Unsupported, Refused, Invalid, Incomplete, Crashed, Timeout };

std::string_view name(Verdict verdict);

struct Outcome {
  Verdict verdict = Verdict::Valid;
  std::string message;
  std::string cause;  ///< The message without what is particular to the case.
  std::string command;
  double seconds = 0;
  std::size_t bytes = 0;
  bool isExpected = false;  ///< The list of expected failures holds this failure, or names this pass.

  [[nodiscard]] bool failed() const { return verdict > Verdict::Unsupported; }
};

/// One translator in one environment.
struct Column {
  std::string translator;
  std::string environment;
  bool isPeer = false;  ///< A peer's failures do not fail the run.

  [[nodiscard]] std::string title() const { return translator + ", " + environment; }
  [[nodiscard]] bool isFailedBy(const Outcome& outcome) const {
    return !isPeer && outcome.failed() && !outcome.isExpected;
  }
};

struct Row {
  Case subject;
  std::vector<Outcome> outcomes;  ///< One for each column.
};

struct Tally {
  std::size_t valid = 0;
  std::size_t unsupported = 0;
  std::size_t expected = 0;
  std::size_t failed = 0;  ///< Unexpectedly.
  double seconds = 0;
  std::size_t bytes = 0;

  void add(const Outcome& outcome, std::size_t weight = 1);
  [[nodiscard]] std::size_t total() const { return valid + unsupported + expected + failed; }
};

enum class Standing : std::uint8_t { Failure, ExpectedFailure, PeerFailure, Unsupported };

/// The outcomes that share a cause.
struct Group {
  struct Member {
    const Case* subject;
    const Column* column;
    const Outcome* outcome;
  };

  Standing standing;
  std::string translator;
  Verdict verdict;
  std::string cause;
  std::vector<Member> members;
};

struct Results {
  std::vector<Column> columns;
  std::vector<Row> rows;

  [[nodiscard]] std::vector<Tally> totals() const;
  /// A case counts in every family that it calls.
  [[nodiscard]] std::map<std::string, std::vector<Tally>> families() const;
  /// In the order of Standing, and the largest first. They point into these results.
  [[nodiscard]] std::vector<Group> groups() const;
  [[nodiscard]] std::vector<Group::Member> unexpectedPasses() const;
  /// Of those that fail the run.
  [[nodiscard]] std::size_t failuresOf(const Row& row) const;
  [[nodiscard]] bool passed() const;
};

}  // namespace ocl2spv::conformance
