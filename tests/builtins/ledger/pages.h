// Keeps the generated pages of the manual current.
#pragma once

#include <string>

namespace ocl2spv::test {

/// Fails the test unless the repository's file has this text. With OCL2SPV_UPDATE_DOCS set, writes the file instead.
void expectPage(const std::string& path, const std::string& text);

}  // namespace ocl2spv::test
