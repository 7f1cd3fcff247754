; In SPIR-V, address space 0 exists only inside functions. A look-up table there moves to constant memory.
target triple = "spir64"

; CHECK: @table = {{.*}}addrspace(2) constant [2 x i32]
@table = private constant [2 x i32] [i32 3, i32 5]

; CHECK:      %element = getelementptr i32, ptr addrspace(2) @table, i64 %i
; CHECK-NEXT: load i32, ptr addrspace(2) %element
define spir_kernel void @k(ptr addrspace(1) %out, i64 %i) {
  %element = getelementptr i32, ptr @table, i64 %i
  %value = load i32, ptr %element
  store i32 %value, ptr addrspace(1) %out
  ret void
}
