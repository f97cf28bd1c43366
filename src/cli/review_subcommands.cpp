// The options and help of the subcommands that read results and defect records.
#include "cli/subcommand.h"
#include "commands/report/report.h"
#include "support/terminal.h"

namespace lanecheck {
namespace {

Action declare_compare(CLI::App& app, Call& call) {
  add_operand(app, "OLD", call.first, "Folder of a run, or any DejaGnu .sum file")->required();
  add_operand(app, "NEW", call.second, "The same, for the later run")->required();
  pass_flag(app, "--all", call.driver, "--all", "List more than 100 checks under a heading");
  pass_flag(app, "--strict", call.driver, "--strict",
            "Also fail for a new check that fails, or a new error");
  app.footer(
      R"(Exit status: 0 nothing got worse, 1 a check regressed, vanished or fails differently, 2 bad call or
unreadable input.

Examples:
  lanecheck compare old new
  lanecheck compare baseline.sum build/gdb/testsuite/gdb.sum)");
  return [&call] {
    if (has_colour()) {
      call.driver.settings.emplace_back("--colour");
    }
    return call_driver("compare", call.driver, {call.first, call.second});
  };
}

Action declare_accept(CLI::App& app, Call& call) {
  add_operand(app, "DIR", call.first, "Folder of a run")->required();
  add_value(app, "-o,--out", "FILE", call.out, "File to write, which must be new")->required();
  app.footer(
      R"(Each record matches the failure as it was seen, and no other failure of the same check.

Exit status: 0 the file was written, 2 bad call or nothing failed.

Examples:
  lanecheck accept lanecheck-results --out ours.defect
  lanecheck suite --known-failures ours.defect)");
  return [&call] { return call_driver("accept", {}, {call.first, call.out}); };
}

Action declare_defects(CLI::App& app, Call& call) {
  add_operand(app, "NAME", call.operands, "Show all about this defect, or those of this tool");
  pass_list(app, "--known-failures", "FILE", call.driver, "KNOWN_FAILURES",
            "List this file's too; may be repeated");
  pass_flag(app, "--markdown", call.driver, "--markdown", "Write the page that the docs have");
  app.footer(R"(Examples:
  lanecheck defects
  lanecheck defects cuda-gdb
  lanecheck defects gcc-static-in-region)");
  return [&call] { return call_driver("defects", call.driver, call.operands); };
}

Action declare_report(CLI::App& app, Call& call) {
  add_operand(app, "DIR", call.operands, "Folder of a run; each of its boards makes a column")
      ->required();
  add_value(app, "-o,--out", "DIR", call.out, "Folder for the files (default the last DIR)");
  add_value(app, "--speed-limit", "LIMITS", call.values,
            "Fail if the last run is slower, as in step=50ms,all=1.5x")
      ->delimiter(',');
  app.footer(
      R"(Writes report.html and junit.xml, and for runs of the suite scorecard.md and scorecard.json.

Exit status: 0 the files were written, 1 a speed limit is exceeded, 2 bad call or unreadable input.

Examples:
  lanecheck report lanecheck-results
  lanecheck report cuda-13.0 cuda-13.2 host --out public)");
  return [&call] { return report(call.operands, call.out, call.values); };
}

const Subcommand kCompare("compare", "List what changed between two runs", declare_compare);
const Subcommand kAccept("accept", "Write a run's failures as known ones", declare_accept);
const Subcommand kDefects("defects", "List the known defects of debuggers and compilers",
                          declare_defects);
const Subcommand kReport("report", "Write a scorecard, an HTML page and JUnit XML", declare_report);

}  // namespace
}  // namespace lanecheck
