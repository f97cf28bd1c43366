// The options and help of fuzz and reduce.
#include <algorithm>
#include <memory>

#include "cli/subcommand.h"
#include "commands/commands.h"
#include "fuzz/campaign/campaign.h"
#include "fuzz/campaign/merge.h"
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
  return {"OPTIMIZE",      "CORE",     "CORES_DIR", "PHASE",      "SHARD",        "REPEAT",
          "ONLY",          "BASELINE", "FAILED",    "MIN_CHECKS", "FAIL_ON_SKIP", "FAIL_ON_KPASS",
          "ALLOWED_SKIPS", "GDB_TREE", "VIA",       "CAPABILITY"};
}

std::string check_level(const std::string& level) {
  const bool good = level.size() == 3 && starts_with(level, "-O") && std::isalnum(level[2]) != 0;
  return good || level == "release" ? "" : "expected a level such as -O2 or release, not " + level;
}

std::string check_whole(const std::string& number) {
  constexpr std::size_t kMostDigits = 19;
  const bool good = !number.empty() && number.size() <= kMostDigits &&
                    number.find_first_not_of("0123456789") == std::string::npos;
  return good ? "" : "expected a whole number of at most 19 digits, not " + number;
}

Action declare_fuzz(CLI::App& app, Call& call) {
  auto options = std::make_shared<FuzzOptions>();
  add_value(app, "-o,--out", "DIR", options->out,
            "The campaign's folder; one that exists is resumed")
      ->required();
  add_value(app, "--seed", "N", options->seed, "Decides all the programs (default 1)")
      ->check(check_whole);
  add_value(app, "--count", "N", options->count,
            "Programs in all (default 100, or no limit with --time)")
      ->check(check_whole)
      ->check(CLI::PositiveNumber);
  add_value(app, "--time", "SECONDS", options->seconds, "Start no more programs after this long")
      ->check(CLI::PositiveNumber);
  add_value(app, "--model", "NAME", options->model, "simt, openmp or offload")
      ->check(CLI::IsMember(models()));
  add_value(app, "--optimize", "LEVELS", options->levels,
            "Levels to take turns, as in --optimize=-O0,-O2,release")
      ->delimiter(',')
      ->check(check_level);
  add_value(app, "--batch", "N", options->batch, "Programs in one binary (default 10)")
      ->check(CLI::Range(1, kLargestBatch));
  add_value(app, "--stops", "N", options->stops, "Each program's budget of stops (default 8)")
      ->check(CLI::Range(1, kMostStops));
  add_value(app, "--second-debugger", "CMD", options->second_debugger,
            "Also show each finding to this");
  add_value(app, "--second-compiler", "CMD", options->second_compiler,
            "Also build each finding with this");
  app.add_flag("--new-only", options->new_only, "Count the known causes, and fail only on others");
  add_value(app, "--avoid", "FEATURES", call.values,
            "Leave these features out, or scale them: union,half=25");
  app.add_flag("--avoid-known", options->avoid_known, "Leave out what has led to a known cause");
  app.add_flag_callback(
      "--no-reduce", [options] { options->reduce = false; }, "Leave the findings as they are");
  const CLI::Option* report =
      app.add_flag("--report", "Write a bundle with a bug report for each new cause");
  add_value(app, "--reduce-time", "SECONDS", options->reduce_seconds,
            "For each finding (default 300)")
      ->check(CLI::PositiveNumber);
  auto* write_only = app.add_flag("--write-only", "Write the programs, and run nothing");
  write_only->needs("--model")->excludes("--report", "--time", "--new-only", "--avoid-known");
  add_driver_options(app, options->driver);
  CLI::Option* merge = app.add_option("--merge", call.operands,
                                      "Run nothing, and join these campaigns of different seeds")
                           ->option_text("DIR...");
  for (CLI::Option* other : app.get_options()) {
    if (other != merge && !other->check_lname("out") && !other->check_lname("new-only")) {
      merge->excludes(other);
    }
  }
  app.footer(R"(Examples:
  lanecheck fuzz --board cuda --time 28800 --new-only --out night
  lanecheck fuzz --board host --optimize=-O0,-Og,-O2 --count 300 --out host
  lanecheck fuzz --merge night/1 night/2 --new-only --out all
  lanecheck fuzz --model simt --seed 7 --count 5 --write-only --out look)");
  return [&call, options, write_only, report] {
    if (!call.operands.empty()) {
      return merge_campaigns(call.operands, options->out, options->new_only);
    }
    for (const std::string& features : call.values) {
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
    if (*write_only) {
      return write_programs(*options);
    }
    const CampaignEnd end = run_campaign(*options);
    for (const fs::path& finding : *report ? end.new_findings : std::vector<fs::path>()) {
      report_finding(finding,
                     {options->driver.settings_only(), "", "", options->second_debugger,
                      options->second_compiler},
                     0);
    }
    return end.status;
  };
}

Action declare_reduce(CLI::App& app, Call& /*call*/) {
  auto options = std::make_shared<ReduceOptions>();
  add_operand(app, "FILE", options->file, "A test file that fails, or the folder of a finding")
      ->required();
  add_value(app, "-o,--out", "FILE", options->out, "The result (default NAME.reduced.EXTENSION)");
  add_value(app, "--failure", "TEXT", options->failure,
            "Keep the first failure whose name or kind has this");
  add_value(app, "--time", "SECONDS", options->seconds, "Settle for the best after this long")
      ->check(CLI::PositiveNumber);
  add_driver_options(app, options->driver);
  app.footer(R"(Examples:
  lanecheck reduce lanecheck-audit/findings/1 --time 600
  lanecheck reduce bug.c --compiler clang --failure "wrong value" --jobs 8)");
  return [options] {
    Words refused = settings_of_one_run();
    refused.erase(std::find(refused.begin(), refused.end(), "VIA"));
    refuse_settings(options->driver, "reduce", refused);
    return reduce(*options);
  };
}

const Subcommand kFuzz("fuzz", "Hunt for debugger bugs with generated programs", declare_fuzz);
const Subcommand kReduce("reduce", "Shrink a failing test file", declare_reduce);

}  // namespace
}  // namespace lanecheck::fuzz
