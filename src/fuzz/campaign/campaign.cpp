#include "fuzz/campaign/campaign.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdio>
#include <functional>
#include <future>
#include <mutex>

#include "fuzz/campaign/confirm.h"
#include "fuzz/campaign/opinions.h"
#include "fuzz/campaign/summary.h"
#include "fuzz/generate/features.h"
#include "fuzz/generate/generate.h"
#include "fuzz/generate/render.h"
#include "fuzz/reduce/reduce.h"
#include "fuzz/trial/deadline.h"
#include "support/errors.h"
#include "support/terminal.h"

namespace lanecheck::fuzz {
namespace {

// A feature that leads to a known defect may lead to others too, so it is not left out for good.
constexpr std::uint64_t kTurnsToOneUnsteered = 10;

void say(const std::string& line) {
  fmt::print("{}\n", printable(line));
  std::fflush(stdout);
}

// Calls step in several threads, in each until it returns false or any of them throws.
void in_parallel(int threads, const std::function<bool()>& step) {
  std::atomic<bool> failed = false;
  std::vector<std::future<void>> workers;
  workers.reserve(threads);
  for (int index = 0; index < threads; ++index) {
    workers.push_back(std::async(std::launch::async, [&] {
      try {
        while (!failed && step()) {
        }
      } catch (...) {
        failed = true;
        throw;
      }
    }));
  }
  for (std::future<void>& worker : workers) {
    worker.get();
  }
}

// The lock lasts as long as the process.
fs::path claim_folder(const fs::path& out) {
  if (fs::exists(out) && !fs::is_directory(out)) {
    throw Error(kBadCall, fmt::format("{} is not a folder", out.string()));
  }
  fs::create_directories(out);
  if (flock(open(out.c_str(), O_RDONLY | O_CLOEXEC), LOCK_EX | LOCK_NB) != 0) {
    throw Error(kBadCall, fmt::format("another campaign is running in {}", out.string()));
  }
  claim_files({out / "results.json", out / "gdb.sum", out / "gdb.log"});
  return fs::canonical(out);
}

// How one cause showed in a batch. The programs are indices, or -1 for the whole session.
struct Showing {
  Finding first;
  std::set<int> programs;
  std::map<std::string, std::set<int>> by_symptom;
};

std::map<std::string, Showing> by_cause(const Configuration& configuration, const Trial& trial) {
  std::map<std::string, Showing> causes;
  for (const Sighting& sighting : trial.sightings) {
    const Finding seen = finding_of(configuration.name, sighting);
    Showing& showing = causes.try_emplace(seen.cause(), Showing{seen, {}, {}}).first->second;
    showing.programs.insert(sighting.program);
    showing.by_symptom[seen.symptom].insert(sighting.program);
  }
  return causes;
}

// Each worker takes a batch of programs through compiler and debugger. The kit's lock gives them
// the device in turn, the oldest batch first, so the others compile while one debugs.
class Campaign {
 public:
  explicit Campaign(const FuzzOptions& options)
      : options_(options),
        setup_(set_up(options, probe_.path())),
        out_(claim_folder(options.out)),
        ledger_(open_ledger(out_, setup_.identity)),
        earlier_seconds_(ledger_.seconds),
        deadline_(options.seconds) {
    ledger_.new_only = options.new_only;
    ledger_.is_running = true;
  }

  CampaignEnd run() {
    say("Fuzzing " + setup_.description);
    if (!ledger_.done.empty()) {
      say(fmt::format("Resuming after {}", counted(ledger_.done.size(), "program")));
    }
    for (auto& [name, finding] : ledger_.findings) {
      if (finding.is_new()) {
        diagnose_anew(finding, driver_of(finding), out_);
      }
    }
    in_parallel(setup_.jobs, [this] { return run_batch(); });
    if (options_.reduce) {
      in_parallel(setup_.jobs, [this] { return reduce_finding(); });
    }
    ledger_.is_running = false;
    save_ledger(ledger_, out_, probe_.path());
    if (const double held = device_seconds_held(); held > 0) {
      say(fmt::format("Sessions held a device for {:.1f} s of {:.1f} s ({:.0f}%).", held,
                      deadline_.elapsed(), 100 * held / deadline_.elapsed()));
    }
    print_summary(ledger_, out_, options_.driver);
    CampaignEnd end{ledger_.exit_status(), {}};
    for (const auto& [name, finding] : ledger_.findings) {
      if (finding.is_new()) {
        end.new_findings.push_back((out_ / finding.file).parent_path());
      }
    }
    return end;
  }

