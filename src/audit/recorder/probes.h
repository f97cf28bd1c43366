// The host's probes in the copy of an optimized program. See include/lanecheck/audit-watch.h.
#pragma once

namespace lanecheck::recorder {

// PATH has a line for each watch, in their order: PROBE THREAD BITS. Returns whether there is any.
bool read_watches(const char* path);

// As lc_audit_watch does, but returns -1 once the probe looks in no thread any more.
int watch(const char* kind, int probe, int thread, int call, unsigned long long bits);

// Notes the digest of all that each probe has seen.
void note_digests();

// Adds a line to the record.
void note(const char* kind, int site, long long thread, int slot, unsigned long long bits);

}  // namespace lanecheck::recorder
