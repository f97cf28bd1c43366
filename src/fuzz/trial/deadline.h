// A time budget.
#pragma once

#include <chrono>

namespace lanecheck::fuzz {

class Deadline {
 public:
  // With 0 seconds it never passes.
  explicit Deadline(double seconds) : seconds_(seconds) {}

  double elapsed() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }
  bool passed() const { return seconds_ > 0 && elapsed() >= seconds_; }

 private:
  double seconds_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace lanecheck::fuzz
