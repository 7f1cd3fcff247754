; The first byte of a local vector is read by itself.
; INPUT: 0x1142 0 0 0 0 0 0 0
; EXPECT: 0x42
@lanes = internal addrspace(3) global <4 x i64> undef

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %all = load <4 x i64>, ptr addrspace(1) %in
  store <4 x i64> %all, ptr addrspace(3) @lanes
  %byte = load i8, ptr addrspace(3) @lanes
  %word = zext i8 %byte to i32
  store i32 %word, ptr addrspace(1) %out
  ret void
}
