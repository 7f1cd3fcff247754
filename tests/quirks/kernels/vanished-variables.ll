; The generic pointer may be to the only private variable, but the driver can tell that it is not.
; INPUT: 7
; EXPECT: 7
define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %own = alloca i32
  store i32 5, ptr %own
  %private = addrspacecast ptr %own to ptr addrspace(4)
  %global = addrspacecast ptr addrspace(1) %in to ptr addrspace(4)
  %never = icmp eq i32 1, 2
  %from = select i1 %never, ptr addrspace(4) %private, ptr addrspace(4) %global
  %x = load i32, ptr addrspace(4) %from
  store i32 %x, ptr addrspace(1) %out
  ret void
}
