; OpenCL gives local memory no first value. The kernel clears a variable that is to start as zero, and then waits at a
; barrier.
target triple = "spir64"

; CHECK: @count = internal addrspace(3) global i32 undef
@count = internal addrspace(3) global i32 0

; CHECK:      call spir_func void @ocl2spv.clear4(ptr addrspace(3) @count, i64 1)
; CHECK-NEXT: call spir_func void @_Z7barrierj{{.*}}(i32 1)
; CHECK-NEXT: %value = load
define spir_kernel void @k(ptr addrspace(1) %out) {
  %value = load i32, ptr addrspace(3) @count
  store i32 %value, ptr addrspace(1) %out
  ret void
}
