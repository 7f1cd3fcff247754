; Clang passes the list of wait_group_events through a generic pointer, even for a device that has none.
target triple = "spir64"

; CHECK-NOT: addrspacecast
; CHECK:     call spir_func void @{{.*}}wait_group_events{{.*}}(i32 1, ptr %list)
define spir_kernel void @k() {
  %list = alloca target("spirv.Event")
  %generic = addrspacecast ptr %list to ptr addrspace(4)
  call spir_func void @_Z17wait_group_eventsiPU3AS49ocl_event(i32 1, ptr addrspace(4) %generic)
  ret void
}

declare spir_func void @_Z17wait_group_eventsiPU3AS49ocl_event(i32, ptr addrspace(4))
