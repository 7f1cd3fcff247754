/* Prints the module that the build embedded. */
#include <stdio.h>
#include <sum_of_squares.spv.h>

int main(void) { return fwrite(sum_of_squares_spv, sizeof sum_of_squares_spv, 1, stdout) == 1 ? 0 : 1; }
