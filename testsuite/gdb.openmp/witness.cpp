// Offloaded threads record their own values and masks, in an arm that only some of them take.
#include <lanecheck/expect.h>
#include <lanecheck/witness.h>

#pragma omp declare target
long long mix(int item) {
  long long hash = -0x123456789LL * (item + 1);
  const double share = 1.0 / (item + 3);
  if (item % 3 != 1) {
    LC_WITNESS(item, hash, share);
    hash = share > 0 ? -hash : 0;  // lc-mark: in_arm
  }
  return hash;
}
#pragma omp end declare target

int main() {
  long long hashes[6] = {};
#pragma omp target teams distribute parallel for num_teams(2) thread_limit(3) map(from : hashes)
  for (int i = 0; i < 6; ++i) {
    hashes[i] = mix(i);
  }
  for (int i = 0; i < 6; ++i) {
    LC_EXPECT(hashes[i] == 0x123456789LL * (i + 1) * (i % 3 == 1 ? -1 : 1));
  }
  return 0;
}
