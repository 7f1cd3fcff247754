/* A program that knows only the header of the first release, which ocl2spv/ keeps unchanged. It fails on a wrong value.
 */
#include <ocl2spv/ocl2spv.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void require(bool holds, const char* what) {
  if (holds) return;
  fprintf(stderr, "wrong: %s\n", what);
  exit(EXIT_FAILURE);
}

int main(void) {
  const char text[] =
      "target triple = \"spir64\"\n"
      "declare spir_func i32 @_Z5twicei(i32)\n"
      "define spir_kernel void @k(ptr addrspace(1) %p, i32 %n) !reqd_work_group_size !{i32 4, i32 2, i32 1} {\n"
      "  %r = call spir_func i32 @_Z5twicei(i32 %n)\n  store i32 %r, ptr addrspace(1) %p\n  ret void\n}\n";
  const ocl2spv_input input = {"k.ll", text, sizeof text - 1};

  ocl2spv_result* result = ocl2spv_translate(&input, 1, NULL);
  const ocl2spv_diagnostic* error = ocl2spv_result_diagnostic(result, 0);
  require(error != NULL && error->code == OCL2SPV_CODE_UNDEFINED_SYMBOL, "the code of an error");
  require(strcmp(error->input, "k.ll") == 0 && strcmp(error->function, "k") == 0, "the place of an error");
  ocl2spv_result_destroy(result);

  enum { kOpIAdd = 128 };
  const ocl2spv_operand operands[] = {{OCL2SPV_OPERAND_ARGUMENT, 0}, {OCL2SPV_OPERAND_ARGUMENT, 0}};
  const ocl2spv_builtin twice = {
      .struct_size = sizeof twice, .name = "twice", .opcode = kOpIAdd, .operands = operands, .operand_count = 2};
  ocl2spv_options* options = ocl2spv_options_create();
  require(ocl2spv_options_add_builtin(options, &twice) && ocl2spv_options_set_reflect(options, true), "the options");
  result = ocl2spv_translate(&input, 1, options);
  require(ocl2spv_result_ok(result) && ocl2spv_result_words(result)[0] == 0x07230203, "the module");
  const ocl2spv_reflection* facts = ocl2spv_result_reflection(result);
  require(facts->address_bits == 64 && facts->kernel_count == 1 && facts->json[0] == '{', "the reflection");
  const ocl2spv_kernel* kernel = facts->kernels[0];
  require(kernel->required_work_group_size[1] == 2 && kernel->specialization_constants[0] == NULL, "the kernel");
  require(kernel->arguments[0]->address_space == OCL2SPV_SPACE_GLOBAL && kernel->arguments[1]->size == 4,
          "the arguments");
  ocl2spv_result_destroy(result);
  ocl2spv_options_destroy(options);
  return EXIT_SUCCESS;
}
