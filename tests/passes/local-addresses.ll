; Local memory has no address until a work-group starts, so a constant that holds one is built by instructions.
target triple = "spir64"

@tile = internal addrspace(3) global i32 undef

; CHECK:      insertvalue { ptr addrspace(3), i32 } {{.*}}, ptr addrspace(3) @tile, 0
; CHECK:      store { ptr addrspace(3), i32 } %
define spir_kernel void @k(ptr addrspace(1) %out) {
  store { ptr addrspace(3), i32 } { ptr addrspace(3) @tile, i32 1 }, ptr addrspace(1) %out
  ret void
}
