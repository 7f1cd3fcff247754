// Compiled programs and libraries. They stay bitcode until they are linked into something that runs.
#pragma once

#include <CL/cl.h>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace layer {

struct Object {
  std::string bitcode;
  std::string options;  ///< Those of its compilation that are for the runtime.
};

struct Objects {
  std::vector<std::shared_ptr<const Object>> list;
  cl_program_binary_type type = CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT;
};

/// What CL_PROGRAM_BINARIES gives. docs/guide/layer.md has the format.
std::string toBinary(const Objects& objects);
/// Whether it is meant to be one of those, and not the runtime's own.
bool holdsObjects(std::string_view binary);
/// Unset if it is damaged.
std::optional<Objects> fromBinary(std::string_view binary);

}  // namespace layer
