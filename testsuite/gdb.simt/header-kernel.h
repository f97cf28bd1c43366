// A kernel template in a header, as most GPU libraries have them.
#pragma once

#include <lanecheck/witness.h>

enum class Parity : short { even = -2, odd = 7 };

template <typename Number, int Count>
__global__ void accumulate(Number* results, Number step) {
  const int id = static_cast<int>(threadIdx.x);
  const Parity parity = id % 2 == 0 ? Parity::even : Parity::odd;
  Number terms[Count];
  for (int index = 0; index < Count; ++index) {
    terms[index] = step * static_cast<Number>(id + index);
  }
  if (id % 3 != 0) {
    LC_WITNESS(terms, parity, step /* as launched, and not scaled */);
    // lc-lanes: tid % 3 != 0 && hit < 2
    // lc-value: id == tid
    // lc-type: id == const int
    // lc-stack: accumulate
    results[id] = terms[Count - 1] + step * static_cast<Number>(parity);  // lc-mark: in_header
  }
}
