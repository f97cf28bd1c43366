// The options and help of the subcommands that run tests.
#include <memory>
#include <tuple>

#include "cli/subcommand.h"
#include "commands/bundle/bundle.h"
#include "commands/doctor/doctor.h"
#include "commands/run/run.h"

namespace lanecheck {

void add_selection_options(CLI::App& app, DriverOptions& options) {
  const auto add = [&](const char* name, const char* value, std::string& field, const char* help) {
    app.add_option(name, field, help)->option_text(value)->check(refuse_empty);
  };
  add("--baseline", "DIR", options.baseline, "Fail only for what is worse than in this run");
  add("--only", "PATTERN", options.only, "Run just the checks with this in their name");
  add("--failed", "DIR", options.failed, "Run just what failed there, with that run's settings");
  for (const auto& [flag, setting, help] :
       {std::tuple{"--fail-on-skip", "FAIL_ON_SKIP=1", "Fail if a check or a compiler is skipped"},
        {"--fail-on-kpass", "FAIL_ON_KPASS=1", "Fail if a known failure passes"}}) {
    app.add_flag_callback(
        flag, [&options, word = setting] { options.settings.emplace_back(word); }, help);
  }
  app.add_option_function<std::string>(
         "--min-checks",
         [&options](const std::string& count) {
           options.settings.push_back("MIN_CHECKS=" + count);
         },
         "Fail if fewer checks run")
      ->option_text("N");
}

namespace {

void add_core_option(CLI::App& app, DriverOptions& options) {
  app.add_option("--core", options.core, "Check this GPU core instead of running the program")
      ->option_text("FILE")
      ->check(CLI::ExistingFile);
}

void add_via_option(CLI::App& app, DriverOptions& options) {
  app.add_option_function<Words>(
         "--via",
         [&options](const Words& paths) { options.settings.push_back("VIA=" + shell_line(paths)); },
         "Ask by these paths: expression (default), varobj, dap")
      ->option_text("PATHS")
      ->delimiter(',')
      ->allow_extra_args(false);
}

Action declare_run(CLI::App& app) {
  auto options = std::make_shared<RunOptions>();
  app.add_option("FILE", options->tests, "C, C++, CUDA, HIP, Fortran or Python source")
      ->option_text(" ");
  add_driver_options(app, options->driver);
  add_selection_options(app, options->driver);
  add_core_option(app, options->driver);
  add_via_option(app, options->driver);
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
  add_selection_options(app, options->driver);
  add_via_option(app, options->driver);
  app.add_option_function<std::string>(
         "--gdb-tree",
         [options](const std::string& top) {
           options->driver.settings.push_back("GDB_TREE=" + top);
         },
         "Take the tests from these sources of GDB or ROCgdb")
      ->option_text("DIR")
      ->check(refuse_empty);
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
  lanecheck suite gdb.base/values.exp --optimize 0,2
  lanecheck suite gdb.openmp --via expression,varobj,dap
  lanecheck suite --baseline old --out new
  lanecheck suite --failed new --out again
  lanecheck suite --gdb-tree ~/binutils-gdb --debugger build/gdb/gdb gdb.base/until.exp gdb.mi)");
  return [options, levels] { return run_suite(*options, *levels); };
}

Action declare_export(CLI::App& app) {
  struct Call {
    std::string input, out, name;
    DriverOptions driver;
  };
  auto call = std::make_shared<Call>();
  app.add_option("FILE", call->input, "Source with lc- comments, or the folder of a finding")
      ->required()
      ->option_text(" ");
  app.add_option("-o,--out", call->out, "Folder for the test, such as gdb/testsuite/gdb.base")
      ->required()
      ->option_text("DIR")
      ->check(refuse_empty);
  app.add_option("--name", call->name, "Name of the test (default: that of FILE)")
      ->option_text("NAME")
      ->check(refuse_empty);
  add_driver_options(app, call->driver);
  app.footer(R"(Writes NAME.exp and its sources, and names each check that it has to leave out.

Exit status: 0 the test was written, 2 bad call or a file exists already, 125 cannot test.

Examples:
  lanecheck export bug.c --out ~/binutils-gdb/gdb/testsuite/gdb.base
  lanecheck export bug.cu --board rocm --name lane-values --out ~/ROCgdb/gdb/testsuite/gdb.rocm)");
  return [call] {
    refuse_settings(call->driver, "export");
    return run_review("export", driver_words(call->driver), {call->input, call->out, call->name});
  };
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
    refuse_settings(*options, "doctor",
                    {"CORE", "CORES_DIR", "PHASE", "SHARD", "ONLY", "BASELINE", "FAILED",
                     "MIN_CHECKS", "FAIL_ON_SKIP", "FAIL_ON_KPASS", "ALLOWED_SKIPS", "GDB_TREE"});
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
  add_via_option(app, options->driver);
  app.footer(R"(Exit status: 0 the bundle was made, 2 bad call or nothing failed, 125 cannot test.

Examples:
  lanecheck bundle bug.cu && bug-bundle/reproduce.sh
  lanecheck bundle lanecheck-results --check divergence.exp --out for-vendor)");
  return [options] {
    refuse_settings(options->driver, "bundle", {"SHARD", "BASELINE", "FAILED"});
    return bundle(*options);
  };
}

const Subcommand kRun("run", "Check source files against their lc- comments", declare_run);
const Subcommand kSuite("suite", "Run the suite, or some of its tests", declare_suite);
const Subcommand kExport("export", "Write a source file as a test for GDB's own suite",
                         declare_export);
const Subcommand kDoctor("doctor", "Say which boards work here, and what to install",
                         declare_doctor);
const Subcommand kBundle("bundle", "Turn a failure into a folder for a bug report", declare_bundle);

}  // namespace
}  // namespace lanecheck
