#include "fuzz/generate/policy.h"

namespace lanecheck::fuzz {

int Policy::weight(const Odds& odds) const {
  const int usual = odds.by_generator[recipe_.generator - 1];
  const auto steered = recipe_.steering.find(odds.feature);
  if (recipe_.generator == 1 || steered == recipe_.steering.end()) {
    return usual;
  }
  // Rounded up, so that only 0 switches a feature off.
  return (usual * steered->second + kUsualShare - 1) / kUsualShare;
}

bool Policy::roll(const Odds& chance) {
  const int percent = weight(chance);
  return percent >= 100 || (percent > 0 && random_.percent(percent));
}

const Odds* Policy::choose(std::initializer_list<const Odds*> alternatives) {
  int total = 0;
  for (const Odds* odds : alternatives) {
    total += weight(*odds);
  }
  int left = total == 0 ? 0 : random_.below(total);
  for (const Odds* odds : alternatives) {
    left -= weight(*odds);
    if (left < 0) {
      return odds;
    }
  }
  return nullptr;
}

int Policy::count(const Range& range) {
  const auto [least, most] = range.by_generator[recipe_.generator - 1];
  return least == most ? least : random_.between(least, most);
}

}  // namespace lanecheck::fuzz
