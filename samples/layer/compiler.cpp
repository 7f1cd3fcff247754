#include "compiler.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <stdexcept>
#include <system_error>

namespace layer {
namespace {

namespace fs = std::filesystem;

constexpr int kWrongUsage = 2;

class Scratch {
 public:
  Scratch() {
    std::string pattern = fs::temp_directory_path() / "ocl2spv-layer-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) throw std::system_error(errno, std::generic_category(), pattern);
    root_ = pattern;
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    fs::remove_all(root_, ignored);
  }

  fs::path operator/(const fs::path& name) const { return root_ / name; }

 private:
  fs::path root_;
};

fs::path save(const fs::path& path, const std::string& text) {
  fs::create_directories(path.parent_path());
  if (!(std::ofstream(path, std::ios::binary) << text << std::flush)) {
    throw std::runtime_error("cannot write " + path.string());
  }
  return path;
}

std::string load(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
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

/// Splits at white space. Double quotes group words, and \" is a quote itself.
void appendWords(const std::string& options, std::vector<std::string>& words) {
  bool inWord = false;
  bool inQuotes = false;
  for (std::size_t i = 0; i < options.size(); ++i) {
    if (!inQuotes && std::isspace(static_cast<unsigned char>(options[i])) != 0) {
      inWord = false;
      continue;
    }
    if (!inWord) words.emplace_back();
    inWord = true;
    if (options[i] == '"') {
      inQuotes = !inQuotes;
    } else {
      if (options.compare(i, 2, "\\\"") == 0) ++i;
      words.back() += options[i];
    }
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

Compilation compile(const Request& request) {
  const Scratch scratch;
  const char* program = std::getenv("OCL2SPV_LAYER_COMPILER");
  std::vector<std::string> command = {program != nullptr ? program : "ocl2spv", "-x", "cl", "-"};
  command.insert(command.end(), {"-o", scratch / "module.spv"});
  command.insert(command.end(), {"--device-profile", save(scratch / "device.json", ocl2spv::toJson(request.device))});
  if (request.forLinking) command.emplace_back("--library");
  if (const auto& versions = request.device.spirvVersions; request.forLinking && !versions.empty()) {
    // Mesa links only modules of one version.
    command.push_back("--spirv-max-version=" + ocl2spv::name(std::ranges::max(versions)));
  }
  // An error only since Clang 22, so existing applications have never met it.
  command.emplace_back("-Wno-error=incompatible-pointer-types");
  if (!request.headers.empty()) {
    saveHeaders(request.headers, scratch / "include");
    command.insert(command.end(), {"-I", scratch / "include"});
  }
  appendWords(request.options, command);

  const int status = run(command, save(scratch / "source.cl", request.source), scratch / "log");
  return {.spirv = status == 0 ? load(scratch / "module.spv") : "",
          .log = load(scratch / "log"),
          .hasBadOptions = WIFEXITED(status) && WEXITSTATUS(status) == kWrongUsage};
}

}  // namespace layer
