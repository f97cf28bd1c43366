// The options and help of the subcommands that run tests.
#include "cli/subcommand.h"
#include "commands/commands.h"
#include "results/finding.h"

namespace lanecheck {
namespace {

constexpr double kReduceSeconds = 600;
constexpr const char* kTestsHelp = "Script, folder or pattern; all if none is given";

void add_selection_options(CLI::App& app, DriverOptions& options) {
  pass_value(app, "--baseline", "DIR", options,
             "BASELINE=", "Fail only for what is worse than in this run");
  pass_value(app, "--only", "PATTERN", options,
             "ONLY=", "Run just the checks with this in their name");
  pass_value(app, "--failed", "DIR", options,
             "FAILED=", "Run just what failed there, with that run's settings");
  pass_flag(app, "--fail-on-skip", options, "FAIL_ON_SKIP=1",
            "Fail if a check or a compiler is skipped");
  pass_flag(app, "--fail-on-kpass", options, "FAIL_ON_KPASS=1", "Fail if a known failure passes");
  pass_value(app, "--min-checks", "N", options, "MIN_CHECKS=", "Fail if fewer checks run");
}

void add_core_option(CLI::App& app, DriverOptions& options) {
  pass_value(app, "--core", "FILE", options,
             "CORE=", "Check this GPU core instead of running the program")
      ->check(CLI::ExistingFile);
}

void add_via_option(CLI::App& app, DriverOptions& options) {
  pass_list(app, "--via", "PATHS", options, "VIA",
            "Ask by these paths: expression (default), varobj, dap")
      ->delimiter(',');
}

Action declare_run(CLI::App& app, Call& call) {
  add_operand(app, "FILE", call.operands,
              "C, C++, CUDA, HIP, Fortran or Python source, or the folder of a finding");
  add_driver_options(app, call.driver);
  add_selection_options(app, call.driver);
  add_core_option(app, call.driver);
  add_via_option(app, call.driver);
  add_value(app, "-o,--out", "DIR", call.out, "Keep gdb.sum, gdb.log and results.json here");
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
  return [&call] { return run_files(call.driver, call.operands, call.out); };
}

Action declare_suite(CLI::App& app, Call& call) {
  call.out = "lanecheck-results";
  add_operand(app, "TEST", call.operands, kTestsHelp);
  add_driver_options(app, call.driver);
  add_selection_options(app, call.driver);
  add_via_option(app, call.driver);
  pass_value(app, "--gdb-tree", "DIR", call.driver,
             "GDB_TREE=", "Take the tests from these sources of GDB or ROCgdb");
  add_value(app, "--optimize", "LEVELS", call.values, "Run at each of these levels, such as 0,2")
      ->delimiter(',');
  pass_list(app, "--capability", "NAMES", call.driver, "CAPABILITY",
            "Run just the checks of these capabilities or groups")
      ->delimiter(',');
  pass_flag(app, "--full-gpu", call.driver, "FULL_GPU=1",
            "Also time the debugger on a GPU that is full of threads");
  CLI::Option* shard =
      pass_value(app, "--shard", "PART", call.driver, "SHARD=", "Run one part, such as 2/8");
  const CLI::Option* merge =
      app.add_flag("--merge", "Run nothing, and join the shards in the folders that TEST names")
          ->excludes(shard, "--capability", "--only", "--failed", "--via", "--optimize",
                     "--full-gpu", "--board", "--debugger", "--compiler");
  add_value(app, "-o,--out", "DIR", call.out, "Folder for the results (default lanecheck-results)");
  app.footer(R"(The exit status is that of `lanecheck run`.

Examples:
  lanecheck suite -j 8
  lanecheck suite gdb.simt --board cuda --debugger /opt/cuda/bin/cuda-gdb --out new
  lanecheck suite gdb.base/values.exp --optimize 0,2
  lanecheck suite gdb.openmp --via expression,varobj,dap
  lanecheck suite --capability divergence --board cuda
  lanecheck suite --merge shards/* --out all
  lanecheck suite --baseline old --out new
  lanecheck suite --failed new --out again
  lanecheck suite --gdb-tree ~/binutils-gdb --debugger build/gdb/gdb gdb.base/until.exp gdb.mi)");
  return [&call, merge] {
    return *merge ? merge_shards(call.driver, call.operands, call.out)
                  : run_suite(call.driver, call.operands, call.values, call.out);
  };
}

Action declare_audit(CLI::App& app, Call& call) {
  call.out = "lanecheck-audit";
  add_operand(app, "FILE", call.operands, "The program's sources");
  // This gets no word, since FILE takes them all, but it keeps those after -- from being refused.
  app.add_option("ARGUMENT...", "The program's arguments, after --")->option_text(" ");
  pass_value(app, "--build", "COMMAND", call.driver,
             "--build=", "Run this build of a project, and learn its commands");
  pass_value(app, "-p,--project", "FILE", call.driver,
             "--project=", "compile_commands.json of a project, or its folder");
  pass_value(app, "--program", "FILE", call.driver,
             "--program=", "The program that the project has built");
  pass_value(app, "--only-file", "GLOB", call.driver,
             "--only-file=", "Audit just these files; may be repeated")
      ->take_all();
  pass_value(app, "--function", "GLOB", call.driver,
             "--function=", "Audit just these functions; may be repeated")
      ->take_all();
  pass_value(app, "--time", "SECONDS", call.driver,
             "--time=", "Time to spend on stops (default 20)");
  CLI::Option* report =
      app.add_flag("--report", "Reduce each new cause, and write its bundle with a bug report");
  auto seconds = std::make_shared<double>(kReduceSeconds);
  add_value(app, "--reduce-time", "SECONDS", *seconds, "For each of those (default 600)")
      ->check(CLI::PositiveNumber)
      ->needs(report);
  add_driver_options(app, call.driver);
  add_selection_options(app, call.driver);
  add_value(app, "-o,--out", "DIR", call.out, "Folder for the results (default lanecheck-audit)");
  app.footer(
      R"(The program is built twice. One build records its own variables, and the debugger's view
of the other is held against that record. Each finding becomes a test in DIR/findings.

The exit status is that of `lanecheck run`.

Examples:
  lanecheck audit kernel.cu helpers.cpp -s COMPILER_FLAGS=-Iinclude -- --size 4096
  lanecheck audit --build 'make -j8' --program app
  lanecheck audit -p build --program build/app --function 'solve*' --time 120)");
  return [&call, report, seconds] {
    call.operands.resize(call.operands.size() -
                         std::min(call.operands.size(), call.after_dashes.size()));
    for (const std::string& argument : call.after_dashes) {
      call.driver.settings.push_back("--argument=" + argument);
    }
    return audit(call.driver, call.operands, call.out, *report ? *seconds : 0);
  };
}

Action declare_export(CLI::App& app, Call& call) {
  add_operand(app, "FILE", call.first, "Source with lc- comments, or the folder of a finding")
      ->required();
  add_value(app, "-o,--out", "DIR", call.out, "Folder for the test, such as gdb/testsuite/gdb.base")
      ->required();
  add_value(app, "--name", "NAME", call.second, "Name of the test (default: that of FILE)");
  add_driver_options(app, call.driver);
  app.footer(R"(Writes NAME.exp and its sources, and names each check that it has to leave out.

Exit status: 0 the test was written, 2 bad call or a file exists already, 125 cannot test.

Examples:
  lanecheck export bug.c --out ~/binutils-gdb/gdb/testsuite/gdb.base
  lanecheck export bug.cu --board rocm --name lane-values --out ~/ROCgdb/gdb/testsuite/gdb.rocm)");
  return [&call] {
    refuse_settings(call.driver, "export");
    // The library reads a campaign's finding itself, as it can use the record of that run.
    if (fs::exists(fs::path(call.first) / "finding.json")) {
      const FindingFolder finding = open_finding(call.first, call.driver);
      call.first = finding.best();
    }
    return call_driver("export", call.driver, {call.first, call.out, call.second});
  };
}

Action declare_doctor(CLI::App& app, Call& call) {
  add_driver_options(app, call.driver);
  const CLI::Option* quick = app.add_flag("--quick", "Only look for the tools; try no breakpoint");
  app.footer(
      R"(Exit status: 0 a board is ready, 1 a breakpoint fails, 125 no board can run, or a named one cannot.

Examples:
  lanecheck doctor
  lanecheck doctor --board cuda --launcher 'srun --overlap --unbuffered --gpus=1')");
  return [&call, quick] { return doctor(call.driver, quick->count() > 0); };
}

Action declare_bundle(CLI::App& app, Call& call) {
  auto options = std::make_shared<BundleOptions>();
  add_operand(app, "INPUT", call.first,
              "Source file, folder of a finding or of a run, or id of a defect")
      ->required();
  add_value(app, "--check", "TEXT", options->check, "Only failures with this in their name");
  add_value(app, "-o,--out", "DIR", options->out, "Folder to make (default NAME-bundle)");
  add_value(app, "--second-debugger", "CMD", options->second_debugger,
            "Also report what this debugger shows");
  add_value(app, "--second-compiler", "CMD", options->second_compiler,
            "Also report what this compiler's build shows");
  add_driver_options(app, call.driver);
  add_core_option(app, call.driver);
  add_via_option(app, call.driver);
  app.footer(R"(Exit status: 0 the bundle was made, 2 bad call or nothing failed, 125 cannot test.

Examples:
  lanecheck bundle bug.cu && cat bug-bundle/REPORT.md
  lanecheck bundle lanecheck-audit/findings/1 --second-debugger lldb-dap
  lanecheck bundle gcc-static-in-region
  lanecheck bundle lanecheck-results --check divergence.exp --out for-vendor)");
  return [&call, options] {
    options->driver = call.driver;
    return bundle(*options, call.first);
  };
}

Action declare_collect(CLI::App& app, Call& call) {
  call.out = "lanecheck-results";
  add_operand(app, "ARCHIVE", call.first, "File to make, whose name ends in .tar.xz or .tar.gz")
      ->required();
  add_operand(app, "TEST", call.operands, kTestsHelp);
  add_driver_options(app, call.driver);
  add_value(app, "-o,--out", "DIR", call.out,
            "Folder for the run itself (default lanecheck-results)");
  app.footer(
      R"(The archive has the versions, the results and the transcripts, without your folders and names.

Exit status: 0 the run was packed, whatever its checks found, 2 bad call, 125 cannot test. The
archive then says why.

Examples:
  lanecheck collect first-run.tar.xz --board rocm
  lanecheck collect steps.tar.gz 'step-*.exp' --board rocm --timeout-scale 10)");
  return [&call] {
    refuse_settings(call.driver, "collect", {"CORE"});
    call.driver.settings.insert(call.driver.settings.end(),
                                {"COMMAND=lanecheck", "OUT=" + call.out, "JSON=1"});
    call.operands.insert(call.operands.begin(), call.first);
    return call_driver("collect", call.driver, call.operands);
  };
}

Action declare_replay(CLI::App& app, Call& call) {
  add_operand(app, "ARCHIVE", call.first, "What collect has made, or the folder of a run")
      ->required();
  add_operand(app, "TEST", call.operands, kTestsHelp);
  add_value(app, "-j,--jobs", "N", call.driver.jobs, "Scripts to replay at once");
  pass_value(app, "--timeout", "SECONDS", call.driver,
             "TIMEOUT=", "Longest wait for one answer (default 60)");
  app.footer(R"(A replay tests the kit. It needs no debugger and no GPU, and is no result of either.

Exit status: 0 the kit asks and finds the same, 1 it does not, 2 bad call or nothing to replay.

Examples:
  lanecheck replay first-run.tar.xz
  lanecheck replay lanecheck-results gdb.simt/step-calls.exp)");
  return [&call] {
    call.operands.insert(call.operands.begin(), call.first);
    return call_driver("replay", call.driver, call.operands);
  };
}

const Subcommand kRun("run", "Check source files against their lc- comments", declare_run);
const Subcommand kSuite("suite", "Run the suite, or some of its tests", declare_suite);
const Subcommand kAudit("audit", "Check any program against a record of its own variables",
                        declare_audit);
const Subcommand kExport("export", "Write a source file as a test for GDB's own suite",
                         declare_export);
const Subcommand kDoctor("doctor", "Say which boards work here, and what to install",
                         declare_doctor);
const Subcommand kBundle("bundle", "Turn a failure into a folder for a bug report", declare_bundle);
const Subcommand kCollect("collect", "Run the suite, and pack the run for others", declare_collect);
const Subcommand kReplay("replay", "Hold the kit against a run's transcripts", declare_replay);

}  // namespace
}  // namespace lanecheck
