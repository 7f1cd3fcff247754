kernel void run(global float* out, global const float* in, int width) {
  int i = get_global_id(1) * width + get_global_id(0);
  global float* sum = out + (i & ~15);
#ifdef BY_HAND
  uint old, seen = as_uint(*sum);
  do {
    old = seen;
    seen = atomic_cmpxchg((global uint*)sum, old, as_uint(as_float(old) + in[i]));
  } while (seen != old);
#else
  atomic_fetch_add_explicit((global atomic_float*)sum, in[i], memory_order_relaxed);
#endif
}
