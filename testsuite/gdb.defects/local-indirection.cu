// Locals that the debugger reaches through an address on the stack, and one with a virtual
// function.
struct Pair {
  int left, right;
};
struct Shape {
  int sides;
  __device__ virtual int corners() { return sides; }
};
struct Square : Shape {
  int length;
};
__device__ int results[1];

__global__ void kernel(int seed) {
  Pair pair = {seed, seed + 1};
  auto& [first, second] = pair;
  Square square;
  square.sides = 4, square.length = seed;
  // lc-value: pair.right == 8
  // lc-value: second == 8
  // lc-value: square.length == 7
  results[0] = first + second + square.corners() + square.length;  // lc-mark: use
}

int main() {
  kernel<<<1, 1>>>(7);
  return cudaDeviceSynchronize();
}
