#pragma once

#include <string>

#include "command.h"

namespace ocl2spv::cli {

std::string helpText();
/// One line for each builtin: its name, its family and the features that it needs, with tabs between them.
std::string builtinList();
std::string passList();
std::string quirkList(const Target& target);
std::string versionText(const Command& command);

}  // namespace ocl2spv::cli
