target triple = "spir64"
%pair = type { i32, [2 x <4 x float>] }
%nest = type { %pair, ptr }
@table = addrspace(1) global %nest zeroinitializer
declare spir_func void @release(target("spirv.DeviceEvent"), i64)
define spir_kernel void @k() !note !0 {
  call spir_func void @release(target("spirv.DeviceEvent") zeroinitializer, i64 ptrtoint (ptr addrspace(1) @table to i64))
  ret void
}
!0 = !{!1, !"text"}
!1 = distinct !{!0}
