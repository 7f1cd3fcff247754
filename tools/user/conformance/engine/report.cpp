#include "engine/report.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/raw_ostream.h>

#include <filesystem>
#include <optional>
#include <system_error>

#include "engine/escape.h"

namespace ocl2spv::conformance {
namespace {

void printGroup(const Group& group) {
  constexpr std::size_t kShownCases = 5;
  llvm::outs() << llvm::formatv("  {0} x {1}{2}: {3}\n", group.members.size(),
                                group.standing == Standing::PeerFailure ? visibleLine(group.translator) + " " : "",
                                name(group.verdict), visibleLine(group.cause));
  if (group.standing != Standing::Failure) return;
  for (const Group::Member& member : llvm::ArrayRef(group.members).take_front(kShownCases)) {
    llvm::outs() << "      " << visibleLine(member.subject->name) << " (" << member.column->environment << ")\n"
                 << "        " << member.outcome->command << "\n";
  }
  if (group.members.size() > kShownCases) {
    llvm::outs() << "      and " << group.members.size() - kShownCases << " more; --html and --json list all\n";
  }
}

void printSummary(const Results& results) {
  std::optional<Standing> section;
  for (const Group& group : results.groups()) {
    if (section != group.standing) llvm::outs() << "\n" << heading(group.standing) << "\n";
    section = group.standing;
    printGroup(group);
  }
  for (const Group::Member& pass : results.unexpectedPasses()) {
    llvm::outs() << "\nPasses although listed as failing: " << visibleLine(pass.subject->name) << " ("
                 << pass.column->environment << ")";
  }
  llvm::outs() << "\n";
  for (const auto [column, tally] : llvm::zip(results.columns, results.totals())) {
    llvm::outs() << llvm::formatv("{0}: {1} valid, {2} unsupported, {3} failed as expected, {4} failed ({5:f2} s)\n",
                                  visibleLine(column.title()), tally.valid, tally.unsupported, tally.expected,
                                  tally.failed, tally.seconds);
  }
}

}  // namespace

std::string_view heading(Standing standing) {
  switch (standing) {
    case Standing::Failure: return "Failures";
    case Standing::ExpectedFailure: return "Expected failures";
    case Standing::PeerFailure: return "Failures of other translators";
    case Standing::Unsupported: return "Unsupported by the environment";
  }
  return "";
}

void checkReportFiles(const std::vector<Case>& cases, const Settings& settings) {
  Words inputs = settings.expectationFiles;
  for (const Case& subject : cases) inputs.push_back(subject.path);
  for (const std::string& output : {settings.jsonFile, settings.junitFile, settings.htmlFile}) {
    std::error_code ignored;
    if (llvm::any_of(inputs,
                     [&](const std::string& input) { return std::filesystem::equivalent(input, output, ignored); }))
      throw UsageError("the report " + inQuotes(output) + " would overwrite an input");
  }
}

void report(const Results& results, const Settings& settings) {
  printSummary(results);
  llvm::outs().flush();
  if (!settings.jsonFile.empty()) writeFile(settings.jsonFile, toJson(results));
  if (!settings.junitFile.empty()) writeFile(settings.junitFile, toJunit(results));
  if (!settings.htmlFile.empty()) writeFile(settings.htmlFile, toHtml(results));
}

}  // namespace ocl2spv::conformance
