; Some work-items come to the loop by a uniform branch and others by their id, so the kernel starts with a fork.
target triple = "spir64"

; CHECK:      call {{.*}}LocalInvocationId
; CHECK:      store volatile i32 0
; CHECK:      load volatile i32
; CHECK:      entry:
define spir_kernel void @k(ptr addrspace(1) %out, i64 %n) {
entry:
  %few = icmp ult i64 %n, 4
  br i1 %few, label %before, label %ask
ask:
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %wanted = icmp ult i64 %id, %n
  br i1 %wanted, label %before, label %exit
before:
  br label %loop
loop:
  %i = phi i64 [ 0, %before ], [ %next, %loop ]
  store volatile i64 %i, ptr addrspace(1) %out
  %next = add i64 %i, 1
  %done = icmp uge i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32) memory(none)
