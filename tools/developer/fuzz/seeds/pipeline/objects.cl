// Images, samplers, events, strings and sub-groups.
constant sampler_t nearest = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

kernel void k(read_only image2d_t first, read_only image2d_t second, sampler_t given, global float4* out, int n) {
  local float4 tile[8];
  int2 place = (int2)(get_global_id(0), n);
  event_t copied = async_work_group_copy(tile, out, 8, 0);
  wait_group_events(1, &copied);
  float4 texel = n > 2 ? read_imagef(first, nearest, place) : read_imagef(second, given, place);
  float4 whole;
  texel += fract(tile[n & 7], &whole) * sub_group_reduce_add(texel.x);
  switch (n) {
    case 1: printf("%d %s\n", n, "one"); break;
    case 7: vstore_half4_rtz(texel, 0, (global half*)out); break;
    default: out[place.x] = select(whole, texel.wzyx, convert_int4_sat(texel));
  }
}
