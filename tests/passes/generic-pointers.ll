; For a device without generic pointers, one whose address space is known gets that space. Any other carries its space
; in a tag, on which each access branches.
; OPTIONS: --target-env=opencl1.2
target triple = "spir64"

; CHECK:     store i32 1, ptr addrspace(1) %global
; CHECK:     %either = select i1 %first, i64
; CHECK:     switch
; CHECK-DAG: store i32 2, ptr addrspace(3)
; CHECK-DAG: store i32 2, ptr addrspace(1)
define spir_kernel void @k(ptr addrspace(1) %global, ptr addrspace(3) %local, i32 %n) {
  %known = addrspacecast ptr addrspace(1) %global to ptr addrspace(4)
  store i32 1, ptr addrspace(4) %known
  %other = addrspacecast ptr addrspace(3) %local to ptr addrspace(4)
  %first = icmp eq i32 %n, 0
  %either = select i1 %first, ptr addrspace(4) %known, ptr addrspace(4) %other
  store i32 2, ptr addrspace(4) %either
  ret void
}
