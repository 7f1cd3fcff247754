; The helper adds what the kernel has stored three times, in a loop so that no driver inlines it for its size.
; INPUT: 7 3
; EXPECT: 21
@cell = internal addrspace(3) global i32 undef

define internal spir_func i32 @sum(i32 %count) noinline {
start:
  br label %loop
loop:
  %left = phi i32 [%count, %start], [%next, %loop]
  %before = phi i32 [0, %start], [%sum, %loop]
  %found = load volatile i32, ptr addrspace(3) @cell
  %sum = add i32 %before, %found
  %next = sub i32 %left, 1
  %isDone = icmp eq i32 %next, 0
  br i1 %isDone, label %end, label %loop
end:
  ret i32 %sum
}

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %both = load <2 x i32>, ptr addrspace(1) %in
  %given = extractelement <2 x i32> %both, i32 0
  %count = extractelement <2 x i32> %both, i32 1
  store volatile i32 %given, ptr addrspace(3) @cell
  %sum = call spir_func i32 @sum(i32 %count)
  store i32 %sum, ptr addrspace(1) %out
  ret void
}
