; The least integer times -1 overflows.
; INPUT: 0x80000000
; EXPECT: 1
define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load i32, ptr addrspace(1) %in
  %both = call {i32, i1} @llvm.smul.with.overflow(i32 %x, i32 -1)
  %overflows = extractvalue {i32, i1} %both, 1
  %word = zext i1 %overflows to i32
  store i32 %word, ptr addrspace(1) %out
  ret void
}
