#pragma once

/// The main function of ocl2spv-source-helper. It is no part of the API.
extern "C" __attribute__((visibility("default"))) int ocl2spv_private_serve(int argc, char** argv);
