; All work-items call @mirrored through a pointer, and so swap their numbers.
; Only the drivers of Intel take function pointers. They do not announce it, so another extension stands for them.
; NEEDS: cl_intel_device_attribute_query
; OPTIONS: SPV_INTEL_function_pointers
; ITEMS: 4
; INPUT: 1 3 5 7
; EXPECT: 7 5 3 1
@cells = internal addrspace(3) global [4 x i32] undef

declare spir_func i64 @_Z12get_local_idj(i32)
declare spir_func void @_Z7barrierj(i32) convergent

define internal spir_func i32 @mirrored(i32 %x) convergent {
  %id = call spir_func i64 @_Z12get_local_idj(i32 0)
  %own = getelementptr i32, ptr addrspace(3) @cells, i64 %id
  store i32 %x, ptr addrspace(3) %own
  call spir_func void @_Z7barrierj(i32 1)
  %opposite = sub i64 3, %id
  %other = getelementptr i32, ptr addrspace(3) @cells, i64 %opposite
  %y = load i32, ptr addrspace(3) %other
  ret i32 %y
}

define internal spir_func i32 @same(i32 %x) {
  ret i32 %x
}

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call spir_func i64 @_Z12get_local_idj(i32 0)
  %from = getelementptr i32, ptr addrspace(1) %in, i64 %id
  %x = load i32, ptr addrspace(1) %from
  %isOdd = trunc i32 %x to i1
  %callee = select i1 %isOdd, ptr @mirrored, ptr @same
  %y = call spir_func i32 %callee(i32 %x) convergent
  %to = getelementptr i32, ptr addrspace(1) %out, i64 %id
  store i32 %y, ptr addrspace(1) %to
  ret void
}
