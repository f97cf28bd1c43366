// Names that are no variables of their own: of a structured binding, an anonymous union and a
// template.
struct Pair {
  int left, right;
};
__device__ int results[1];

template <int Step>
__global__ void kernel(int seed) {
  const Pair pair = {seed, seed + 1};
  auto [first, second] = pair;
  union {
    int whole;
    short halves[2];
  };
  whole = seed + 2;
  int Pair::*member = seed > 5 ? &Pair::right : &Pair::left;
  // lc-value: pair.right == 8
  // lc-value: second == 8
  // lc-value: whole == 9
  // lc-value: Step == 3
  // lc-value: pair.*member == 8
  results[0] = 1;  // lc-mark: use
  results[0] = first + second + whole + Step + pair.*member;
}

int main() {
  kernel<3><<<1, 1>>>(7);
  return cudaDeviceSynchronize();
}
