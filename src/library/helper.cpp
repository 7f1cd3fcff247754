// ocl2spv-helper, which serves translateIsolated.
#include <unistd.h>

#include "isolate/errand.h"

int main(int argc, char** argv) { _exit(ocl2spv::isolate::serve(argc, argv)); }
