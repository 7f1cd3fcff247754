// One page that needs no script and no other file. Its content security policy forbids both, as a second guard.
#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/raw_ostream.h>

#include <optional>
#include <string_view>

#include "engine/escape.h"
#include "engine/report.h"

namespace ocl2spv::conformance {
namespace {

constexpr std::string_view kHead = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>ocl2spv conformance</title>
<style>
:root { color-scheme: light dark; --page: #fff; --text: #1c2128; --quiet: #59636e; --line: #d8dee4; --panel: #f5f7f9;
        --valid: #1a7f37; --unsupported: #b6bfc8; --expected: #bf8700; --failed: #cf222e; --alarm: #ffebe9; }
@media (prefers-color-scheme: dark) {
  :root { --page: #0f1318; --text: #e4eaf0; --quiet: #9aa4af; --line: #2f363e; --panel: #181d24;
          --valid: #3fb950; --unsupported: #4d5560; --expected: #d29922; --failed: #ff7b72; --alarm: #35191b; }
}
body { max-width: 76rem; margin: 0 auto; padding: 1.5rem; font: 15px/1.45 system-ui, sans-serif;
       background: var(--page); color: var(--text); }
h1 { margin: 0; font-size: 1.6rem; }
h2 { margin: 2rem 0 .5rem; font-size: 1.15rem; }
p { margin: .4rem 0; }
small, .note { color: var(--quiet); }
.passed, .failing { font-weight: 600; color: var(--valid); }
.failing { color: var(--failed); }
.wide { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .35rem .6rem; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top; }
thead th { vertical-align: bottom; }
tbody th { font-weight: 400; }
th small { display: block; font-weight: 400; }
td { min-width: 6.5rem; }
td small { float: right; margin: .15em 0 0 .5em; color: var(--failed); }
.totals td, .totals th + th { text-align: right; }
.alarm { background: var(--alarm); }
.bar { display: flex; clear: both; gap: 1px; height: 5px; margin: 2px 0; }
.bar i { min-width: 3px; }
.key { display: inline-block; width: .7em; height: .7em; margin: 0 .3em 0 .8em; }
.valid { background: var(--valid); } .unsupported { background: var(--unsupported); }
.expected { background: var(--expected); } .failed { background: var(--failed); }
details { margin: .4rem 0; padding: .4rem .7rem; border: 1px solid var(--line); border-radius: 6px; }
summary { cursor: pointer; }
summary, li { overflow-wrap: anywhere; }
ul { margin: 0; padding: 0; list-style: none; }
li { margin: .7rem 0; }
pre { margin: .2rem 0; font-size: 12.5px; white-space: pre-wrap; }
.command { padding: .35rem .5rem; border-radius: 4px; background: var(--panel); user-select: all; }
</style>
<h1>ocl2spv conformance</h1>
)";

std::string counted(std::size_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

void writeHeadline(llvm::raw_ostream& html, const Results& results) {
  std::size_t failures = 0;
  std::size_t overloads = 0;
  for (const Row& row : results.rows) {
    failures += results.failuresOf(row);
    overloads += row.subject.overloads;
  }
  html << (failures == 0 ? "<p><span class=passed>Passed.</span> "
                         : "<p><a class=failing href=#causes>" + counted(failures, "unexpected failure") + ".</a> ")
       << counted(results.rows.size(), "case");
  if (overloads != 0) html << ", with " << counted(overloads, "overload") << " of clang's OpenCL header";
  html << ".</p>\n";
}

void writeTotals(llvm::raw_ostream& html, const Results& results) {
  html << "<div class=wide><table class=totals><thead><tr><th>Translator, environment<th>Valid<th>Unsupported"
          "<th>Expected failures<th>Failures<th>Translation time<th>Valid output</thead>\n";
  for (const auto [column, tally] : llvm::zip(results.columns, results.totals())) {
    html << llvm::formatv("<tr><th scope=row>{0}<td>{1}<td>{2}<td>{3}<td{4}>{5}<td>{6:f2} s<td>{7:n} KiB\n",
                          markup(column.title()), tally.valid, tally.unsupported, tally.expected,
                          tally.failed == 0 ? "" : " class=alarm", tally.failed, tally.seconds,
                          (tally.bytes + 1023) / 1024);
  }
  html << "</table></div>\n";
}

void writeCell(llvm::raw_ostream& html, const Tally& tally) {
  html << llvm::formatv("<td{0} title=\"{1} valid, {2} unsupported, {3} failed as expected, {4} failed\">{1} / {5}",
                        tally.failed == 0 ? "" : " class=alarm", tally.valid, tally.unsupported, tally.expected,
                        tally.failed, tally.total());
  if (tally.failed != 0) html << " <small>" << tally.failed << " failed</small>";
  html << "<div class=bar>";
  for (const auto& [kind, count] : {std::pair("valid", tally.valid), std::pair("unsupported", tally.unsupported),
                                    std::pair("expected", tally.expected), std::pair("failed", tally.failed)}) {
    if (count != 0) html << llvm::formatv("<i class={0} style=flex:{1}></i>", kind, count);
  }
  html << "</div>";
}

void writeMatrix(llvm::raw_ostream& html, const Results& results) {
  html << "<h2>Builtin families by environment</h2>\n<p class=note>Valid cases, of those that call the family. "
          "A case counts in each family that it calls.<br><i class='key valid'></i>valid"
          "<i class='key unsupported'></i>unsupported by the environment<i class='key expected'></i>expected failure"
          "<i class='key failed'></i>failure</p>\n<div class=wide><table><thead><tr><th>Family";
  for (const Column& column : results.columns) {
    html << "<th>" << markup(column.environment) << "<small>" << markup(column.translator) << "</small>";
  }
  html << "</thead>\n";
  for (const auto& [family, tallies] : results.families()) {
    html << "<tr><th scope=row>" << markup(family);
    for (const Tally& tally : tallies) writeCell(html, tally);
    html << "\n";
  }
  html << "</table></div>\n";
}

void writeMember(llvm::raw_ostream& html, const Group::Member& member, bool showsLog) {
  constexpr std::size_t kShownSymbols = 3;
  const Case& subject = *member.subject;
  html << "<li><b>" << markup(subject.name) << "</b> <small>" << markup(member.column->environment);
  if (subject.overloads == 0 && !subject.symbols.empty()) {
    html << " · " << markup(llvm::join(llvm::ArrayRef(subject.symbols).take_front(kShownSymbols), ", "))
         << (subject.symbols.size() > kShownSymbols ? ", …" : "");
  }
  const llvm::StringRef log = member.outcome->message;
  html << "</small><pre>" << markup(showsLog ? log : log.split('\n').first) << "</pre><pre class=command>"
       << markup(member.outcome->command) << "</pre>\n";
}

void writeGroups(llvm::raw_ostream& html, const Results& results) {
  constexpr std::size_t kLargestOpenGroup = 3;
  html << "<div id=causes>\n";
  std::optional<Standing> section;
  for (const Group& group : results.groups()) {
    if (section != group.standing) html << "<h2>" << heading(group.standing) << "</h2>\n";
    section = group.standing;
    const bool isOpen = group.standing == Standing::Failure && group.members.size() <= kLargestOpenGroup;
    html << llvm::formatv("<details{0}><summary><b>{1} × {2}{3}</b> {4}</summary><ul>\n", isOpen ? " open" : "",
                          group.members.size(),
                          group.standing == Standing::PeerFailure ? markup(group.translator) + " " : "",
                          name(group.verdict), markup(group.cause));
    for (const Group::Member& member : group.members)
      writeMember(html, member, group.standing != Standing::Unsupported);
    html << "</ul></details>\n";
  }
  html << "</div>\n";
}

void writeUnexpectedPasses(llvm::raw_ostream& html, const Results& results) {
  const std::vector<Group::Member> passes = results.unexpectedPasses();
  if (passes.empty()) return;
  html << "<h2>Listed as failing, but valid</h2>\n<ul>\n";
  for (const Group::Member& pass : passes) {
    html << "<li>" << markup(pass.subject->name) << " <small>" << markup(pass.column->environment) << "</small>\n";
  }
  html << "</ul>\n";
}

}  // namespace

std::string toHtml(const Results& results) {
  std::string text(kHead);
  llvm::raw_string_ostream html(text);
  writeHeadline(html, results);
  writeTotals(html, results);
  writeMatrix(html, results);
  writeGroups(html, results);
  writeUnexpectedPasses(html, results);
  html << "</html>\n";
  return text;
}

}  // namespace ocl2spv::conformance
