#include "pages.h"
#include "run.h"

int main(int argc, char** argv) {
  if (argc > 0) ocl2spv::cli::handOverIfSource(argv);
  ocl2spv::cli::mapCodeInHugePages();
  ocl2spv::cli::runAndExit({argv, argv + argc}, nullptr);
}
