#pragma once

#include <ostream>
#include <vector>

#include "measure.h"

namespace ocl2spv::bench {

/// An SVG with one dot for each input and contender: time against the input's size, both on logarithmic axes.
void writePlot(std::ostream& out, const std::vector<Contender>& contenders, const std::vector<Row>& rows);

}  // namespace ocl2spv::bench
