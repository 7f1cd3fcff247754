; A kernel's argument that OpenCL lacks gets the legal form with the same bytes: an array becomes a byval struct, and a
; generic pointer a global one.
target triple = "spir64"

; CHECK:      @k(ptr byval({ [2 x i32] }) align 4 %pair, ptr addrspace(1) %out)
; CHECK-NEXT: load [2 x i32], ptr %pair
; CHECK-NEXT: addrspacecast ptr addrspace(1) %out to ptr addrspace(4)
define spir_kernel void @k([2 x i32] %pair, ptr addrspace(4) %out) {
  store [2 x i32] %pair, ptr addrspace(4) %out
  ret void
}
