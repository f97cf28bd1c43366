// The options and help of the subcommands that run tests and read their results.
#include <memory>

#include "cli/subcommand.h"
#include "commands/bundle/bundle.h"
#include "commands/compare/compare.h"
#include "commands/doctor/doctor.h"
#include "commands/report/report.h"
#include "commands/run/run.h"

namespace lanecheck {
namespace {

void add_core_option(CLI::App& app, DriverOptions& options) {
  app.add_option("--core", options.core, "Check this GPU core instead of running the program")
      ->option_text("FILE")
      ->check(CLI::ExistingFile);
}

Action declare_run(CLI::App& app) {
  auto options = std::make_shared<RunOptions>();
  app.add_option("FILE", options->tests, "C, C++, CUDA or HIP source")
      ->required()
      ->option_text(" ");
  add_driver_options(app, options->driver);
  add_core_option(app, options->driver);
  app.add_option("-o,--out", options->out, "Keep gdb.sum, gdb.log and results.json here")
      ->option_text("DIR");
  app.footer(R"(In the file:
  // lc-flags: -O2                 more compiler flags
  // lc-lanes: tid % 2 == 1        exactly these threads stop at this line
  // lc-value: x == 3 * tid + 1    in each of them
  // lc-stack: inner, outer        the innermost frames

Exit status: 0 all held, 1 a check failed, 2 bad call or directive, 125 cannot test.

Examples:
  lanecheck run bug.cu
  lanecheck run loop.c --compiler clang-19 --out results
  lanecheck run bug.cu --board cuda-core --core bug.core
  git bisect run lanecheck run ../bug.cu --debugger build/gdb/gdb)");
  return [options] {
    refuse_settings(options->driver, "run");
    return run_files(*options);
  };
}

Action declare_suite(CLI::App& app) {
  auto options = std::make_shared<RunOptions>();
  auto levels = std::make_shared<Words>();
  options->out = "lanecheck-results";
  app.add_option("TEST", options->tests, "Script, folder or pattern; all if none is given")
      ->option_text(" ");
  add_driver_options(app, options->driver);
  app.add_option("--optimize", *levels, "Run at each of these levels, such as 0,2")
      ->option_text("LEVELS")
      ->delimiter(',')
      ->allow_extra_args(false);
  app.add_option("-o,--out", options->out, "Folder for the results (default lanecheck-results)")
      ->option_text("DIR");
  app.footer(R"(The exit status is that of `lanecheck run`.

Examples:
  lanecheck suite -j 8
  lanecheck suite gdb.simt --board cuda --debugger /opt/cuda/bin/cuda-gdb --out new
  lanecheck suite gdb.base/values.exp --optimize 0,2)");
  return [options, levels] { return run_suite(*options, *levels); };
}

Action declare_doctor(CLI::App& app) {
  auto options = std::make_shared<DriverOptions>();
  add_driver_options(app, *options);
  const CLI::Option* quick = app.add_flag("--quick", "Only look for the tools; try no breakpoint");
  app.footer(
      R"(Exit status: 0 a board is ready, 1 a breakpoint fails, 125 no board can run, or a named one cannot.

Examples:
  lanecheck doctor
  lanecheck doctor --board cuda --launcher 'srun --gpus=1')");
  return [options, quick] {
    refuse_settings(
        *options, "doctor",
        {"CORE", "CORES_DIR", "PHASE", "SHARD", "ONLY", "BASELINE", "FAILED", "MIN_CHECKS"});
    return doctor(*options, quick->count() > 0);
  };
}

Action declare_bundle(CLI::App& app) {
  auto options = std::make_shared<BundleOptions>();
  app.add_option("INPUT", options->input, "Source file to run, or the --out folder of a run")
      ->required()
      ->option_text(" ");
  app.add_option("--check", options->check, "Only failures with this in their name")
      ->option_text("TEXT");
  app.add_option("-o,--out", options->out, "Folder to make (default SOURCE-bundle)")
      ->option_text("DIR");
  add_driver_options(app, options->driver);
  add_core_option(app, options->driver);
  app.footer(R"(Exit status: 0 the bundle was made, 2 bad call or nothing failed, 125 cannot test.

Examples:
  lanecheck bundle bug.cu && bug-bundle/reproduce.sh
  lanecheck bundle lanecheck-results --check divergence.exp --out for-vendor)");
  return [options] {
    refuse_settings(options->driver, "bundle", {"SHARD", "BASELINE", "FAILED"});
    return bundle(*options);
  };
}

Action declare_compare(CLI::App& app) {
  auto options = std::make_shared<CompareOptions>();
  app.add_option("OLD", options->before, "Folder of a run, or any DejaGnu .sum file")
      ->required()
      ->option_text(" ");
  app.add_option("NEW", options->after, "The same, for the later run")
      ->required()
      ->option_text(" ");
  app.add_flag("--all", options->all, "List more than 100 checks under a heading");
  app.add_flag("--strict", options->strict, "Also fail for a new check that fails, or a new error");
  app.footer(
      R"(Exit status: 0 nothing got worse, 1 a check regressed or vanished, 2 bad call or unreadable input.

Examples:
  lanecheck compare old new
  lanecheck compare baseline.sum build/gdb/testsuite/gdb.sum)");
  return [options] { return compare(*options); };
}

Action declare_report(CLI::App& app) {
  auto folders = std::make_shared<Words>();
  auto out = std::make_shared<std::string>();
  app.add_option("DIR", *folders, "Folder of a run; each of its boards makes a column")
      ->required()
      ->option_text(" ");
  app.add_option("-o,--out", *out, "Folder for report.html and junit.xml (default the last DIR)")
      ->option_text("DIR");
  app.footer(R"(Examples:
  lanecheck report lanecheck-results
  lanecheck report cuda-13.0 cuda-13.2 host --out public)");
  return [folders, out] { return report(*folders, *out); };
}

const Subcommand kRun("run", "Check source files against their lc- comments", declare_run);
const Subcommand kSuite("suite", "Run the suite, or some of its tests", declare_suite);
const Subcommand kDoctor("doctor", "Say which boards work here, and what to install",
                         declare_doctor);
const Subcommand kBundle("bundle", "Turn a failure into a folder for a bug report", declare_bundle);
const Subcommand kCompare("compare", "List what changed between two runs", declare_compare);
const Subcommand kReport("report", "Write JUnit XML and an HTML page", declare_report);

}  // namespace
}  // namespace lanecheck
