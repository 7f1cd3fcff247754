; Where the address of a variable is handed on, the driver's optimiser can no longer tell which variable it is.
target triple = "spir64"

@tile = internal addrspace(3) global [8 x i32] undef

; CHECK:      [[ZERO:%.+]] = and i32 {{%.+}}, 4
; CHECK-NEXT: [[TILE:%.+]] = getelementptr i8, ptr addrspace(3) @tile, i32 [[ZERO]]
; CHECK:      select i1 %first, ptr addrspace(3) [[TILE]], ptr addrspace(3) %other
define spir_kernel void @local(ptr addrspace(3) %other, i32 %n) {
  %first = icmp eq i32 %n, 0
  %chosen = select i1 %first, ptr addrspace(3) @tile, ptr addrspace(3) %other
  store i32 %n, ptr addrspace(3) %chosen
  ret void
}

; CHECK:      store volatile ptr %row, ptr [[SLOT:%[0-9]+]]
; CHECK-NEXT: [[ROW:%.+]] = load volatile ptr, ptr [[SLOT]]
; CHECK:      phi ptr [ [[ROW]], %entry ]
define spir_kernel void @private(i32 %n) {
entry:
  %row = alloca [8 x i32]
  %end = getelementptr i32, ptr %row, i32 %n
  br label %loop
loop:
  %place = phi ptr [ %row, %entry ], [ %next, %loop ]
  store i32 %n, ptr %place
  call spir_func void @_Z7barrierj(i32 1)
  %next = getelementptr i32, ptr %place, i32 1
  %done = icmp eq ptr %next, %end
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

declare spir_func void @_Z7barrierj(i32)
