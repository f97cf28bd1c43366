// map(to), map(tofrom) and map(from), first over malloc's memory and then over pinned memory.
#include <lanecheck/expect.h>
#include <sys/mman.h>

#include <cstdlib>

#if defined(PINNED_BY_CUDA)
// Declared here, because CUDA's headers turn some offload compilers away.
extern "C" int cudaMallocHost(void** memory, std::size_t bytes);
#endif

constexpr int count = 3;
constexpr std::size_t bytes = sizeof(int) * 3 * count;

// The host's copies, which a debugger can name wherever it stops.
int* host_sent;
int* host_updated;
int* host_fetched;

#pragma omp declare target
int combine(int i, int* sent, int* updated, int* fetched) {
  fetched[i] = sent[i] + updated[i];
  updated[i] += 500;
  sent[i] = -sent[i];
  return i + 1;  // lc-mark: combined
}
#pragma omp end declare target

int* allocate_pinned() {
  void* memory = nullptr;
#if defined(PINNED_BY_CUDA)
  LC_EXPECT(cudaMallocHost(&memory, bytes) == 0);
#else
  memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  LC_EXPECT(memory != MAP_FAILED && mlock(memory, bytes) == 0);
#endif
  return static_cast<int*>(memory);
}

void offload(int* memory, int base) {
  int* sent = host_sent = memory;
  int* updated = host_updated = sent + count;
  int* fetched = host_fetched = updated + count;
  for (int i = 0; i < count; ++i) {
    sent[i] = base + i;
    updated[i] = 2 * (base + i);
    fetched[i] = -1;
  }
// clang-format off
#pragma omp target map(to : sent [0:count]) map(tofrom : updated [0:count]) \
    map(from : fetched [0:count])
  // clang-format on
  {
    int i = 0;
    while (i < count) {
      i = combine(i, sent, updated, fetched);  // lc-mark: in_region
    }
  }
  int right = 0;  // lc-mark: returned
  for (int i = 0; i < count; ++i) {
    right += updated[i] == 2 * (base + i) + 500 && fetched[i] == 3 * (base + i);
  }
  LC_EXPECT(right == count);
}

int main() {
  int* pinned = allocate_pinned();
  int* pageable = static_cast<int*>(std::malloc(bytes));
  LC_EXPECT(pageable != nullptr);
  offload(pageable, 10);
  offload(pinned, 20);
  std::free(pageable);
  return 0;
}
