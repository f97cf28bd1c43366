// One kernel template and one function template, instantiated four times.
#include <lanecheck/simt.h>

constexpr int threads = 6;

template <typename Number, int factor>
__device__ __noinline__ void store_scaled(Number* result, Number number) {
  const Number scaled = factor * number;
  *result = scaled;  // lc-mark: in_function
}

template <typename Number, int factor>
__global__ void scale(Number* results, Number base) {
  const Number number = base + static_cast<Number>(threadIdx.x);  // lc-mark: in_kernel
  store_scaled<Number, factor>(results + threadIdx.x, number);
}

template <typename Number, int factor>
int launch(Number base) {
  const lanecheck::DeviceArray<Number> results(threads);
  scale<Number, factor><<<1, threads>>>(results.data(), base);
  return lanecheck::count_wrong(results, [base](int index) { return factor * (base + index); });
}

int main() {
  int wrong = launch<int, 2>(10);
  wrong += launch<double, 3>(0.5);
  wrong += launch<int, 5>(-20);
  return wrong + launch<long long, 7>(1LL << 40);
}
