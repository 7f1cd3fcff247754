; A helper swaps the elements of an array.
; INPUT: 3 4
; EXPECT: 4 3
define internal spir_func [2 x i32] @swapped([2 x i32] %pair) noinline {
  %first = extractvalue [2 x i32] %pair, 0
  %second = extractvalue [2 x i32] %pair, 1
  %half = insertvalue [2 x i32] poison, i32 %second, 0
  %whole = insertvalue [2 x i32] %half, i32 %first, 1
  ret [2 x i32] %whole
}

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %pair = load [2 x i32], ptr addrspace(1) %in
  %swapped = call spir_func [2 x i32] @swapped([2 x i32] %pair)
  store [2 x i32] %swapped, ptr addrspace(1) %out
  ret void
}
