// A union that is passed by value keeps the bytes that are padding in its larger member.
#include <cstdio>

union Either {
  struct {
    int tag, load;
  } small;
  struct {
    int tag;
    long long load;
  } large;
};

__device__ __noinline__ int load_of(Either either) { return either.small.load; }

__global__ void kernel() {
  const int load = load_of(Either{{1, 1234}});
  const bool is_right = load == 1234;
  // lc-value: is_right == 1
  printf("the load is %s: %d\n", is_right ? "right" : "wrong", load);  // lc-mark: use
}

int main() {
  kernel<<<1, 1>>>();
  return cudaDeviceSynchronize();
}
