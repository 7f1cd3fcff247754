#include "common/program.h"

#include <cerrno>
#include <cstdio>

namespace ocl2spv::inline common {

int runProgram(int argc, char** argv, Usage usage, const std::function<bool(const Words&)>& run) {
  struct HelpIsWanted {};
  for (Option& option : usage.options) {
    if (option.synopsis.find(' ') == std::string_view::npos) continue;
    option.apply = [apply = option.apply](Value value) { value.empty() ? throw BadValue{"a value"} : apply(value); };
  }
  usage.options.insert(usage.options.begin(), heading("Options"));
  usage.options.push_back({"-h, --help", "Print this text", [](Value) { throw HelpIsWanted(); }});

  std::string message;
  try {
    return run(parseOptions(Words(argv + 1, argv + argc), usage.options)) ? 0 : 1;
  } catch (const HelpIsWanted&) {
    const std::string help = std::string(usage.synopsis) + "\n" + describe(usage.options);
    return std::fputs(help.c_str(), stdout) >= 0 && std::fflush(stdout) == 0 ? 0 : 1;
  } catch (const UsageError& error) {
    message = std::string(error.what()) + "; see --help";
  } catch (const std::exception& error) {
    message = error.what();
  }
  if (usage.escape != nullptr) message = usage.escape(message);
  std::fprintf(stderr, "%s: %s\n", program_invocation_short_name, message.c_str());
  return 2;
}

}  // namespace ocl2spv::inline common
