#include "ledger/entries.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <sstream>

#include "harness/files.h"
#include "harness/paths.h"

namespace ocl2spv::test::ledger {

namespace fs = std::filesystem;
using std::quoted;

void write(const Sheet& sheet) {
  std::ostringstream text;
  text << quoted(sheet.program) << ' ' << quoted(sheet.test) << ' ' << quoted(sheet.runtime) << ' '
       << sheet.milliseconds << ' ' << sheet.environment.size() << '\n';
  for (const std::string& setting : sheet.environment) text << quoted(setting) << '\n';
  for (const Entry& entry : sheet.entries)
    text << entry.row.name << ' ' << entry.row.index << ' ' << entry.overload << ' ' << quoted(entry.verdict) << '\n';

  std::string name = fs::path(sheet.program).filename().string() + "." + sheet.test + "." + sheet.runtime;
  std::ranges::replace(name, '/', '.');
  const fs::path folder = buildPath("builtins-ledger");
  fs::create_directories(folder);
  writeFile(folder / name, text.str());
}

std::vector<Sheet> readSheets() {
  std::vector<Sheet> sheets;
  for (const fs::directory_entry& file : fs::directory_iterator(buildPath("builtins-ledger"))) {
    std::ifstream text(file.path());
    Sheet sheet;
    std::size_t settings = 0;
    text >> quoted(sheet.program) >> quoted(sheet.test) >> quoted(sheet.runtime) >> sheet.milliseconds >> settings;
    if (!text || !fs::exists(sheet.program) || fs::last_write_time(sheet.program) > file.last_write_time()) continue;
    while (settings-- > 0) text >> quoted(sheet.environment.emplace_back());
    for (Entry entry; text >> entry.row.name >> entry.row.index >> entry.overload >> quoted(entry.verdict);)
      sheet.entries.push_back(entry);
    sheets.push_back(std::move(sheet));
  }
  return sheets;
}

}  // namespace ocl2spv::test::ledger
