#include "audit/recorder/probes.h"

#include <atomic>
#include <cstdio>

#define LC_AUDIT_FUNCTION static
#define LC_AUDIT_PRINT(format, kind, probe, block, thread, call, bits) \
  lanecheck::recorder::note(kind, probe, thread, call, bits)
#include <lanecheck/audit-watch.h>

namespace lanecheck::recorder {
namespace {

// lib/audit/optimized/probes.tcl keeps below this.
constexpr int kMostWatches = 1 << 20;

struct Probe {
  LcAuditWatch *first, *end;
  std::atomic<int> open_threads;
};

LcAuditWatch watches[kMostWatches];
Probe probes[2 * kMostWatches];
int last_probe;

}  // namespace

bool read_watches(const char* path) {
  std::FILE* list = path == nullptr ? nullptr : std::fopen(path, "r");
  if (list == nullptr) {
    return false;
  }
  int number = 0;
  for (LcAuditWatch& own : watches) {
    // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): the kit has written these.
    if (std::fscanf(list, "%d %lld %llx", &number, &own.thread, &own.bits) != 3 || number <= 0 ||
        number >= 2 * kMostWatches) {
      break;
    }
    own.block = -1;
    Probe& probe = probes[last_probe = number];
    probe.first = probe.first == nullptr ? &own : probe.first;
    probe.open_threads += probe.first == &own || probe.end[-1].thread != own.thread ? 1 : 0;
    probe.end = &own + 1;
  }
  std::fclose(list);
  return last_probe > 0;
}

int watch(const char* kind, int number, int thread, int call, unsigned long long bits) {
  if (number > last_probe || probes[number].open_threads == 0) {
    return -1;
  }
  Probe& probe = probes[number];
  const int count = lc_audit_watch(probe.first, probe.end, -1, thread, kind, number, call, bits);
  if (count == kLcAuditMostValues) {
    --probe.open_threads;
  }
  return count;
}

void note_digests() {
  for (int number = 0; number <= last_probe; ++number) {
    for (const LcAuditWatch* own = probes[number].first; own != probes[number].end; ++own) {
      if (own->count > 2) {
        note("digest", number, own->thread, own->count, own->digest);
      }
    }
  }
}

}  // namespace lanecheck::recorder
