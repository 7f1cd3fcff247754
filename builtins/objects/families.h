#pragma once

#include <array>

#include "builtins/objects/address_spaces.h"
#include "builtins/objects/async_copies.h"
#include "builtins/objects/clock.h"
#include "builtins/objects/enqueue.h"
#include "builtins/objects/events.h"
#include "builtins/objects/image_access.h"
#include "builtins/objects/image_queries.h"
#include "builtins/objects/media_blocks.h"
#include "builtins/objects/ndranges.h"
#include "builtins/objects/pipes.h"
#include "builtins/objects/printing.h"
#include "builtins/objects/samplers.h"
#include "builtins/objects/work_items.h"
#include "builtins/row.h"

namespace ocl2spv::builtins {

inline constexpr auto kObjectFamilies = std::to_array<Family>({
    {.name = "Work-item queries", .rows = work_items::kRows},
    {.name = "Image reads and writes", .rows = image_access::kRows},
    {.name = "Samplers", .rows = samplers::kRows},
    {.name = "Image queries", .rows = image_queries::kRows},
    {.name = "Media block reads and writes", .rows = media_blocks::kRows},
    {.name = "Async copies and prefetch", .rows = async_copies::kRows},
    {.name = "Pipes", .rows = pipes::kRows},
    {.name = "Address spaces", .rows = address_spaces::kRows},
    {.name = "ND-ranges", .rows = ndranges::kRows},
    {.name = "Device enqueue", .rows = enqueue::kRows},
    {.name = "Device events", .rows = events::kRows},
    {.name = "Kernel clock", .rows = kernel_clock::kRows},
    {.name = "Printing", .rows = printing::kRows},
});

}  // namespace ocl2spv::builtins
