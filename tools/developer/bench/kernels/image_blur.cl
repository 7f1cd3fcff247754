// Sampled reads of an image.
kernel void run(global float* out, global const float* in, int width, read_only image2d_t image) {
  const sampler_t sampler = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  float4 sum = 0;
  for (int dx = -2; dx <= 2; dx++) sum += read_imagef(image, sampler, at + (int2)(dx, 0));
  out[at.y * width + at.x] = dot(sum, (float4)(0.3f, 0.6f, 0.1f, 0));
}