 private:
  using Lock = std::unique_lock<std::mutex>;

  const Configuration& configuration_of(std::uint64_t number) const {
    return setup_.configurations[number / options_.batch % setup_.configurations.size()];
  }

  // What the user asks for comes before what the records of the causes met so far advise.
  Steering steering_of(std::uint64_t number) const {
    Steering steering = options_.steering;
    const std::uint64_t turn = number / options_.batch / setup_.configurations.size();
    if (!options_.avoid_known || turn % kTurnsToOneUnsteered == kTurnsToOneUnsteered - 1) {
      return steering;
    }
    for (const auto& [name, finding] : ledger_.findings) {
      if (finding.symptoms.count(configuration_of(number).name) > 0) {
        for (const std::string& feature : finding.diagnosis.avoid) {
          steering.merge(parse_steering(feature));
        }
      }
    }
    return steering;
  }

  // Returns the programs, and the time at which they were taken.
  std::pair<std::vector<Program>, std::int64_t> take_batch() {
    const Lock lock(mutex_);
    const auto now = std::chrono::system_clock::now().time_since_epoch();
    std::vector<Program> batch;
    // A whole batch keeps a GPU for most of a minute, so the first result comes from one program.
    const bool is_single = next_ == 0;
    while (!deadline_.passed() && (options_.count == 0 || next_ < options_.count) &&
           (batch.empty() || (next_ % options_.batch != 0 && !is_single))) {
      if (ledger_.done.count(next_) == 0) {
        batch.push_back(generate({setup_.model, options_.seed, next_, configuration_of(next_).level,
                                  options_.stops, next_ / options_.batch, steering_of(next_)}));
      }
      ++next_;
    }
    return {batch, std::chrono::duration_cast<std::chrono::microseconds>(now).count()};
  }

  bool run_batch() {
    const auto [batch, born] = take_batch();
    if (batch.empty()) {
      return false;
    }
    Configuration configuration = configuration_of(batch.front().recipe.number);
    configuration.driver.born = born;
    const Trial trial = run_and_blame(batch, configuration.driver);
    // One program may crash a compiler. If all fail, the device or the compiler is gone.
    if (trial.problems.size() >= batch.size() && (batch.size() > 1 || options_.batch == 1)) {
      throw Error(kCannotTest, trial.problems.front());
    }
    const auto causes = by_cause(configuration, trial);
    for (const auto& [cause, showing] : causes) {
      investigate(configuration, batch, showing);
    }
    const Lock lock(mutex_);
    for (const auto& [cause, showing] : causes) {
      Finding& finding = ledger_.findings.at(ledger_.enter(showing.first, out_));
      finding.programs += static_cast<std::int64_t>(showing.programs.size());
      for (const auto& [symptom, programs] : showing.by_symptom) {
        finding.symptoms[configuration.name][symptom] += static_cast<std::int64_t>(programs.size());
      }
    }
    count_batch(configuration, batch, trial);
    return true;
  }

  // Tries to confirm a cause that is not confirmed yet. One that does not repeat is tried again
  // ever more rarely. With --new-only, a known one is not worth the device's time.
  void investigate(const Configuration& configuration, const std::vector<Program>& batch,
                   const Showing& showing) {
    Lock lock(mutex_);
    const std::string name = ledger_.enter(showing.first, out_);
    Finding& entry = ledger_.findings.at(name);
    const auto sightings = entry.programs + static_cast<std::int64_t>(showing.programs.size());
    if (entry.confirmed || (options_.new_only && entry.is_known()) || sightings < entry.due ||
        !busy_.insert(name).second) {
      return;
    }
    Finding finding = showing.first;
    finding.attempts = entry.attempts;
    lock.unlock();
    attempt(finding, finding_folder(name), configuration, batch, showing.programs);
    lock.lock();
    busy_.erase(name);
    finding.programs = entry.programs;
    finding.symptoms = entry.symptoms;
    finding.due = 2 * sightings;
    ++finding.attempts;
    entry = finding;
    save_ledger(ledger_, out_, probe_.path());
    say(fmt::format("{} with {} in program {}: {}", finding.confirmed ? "Found" : "Not repeated",
                    configuration.name, finding.number, finding.symptom));
  }

