; A module cannot have a global constructor run, so it is run during translation. Its result becomes the initialiser.
target triple = "spir64"

; CHECK: @answer = {{.*}}global i32 42
; CHECK-NOT: @construct
@answer = addrspace(1) global i32 6
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }]
    [{ i32, ptr, ptr } { i32 65535, ptr @construct, ptr null }]

define internal spir_func void @construct() {
  %old = load i32, ptr addrspace(1) @answer
  %new = mul i32 %old, 7
  store i32 %new, ptr addrspace(1) @answer
  ret void
}

define spir_kernel void @k(ptr addrspace(1) %out) {
  %value = load i32, ptr addrspace(1) @answer
  store i32 %value, ptr addrspace(1) %out
  ret void
}
