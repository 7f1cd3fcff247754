; Odd types, intrinsics, indirect calls and a trap.
target triple = "spir64"

%pair = type { i24, <3 x i1> }
@table = internal addrspace(1) constant [2 x ptr] [ptr @twice, ptr @checked]

define internal spir_func i128 @twice(i128 %x) {
  %sum = call i128 @llvm.uadd.sat.i128(i128 %x, i128 %x)
  ret i128 %sum
}

define internal spir_func i128 @checked(i128 %x) {
  %isZero = icmp eq i128 %x, 0
  br i1 %isZero, label %stop, label %go
stop:
  call void @llvm.trap()
  unreachable
go:
  %quotient = udiv i128 1000, %x
  ret i128 %quotient
}

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n, float %f) {
  %own = alloca %pair
  %slot = getelementptr ptr, ptr addrspace(1) @table, i32 %n
  %callee = load ptr, ptr addrspace(1) %slot
  %wide = fptoui float %f to i128
  %result = call spir_func i128 %callee(i128 %wide)
  %short = trunc i128 %result to i24
  %filled = insertvalue %pair zeroinitializer, i24 %short, 0
  store %pair %filled, ptr %own
  call void @llvm.memcpy.p1.p0.i32(ptr addrspace(1) %out, ptr %own, i32 4, i1 false)
  %lanes = load <5 x i12>, ptr addrspace(1) %out
  %counts = call <5 x i12> @llvm.ctpop.v5i12(<5 x i12> %lanes)
  %lane = extractelement <5 x i12> %counts, i32 %n
  %brain = uitofp i12 %lane to bfloat
  store bfloat %brain, ptr addrspace(1) %out
  ret void
}
