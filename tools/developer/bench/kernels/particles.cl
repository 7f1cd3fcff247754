// Structs in memory, as arguments and as results.
typedef struct { float x, y, z, mass; } Body;

Body pulled(Body body, Body other) {
  float dx = other.x - body.x, dy = other.y - body.y, dz = other.z - body.z;
  float force = other.mass * rsqrt(dx * dx + dy * dy + dz * dz + 1);
  return (Body){body.x + dx * force, body.y + dy * force, body.z + dz * force, body.mass};
}

kernel void run(global float* out, global const float* in, int width) {
  int x = get_global_id(0), y = get_global_id(1);
  global const Body* bodies = (global const Body*)in;
  Body body = bodies[y * width + x];
  for (int i = 0; i < width / 16; i++) body = pulled(body, bodies[i]);
  out[y * width + x] = 4 + body.x + body.y + body.z;
}
