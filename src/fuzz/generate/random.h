// Seeded choices that are the same on every machine.
#pragma once

#include <cstdint>
#include <random>
#include <vector>

namespace lanecheck::fuzz {

// The standard fixes the engine's output but not its distributions', so none is used. Nor does it
// fix the order of a call's arguments: draw in separate statements, or within braces.
class Random {
 public:
  Random(std::uint64_t seed, std::uint64_t stream) {
    std::seed_seq sequence{seed, seed >> 32U, stream, stream >> 32U};
    engine_.seed(sequence);
  }

  int below(std::size_t bound) { return static_cast<int>(engine_() % bound); }
  int between(int least, int most) { return least + below(most - least + 1); }
  bool percent(int chance) { return below(100) < chance; }

  template <typename Item>
  Item pick(const std::vector<Item>& items) {
    return items[below(items.size())];
  }

  template <typename Item>
  void shuffle(std::vector<Item>& items) {
    for (std::size_t left = items.size(); left > 1; --left) {
      std::swap(items[left - 1], items[below(left)]);
    }
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace lanecheck::fuzz
