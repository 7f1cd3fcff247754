#pragma once

#include <ocl2spv/source.hpp>

#include <string>

#include "dialect/compilation.h"

namespace ocl2spv::source {

std::string nameOf(const Source& source);

/// Throws a Refusal for build options or headers that are not taken.
dialect::Request requestFor(const Source& source, const Options& options, dialect::Goal goal);

}  // namespace ocl2spv::source
