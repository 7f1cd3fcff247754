// The host's half of printf. The buffer's first word counts the words that were asked for. Each record after it is the
// id of a format and then the arguments.
#pragma once

#include "vulkan_driver/reflection.h"

namespace ocl2spv::vulkan {

void clearPrintfBuffer(std::span<char> buffer);
std::string printedText(std::span<const char> buffer, const std::map<std::uint32_t, PrintfFormat>& formats);

}  // namespace ocl2spv::vulkan
