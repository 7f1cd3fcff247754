; OpenCL 1.2 has no bit fields and no work-group functions. The first is replaced at once. The second needs its whole
; group, and so waits for the pass group-fallbacks.
; OPTIONS: --target-env=opencl1.2
target triple = "spir64"

declare spir_func i32 @_Z25bitfield_extract_unsignedjjj(i32, i32, i32)
declare spir_func i32 @_Z14work_group_anyi(i32)

; CHECK:      call spir_func i32 @ocl2spv.fallback.extract_unsigned_uint(i32 %x, i32 4, i32 8)
; CHECK:      call spir_func i32 @__spirv_GroupUMax{{.*}}(i32 2, i32 0, i32 {{.*}}) [[WAITS:#[0-9]+]]
; CHECK:      define internal spir_func i32 @ocl2spv.fallback.extract_unsigned_uint
; CHECK:      attributes [[WAITS]] = { "ocl2spv.needs-whole-group" }
define spir_kernel void @k(ptr addrspace(1) %out, i32 %x) {
  %field = call spir_func i32 @_Z25bitfield_extract_unsignedjjj(i32 %x, i32 4, i32 8)
  %any = call spir_func i32 @_Z14work_group_anyi(i32 %field)
  store i32 %any, ptr addrspace(1) %out
  ret void
}
