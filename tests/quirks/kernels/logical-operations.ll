; The lanes are the four pairs of truth values, and the result says which pairs differ.
; INPUT: 0 0 1 1  0 1 0 1
; EXPECT: 0 1 1 0
define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %next = getelementptr <4 x i32>, ptr addrspace(1) %in, i64 1
  %left = load <4 x i32>, ptr addrspace(1) %in
  %right = load <4 x i32>, ptr addrspace(1) %next
  %a = icmp ne <4 x i32> %left, zeroinitializer
  %b = icmp ne <4 x i32> %right, zeroinitializer
  %differ = xor <4 x i1> %a, %b
  %words = zext <4 x i1> %differ to <4 x i32>
  store <4 x i32> %words, ptr addrspace(1) %out
  ret void
}
