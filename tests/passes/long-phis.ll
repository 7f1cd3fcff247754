; One instruction of SPIR-V holds a phi of 32766 edges. With more, groups of predecessors first meet in blocks of their
; own.
; OPTIONS: --library --run-pass=long-switches
target triple = "spir64"

; CHECK:      {{^}}join:
; CHECK-NEXT: = phi i32 [ [[MOST:%[^,]+]], %{{[^ ]+}} ], [ [[REST:%[^,]+]], %{{[^ ]+}} ]{{$}}
; CHECK:      [[MOST]] = phi i32 [ 0, %case0 ],
; CHECK:      [[REST]] = phi i32 [ -1,
define spir_func i32 @same(i32 %x) {
entry:
  switch i32 %x, label %join [
; REPEAT 32766: i32 #, label %case#
  ]

; REPEAT 32766: case#: br label %join

join:
  %result = phi i32
; REPEAT 32766: [ #, %case# ],
      [ -1, %entry ]
  ret i32 %result
}
