// The witness: a debuggee records its own truth.
//
//     LC_WITNESS(total, cell.weight, row[2]);
//     total += cell.weight;
//
// On each pass, each thread records the values and the hardware's active mask. The kit stops on the
// next line and holds the debugger's view against that record. Needs C++17.
#pragma once

#include <lanecheck/speaker.h>

#include <array>
#include <cstdio>
#include <type_traits>

#if defined(__HIP__)
#include <hip/hip_runtime.h>
#endif
#if defined(__CUDACC__) || defined(__HIP__)
#define LC_WITNESS_FUNCTION __host__ __device__ inline
#else
#define LC_WITNESS_FUNCTION inline
#endif

#if !defined(LC_ON_GPU)
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#endif

#if defined(__CUDACC__) && !defined(__HIP__)
// CUDA's 16-bit floats are classes, and their headers are slow to compile.
struct __half;
struct __nv_bfloat16;
#endif

namespace lanecheck::witness {

using Bits = unsigned long long;
// Not variables, which OpenMP would want mapped.
enum { cells_in_line = 8 };

// What a cell of the record holds. An array stands between kOpen and kClose. A number of 128 bits
// is its lower half as kLowerHalf, and then its upper half. kMore says that the pass goes on in the
// thread's next line.
enum Kind : unsigned { kSigned = 1, kUnsigned, kFloat, kDouble, kOpen, kClose, kLowerHalf, kMore };

// One line of the record: the place, the speaker, the kinds as one hexadecimal digit for each cell,
// the first cell's lowest, and the cells.
#define LC_WITNESS_LINE(pass)                                                                    \
  "lc-witness 1 %d %lld %lld %llx %x %llx %llx %llx %llx %llx %llx %llx %llx %s\n", (pass).line, \
      (pass).who.block, (pass).who.thread, (pass).who.mask, (pass).kinds, (pass).cells[0],       \
      (pass).cells[1], (pass).cells[2], (pass).cells[3], (pass).cells[4], (pass).cells[5],       \
      (pass).cells[6], (pass).cells[7], (pass).file

// The part of one pass that has not been written yet.
struct Pass {
  const char* file;
  int line;
  LcSpeaker who;
  unsigned kinds;
  int count;
  Bits cells[cells_in_line];
};

#if !defined(LC_ON_GPU)
// The kit names a file, so that the record neither mixes with the program's output nor waits in a
// buffer when the program faults. With no kit, the record is printed.
inline const char* record_path() {
  static const char* const path = std::getenv("LANECHECK_WITNESS");
  return path;
}

inline void write_on_host(const Pass& pass) {
  const int users_error = errno;
  const char* path = record_path();
  const int file = path == nullptr ? -1 : open(path, O_WRONLY | O_APPEND | O_CREAT, 0666);
  if (file < 0) {
    printf(LC_WITNESS_LINE(pass));
  } else {
    dprintf(file, LC_WITNESS_LINE(pass));
    close(file);
  }
  errno = users_error;
}

// A GPU can only print, through the host's stdout. If that is written line by line, no other output
// gets into the middle of a record.
__attribute__((constructor(101))) static void keep_lines_whole() {
  if (record_path() != nullptr) {
    setvbuf(stdout, nullptr, _IOLBF, 0);
  }
}
#endif

#if defined(_OPENMP) && !defined(__CUDACC__) && !defined(__HIP__)
#pragma omp declare target
#endif

#if defined(LC_PTX_ON_BOTH_SIDES)
// The GPU's library has nothing for these to link to, so the host fills them in as it starts.
static long (*host_syscall)(long, ...);
static void (*host_write)(const Pass&);

// gcc runs an OpenMP thread as a row of 32 lanes that share one stack, so all of them must work out
// the same answer: the first lane's.
inline LcSpeaker lc_speaker() {
  unsigned block = 0;
  unsigned thread = 0;
  unsigned mask = 0;
  asm volatile(LC_PTX(LC_SPEAKER_ROW_PTX) : "+r"(block), "+r"(thread), "+r"(mask));
  return mask != 0 ? LcSpeaker{block, thread, mask} : LcSpeaker{-1, host_syscall(SYS_gettid), 1};
}
#elif !defined(LC_ON_GPU)
LC_WITNESS_FUNCTION LcSpeaker lc_speaker() { return {-1, syscall(SYS_gettid), 1}; }
#endif

LC_WITNESS_FUNCTION void write_line(Pass& pass) {
#if defined(LC_ON_GPU)
  printf(LC_WITNESS_LINE(pass));
#elif defined(LC_PTX_ON_BOTH_SIDES)
  if (pass.who.block < 0) {
    host_write(pass);
  } else {
    printf(LC_WITNESS_LINE(pass));
  }
#else
  write_on_host(pass);
#endif
  pass.kinds = 0;
  pass.count = 0;
}

LC_WITNESS_FUNCTION void add_cell(Pass& pass, unsigned kind, Bits bits) {
  if (pass.count == cells_in_line) {
    // The last cell makes room for kMore, and starts the next line.
    const unsigned last_kind = pass.kinds >> (4 * (cells_in_line - 1));
    pass.kinds ^= (last_kind ^ kMore) << (4 * (cells_in_line - 1));
    write_line(pass);
    pass.cells[pass.count++] = pass.cells[cells_in_line - 1];
    pass.kinds = last_kind;
  }
  pass.cells[pass.count] = bits;
  pass.kinds |= kind << (4 * pass.count++);
}

// For an array, its elements' type and their number.
template <typename Value>
struct Elements {};
template <typename Element, std::size_t Count>
struct Elements<Element[Count]> {
  using Type = Element;
  enum { count = Count };
};
template <typename Element, std::size_t Count>
struct Elements<std::array<Element, Count>> : Elements<Element[Count]> {};

template <typename Value, typename = void>
struct IsArray : std::false_type {};
template <typename Value>
struct IsArray<Value, std::void_t<typename Elements<Value>::Type>> : std::true_type {};

// C++17 does not count the floats of 16 bits as floating-point types.
template <typename Value>
struct IsShortFloat : std::false_type {};
#if defined(__CUDACC__) && !defined(__HIP__)
template <>
struct IsShortFloat<__half> : std::true_type {};
template <>
struct IsShortFloat<__nv_bfloat16> : std::true_type {};
#elif defined(__FLT16_MAX__)
template <>
struct IsShortFloat<_Float16> : std::true_type {};
#endif

template <typename Value>
LC_WITNESS_FUNCTION void add(Pass& pass, const Value& value) {
  if constexpr (IsArray<Value>::value) {
    // The members of std::array cannot be called on a GPU.
    const auto* elements = reinterpret_cast<const typename Elements<Value>::Type*>(&value);
    add_cell(pass, kOpen, 0);
    for (int index = 0; index < Elements<Value>::count; ++index) {
      add<std::remove_cv_t<typename Elements<Value>::Type>>(pass, elements[index]);
    }
    add_cell(pass, kClose, 0);
  } else if constexpr (std::is_enum_v<Value>) {
    add(pass, static_cast<std::underlying_type_t<Value>>(value));
  } else if constexpr (IsShortFloat<Value>::value) {
    add(pass, static_cast<float>(value));
  } else if constexpr (std::is_floating_point_v<Value>) {
    const auto wide = static_cast<double>(value);
    Bits bits = 0;
    __builtin_memcpy(&bits, &wide, sizeof wide);
    add_cell(pass, sizeof(Value) == sizeof(float) ? kFloat : kDouble, bits);
  } else if constexpr (std::is_pointer_v<Value>) {
    add_cell(pass, kUnsigned, reinterpret_cast<Bits>(value));
  } else if constexpr (std::is_class_v<Value> || std::is_union_v<Value> ||
                       !std::is_convertible_v<Value, Bits>) {
    static_assert(sizeof(Value) == 0,
                  "LC_WITNESS takes numbers, enums, pointers and arrays of them: name the members");
  } else {
    const unsigned kind = static_cast<Value>(-1) < Value{} ? kSigned : kUnsigned;
    if constexpr (sizeof(Value) > sizeof(Bits)) {
      add_cell(pass, kLowerHalf, static_cast<Bits>(value));
      add_cell(pass, kind, static_cast<Bits>(value >> 64));
    } else {
      add_cell(pass, kind, static_cast<Bits>(value));
    }
  }
}

// A scalar is passed by value: to take its address would move it out of its register.
template <typename Value>
using Argument = std::conditional_t<IsArray<Value>::value, const Value&, Value>;

template <typename... Values>
struct Recorder {
  // Never inlined, so that no part of it counts as the caller's next line.
  __attribute__((noinline)) LC_WITNESS_FUNCTION static void record(const char* file, int line,
                                                                   Argument<Values>... values) {
    Pass pass = {file, line, lc_speaker(), 0, 0, {}};
    (add<Values>(pass, values), ...);
    write_line(pass);
  }
};

template <typename Value>
using Plain = std::conditional_t<std::is_function_v<Value>, Value*, std::remove_cv_t<Value>>;

// Only the type of these is used. To gcc, even a reference that is never bound takes a variable's
// address, so the first is chosen only where there is an array.
template <typename... Values, typename = std::enable_if_t<(IsArray<Plain<Values>>::value || ...)>>
LC_WITNESS_FUNCTION Recorder<Plain<Values>...> recorder_for(int /*better*/,
                                                            const Values&... /*values*/) {
  return {};
}
template <typename... Values>
LC_WITNESS_FUNCTION Recorder<Values...> recorder_for(long /*worse*/, Values... /*values*/) {
  return {};
}

#if defined(_OPENMP) && !defined(__CUDACC__) && !defined(__HIP__)
#pragma omp end declare target
#endif

#if defined(LC_PTX_ON_BOTH_SIDES)
__attribute__((constructor(101))) static void find_host_functions() {
  host_syscall = syscall;
  host_write = write_on_host;
}
#endif

}  // namespace lanecheck::witness

#define LC_WITNESS(...)                                                                    \
  decltype(::lanecheck::witness::recorder_for(0, __VA_ARGS__))::record(__FILE__, __LINE__, \
                                                                       __VA_ARGS__)
