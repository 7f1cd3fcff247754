; A device without program-scope global variables still has constant memory, so a constant moves there.
target triple = "spir64"

; CHECK: @table = {{.*}}addrspace(2) constant [2 x i32]
@table = internal addrspace(1) constant [2 x i32] [i32 3, i32 5]

; CHECK:      %element = getelementptr i32, ptr addrspace(2) @table, i64 %i
; CHECK-NEXT: load i32, ptr addrspace(2) %element
define spir_kernel void @k(ptr addrspace(1) %out, i64 %i) {
  %element = getelementptr i32, ptr addrspace(1) @table, i64 %i
  %value = load i32, ptr addrspace(1) %element
  store i32 %value, ptr addrspace(1) %out
  ret void
}
