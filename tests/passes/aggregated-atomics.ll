; All work-items add to one address, so each sub-group sums its operands and one work-item does the atomic.
target triple = "spir64"

; CHECK:      [[TOTAL:%.+]] = call spir_func i32 @__spirv_GroupNonUniformIAdd{{.*}}(i32 3, i32 0, i32 %x)
; CHECK-NEXT: [[LEADS:%.+]] = call spir_func i1 @__spirv_GroupNonUniformElect
; CHECK-NEXT: br i1 [[LEADS]], label %[[LEADER:[^,]+]],
; CHECK:      {{^}}[[LEADER]]:
; CHECK-NEXT: @_Z10atomic_addPU3AS1Vii(ptr addrspace(1) %sum, i32 [[TOTAL]])
define spir_kernel void @k(ptr addrspace(1) %sum) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %x = trunc i64 %id to i32
  call spir_func i32 @_Z10atomic_addPU3AS1Vii(ptr addrspace(1) %sum, i32 %x)
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
declare spir_func i32 @_Z10atomic_addPU3AS1Vii(ptr addrspace(1), i32)
