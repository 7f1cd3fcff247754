; Of the bytes 3, 1, 2, 3, 4 and so on, a word is read from offset 3.
; INPUT: 0x03020103 0x07060504
; EXPECT: 0x06050403
@words = internal addrspace(3) global [2 x i32] undef

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %all = load [2 x i32], ptr addrspace(1) %in
  store [2 x i32] %all, ptr addrspace(3) @words
  %offset = load i8, ptr addrspace(1) %in
  %place = getelementptr i8, ptr addrspace(3) @words, i8 %offset
  %word = load i32, ptr addrspace(3) %place, align 1
  store i32 %word, ptr addrspace(1) %out
  ret void
}
