// What a campaign is asked to do, and what this machine makes of that.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "fuzz/generate/program.h"
#include "results/driver.h"

namespace lanecheck::fuzz {

struct FuzzOptions {
  DriverOptions driver;
  std::string out, model, second_debugger, second_compiler;
  Words levels;
  std::uint64_t seed = 1;
  // 0 stands for as many as the time allows.
  std::uint64_t count = 0;
  std::uint64_t batch = 10;
  int stops = kDefaultStops;
  double seconds = 0;
  double reduce_seconds = 300;
  bool reduce = true;
  bool new_only = false;
  Steering steering;
  bool avoid_known = false;
};

// One compiler at one level.
struct Configuration {
  std::string name, level;
  DriverOptions driver;
};

struct Setup {
  std::string model, description;
  std::vector<Configuration> configurations;
  // The options that select the tools that findings are shown to.
  std::optional<DriverOptions> second_debugger;
  // A finding goes to the first of these that did not build it.
  std::vector<DriverOptions> compilers;
  std::map<std::string, std::string> identity;
  int jobs = 1;
};

// Probes the board, with the results going to the folder. Throws if it cannot run the campaign.
Setup set_up(const FuzzOptions& options, const fs::path& probe);

}  // namespace lanecheck::fuzz
