; Local memory and descriptors are laid out for each kernel, so a helper that uses them is inlined. Other helpers stay.
; OPTIONS: --target-env=vulkan1.2
target triple = "spir64"

; CHECK:     %twice = call spir_func i32 @twice(i32 %n)
; CHECK-NOT: @put
; CHECK:     store i32 %twice, ptr addrspace(3) %tile
; CHECK-NOT: @put
; CHECK:     define internal spir_func i32 @twice(
define spir_kernel void @k(ptr addrspace(3) %tile, i32 %n) {
  %twice = call spir_func i32 @twice(i32 %n)
  call spir_func void @put(ptr addrspace(3) %tile, i32 %twice)
  ret void
}

define internal spir_func void @put(ptr addrspace(3) %place, i32 %x) {
  store i32 %x, ptr addrspace(3) %place
  ret void
}

define internal spir_func i32 @twice(i32 %x) {
  %sum = add i32 %x, %x
  ret i32 %sum
}
