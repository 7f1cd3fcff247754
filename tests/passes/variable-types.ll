; A program-scope variable of a type that SPIR-V lacks gets a legal type with the same bytes.
; OPTIONS: --library
target triple = "spir64"

; CHECK: @flag = addrspace(1) global i8 1
; CHECK: @wide = addrspace(1) global [16 x i8] c"\01\00\00\00\00\00\00\00\02\00\00\00\00\00\00\00"
@flag = addrspace(1) global i1 true
@wide = addrspace(1) global i128 u0x20000000000000001
