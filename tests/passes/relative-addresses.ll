; Mesa and PoCL cannot take an address in an initialiser. Its variable moves into a pool, the initialiser holds a tagged
; offset, and each pointer that is loaded is tested for the tag.
target triple = "spir64"

; CHECK: @table = {{.*}}[i64 [[TAG:[0-9]+]]]
@value = addrspace(1) global i32 7
@table = addrspace(1) global [1 x ptr addrspace(1)] [ptr addrspace(1) @value]

; CHECK:      %p = load ptr addrspace(1), ptr addrspace(1) @table
; CHECK-NEXT: [[BITS:%.+]] = ptrtoint ptr addrspace(1) %p to i64
; CHECK-NEXT: [[OFFSET:%.+]] = sub i64 [[BITS]], [[TAG]]
; CHECK-NEXT: [[IN_POOL:%.+]] = getelementptr i8, ptr addrspace(1) @{{.+}}, i64 [[OFFSET]]
; CHECK:      [[REAL:%.+]] = select i1 %{{.+}}, ptr addrspace(1) [[IN_POOL]], ptr addrspace(1) %p
; CHECK-NEXT: store i32 1, ptr addrspace(1) [[REAL]]
define spir_kernel void @k() {
  %p = load ptr addrspace(1), ptr addrspace(1) @table
  store i32 1, ptr addrspace(1) %p
  ret void
}
