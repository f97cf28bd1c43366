// What the second build of `lanecheck audit` records with. It comes before the first line of a
// user's file, so it must be C as well as C++, and must not include a header of the C library.
//
// The kit defines these first:
//   LC_AUDIT_SITES    how many sites and other marks there are
//   LC_AUDIT_WARPS    the warps that the debugger has shown, by site, and a last one of no site
//   LC_AUDIT_PLACES   for each site, its first warp, and how many passes of lanes are to come; for
//                     each probe, its first watch and their count
//   LC_AUDIT_PROBES   the number of the first probe, which is above those of the sites and marks
//   LC_AUDIT_WATCHES  the GPU's watches, if it has any
#pragma once

#if defined(__HIP__)
#include <hip/hip_runtime.h>
#endif
#include <lanecheck/audit-recorder.h>
#include <lanecheck/speaker.h>

#if defined(__CUDACC__) || defined(__HIP__)
#include <stdio.h>
#define LC_AUDIT_KERNELS
#define LC_AUDIT_DATA __attribute__((unused)) static __device__
#else
#define LC_AUDIT_DATA __attribute__((unused)) static
#endif
#define LC_AUDIT_FUNCTION LC_SPEAKER_FUNCTION

#if defined(_OPENMP) && !defined(LC_AUDIT_KERNELS)
#pragma omp declare target
#endif

#if defined(LC_AUDIT_KERNELS) || defined(LC_ON_GPU)
#include <lanecheck/audit-device.h>
#endif

#if defined(__clang__) && defined(_OPENMP) && !defined(LC_AUDIT_KERNELS)
// clang cannot link a file's own variables under unified_shared_memory, but it can a function's.
typedef struct {
  const LcAuditRecorder* found;
  char is_closed[LC_AUDIT_SITES];
} LcAuditState;
LC_AUDIT_FUNCTION __attribute__((always_inline)) LcAuditState* lc_audit_state(void) {
  static LcAuditState state;
  return &state;
}
#define lc_audit_found (lc_audit_state()->found)
#define lc_audit_is_closed (lc_audit_state()->is_closed)
#else
__attribute__((used)) static const LcAuditRecorder* lc_audit_found;
__attribute__((used)) static char lc_audit_is_closed[LC_AUDIT_SITES];
#endif

#if !defined(LC_ON_GPU) || defined(LC_AUDIT_KERNELS)
// This has another name here, so that no declaration of the user's can clash with it.
void* lc_audit_find(void*, const char*) __asm__("dlsym");

// gcc compiles the host's text for a GPU too, where there is no dlsym, so there only a constructor
// may look.
#if defined(__clang__) || defined(LC_AUDIT_KERNELS)
static const LcAuditRecorder* lc_audit_host(void) {
  if (!lc_audit_found) {
    lc_audit_found = (const LcAuditRecorder*)lc_audit_find(0, "lanecheck_recorder");
  }
  return lc_audit_found;
}
#else
#define LC_AUDIT_NEEDS_CONSTRUCTOR
#define lc_audit_host() lc_audit_found
#endif
#endif

#if !defined(LC_ON_GPU)
LC_AUDIT_FUNCTION int lc_audit_arrive(int site, const char* instance) {
  const int answer = lc_audit_host() ? lc_audit_found->arrive(site, instance) : -1;
  if (answer < 0) {
    lc_audit_is_closed[site] = 1;
  }
  return answer > 0;
}

LC_AUDIT_FUNCTION __attribute__((always_inline)) int lc_audit_is_open(int site) {
  return !lc_audit_is_closed[site];
}

LC_AUDIT_FUNCTION void lc_audit_write(const char* kind, int site, int slot,
                                      unsigned long long bits) {
  if (site < LC_AUDIT_PROBES) {
    lc_audit_found->write(kind, site, slot, bits);
  } else if (!lc_audit_host() || lc_audit_found->watch(kind, site, slot, bits) < 0) {
    lc_audit_is_closed[site] = 1;
  }
}

LC_AUDIT_FUNCTION int lc_audit_call(void) { return lc_audit_host() ? lc_audit_found->call() : 0; }

LC_AUDIT_FUNCTION void lc_audit_leave(void) { lc_audit_found->leave(); }

LC_AUDIT_FUNCTION void lc_audit_launch(int site, int passes) {
  if (lc_audit_host()) {
    lc_audit_found->launch(site, passes);
  }
}

#define lc_audit_is_unmarked lc_audit_is_open

LC_AUDIT_FUNCTION int lc_audit_mark(int site) {
  lc_audit_is_closed[site] = 1;
  if (lc_audit_host()) {
    lc_audit_write("ran", site, 0, 0);
  }
  return 0;
}

LC_AUDIT_FUNCTION void lc_audit_fill(void* start, unsigned long size) {
  if (lc_audit_host()) {
    lc_audit_found->fill(start, size);
  }
}
#endif

LC_AUDIT_FUNCTION void lc_audit_signed(int site, int slot, long long value) {
  lc_audit_write("signed", site, slot, (unsigned long long)value);
}

LC_AUDIT_FUNCTION void lc_audit_unsigned(int site, int slot, unsigned long long value) {
  lc_audit_write("unsigned", site, slot, value);
}

