; Clang's CLK_NULL_EVENT has all bits set and SPIR-V's null event has none, so is_valid_event gets zero in its place.
; OPTIONS: --library
target triple = "spir64"

; CHECK:      [[NULL:%.+]] = icmp eq i64 [[BITS:%.+]], -1
; CHECK-NEXT: select i1 [[NULL]], i64 0, i64 [[BITS]]
; CHECK:      call spir_func i1 @_Z14is_valid_event12ocl_clkevent(
define spir_func i1 @is_valid(target("spirv.DeviceEvent") %event) {
  %valid = call spir_func i1 @_Z14is_valid_event12ocl_clkevent(target("spirv.DeviceEvent") %event)
  ret i1 %valid
}

declare spir_func i1 @_Z14is_valid_event12ocl_clkevent(target("spirv.DeviceEvent"))
