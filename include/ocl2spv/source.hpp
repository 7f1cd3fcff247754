// From OpenCL source to SPIR-V. These functions are in libocl2spv-source, which also has all of libocl2spv.
#pragma once

#include <ocl2spv/isolated.hpp>
#include <ocl2spv/ocl2spv.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ocl2spv {

/// OpenCL C, or C++ for OpenCL if -cl-std or a name that ends in .clcpp says so. The texts stay the caller's.
struct Source {
  std::string name;  ///< For messages, __FILE__ and debug information.
  std::string_view text;
  std::string buildOptions;    ///< As clBuildProgram takes them.
  std::vector<Input> headers;  ///< By the names that #include gives. They come before the folders to search.
  /// If not, #include finds only `headers` and the built-in ones. For source that is not trusted.
  bool readsFiles = true;
};

/// A folder that keeps the results of earlier calls. A hit gives exactly what the call would have given.
struct Cache {
  std::string
      folder;  ///< Empty: ocl2spv/programs in the user's folder for caches. No one else may be able to write there.
  std::uint64_t mostBytes = std::uint64_t{256} << 20;
};

struct SourceResult {
  std::vector<std::uint32_t> words;  ///< The SPIR-V module, from `build` or `link`.
  std::string bitcode;               ///< From `precompile` or `compile`.
  std::vector<Diagnostic> diagnostics;
  std::string log;                    ///< The diagnostics as a build log, with Clang's excerpts of the source.
  std::vector<StageTime> stageTimes;  ///< After a hit in the cache, only "cache".
  std::optional<Reflection> reflection;

  [[nodiscard]] bool ok() const { return !words.empty() || !bitcode.empty(); }
};

/// Compiles and translates, as clBuildProgram does. Safe from many threads; the same arguments and files give the same
/// words. With `isolation` it runs in a helper process, which keeps a crash of Clang from the caller.
OCL2SPV_SOURCE_API SourceResult build(const Source& source, const Options& options = {},
                                      const std::optional<Isolation>& isolation = {},
                                      const std::optional<Cache>& cache = {});

/// Only compiles, as clCompileProgram does, and leaves optimising to `link`. Of the options, the target and keepNames
/// count.
OCL2SPV_SOURCE_API SourceResult precompile(const Source& source, const Options& options = {},
                                           const std::optional<Isolation>& isolation = {},
                                           const std::optional<Cache>& cache = {});

/// Links bitcode, drops what no kernel reaches, optimises the rest and translates it, as clLinkProgram does. Unless
/// Options::trustInput is set, it always runs in a helper process.
OCL2SPV_SOURCE_API SourceResult link(std::span<const Input> inputs, const Options& options = {},
                                     const std::optional<Isolation>& isolation = {},
                                     const std::optional<Cache>& cache = {});

/// Like `precompile`, but optimises every function at once, for `translate`, which has no optimiser.
OCL2SPV_SOURCE_API SourceResult compile(const Source& source, const Options& options = {},
                                        const std::optional<Isolation>& isolation = {},
                                        const std::optional<Cache>& cache = {});

}  // namespace ocl2spv