LC_AUDIT_FUNCTION unsigned long long lc_audit_bits(double value) {
  union {
    double real;
    unsigned long long bits;
  } both;
  both.real = value;
  return both.bits;
}

LC_AUDIT_FUNCTION void lc_audit_float(int site, int slot, float value) {
  lc_audit_write("float", site, slot, lc_audit_bits((double)value));
}

LC_AUDIT_FUNCTION void lc_audit_double(int site, int slot, double value) {
  lc_audit_write("double", site, slot, lc_audit_bits(value));
}

#if defined(__cplusplus)
// Each file has its own state, so the linker must not merge these with those of another.
namespace {
// Says how to record a value of a type, which in a template may be no number at all.
template <typename Value, bool IsEnum = __is_enum(Value)>
struct LcAuditType {
  LC_AUDIT_FUNCTION void record(int, int, const Value&) {}
};
template <typename Value>
struct LcAuditType<Value, true> {
  LC_AUDIT_FUNCTION void record(int site, int slot, Value value) {
    LcAuditType<__underlying_type(Value)>::record(site, slot, (__underlying_type(Value))value);
  }
};
#define LC_AUDIT_TYPE(Type, how)                                    \
  template <>                                                       \
  struct LcAuditType<Type, false> {                                 \
    LC_AUDIT_FUNCTION void record(int site, int slot, Type value) { \
      lc_audit_##how(site, slot, value);                            \
    }                                                               \
  };
LC_AUDIT_TYPE(bool, signed)
LC_AUDIT_TYPE(char, signed)
LC_AUDIT_TYPE(signed char, signed)
LC_AUDIT_TYPE(short, signed)
LC_AUDIT_TYPE(int, signed)
LC_AUDIT_TYPE(long, signed)
LC_AUDIT_TYPE(long long, signed)
LC_AUDIT_TYPE(unsigned char, unsigned)
LC_AUDIT_TYPE(unsigned short, unsigned)
LC_AUDIT_TYPE(unsigned, unsigned)
LC_AUDIT_TYPE(unsigned long, unsigned)
LC_AUDIT_TYPE(unsigned long long, unsigned)
LC_AUDIT_TYPE(float, float)
LC_AUDIT_TYPE(double, double)
}  // namespace

// A number is passed by value, since a constant or a bit-field may have no address.
template <typename Value>
LC_AUDIT_FUNCTION void lc_audit_number(int site, int slot, Value value) {
  LcAuditType<Value>::record(site, slot, value);
}

template <typename Value>
LC_AUDIT_FUNCTION void lc_audit_any(int site, int slot, const Value& value) {
  LcAuditType<Value>::record(site, slot, value);
}

// Only what has no constructor starts unset.
template <typename Value>
LC_AUDIT_FUNCTION void lc_audit_unset(Value& value) {
  if (__is_trivial(Value)) {
    lc_audit_fill((void*)&reinterpret_cast<const volatile char&>(value), sizeof value);
  }
}

#define LC_AUDIT_NUMBER lc_audit_number
#define LC_AUDIT_ANY lc_audit_any
#define LC_AUDIT_UNSET lc_audit_unset
#else
#define LC_AUDIT_NUMBER(site, slot, value)                        \
  (__extension__ _Generic((value) + 0, float                      \
                          : lc_audit_float, double                \
                          : lc_audit_double, unsigned long        \
                          : lc_audit_unsigned, unsigned long long \
                          : lc_audit_unsigned, default            \
                          : lc_audit_signed))(site, slot, value)
#define LC_AUDIT_UNSET(name) lc_audit_fill((void*)&(name), sizeof(name))
#endif

#if defined(_OPENMP) && !defined(LC_AUDIT_KERNELS)
#pragma omp end declare target
#endif

#if defined(LC_AUDIT_NEEDS_CONSTRUCTOR)
__attribute__((constructor(101))) static void lc_audit_start(void) {
  lc_audit_found = (const LcAuditRecorder*)lc_audit_find(0, "lanecheck_recorder");
}
#elif defined(LC_AUDIT_KERNELS)
__attribute__((constructor(101))) static void lc_audit_start(void) {
  if (lc_audit_host()) {
    lc_audit_found->enrol(lc_audit_tell);
  }
}
#endif

// An expression that is always 0, and notes that SITE has run.
#define LC_AUDIT_MARK(site) (lc_audit_is_unmarked(site) && lc_audit_mark(site))

// An expression that is always 0. The other arguments are uses of LC_AUDIT_NUMBER and LC_AUDIT_ANY.
#define LC_AUDIT_SITE(site, ...)                                           \
  (lc_audit_is_open(site) && lc_audit_arrive(site, __PRETTY_FUNCTION__) && \
   (__VA_ARGS__, lc_audit_leave(), 0))

// An expression of no value, which shows a probe the VALUE in CALL. HOW is NUMBER or ANY.
#define LC_AUDIT_PROBE(probe, how, call, value) \
  (void)(lc_audit_is_open(probe) && (LC_AUDIT_##how(probe, call, value), 0))
#define LC_AUDIT_CALL lc_audit_call
