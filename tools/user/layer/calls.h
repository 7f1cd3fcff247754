// The calls that the layer takes over, by subject.
#pragma once

#include <string>

#include "runtime.h"

namespace layer {

void takeOverBuilds(cl_icd_dispatch& dispatch);
void takeOverDevices(cl_icd_dispatch& dispatch);
void takeOverLinks(cl_icd_dispatch& dispatch);
void takeOverKernels(cl_icd_dispatch& dispatch);
void takeOverQueries(cl_icd_dispatch& dispatch);

/// How many modules were made and refused since it was last asked.
std::string takeCounts();

/// Empty if the program has no binary for the device.
std::string binaryOf(cl_program program, cl_device_id device);

}  // namespace layer
