// An application's build options are for two readers: our compiler, and the runtime that gets the module.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace layer {

struct SortedOptions {
  std::string forSource;
  std::string forModule;
  std::string unknown;  ///< Those among the second kind that only the runtime can know.
};

/// Throws a Refusal if a quote is not closed.
SortedOptions sortOptions(std::string_view options);

/// What the runtime gets for a program that is linked from parts with these options: all that any part demands, and
/// what all of them permit.
std::string joinOptions(std::span<const std::string> parts);

struct LinkOptions {
  bool createsLibrary = false;
  bool enablesLinkOptions = false;
  std::string permissions;  ///< As clBuildProgram spells them.
  std::string unknown;
};

/// Throws like sortOptions.
LinkOptions sortLinkOptions(std::string_view options);

}  // namespace layer
