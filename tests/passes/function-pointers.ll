; For a target without function pointers, the address of a function is a number, and an indirect call is a switch over
; the functions that it may reach.
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) {
  %first = icmp eq i32 %n, 0
  %callee = select i1 %first, ptr @one, ptr @two
  %result = call spir_func i32 %callee()
  store i32 %result, ptr addrspace(1) %out
  ret void
}

define internal spir_func i32 @one() {
  ret i32 1
}

define internal spir_func i32 @two() {
  ret i32 2
}

; CHECK:     %callee = select i1 %first, ptr inttoptr
; CHECK:     switch
; CHECK-DAG: call spir_func i32 @one()
; CHECK-DAG: call spir_func i32 @two()
