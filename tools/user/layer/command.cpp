#include "command.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <iterator>
#include <stdexcept>
#include <system_error>

#include "common/system.h"
#include "dialect/build_options.h"

namespace layer {
namespace {

namespace fs = std::filesystem;

constexpr int kWrongUsage = 2;

fs::path save(const fs::path& path, const std::string& text) {
  fs::create_directories(path.parent_path());
  ocl2spv::writeFile(path, text);
  return path;
}

/// Where two headers have one name, the first counts.
void saveHeaders(const std::vector<Header>& headers, const fs::path& folder) {
  for (const Header& header : headers) {
    const fs::path name = fs::path(header.name).lexically_normal();
    if (name.empty() || name.is_absolute() || *name.begin() == "..") {
      throw std::runtime_error("the header name \"" + header.name + "\" is not below the include folder");
    }
    if (!fs::exists(folder / name)) save(folder / name, header.text);
  }
}

/// Returns the wait status, or 0 if the application has arranged to collect its children itself.
int run(std::vector<std::string> command, const fs::path& input, const fs::path& log) {
  std::vector<char*> words(command.size() + 1);
  std::ranges::transform(command, words.begin(), [](std::string& word) { return word.data(); });

  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, input.c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT, S_IRUSR | S_IWUSR);
  posix_spawn_file_actions_adddup2(&streams, STDOUT_FILENO, STDERR_FILENO);
  pid_t compiler = 0;
  const int error = posix_spawnp(&compiler, words[0], &streams, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&streams);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start " + command[0]);

  int status = 0;
  while (waitpid(compiler, &status, 0) < 0 && errno == EINTR) {
  }
  return status;
}

}  // namespace

Compilation compileWithCommand(const char* program, const Request& request) {
  const ocl2spv::Scratch scratch;
  std::vector<std::string> command = {program, "-x", "cl", "-"};
  command.insert(command.end(), {"-o", scratch.file("module.spv")});
  command.insert(command.end(),
                 {"--device-profile", save(scratch.file("device.json"), ocl2spv::toJson(request.device))});
  for (const std::string& name : targetFor(request.device).emulated) command.push_back("--emulate=" + name);
  if (request.product == Product::Library) command.emplace_back("--library");
  if (const auto version = pinnedVersion(request)) command.push_back("--spirv-max-version=" + ocl2spv::name(*version));
  // An error only since Clang 22, so existing applications have never met it.
  command.emplace_back("-Wno-error=incompatible-pointer-types");
  if (!request.headers.empty()) {
    saveHeaders(request.headers, scratch.file("include"));
    command.insert(command.end(), {"-I", scratch.file("include")});
  }
  std::ranges::move(ocl2spv::dialect::splitBuildOptions(request.options), std::back_inserter(command));

  const int status = run(command, save(scratch.file("source.cl"), request.source), scratch.file("log"));
  return {.spirv = status == 0 ? ocl2spv::readFile(scratch.file("module.spv")) : "",
          .log = ocl2spv::readFile(scratch.file("log")),
          .hasBadOptions = WIFEXITED(status) && WEXITSTATUS(status) == kWrongUsage};
}

}  // namespace layer
