; A shader cannot print, so printf appends a record to a buffer, and the host formats it. The format and each string
; for %s are replaced by ids: here 1 for "%s %d" and 0 for "item".
; OPTIONS: --target-env=vulkan1.2
target triple = "spir64"

@format = private addrspace(2) constant [6 x i8] c"%s %d\00"
@word = private addrspace(2) constant [5 x i8] c"item\00"

; CHECK: call spir_func i32 @ocl2spv.print(i32 1, i32 0, i32 %n)
define spir_kernel void @k(i32 %n) {
  call spir_func i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @format, ptr addrspace(2) @word, i32 %n)
  ret void
}

; The buffer's first word counts the words in use. The helper takes three more, and then fills them.
; CHECK:         define internal spir_func i32 @ocl2spv.print(
; CHECK:         [[END:%.+]] = add i32 [[USED:%.+]], 3
; CHECK:         cmpxchg ptr addrspace(1) {{%.+}}, i32 [[USED]], i32 [[END]]
; CHECK-COUNT-3: store i32
; CHECK-NEXT:    ret i32 0
declare spir_func i32 @printf(ptr addrspace(2), ...)
