#pragma once

#include <string>

#include "command.h"

namespace ocl2spv::cli {

std::string helpText();
std::string versionText(const Command& command);

}  // namespace ocl2spv::cli
