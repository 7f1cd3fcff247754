#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/raw_ostream.h>

#include "engine/escape.h"
#include "engine/report.h"

namespace ocl2spv::conformance {
namespace {

// Whatever does not fail the run is "skipped", so that a CI server agrees with the exit status.
void writeCase(llvm::raw_ostream& xml, const Case& subject, const Column& column, const Outcome& outcome) {
  xml << llvm::formatv(R"(    <testcase classname="{0}" name="{1}" time="{2:f4}")", markup(column.title()),
                       markup(subject.name), outcome.seconds);
  if (outcome.verdict == Verdict::Valid) {
    xml << "/>\n";
    return;
  }
  xml << llvm::formatv(">\n      <{0} message=\"{1}: {2}\">{3}\n\n{4}</{0}>\n    </testcase>\n",
                       column.isFailedBy(outcome) ? "failure" : "skipped", name(outcome.verdict), markup(outcome.cause),
                       markup(outcome.message), markup(outcome.command));
}

}  // namespace

std::string toJunit(const Results& results) {
  std::string text;
  llvm::raw_string_ostream xml(text);
  xml << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"ocl2spv conformance\">\n";
  const std::vector<Tally> totals = results.totals();
  for (const auto [index, column, tally] : llvm::enumerate(results.columns, totals)) {
    const std::size_t failures = column.isPeer ? 0 : tally.failed;
    xml << llvm::formatv(
               R"(  <testsuite name="{0}" tests="{1}" failures="{2}" errors="0" skipped="{3}" time="{4:f3}">)",
               markup(column.title()), tally.total(), failures, tally.total() - tally.valid - failures, tally.seconds)
        << "\n";
    for (const Row& row : results.rows) writeCase(xml, row.subject, column, row.outcomes[index]);
    xml << "  </testsuite>\n";
  }
  xml << "</testsuites>\n";
  return text;
}

}  // namespace ocl2spv::conformance
