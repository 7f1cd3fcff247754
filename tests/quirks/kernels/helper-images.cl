// A helper with a branch, which Mesa does not inline for its size, reads one of two pixels.
// NEEDS: __opencl_c_images
// IMAGE: 10 20 30 40
// INPUT: 1
// EXPECT: 41
uint either(read_only image2d_t image, uint isLast);

kernel void k(global uint* out, global const uint* in, read_only image2d_t image) {
  out[0] = either(image, in[0]) + 1;
}

__attribute__((noinline)) uint either(read_only image2d_t image, uint isLast) {
  return isLast ? read_imageui(image, (int2)(3, 0)).x : 2 * read_imageui(image, (int2)(0, 0)).x;
}
