; No device has the C library's __assert_fail, so a failed assertion prints its message and traps.
target triple = "spir64"

@text = private addrspace(2) constant [2 x i8] c"x\00"

; CHECK:      @ocl2spv.assertion = {{.*}}Assertion `%s' failed.
; CHECK:      call {{.*}}printf({{.*}}@ocl2spv.assertion, {{.*}}i32 12,
; CHECK-NEXT: call void @llvm.trap()
define spir_kernel void @k() {
  call spir_func void @__assert_fail(ptr addrspace(2) @text, ptr addrspace(2) @text, i32 12, ptr addrspace(2) @text)
  unreachable
}

declare spir_func void @__assert_fail(ptr addrspace(2), ptr addrspace(2), i32, ptr addrspace(2))
