; PoCL crashes on a function type with an event.
target triple = "spir64"

; CHECK-NOT: @same
define internal spir_func target("spirv.Event") @same(target("spirv.Event") %event) {
  ret target("spirv.Event") %event
}

; CHECK: define {{.*}}spir_kernel void @k(
; CHECK-NOT: @same
define spir_kernel void @k() {
  %event = call spir_func target("spirv.Event") @same(target("spirv.Event") zeroinitializer)
  ret void
}
