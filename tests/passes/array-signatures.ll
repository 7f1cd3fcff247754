; Intel's GPU compiler crashes on an array as a parameter or a result, so a helper's array is wrapped in a struct.
target triple = "spir64"

; CHECK: define internal spir_func { [2 x i32] } @same({ [2 x i32] } %
define internal spir_func [2 x i32] @same([2 x i32] %pair) {
  ret [2 x i32] %pair
}

; CHECK:      [[WRAPPED:%.+]] = call spir_func { [2 x i32] } @same({ [2 x i32] } { [2 x i32] [i32 3, i32 5] })
; CHECK-NEXT: extractvalue { [2 x i32] } [[WRAPPED]], 0
define spir_kernel void @k(ptr addrspace(1) %out) {
  %pair = call spir_func [2 x i32] @same([2 x i32] [i32 3, i32 5])
  store [2 x i32] %pair, ptr addrspace(1) %out
  ret void
}
