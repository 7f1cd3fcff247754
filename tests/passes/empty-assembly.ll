; An empty asm hides a value from the optimiser or keeps accesses in order. A volatile variable and a fence tell a
; driver the same.
; OPTIONS: --library
target triple = "spir64"

; CHECK:      call {{.*}}mem_fence{{.*}}(i32 3)
; CHECK:      store volatile i32 %x, ptr [[SLOT:%[^,]+]]
; CHECK-NEXT: [[HIDDEN:%.+]] = load volatile i32, ptr [[SLOT]]
; CHECK-NEXT: ret i32 [[HIDDEN]]
define spir_func i32 @hide(i32 %x) {
  %hidden = call i32 asm sideeffect "", "=r,0,~{memory}"(i32 %x)
  ret i32 %hidden
}
