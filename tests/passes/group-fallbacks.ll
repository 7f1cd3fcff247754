; A work-group function becomes a function with barriers, and gets local memory to work in.
; OPTIONS: --target-env=opencl1.2
target triple = "spir64"

declare spir_func i32 @_Z21work_group_reduce_addi(i32)

; CHECK: @ocl2spv.cells = internal addrspace(3) global [273 x i32] undef
; CHECK: call spir_func i32 @ocl2spv.fallback.raked_reduce_add_uint(ptr addrspace(3) @ocl2spv.cells, i32 %x)
; CHECK: define internal spir_func i32 @ocl2spv.fallback.raked_reduce_add_uint
; CHECK: call spir_func void @_Z7barrierj
define spir_kernel void @k(ptr addrspace(1) %out, i32 %x) {
  %sum = call spir_func i32 @_Z21work_group_reduce_addi(i32 %x)
  store i32 %sum, ptr addrspace(1) %out
  ret void
}
