#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/raw_ostream.h>

#include "engine/escape.h"
#include "engine/report.h"

namespace ocl2spv::conformance {
namespace {

using Json = llvm::json::OStream;

constexpr int kFormatVersion = 1;

void writeTexts(Json& json, llvm::StringRef key, const Words& texts) {
  json.attributeArray(key, [&] {
    for (const std::string& text : texts) json.value(visibleLines(text));
  });
}

void beginColumn(Json& json, const Column& column) {
  json.objectBegin();
  json.attribute("translator", visibleLines(column.translator));
  json.attribute("environment", column.environment);
}

void writeSeconds(Json& json, double seconds) {
  json.attributeBegin("seconds");
  json.rawValue(std::to_string(seconds));
  json.attributeEnd();
}

void writeTallies(Json& json, const std::vector<Column>& columns, const std::vector<Tally>& tallies) {
  for (const auto [column, tally] : llvm::zip(columns, tallies)) {
    beginColumn(json, column);
    json.attribute("valid", tally.valid);
    json.attribute("unsupported", tally.unsupported);
    json.attribute("expectedFailures", tally.expected);
    json.attribute("failures", tally.failed);
    writeSeconds(json, tally.seconds);
    json.attribute("bytes", tally.bytes);
    json.objectEnd();
  }
}

void writeOutcome(Json& json, const Column& column, const Outcome& outcome) {
  beginColumn(json, column);
  json.attribute("verdict", llvm::StringRef(name(outcome.verdict)));
  json.attribute("listed", outcome.isExpected);
  writeSeconds(json, outcome.seconds);
  json.attribute("bytes", outcome.bytes);
  if (outcome.verdict != Verdict::Valid) {
    json.attribute("cause", visibleLines(outcome.cause));
    json.attribute("message", visibleLines(outcome.message));
    json.attribute("command", outcome.command);
  }
  json.objectEnd();
}

void writeRow(Json& json, const std::vector<Column>& columns, const Row& row) {
  json.attribute("name", visibleLines(row.subject.name));
  json.attribute("path", visibleLines(row.subject.path));
  if (row.subject.overloads != 0) json.attribute("overloads", row.subject.overloads);
  writeTexts(json, "symbols", row.subject.symbols);
  writeTexts(json, "families", row.subject.families);
  json.attributeArray("results", [&] {
    for (const auto [column, outcome] : llvm::zip(columns, row.outcomes)) writeOutcome(json, column, outcome);
  });
}

}  // namespace

std::string toJson(const Results& results) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  Json json(stream, /*IndentSize=*/1);
  json.object([&] {
    json.attribute("version", kFormatVersion);
    json.attribute("passed", results.passed());
    json.attributeArray("totals", [&] { writeTallies(json, results.columns, results.totals()); });
    json.attributeObject("families", [&] {
      for (const auto& family : results.families()) {
        json.attributeArray(family.first, [&] { writeTallies(json, results.columns, family.second); });
      }
    });
    json.attributeArray("cases", [&] {
      for (const Row& row : results.rows) json.object([&] { writeRow(json, results.columns, row); });
    });
  });
  return text + "\n";
}

}  // namespace ocl2spv::conformance