  void attempt(Finding& finding, const fs::path& folder, const Configuration& configuration,
               const std::vector<Program>& batch, const std::set<int>& showing) const {
    const int shortest = *std::min_element(showing.begin(), showing.end(), [&](int one, int other) {
      return length(batch, one) < length(batch, other);
    });
    finding.number = batch[std::max(shortest, 0)].recipe.number;
    if (shortest >= 0) {
      confirm(finding, {batch[shortest]}, configuration.driver, out_, folder);
    }
    // The symptom may need the other programs of its binary, and may never be seen again.
    if (!finding.confirmed && (shortest < 0 || batch.size() > 1)) {
      confirm(finding, batch, configuration.driver, out_, folder);
    }
    if (finding.confirmed) {
      ask_other_tools(finding, setup_, out_);
    }
  }

  // The options that a finding was confirmed with.
  DriverOptions driver_of(const Finding& finding) const {
    DriverOptions driver = setup_.configurations.front().driver;
    driver.compiler = finding.compiler;
    return driver;
  }

  static std::size_t length(const std::vector<Program>& batch, int index) {
    return render(index < 0 ? batch : std::vector{batch[index]}).lines.size();
  }

  void count_batch(const Configuration& configuration, const std::vector<Program>& batch,
                   const Trial& trial) {
    for (const Program& program : batch) {
      ledger_.done.insert(program.recipe.number);
    }
    for (const std::string& problem : trial.problems) {
      say(fmt::format("Not tested, in the batch from program {}: {}", batch.front().recipe.number,
                      problem));
    }
    Tally& tally = ledger_.tallies[configuration.name];
    tally.programs += static_cast<std::int64_t>(batch.size());
    tally.untested += static_cast<std::int64_t>(trial.problems.size());
    tally.checks += trial.checks;
    tally.reads += trial.reads;
    tally.fresh += trial.fresh;
    tally.unavailable += trial.unavailable;
    ledger_.seconds = earlier_seconds_ + deadline_.elapsed();
    save_ledger(ledger_, out_, probe_.path());
    say(progress_line(ledger_, options_.count));
  }

  bool reduce_finding() {
    Lock lock(mutex_);
    const auto next =
        std::find_if(ledger_.findings.begin(), ledger_.findings.end(), [&](auto& one) {
          return ledger_.fails(one.second) && one.second.reduced.empty() &&
                 busy_.insert(one.first).second;
        });
    if (next == ledger_.findings.end()) {
      return false;
    }
    Finding& finding = next->second;
    lock.unlock();
    const fs::path reduced = fs::path(finding.file)
                                 .replace_filename("reduced")
                                 .replace_extension(fs::path(finding.file).extension());
    const ReduceOptions options{driver_of(finding), out_ / finding.file, out_ / reduced,
                                finding.check, options_.reduce_seconds};
    try {
      reduce(options);
    } catch (const Error& error) {
      if (error.status() > kCannotTest) {
        throw;
      }
      say(fmt::format("Not reduced: {}", error.what()));
      return true;
    }
    lock.lock();
    finding.reduced = reduced;
    save_ledger(ledger_, out_, probe_.path());
    return true;
  }

  const FuzzOptions& options_;
  const ScratchFolder probe_;
  const Setup setup_;
  const fs::path out_;
  Ledger ledger_;
  const double earlier_seconds_;
  const Deadline deadline_;
  std::mutex mutex_;
  std::uint64_t next_ = 0;
  // The findings that a worker is confirming or reducing.
  std::set<std::string> busy_;
};

}  // namespace

CampaignEnd run_campaign(const FuzzOptions& options) { return Campaign(options).run(); }

int write_programs(const FuzzOptions& options) {
  for (std::uint64_t number = 0; number < options.count; ++number) {
    const Recipe recipe{options.model,   options.seed,
                        number,          options.levels.empty() ? "-O0" : options.levels.front(),
                        options.stops,   number / options.batch,
                        options.steering};
    const fs::path file =
        fs::path(options.out) / fmt::format("program-{}{}", number, extension(recipe));
    if (fs::is_symlink(file) || (fs::exists(file) && !regenerate(read_file(file)))) {
      throw not_ours(file);
    }
    write_source(file, render({generate(recipe)}));
  }
  return kHeld;
}

}  // namespace lanecheck::fuzz
