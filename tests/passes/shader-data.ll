; A shader has no variables in global or constant memory. Their bytes go in one buffer, whose address the host gives
; (DataAddress, 0), and each variable becomes an offset from that address.
; OPTIONS: --target-env=vulkan1.2
target triple = "spir64"

; CHECK-NOT: @primes
; CHECK-NOT: @scale
@primes = internal addrspace(2) constant [4 x i32] [i32 2, i32 3, i32 5, i32 7]
@scale = internal addrspace(2) constant i32 10

; CHECK:     [[DATA:%.+]] = call {{.*}}@ocl2spv.shader.shared{{.*}}(i32 0)
; CHECK-DAG: [[PRIMES:%.+]] = inttoptr i64 [[DATA]] to ptr addrspace(2)
; CHECK-DAG: [[AFTER:%.+]] = add i64 [[DATA]], 16
; CHECK-DAG: [[SCALE:%.+]] = inttoptr i64 [[AFTER]] to ptr addrspace(2)
; CHECK:     %prime = load i32, ptr addrspace(2) [[PRIMES]]
; CHECK:     %scale = load i32, ptr addrspace(2) [[SCALE]]
define spir_kernel void @k(ptr addrspace(1) %out) {
  %prime = load i32, ptr addrspace(2) @primes
  %scale = load i32, ptr addrspace(2) @scale
  %product = mul i32 %prime, %scale
  store i32 %product, ptr addrspace(1) %out
  ret void
}
