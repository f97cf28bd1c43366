// The options and help of fuzz and reduce.
#include <memory>

#include "cli/subcommand.h"
#include "fuzz/campaign/campaign.h"
#include "fuzz/generate/features.h"
#include "fuzz/generate/generate.h"
#include "fuzz/reduce/reduce.h"
#include "results/diagnostic.h"
#include "support/text.h"

namespace lanecheck::fuzz {
namespace {

constexpr std::uint64_t kDefaultCount = 100;
// A call trail has 16 bits for a line number.
constexpr int kLargestBatch = 100;

// These make sense for one run of a given test, and not for the many that fuzz and reduce make up.
Words settings_of_one_run() {
  return {"OPTIMIZE",     "CORE",          "CORES_DIR",     "PHASE",    "SHARD",
          "REPEAT",       "ONLY",          "BASELINE",      "FAILED",   "MIN_CHECKS",
          "FAIL_ON_SKIP", "FAIL_ON_KPASS", "ALLOWED_SKIPS", "GDB_TREE", "VIA"};
}

std::string check_level(const std::string& level) {
  const bool good = level.size() == 3 && starts_with(level, "-O") && std::isalnum(level[2]) != 0;
  return good ? "" : "expected a level such as -O2, not " + level;
}

std::string check_whole(const std::string& number) {
  constexpr std::size_t kMostDigits = 19;
  const bool good = !number.empty() && number.size() <= kMostDigits &&
                    number.find_first_not_of("0123456789") == std::string::npos;
  return good ? "" : "expected a whole number of at most 19 digits, not " + number;
}

Action declare_fuzz(CLI::App& app) {
  auto options = std::make_shared<FuzzOptions>();
  app.add_option("-o,--out", options->out, "The campaign's folder; one that exists is resumed")
      ->option_text("DIR")
      ->required();
  app.add_option("--seed", options->seed, "Decides all the programs (default 1)")
      ->option_text("N")
      ->check(check_whole);
  app.add_option("--count", options->count,
                 "Programs in all (default 100, or no limit with --time)")
      ->option_text("N")
      ->check(check_whole)
      ->check(CLI::PositiveNumber);
  auto* time = app.add_option("--time", options->seconds, "Start no more programs after this long")
                   ->option_text("SECONDS")
                   ->check(CLI::PositiveNumber);
  auto* model = app.add_option("--model", options->model, "simt, openmp or offload")
                    ->option_text("NAME")
                    ->check(CLI::IsMember(models()));
  app.add_option("--optimize", options->levels, "Levels to take turns, as in --optimize=-O0,-O2")
      ->option_text("LEVELS")
      ->delimiter(',')
      ->check(check_level);
  app.add_option("--batch", options->batch, "Programs in one binary (default 10)")
      ->option_text("N")
      ->check(CLI::Range(1, kLargestBatch));
  app.add_option("--stops", options->stops, "Each program's budget of stops (default 8)")
      ->option_text("N")
      ->check(CLI::Range(1, kMostStops));
  app.add_option("--second-debugger", options->second_debugger, "Also show each finding to this")
      ->option_text("CMD");
  app.add_option("--second-compiler", options->second_compiler, "Also build each finding with this")
      ->option_text("CMD");
  app.add_flag("--new-only", options->new_only, "Count the known causes, and fail only on others");
  auto avoid = std::make_shared<Words>();
  app.add_option("--avoid", *avoid, "Leave these features out, or scale them: union,half=25")
      ->option_text("FEATURES")
      ->allow_extra_args(false);
  app.add_flag("--avoid-known", options->avoid_known, "Leave out what has led to a known cause");
  app.add_flag_callback(
      "--no-reduce", [options] { options->reduce = false; }, "Leave the findings as they are");
  app.add_option("--reduce-time", options->reduce_seconds, "For each finding (default 300)")
      ->option_text("SECONDS")
      ->check(CLI::PositiveNumber);
  auto* write_only = app.add_flag("--write-only", "Write the programs, and run nothing")
                         ->needs(model)
                         ->excludes(time)
                         ->excludes("--new-only")
                         ->excludes("--avoid-known");
  add_driver_options(app, options->driver);
  app.footer(R"(Examples:
  lanecheck fuzz --board cuda --time 28800 --new-only --out night
  lanecheck fuzz --board host --optimize=-O0,-Og,-O2 --count 300 --out host
  lanecheck fuzz --model simt --seed 7 --count 5 --write-only --out look)");
  return [options, avoid, write_only] {
    for (const std::string& features : *avoid) {
      options->steering.merge(parse_steering(features));
    }
    refuse_settings(options->driver, "fuzz", settings_of_one_run());
    refuse_settings(options->driver, "fuzz", {"DIAGNOSE"});
    if (const Words given = driver_words(options->driver); *write_only && !given.empty()) {
      print_warning(given.front() + " has no effect with --write-only");
    }
    if (options->count == 0 && options->seconds == 0) {
      options->count = kDefaultCount;
    }
    return *write_only ? write_programs(*options) : run_campaign(*options);
  };
}

Action declare_reduce(CLI::App& app) {
  auto options = std::make_shared<ReduceOptions>();
  app.add_option("FILE", options->file, "A test file that fails")->option_text(" ")->required();
  app.add_option("-o,--out", options->out, "The result (default NAME.reduced.EXTENSION)")
      ->option_text("FILE");
  app.add_option("--failure", options->failure,
                 "Keep the first failure whose name or kind has this")
      ->option_text("TEXT");
  app.add_option("--time", options->seconds, "Settle for the best after this long")
      ->option_text("SECONDS")
      ->check(CLI::PositiveNumber);
  app.add_option("--signature", options->signature)->group("");
  add_driver_options(app, options->driver);
  app.footer(R"(Examples:
  lanecheck reduce night/findings/nvcc-O0-wrong-value-in-kernel/program.cu
  lanecheck reduce bug.c --compiler clang --failure "wrong value" --jobs 8)");
  return [options] {
    if (options->signature.empty()) {
      refuse_settings(options->driver, "reduce", settings_of_one_run());
    }
    return reduce(*options);
  };
}

const Subcommand kFuzz("fuzz", "Hunt for debugger bugs with generated programs", declare_fuzz);
const Subcommand kReduce("reduce", "Shrink a failing test file", declare_reduce);

}  // namespace
}  // namespace lanecheck::fuzz
