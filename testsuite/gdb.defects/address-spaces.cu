// Addresses in shared and local memory, beside the plain pointers that a program has to them.
struct Flags {
  int low : 5;
  int high : 11;
};
__device__ int results[1];
__device__ __noinline__ int twice(int number) { return 2 * number; }

__global__ void kernel(int seed) {
  __shared__ int tile[2];
  __shared__ char text[3];
  tile[1] = seed;
  text[0] = 'a', text[1] = 'b', text[2] = 0;
  int* cell = &tile[1];
  int (*function)(int) = twice;
  Flags flags = {seed, 9};
  // lc-value: *cell == 7
  // lc-value: cell - tile == 1
  // lc-value: *(unsigned*)&tile[1] == 7
  // lc-value: &text[1] == "b"
  // lc-command: print *function => twice
  // lc-command: set var flags.high = 5
  results[0] = 1;  // lc-mark: use
  results[0] = function(*cell) + text[seed % 2] + flags.high;
}

int main() {
  kernel<<<1, 1>>>(7);
  return cudaDeviceSynchronize();
}
