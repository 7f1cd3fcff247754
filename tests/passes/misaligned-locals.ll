; Mesa misreads a number in local memory that is aligned to less than its size, so it is read as a vector of units.
; OPTIONS: --library
target triple = "spir64"

; CHECK:      [[UNITS:%.+]] = load <2 x i16>, ptr addrspace(3) %p, align 2
; CHECK-NEXT: bitcast <2 x i16> [[UNITS]] to i32
define spir_func i32 @read(ptr addrspace(3) %p) {
  %value = load i32, ptr addrspace(3) %p, align 2
  ret i32 %value
}
