; LLVM has a cache hint on the access and SPIR-V on the pointer, which other accesses may share. So the access gets a
; copy of the pointer to carry it.
; OPTIONS: --library --spirv-ext=+SPV_INTEL_cache_controls
target triple = "spir64"

; CHECK:      [[COPY:%.+]] = getelementptr i8, ptr addrspace(1) %p, i32 0, !spirv.Decorations
; CHECK-NEXT: load i32, ptr addrspace(1) [[COPY]]
define spir_func i32 @read(ptr addrspace(1) %p) {
  %value = load i32, ptr addrspace(1) %p, !spirv.DecorationCacheControlINTEL !{!0}
  ret i32 %value
}

; CacheControlLoadINTEL, level 0, cached, for operand 0.
!0 = !{i32 6442, i32 0, i32 1, i32 0}
