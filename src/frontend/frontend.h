// Clang, from OpenCL source to bitcode. Nothing of Clang shows in this header.
#pragma once

#include <ocl2spv/diagnostic.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace ocl2spv::frontend {

/// Where files from memory seem to be. Messages, __FILE__ and debug information leave it out.
inline constexpr std::string_view kMemoryFolder = "/ocl2spv/memory/";

struct File {
  std::string path;
  std::string_view text;
};

struct Request {
  std::vector<std::string> arguments;  ///< For Clang's driver, with the source's path.
  std::vector<File> files;             ///< They hide those on disk. Of two with one path, the first counts.
  bool readsFiles = true;
  bool isWholeProgram = false;  ///< Nothing will be linked with it, so only kernels are called from outside.
  bool ownsProcess = false;     ///< The process is about to end: nothing need be freed, and streams may be read.
};

struct Outcome {
  std::string bitcode;  ///< Empty on failure.
  std::vector<Diagnostic> diagnostics;
  std::string log;                     ///< The same as Clang prints them.
  std::vector<std::string> filesRead;  ///< The source and its headers, if the request owns the process.
};

/// Safe from many threads.
Outcome compile(const Request& request);

}  // namespace ocl2spv::frontend
