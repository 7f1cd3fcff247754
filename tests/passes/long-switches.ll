; SPIR-V allows a switch 16383 cases. The others go to a second switch, which is the default of the first.
; OPTIONS: --library
target triple = "spir64"

; CHECK:      switch i32 %x, label %[[REST:.+]] [
; CHECK:      i32 16382, label %hit
; CHECK-NEXT: ]
; CHECK:      {{^}}[[REST]]:
; CHECK-NEXT: switch i32 %x, label %miss [
; CHECK-NEXT: i32 16383, label %hit
; CHECK-NEXT: ]
define spir_func i1 @is_small(i32 %x) {
  switch i32 %x, label %miss [
; REPEAT 16384: i32 #, label %hit
  ]

hit:
  ret i1 true

miss:
  ret i1 false
}
