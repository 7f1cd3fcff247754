// Each word of ocloc's answers says by itself what it is. They tell no limits and no SPIR-V versions.
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <stdexcept>

#include "common/system.h"
#include "profile/text_file.h"
#include "reports.h"

namespace ocl2spv {
namespace {

std::string answersAt(const std::filesystem::path& path) {
  if (!is_directory(path)) return profile::decodeText(readFile(path), path);
  std::string text;
  for (const auto& entry : std::filesystem::directory_iterator(path)) {
    if (entry.path().filename().string().starts_with("CL_DEVICE_")) text += answersAt(entry) + "\n";
  }
  return text;
}

}  // namespace

DeviceProfile readOclocQueries(const std::string& path) {
  std::string text = answersAt(path);
  llvm::replace(text, '\0', ' ');  // It ends each of ocloc's files.
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(text, words);
  std::set<std::string> extensions;
  std::set<std::string> features;
  Environment newest = Environment::Any;
  for (const llvm::StringRef word : words) {
    const auto [name, version] = word.split(':');
    if (!llvm::isASCII(name)) throw std::runtime_error(path + " has bytes that are not in ocloc's answers");
    if (name.starts_with("cl_") || name.starts_with("cles_")) extensions.insert(name.str());
    if (name.starts_with("__opencl_c_")) features.insert(name.str());
    // The second word of "OpenCL C":3.0.0
    if (name == "C\"")
      newest = std::max(newest, parseEnvironment("opencl" + version.take_front(3).str()).value_or(newest));
  }
  if (extensions.empty()) throw std::runtime_error(path + " lacks the output of ocloc query CL_DEVICE_EXTENSIONS");
  if (newest == Environment::Any) newest = Environment::OpenCL30;
  if (newest >= Environment::OpenCL30 && features.empty())
    throw std::runtime_error(path + " lacks the output of ocloc query CL_DEVICE_OPENCL_C_FEATURES");
  if (llvm::is_contained(words, "FULL_PROFILE")) features.insert("__opencl_c_int64");
  return {.environment = newest,
          .extensions = {extensions.begin(), extensions.end()},
          .features = {features.begin(), features.end()},
          .driver = "intel-gpu"};
}

}  // namespace ocl2spv
