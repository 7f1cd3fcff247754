; On PoCL, a helper that names a local variable gets another one than the kernel. So the kernel hands the address down.
target triple = "spir64"

@tile = internal addrspace(3) global i32 undef

; CHECK:      define internal spir_func void @set(ptr addrspace(3) [[TILE:%[^)]+]])
; CHECK-NEXT: store i32 1, ptr addrspace(3) [[TILE]]
define internal spir_func void @set() {
  store i32 1, ptr addrspace(3) @tile
  ret void
}

; CHECK: call spir_func void @set(ptr addrspace(3) @tile)
define spir_kernel void @k() {
  call spir_func void @set()
  ret void
}
