#pragma once

#include <CL/cl.h>

#include <map>
#include <mutex>
#include <optional>
#include <string>

namespace layer {

/// The latest attempt to build or compile a program that was created from source.
struct Build {
  cl_program twin = nullptr;  ///< Created from the SPIR-V; null if there is none.
  std::string options;
  std::string log;
};

/// The application's source programs, by the handles that it holds. Safe from many threads.
class Programs {
 public:
  void add(cl_program source);
  [[nodiscard]] bool isSource(cl_program program) const;
  [[nodiscard]] bool hasKernels(cl_program source) const;

  /// Counts a reference by the application or by a kernel. Returns the twin once the last reference is gone.
  cl_program count(cl_program source, int references, int kernelReferences);

  /// Returns the twin of the attempt before.
  cl_program record(cl_program source, Build build);
  [[nodiscard]] std::optional<Build> buildOf(cl_program source) const;

  /// The twin if there is one, and otherwise the program itself.
  [[nodiscard]] cl_program twinOf(cl_program program) const;
  /// Null if the program is no twin.
  [[nodiscard]] cl_program sourceOf(cl_program twin) const;

 private:
  struct Entry {
    int references = 1;
    int kernelReferences = 0;
    std::optional<Build> build;
  };

  cl_program dropTwin(const Entry& entry);

  mutable std::mutex mutex_;
  std::map<cl_program, Entry> entries_;
  std::map<cl_program, cl_program> sources_;
};

}  // namespace layer
