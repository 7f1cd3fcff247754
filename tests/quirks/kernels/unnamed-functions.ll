; The helper has no name. It sums the numbers below its argument in a loop, so the driver does not inline it.
; INPUT: 7
; EXPECT: 21
define internal spir_func i32 @0(i32 %count) noinline {
start:
  br label %loop
loop:
  %i = phi i32 [0, %start], [%next, %loop]
  %before = phi i32 [0, %start], [%sum, %loop]
  %sum = add i32 %before, %i
  %next = add i32 %i, 1
  %isDone = icmp eq i32 %next, %count
  br i1 %isDone, label %end, label %loop
end:
  ret i32 %sum
}

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load i32, ptr addrspace(1) %in
  %y = call spir_func i32 @0(i32 %x)
  store i32 %y, ptr addrspace(1) %out
  ret void
}
