// What Clang is asked to do, and what comes of it. Nothing of Clang shows here, so programs without it can use it too.
#pragma once

#include <ocl2spv/diagnostic.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "support/owned_module.h"

namespace ocl2spv::dialect {

/// A source at the limit of nesting needs this much. With less left, Clang runs on a thread of its own.
inline constexpr std::size_t kStackForNesting = std::size_t{256} << 20;

/// The name of the default level of optimisation, which is our own.
inline constexpr std::string_view kQuickLevel = "-Oquick";

enum class Goal : std::uint8_t {
  Program,      ///< Nothing will be linked with it, so only kernels are called from outside.
  Library,      ///< Its external functions stay.
  Object,       ///< A library for a linker without an optimiser. Its default level is LLVM's -O2.
  Precompiled,  ///< A library that, at the default level, is optimised only when it is linked.
};

struct File {
  std::string path;
  std::string_view text;
};

/// A path on disk that Clang has looked at, and a digest of what it has found there.
struct Probe {
  std::string path;
  bool isRead = false;
  std::string finding;

  bool operator==(const Probe&) const = default;
};

struct Request {
  std::vector<std::string> arguments;  ///< For Clang's driver, with the source's path.
  std::vector<File> files;             ///< They hide those on disk. Of two with one path, the first counts.
  bool readsFiles = true;
  Goal goal = Goal::Library;
  bool ownsProcess = false;  ///< The process is about to end: nothing need be freed, and streams may be read.
  bool notesProbes = false;
};

struct Outcome {
  OwnedModule module;
  std::vector<Diagnostic> diagnostics;
  std::string log;                     ///< The same as Clang prints them.
  std::vector<std::string> filesRead;  ///< The source and its headers, if the request owns the process.
  std::vector<Probe> probes;
  bool isRepeatable = true;  ///< Not if the source asks for the time, or reads what is no regular file.
};

}  // namespace ocl2spv::dialect
