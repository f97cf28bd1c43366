// Functions with one version for the device, built on its instructions, and a twin for the host.
#include <lanecheck/expect.h>
#include <lanecheck/ptx.h>

using Bits = unsigned long long;

#pragma omp declare target
int device_popcount(Bits bits) {
  const int ones = __builtin_popcountll(bits);
  return ones;  // lc-mark: device_popcount
}

int device_first_set(Bits bits) {
  const int position = __builtin_ffsll(static_cast<long long>(bits));
  return position;  // lc-mark: device_first_set
}

int device_first_set_32(int bits) {
  const int position = __builtin_ffs(bits);
  return position;  // lc-mark: device_first_set_32
}

Bits device_ballot(int vote) {
#if defined(__AMDGCN__)
  const Bits voters = __builtin_amdgcn_uicmp(vote, 0, 33);  // 33 compares for "not equal"
#else
  unsigned voters = vote != 0;
#if defined(LC_PTX)
  asm volatile(LC_PTX(".reg .pred yes; .reg .b32 active; setp.ne.u32 yes, %0, 0;\n"
                      "activemask.b32 active; vote.sync.ballot.b32 %0, yes, active;")
               : "+r"(voters));
#endif
#endif
  return voters;  // lc-mark: device_ballot
}

#pragma omp declare variant(device_popcount) match(device = {kind(nohost)})
int popcount(Bits bits) {
  int ones = 0;
  for (Bits rest = bits; rest != 0; rest &= rest - 1) {
    ++ones;
  }
  return ones;  // lc-mark: popcount
}

#pragma omp declare variant(device_first_set) match(device = {kind(nohost)})
int first_set(Bits bits) {
  int position = 0;
  for (Bits rest = bits & -bits; rest != 0; rest >>= 1) {
    ++position;
  }
  return position;  // lc-mark: first_set
}

#pragma omp declare variant(device_first_set_32) match(device = {kind(nohost)})
int first_set_32(int bits) {
  int position = bits == 0 ? 0 : 1;
  while (position != 0 && (bits >> (position - 1) & 1) == 0) {
    ++position;
  }
  return position;  // lc-mark: first_set_32
}

#pragma omp declare variant(device_ballot) match(device = {kind(nohost)})
Bits ballot(int vote) {
  const Bits voters = vote != 0;
  return voters;  // lc-mark: ballot
}

Bits shift(Bits bits, int distance) {
  const Bits shifted = bits << distance;
  return shifted;  // lc-mark: shift
}
#pragma omp end declare target

struct Results {
  int ones;
  int first;
  int first_32;
  Bits voters;
  Bits shifted;
};

int main() {
  const Bits pattern = 0xf0e1d2c300000000;
  const int narrow = 0x5a00;
  Results device = {};
#pragma omp target map(tofrom : device)
  {
    device.ones = popcount(pattern);
    device.first = first_set(pattern);
    device.first_32 = first_set_32(narrow);
  }
#pragma omp target parallel num_threads(2) map(tofrom : device)
#pragma omp single
  {
    device.voters = ballot(1);
    device.shifted = shift(0xb, 60);
  }
  LC_EXPECT(device.shifted == 0xb000000000000000);  // lc-mark: returned
  LC_EXPECT(device.ones == popcount(pattern));
  LC_EXPECT(device.first == first_set(pattern));
  LC_EXPECT(device.first_32 == first_set_32(narrow));
  LC_EXPECT(device.voters >= ballot(1));
  return 0;
}
