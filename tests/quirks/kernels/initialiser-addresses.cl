// The rows of a table hold addresses within two arrays. PoCL misplaces them in global memory, which Mesa lacks.
// IF: __opencl_c_program_scope_global_variables -cl-std=CL2.0 -DSPACE=global
// INPUT: 0 1
// EXPECT: 7 9
#ifndef SPACE
#define SPACE constant
#endif

typedef struct { char tag; SPACE uint* start; } Row;
SPACE uint primes[] = {2, 3, 5, 7}, squares[] = {1, 4, 9};
SPACE Row rows[] = {{1, primes + 1}, {2, squares}, {3, 0}};

kernel void k(global uint* out, global const uint* in) {
  out[0] = rows[in[0]].start[2];
  out[1] = rows[in[1]].start[2];
}
