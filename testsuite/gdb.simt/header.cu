// Launches two instances of a kernel whose checks are all in its header, while it writes half lines
// to both of its outputs.
// lc-launch: 1 x 37
#include <lanecheck/simt.h>

#include "header-kernel.h"

int main() {
  const lanecheck::DeviceArray<long long> whole(37);
  const lanecheck::DeviceArray<double> real(37);
  std::printf("launching... ");
  accumulate<long long, 3><<<1, 37>>>(whole.data(), 5000000000);
  std::fprintf(stderr, "and again... ");
  accumulate<double, 9><<<1, 37>>>(real.data(), 0.1);
  lanecheck::finish_kernels();
  return lanecheck::count_wrong(whole, [](int id) {
    return id % 3 == 0 ? 0 : 5000000000 * (id + 2 + (id % 2 == 0 ? -2 : 7));
  });
}
