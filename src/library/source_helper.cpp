// ocl2spv-source-helper. Its code is in libocl2spv-source, so that the package holds Clang once less.
#include <unistd.h>

#include "../source/helper.h"

int main(int argc, char** argv) { _exit(ocl2spv_private_serve(argc, argv)); }
