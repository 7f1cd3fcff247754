; With -g, Clang puts a dot in the name of a block's kernel, on which Intel's CPU runtime aborts.
target triple = "spir64"

; CHECK: define {{.*}}spir_kernel void @__k_block_invoke_2_kernel(
define spir_kernel void @__k_block_invoke.1_kernel(ptr addrspace(4) %block) {
  ret void
}

define spir_kernel void @k() {
  call spir_func i32 @__get_kernel_work_group_size_impl(
      ptr addrspace(4) addrspacecast (ptr @__k_block_invoke.1_kernel to ptr addrspace(4)), ptr addrspace(4) null)
  ret void
}

declare spir_func i32 @__get_kernel_work_group_size_impl(ptr addrspace(4), ptr addrspace(4))
