; PoCL loads a value again after a barrier, when another work-item may have changed it. It cannot if the load is
; volatile.
target triple = "spir64"

; CHECK: %before = load volatile i32, ptr addrspace(3) %shared
; CHECK: %after = load i32, ptr addrspace(3) %shared
define spir_kernel void @k(ptr addrspace(3) %shared, ptr addrspace(1) %out) {
  %before = load i32, ptr addrspace(3) %shared
  call spir_func void @_Z7barrierj(i32 1)
  %after = load i32, ptr addrspace(3) %shared
  %change = sub i32 %after, %before
  store i32 %change, ptr addrspace(1) %out
  ret void
}

declare spir_func void @_Z7barrierj(i32)
