// What an audit's recording build, and the library that it loads on the host, have in common.
//
// The record has a line for each pass, and after it one for each of that thread's values:
//   pass SITE BLOCK THREAD WINDOW PASS HIT IS_ALONE INSTANCE
//   signed|unsigned|float|double SITE BLOCK THREAD SLOT BITS
// Code at which the debugger has not stopped only notes, once, that it has run:
//   ran SITE BLOCK THREAD 0 0
// Each new thread of the host has a line too:
//   born 0 -1 THREAD PARENT 0
// A probe of audit-watch.h has these, where it has seen a watched value or its first one, at some
// counts of values, and when it has stopped looking:
//   signed|unsigned|float|double PROBE BLOCK THREAD CALL BITS
//   digest PROBE BLOCK THREAD COUNT BITS
//   full PROBE BLOCK THREAD 0 0
// PASS counts within the window and HIT within the run. On the host, BLOCK is -1. INSTANCE is the
// address of the function's name, which tells the instances of a template apart.
#pragma once

#define LC_AUDIT_PASS_LINE "lc-witness 1 0 pass %d %lld %lld %d %d %lld %d %llx\n"
#define LC_AUDIT_VALUE_LINE "lc-witness 1 0 %s %d %lld %lld %d %llx\n"

typedef struct {
  // Returns 1 if the calling thread is to record its values, and -1 once no thread will be.
  int (*arrive)(int site, const char* instance);
  void (*write)(const char* kind, int site, int slot, unsigned long long bits);
  // Shows a probe a value. Returns -1 once that looks no more.
  int (*watch)(const char* kind, int probe, int call, unsigned long long bits);
  // A number for a new call in the calling thread.
  int (*call)(void);
  // Follows the last value of a pass.
  void (*leave)(void);
  // Counts a pass over a statement that launches a kernel, which may open a window. The
  // debugger has stopped at the first PASSES of them.
  void (*launch)(int site, int passes);
  // TELL is called with each new window, and the run's number.
  void (*enrol)(void (*tell)(int window, int run));
  void (*fill)(void* start, unsigned long size);
  // Keeps the ANSWER to a QUERY about a kernel, or replaces it by the one that was kept.
  void (*answer)(const char* query, void* answer, unsigned long size);
} LcAuditRecorder;
