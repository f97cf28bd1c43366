// How the copy of an optimized program finds out whether a variable ever has a value that the
// debugger has shown. The host's recorder and the GPU's code both use this.
//
// A probe is one expression at one place of the program. Its watches are ordered by block, thread
// and bits. The includer defines LC_AUDIT_FUNCTION and LC_AUDIT_PRINT.
#pragma once

#include <lanecheck/audit-recorder.h>

// A thread's first watch also counts and digests all the values that the probe sees in that thread.
typedef struct {
  long long block, thread;
  unsigned long long bits;
  int calls, last_call, count;
  unsigned long long digest;
} LcAuditWatch;

enum { kLcAuditMostValues = 1 << 20, kLcAuditMostCalls = 16 };

// The first of the watches from FIRST up to END that does not come before the given one.
LC_AUDIT_FUNCTION LcAuditWatch* lc_audit_search(LcAuditWatch* first, LcAuditWatch* end,
                                                long long block, long long thread,
                                                unsigned long long bits) {
  while (first != end) {
    LcAuditWatch* middle = first + (end - first) / 2;
    if (middle->block != block     ? middle->block < block
        : middle->thread != thread ? middle->thread < thread
                                   : middle->bits < bits) {
      first = middle + 1;
    } else {
      end = middle;
    }
  }
  return first;
}

// Shows a PROBE's watches a value. Returns how many it has seen in this thread, or 0 if it does not
// look. The call 0 stands for any.
LC_AUDIT_FUNCTION int lc_audit_watch(LcAuditWatch* first, LcAuditWatch* end, long long block,
                                     long long thread, const char* kind, int probe, int call,
                                     unsigned long long bits) {
  LcAuditWatch* own = lc_audit_search(first, end, block, thread, 0);
  if (own == end || own->block != block || own->thread != thread ||
      own->count == kLcAuditMostValues) {
    return 0;
  }
  // A float or a double that is no number has many forms.
  if (kind[0] != 's' && kind[0] != 'u' && bits << 1 > 0xffe0000000000000ULL) {
    bits = 0x7ff8000000000000ULL;
  }
  own->digest = (own->digest ^ bits ^ bits >> 32) * 0x100000001b3ULL + 1;
  if (++own->count == kLcAuditMostValues) {
    LC_AUDIT_PRINT(LC_AUDIT_VALUE_LINE, "full", probe, block, thread, 0, 0ULL);
  } else if (own->count > 1 && (own->count & (own->count - 1)) == 0) {
    LC_AUDIT_PRINT(LC_AUDIT_VALUE_LINE, "digest", probe, block, thread, own->count, own->digest);
  }
  LcAuditWatch* same = lc_audit_search(own, end, block, thread, bits);
  if (same != end && same->block == block && same->thread == thread && same->bits == bits) {
    if (same->calls == 0 || (same->last_call != call && same->last_call != 0)) {
      same->last_call = ++same->calls > kLcAuditMostCalls ? 0 : call;
      LC_AUDIT_PRINT(LC_AUDIT_VALUE_LINE, kind, probe, block, thread, same->last_call, bits);
    }
  } else if (own->count == 1) {
    LC_AUDIT_PRINT(LC_AUDIT_VALUE_LINE, kind, probe, block, thread, call, bits);
  }
  return own->count;
}
