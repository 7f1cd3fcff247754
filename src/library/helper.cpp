// ocl2spv-helper, which serves translate and translateIsolated.
#include <unistd.h>

#include "translate/serve.h"

int main(int argc, char** argv) { _exit(ocl2spv::isolate::serve(argc, argv)); }
