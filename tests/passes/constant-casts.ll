; Clang casts its copy of a constexpr array out of constant memory, which OpenCL forbids. A copy in global memory takes
; its place.
target triple = "spir64"

; CHECK: @[[COPY:table.*]] = {{.*}}addrspace(1) constant [2 x i32] [i32 3, i32 5]
@table = private unnamed_addr addrspace(2) constant [2 x i32] [i32 3, i32 5]

; CHECK: getelementptr i32, ptr addrspace(4) addrspacecast (ptr addrspace(1) @[[COPY]] to ptr addrspace(4))
define spir_kernel void @k(ptr addrspace(1) %out, i64 %i) {
  %element = getelementptr i32, ptr addrspace(4) addrspacecast (ptr addrspace(2) @table to ptr addrspace(4)), i64 %i
  %value = load i32, ptr addrspace(4) %element
  store i32 %value, ptr addrspace(1) %out
  ret void
}
