// An application's build options are for two readers: our compiler, and the runtime that gets the module.
#pragma once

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

}  // namespace layer
