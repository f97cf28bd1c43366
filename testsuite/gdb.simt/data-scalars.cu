// One local of each scalar type.
// lc-launch: 1 x 37
#include <lanecheck/simt.h>

#include <cmath>

constexpr int threads = 37;

__global__ void kernel(long long* results) {
  const int id = static_cast<int>(threadIdx.x);
  const bool flag = id % 3 == 0;
  const volatile bool stored_flag = id % 2 == 1;
  const auto letter = static_cast<char>('A' + id);
  const auto tiny = static_cast<signed char>(id - 128);
  const auto byte = static_cast<unsigned char>(255 - id);
  const auto small = static_cast<short>(id - 32768);
  const auto word = static_cast<unsigned short>(65535 - id);
  const auto wide_letter = static_cast<wchar_t>(0x3b1 + id);
  const auto utf16 = static_cast<char16_t>(0x410 + id);
  const auto utf32 = static_cast<char32_t>(0x1f600 + id);
  const int integer = id - 2147483647;
  const unsigned natural = 0xffffffffU - id;
  const long large = -0x100000001L * id;
  const unsigned long size = 0x100000001UL * id;
  const long long huge = id - 0x7fffffffffffffffLL;
  const unsigned long long bits = ~0ULL - id;
  const __int128 vast = (static_cast<__int128>(id + 1) << 64) + 5;
  const float single = 0.25F - static_cast<float>(id);
  const double precise = 1.0 + id * 0x1p-52;
  const float special = id % 2 == 0 ? -INFINITY : NAN;
  // lc-mark: scalars
  // lc-lanes: 1
  // lc-hits: 1
  // lc-value: flag == (tid % 3 == 0)
  // lc-value: stored_flag == tid % 2
  // lc-value: letter == 'A' + tid
  // lc-value: tiny == tid - 128
  // lc-value: byte == 255 - tid
  // lc-value: small == tid - 32768
  // lc-value: word == 65535 - tid
  // lc-value: wide_letter == 0x3b1 + tid
  // lc-value: utf16 == 0x410 + tid
  // lc-value: utf32 == 0x1f600 + tid
  // lc-value: integer == tid - 2147483647
  // lc-value: natural == 0xffffffff - tid
  // lc-value: large == -0x100000001 * tid
  // lc-value: size == 0x100000001 * tid
  // lc-value: huge == tid - 0x7fffffffffffffff
  // lc-value: bits == 0xffffffffffffffff - tid
  // lc-command: print/x vast => 0x240000000000000005 when tid == 35
  // lc-value: single == 0.25f - tid
  // lc-value: precise == 1.0 + tid * 0x1p-52
  // lc-value: special == (tid % 2 ? NAN : -INFINITY)
  results[id] = id;
  results[id] += (flag ? 1 : 0) + letter + tiny + byte + small + word + wide_letter + utf16 + utf32;
  results[id] += static_cast<long long>(integer) + natural + large + static_cast<long>(size);
  results[id] += huge % 0x7fffffffffffffffLL == 0 ? 0 : static_cast<long long>(~bits);
  results[id] += static_cast<long long>(vast >> 64) + static_cast<long long>(vast & 0xff);
  results[id] += static_cast<long long>(4 * single + (precise - 1.0) * 0x1p52);
  results[id] += (special < 0 ? 1 : 0) + (stored_flag ? 1 : 0);
}

long long expected(int id) {
  const int narrow = 'A' + 127 + 32767 + 0x3b1 + 0x410 + 0x1f600 + 4 * id + (id % 3 == 0 ? 1 : 0);
  return narrow + 0x80000000LL + 8;
}

int main() {
  const lanecheck::DeviceArray<long long> results(threads);
  kernel<<<1, threads>>>(results.data());
  return lanecheck::count_wrong(results, expected);
}
