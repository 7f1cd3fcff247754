; The absolute value of the least integer is itself, and so has its top bit set.
; INPUT: 0x80000000
; EXPECT: 1
define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load i32, ptr addrspace(1) %in
  %size = call i32 @llvm.abs(i32 %x, i1 false)
  %top = lshr i32 %size, 31
  store i32 %top, ptr addrspace(1) %out
  ret void
}
