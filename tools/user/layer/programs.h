#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "kernel_facts.h"
#include "objects.h"
#include "runtime.h"

namespace layer {

using Facts = std::vector<std::shared_ptr<SourceFacts>>;

using Devices = std::vector<cl_device_id>;

/// The latest attempt to build, compile or link a program for one device.
struct Build {
  OwnProgram twin;  ///< Created from the SPIR-V; null if there is none.
  Objects objects;  ///< What a compiled program or a library has in its place.
  bool succeeded = false;
  bool isAttempted = true;  ///< Not for objects that have only been loaded.
  std::string options;
  std::string log;
  Facts facts;
};

struct Builds {
  std::map<cl_device_id, Build> byDevice;
  /// The one that kernels come from and links take. If devices have different twins, it is made of their binaries.
  OwnProgram whole;
};

/// The handle of a program that is linked or loaded from objects is that of a blank source program.
enum class Origin : std::uint8_t { Runtime, Source, Link, Binary };

/// The application's programs that come from source, by the handles that it holds. Safe from many threads.
class Programs {
 public:
  /// Without devices, it has those that the runtime says.
  void add(cl_program program, Origin origin, Devices devices = {});
  /// Such a program is the runtime's own, and only its facts are ours.
  void addLinked(cl_program linked, Facts facts);
  [[nodiscard]] Origin originOf(cl_program program) const;
  [[nodiscard]] Devices devicesOf(cl_program program) const;
  [[nodiscard]] bool hasKernels(cl_program source) const;

  /// Counts a reference by the application or by a kernel. The last one takes the twins with it.
  void count(cl_program program, int references, int kernelReferences);

  void record(cl_program source, Builds builds);
  [[nodiscard]] Builds buildsOf(cl_program source) const;
  [[nodiscard]] Facts factsOf(cl_program program) const;

  /// The whole twin if there is one, and otherwise the program itself.
  [[nodiscard]] cl_program twinOf(cl_program program) const;
  /// The application's program for one that a kernel comes from. Null if it is none of these.
  [[nodiscard]] cl_program ownerOf(cl_program twin) const;

 private:
  struct Entry {
    int references = 1;
    int kernelReferences = 0;
    Origin origin = Origin::Runtime;
    Devices devices;
    Builds builds;
    Facts linkedFacts;
  };

  mutable std::mutex mutex_;
  std::map<cl_program, Entry> entries_;
  std::map<cl_program, cl_program> owners_;
};

/// Never destroyed, since an application may release programs from its own static destructors.
inline Programs& programs = *new Programs;

}  // namespace layer
