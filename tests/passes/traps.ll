; SPIR-V for OpenCL cannot stop a work-item. A helper that traps sets a flag and returns, and its caller returns too.
target triple = "spir64"

; CHECK:      define internal spir_func void @give_up(ptr [[FLAG:%[^)]+]])
; CHECK-NEXT: store i32 1, ptr [[FLAG]]
; CHECK:      ret void
define internal spir_func void @give_up() {
  call void @llvm.trap()
  unreachable
}

; CHECK:      call spir_func void @give_up(ptr [[FLAG:%[^)]+]])
; CHECK-NEXT: [[TRAPPED:%.+]] = load i32, ptr [[FLAG]]
; CHECK-NEXT: [[ALIVE:%.+]] = icmp eq i32 [[TRAPPED]], 0
; CHECK-NEXT: br i1 [[ALIVE]], label %[[ONWARD:[^,]+]],
; CHECK:      {{^}}[[ONWARD]]:
; CHECK-NEXT: store i32 1, ptr addrspace(1) %out
define spir_kernel void @k(ptr addrspace(1) %out) {
  call spir_func void @give_up()
  store i32 1, ptr addrspace(1) %out
  ret void
}
