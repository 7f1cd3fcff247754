#include "engine/results.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <iterator>
#include <tuple>
#include <utility>

namespace ocl2spv::conformance {
namespace {

Standing standingOf(const Column& column, const Outcome& outcome) {
  if (!outcome.failed()) return Standing::Unsupported;
  if (column.isPeer) return Standing::PeerFailure;
  return outcome.isExpected ? Standing::ExpectedFailure : Standing::Failure;
}

void addRow(std::vector<Tally>& tallies, const Row& row) {
  tallies.resize(row.outcomes.size());
  for (const auto [tally, outcome] : llvm::zip(tallies, row.outcomes)) tally.add(outcome);
}

}  // namespace

std::string_view name(Verdict verdict) {
  switch (verdict) {
    case Verdict::Valid: return "valid";
    case Verdict::Unsupported: return "unsupported";
    case Verdict::Refused: return "refused";
    case Verdict::Invalid: return "invalid";
    case Verdict::Incomplete: return "incomplete";
    case Verdict::Crashed: return "crashed";
    case Verdict::Timeout: return "timeout";
  }
  return "unknown";
}

void Tally::add(const Outcome& outcome, std::size_t weight) {
  if (outcome.failed()) {
    (outcome.isExpected ? expected : failed) += weight;
  } else {
    (outcome.verdict == Verdict::Valid ? valid : unsupported) += weight;
  }
  seconds += outcome.seconds;
  bytes += outcome.bytes;
}

std::vector<Tally> Results::totals() const {
  std::vector<Tally> tallies(columns.size());
  for (const Row& row : rows) addRow(tallies, row);
  return tallies;
}

std::map<std::string, std::vector<Tally>> Results::families() const {
  std::map<std::string, std::vector<Tally>> tallies;
  for (const Row& row : rows) {
    for (const std::string& family : row.subject.families) addRow(tallies[family], row);
  }
  return tallies;
}

std::vector<Group> Results::groups() const {
  std::map<std::tuple<Standing, std::string, Verdict, std::string>, std::vector<Group::Member>> members;
  for (const Row& row : rows) {
    for (const auto [column, outcome] : llvm::zip(columns, row.outcomes)) {
      if (outcome.verdict == Verdict::Valid) continue;
      members[{standingOf(column, outcome), column.translator, outcome.verdict, outcome.cause}].push_back(
          {&row.subject, &column, &outcome});
    }
  }
  std::vector<Group> groups;
  for (auto& [key, list] : members) {
    const auto& [standing, translator, verdict, cause] = key;
    groups.push_back({standing, translator, verdict, cause, std::move(list)});
  }
  std::ranges::sort(groups, {}, [](const Group& group) {
    return std::tuple(group.standing, -std::ssize(group.members), std::string_view(group.translator),
                      std::string_view(group.cause), group.verdict);
  });
  return groups;
}

std::vector<Group::Member> Results::unexpectedPasses() const {
  std::vector<Group::Member> passes;
  for (const Row& row : rows) {
    for (const auto [column, outcome] : llvm::zip(columns, row.outcomes)) {
      if (outcome.isExpected && !outcome.failed()) passes.push_back({&row.subject, &column, &outcome});
    }
  }
  return passes;
}

std::size_t Results::failuresOf(const Row& row) const {
  std::size_t count = 0;
  for (const auto [column, outcome] : llvm::zip(columns, row.outcomes)) count += column.isFailedBy(outcome);
  return count;
}

bool Results::passed() const {
  return llvm::all_of(rows, [&](const Row& row) { return failuresOf(row) == 0; });
}

}  // namespace ocl2spv::conformance
