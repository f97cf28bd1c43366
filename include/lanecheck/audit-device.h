// The part of audit.h that records on a GPU, where it can only print.
#pragma once

#if !defined(LC_AUDIT_KERNELS) && defined(__cplusplus)
extern "C" int printf(const char*, ...);
#elif !defined(LC_AUDIT_KERNELS)
int printf(const char*, ...);
#endif

// The first PASSES in WINDOW of these LANES are recorded.
typedef struct {
  int site, window, passes;
  long long block, first;
  unsigned long long lanes;
} LcAuditWarp;

// Once no passes are LEFT, the site costs a thread almost nothing.
typedef struct {
  int first_warp, left;
} LcAuditPlace;

LC_AUDIT_DATA LcAuditWarp lc_audit_warps[] = LC_AUDIT_WARPS;
LC_AUDIT_DATA LcAuditPlace lc_audit_places[LC_AUDIT_SITES] = LC_AUDIT_PLACES;
LC_AUDIT_DATA int lc_audit_hits[sizeof lc_audit_warps / sizeof(LcAuditWarp)][64];
LC_AUDIT_DATA int lc_audit_passes[sizeof lc_audit_warps / sizeof(LcAuditWarp)][64];
#if defined(LC_AUDIT_WATCHES)
#define LC_AUDIT_PRINT printf
#include <lanecheck/audit-watch.h>
LC_AUDIT_DATA LcAuditWatch lc_audit_watches[] = LC_AUDIT_WATCHES;
#endif
// The window, and the run's number. OpenMP has no launches at which the host could tell them.
LC_AUDIT_DATA int lc_audit_told[2] = {0, 1};

#if defined(LC_AUDIT_KERNELS)
static void lc_audit_tell(int window, int run) {
  const int told[2] = {window, run};
#if defined(__HIP__)
  (void)hipMemcpyToSymbol(HIP_SYMBOL(lc_audit_told), told, sizeof told);
#else
  const bool had_error = cudaPeekAtLastError() != cudaSuccess;
  cudaMemcpyToSymbol(lc_audit_told, told, sizeof told);
  if (!had_error) {
    cudaGetLastError();
  }
#endif
}
#endif

// With nvcc -G and the barrier of cooperative groups, a block has computed wrong results when one
// of its lanes was held up by printing. With the barrier of __syncthreads it has not.
#if defined(__CUDACC_DEBUG__) && !defined(__clang__)
__attribute__((unused)) static __device__ __noinline__ void lc_audit_barrier(unsigned id) {
  asm volatile("bar.sync %0;" : : "r"(id) : "memory");
}
#define __barrier_sync lc_audit_barrier
#endif

#if defined(LC_ON_GPU)
#if defined(__clang__)
#define LC_AUDIT_CLOCK() __builtin_readcyclecounter()
#define LC_AUDIT_COUNT_DOWN(number) __atomic_fetch_sub(&(number), 1, __ATOMIC_RELAXED)
#else
#define LC_AUDIT_CLOCK() clock64()
#define LC_AUDIT_COUNT_DOWN(number) atomicSub(&(number), 1)
#endif

// The threads of a grid that a kernel has launched have the same indices as their parent's.
LC_AUDIT_FUNCTION int lc_audit_is_in_child(void) {
  long long grid = 0;
#if defined(__CUDA_ARCH__)
  asm("mov.u64 %0, %%gridid;" : "=l"(grid));
#endif
  return grid < 0;
}

// In every other run a recorded warp is held up, as under a debugger, so that a race shows.
LC_AUDIT_FUNCTION void lc_audit_dawdle(void) {
  const unsigned long long start = LC_AUDIT_CLOCK();
  while (lc_audit_told[1] % 2 != 0 && LC_AUDIT_CLOCK() - start < 200000) {
  }
}

// A lane's very first pass is always recorded, so that the kit knows whether it ever comes.
LC_AUDIT_FUNCTION int lc_audit_arrive(int site, const char* instance) {
  const LcSpeaker who = lc_speaker();
  int index = lc_audit_places[site].first_warp;
  int is_wanted = 0;
  if (lc_audit_is_in_child()) {
    return 0;
  }
  for (; lc_audit_warps[index].site == site; ++index) {
    const LcAuditWarp* warp = &lc_audit_warps[index];
    const long long lane = who.thread - warp->first;
    if (who.block == warp->block && lane >= 0 && lane < 64 && (warp->lanes >> lane & 1) != 0) {
      const long long hit = lc_audit_hits[index][lane]++;
      if (warp->window == lc_audit_told[0] && lc_audit_passes[index][lane] < warp->passes) {
        is_wanted = 1 + lc_audit_passes[index][lane]++;
        LC_AUDIT_COUNT_DOWN(lc_audit_places[site].left);
        printf(LC_AUDIT_PASS_LINE, site, who.block, who.thread, warp->window, is_wanted - 1, hit, 0,
               (unsigned long long)instance);
      } else if (hit == 0) {
        printf(LC_AUDIT_PASS_LINE, site, who.block, who.thread, -1, 0, hit, 0, 0ULL);
      }
    }
  }
  if (is_wanted == 1) {
    lc_audit_dawdle();
  }
  return is_wanted;
}

LC_AUDIT_FUNCTION __attribute__((always_inline)) int lc_audit_is_open(int site) {
  return lc_audit_places[site].left > 0;
}

LC_AUDIT_FUNCTION void lc_audit_write(const char* kind, int site, int slot,
                                      unsigned long long bits) {
  const LcSpeaker who = lc_speaker();
#if defined(LC_AUDIT_WATCHES)
  if (site >= LC_AUDIT_PROBES) {
    LcAuditWatch* first = lc_audit_watches + lc_audit_places[site].first_warp;
    if (lc_audit_watch(first, first + lc_audit_places[site].left, who.block, who.thread, kind, site,
                       slot, bits) == 1) {
      lc_audit_dawdle();
    }
    return;
  }
#endif
  printf(LC_AUDIT_VALUE_LINE, kind, site, who.block, who.thread, slot, bits);
}

// Two calls in one thread never start at the same tick.
LC_AUDIT_FUNCTION int lc_audit_call(void) { return (int)(LC_AUDIT_CLOCK() & 0x3fffffff) + 1; }

LC_AUDIT_FUNCTION void lc_audit_leave(void) {}

LC_AUDIT_FUNCTION void lc_audit_launch(int site, int passes) { (void)site, (void)passes; }

// A mark has no passes to record, so its count starts at 0. One thread takes it below that.
LC_AUDIT_FUNCTION __attribute__((always_inline)) int lc_audit_is_unmarked(int site) {
  return lc_audit_places[site].left == 0;
}

LC_AUDIT_FUNCTION int lc_audit_mark(int site) {
  if (LC_AUDIT_COUNT_DOWN(lc_audit_places[site].left) == 0) {
    lc_audit_write("ran", site, 0, 0);
  }
  return 0;
}

// Gives an unset local bytes that differ from run to run, and so does whatever is worked out from
// it.
LC_AUDIT_FUNCTION void lc_audit_fill(void* start, unsigned long size) {
  const unsigned long long pattern = LC_AUDIT_CLOCK() * 0x9e3779b97f4a7c15ULL;
  unsigned long index = 0;
  for (; lc_audit_told[1] != 0 && index < size && index < 128; ++index) {
    ((unsigned char*)start)[index] = (unsigned char)(pattern >> (56 - index % 4 * 8));
  }
}
#endif
