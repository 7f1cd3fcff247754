; Only a pointer can be generic. A variable in that address space moves to global memory, and its uses get a cast.
target triple = "spir64"

; CHECK: @count = {{.*}}addrspace(1) global i32 0
@count = addrspace(4) global i32 0

; CHECK: store i32 1, ptr addrspace(4) addrspacecast (ptr addrspace(1) @count to ptr addrspace(4))
define spir_kernel void @k() {
  store i32 1, ptr addrspace(4) @count
  ret void
}
