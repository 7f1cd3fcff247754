#ifndef OCL2SPV_EXPORT_H
#define OCL2SPV_EXPORT_H

/* Marks what the shared library exports; everything else, LLVM included, stays hidden. */
#define OCL2SPV_API __attribute__((visibility("default")))

#endif
