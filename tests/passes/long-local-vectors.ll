; Mesa crashes on the bytes of a local variable that is a vector of over 16 bytes, but not on an array of one such.
target triple = "spir64"

; CHECK: @wide = internal addrspace(3) global [1 x <8 x i32>] undef, align 32
; CHECK: @short = internal addrspace(3) global <4 x i32> undef
@wide = internal addrspace(3) global <8 x i32> undef
@short = internal addrspace(3) global <4 x i32> undef

define spir_kernel void @k() {
  store i8 1, ptr addrspace(3) @wide
  store i8 1, ptr addrspace(3) @short
  ret void
}
