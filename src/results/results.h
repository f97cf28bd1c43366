// results.json, which docs/results.md describes. A field that the file lacks is empty.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "support/files.h"

namespace lanecheck {

using Words = std::vector<std::string>;

struct Tool {
  std::string name, version, language;
  Words command, models;
  bool has_variables = true;
};

struct Device {
  std::string name, driver, arch;
  int width = 0;
};

struct Board {
  std::string name, description, install, evidence;
  bool usable = false, has_lanes = false;
  Words lacks;
  std::map<std::string, std::string> missing;
  Tool debugger;
  Device device;
  std::vector<Tool> compilers;
};

// How the reads at one line of an audit came out.
struct AuditedLine {
  std::string file, mark, message;
  int line = 0, right = 0, wrong = 0, unavailable = 0;
};

struct AuditedFunction {
  std::string file, function;
  int sites = 0, sampled = 0, right = 0, wrong = 0, unavailable = 0;
  Words variables;  // those that were unavailable
  // In optimized code, each variable is due once for each executed line at which it has a value.
  int due = 0, available = 0;
};

// How many of the lines that ran in a kernel, a region or a function were compared.
struct Coverage {
  std::string file, name;
  int line = 0, executed = 0, compared = 0, stopless = 0;
};

struct AuditedFile {
  std::string file, text;
};

struct Audit {
  // False unless its session was an audit.
  bool exists() const { return !files.empty() || !coverage.empty(); }

  std::vector<Coverage> coverage;
  bool of_device = false;
  std::vector<AuditedFile> files;
  std::vector<AuditedLine> lines;
  std::vector<AuditedFunction> functions;
  std::map<std::string, int> left_out;
};

struct Session {
  std::string id, board, script, source, model, program, transcript, output;
  Tool compiler;
  Words build, arguments, environment;
  Audit audit;
};

// One warp, with a character for each lane.
struct LanePicture {
  std::string label, expected, seen, differ;
};

// What DIAGNOSE=1 has found out about a failure. The cause is the defect's id, if a record has it.
struct Diagnosis {
  std::string cause, defect, fault, reason;
  std::string status = "FAIL";  // what the check counts as where clues are trusted
  Words clues, details;
  Words avoid;  // the generator's features that lead to the defect
};

struct Check {
  std::string board, script, name, status, session, evidence;
  std::string harness;         // only for a script of a GDB tree
  std::string check, subject;  // the end of the name, and what sort of thing was checked
  std::string via = "expression";
  std::string file, source;
  int line = 0;
  std::string kind, message, expression, expected, seen;
  std::string known, known_reason, cause, note, location, rerun, finding;
  std::string change, was;  // against a baseline
  int reads = 0, fresh = 0, wrong = 0, unavailable = 0;
  double seconds = 0;
  bool routine = false, follows = false, witnessed = false, news = false;
  std::vector<LanePicture> lanes;
  Words replay;
  Diagnosis diagnosis;

  bool is_failure() const {
    return status == "FAIL" || status == "XPASS" || status == "UNRESOLVED";
  }
  // Whether it makes a run fail.
  bool is_bad() const { return change.empty() ? is_failure() : news; }
  bool is_known() const { return status == "KFAIL" || status == "XFAIL"; }
  bool is_skipped() const { return status == "UNSUPPORTED" || status == "UNTESTED"; }
};

struct Problem {
  std::string message, file;
  int line = 0;
};

struct Results {
  fs::path folder;
  int status_code = 0;
  std::map<std::string, int> counts;
  Words complaints, warnings;
  std::map<std::string, std::string> settings;
  std::vector<Board> boards;
  std::vector<Session> sessions;
  std::vector<Check> checks;
  std::vector<Problem> problems;
  double device_seconds = 0;

  // Null if there is none.
  const Session* session_of(const Check& check) const;
  const Board* board_named(const std::string& name) const;

  // A file of the run, such as a session's transcript, or nothing if it was not kept.
  std::string kept_file(const std::string& relative) const;
};

// Takes a run's folder, or the results.json in it.
Results read_results(const fs::path& path);

}  // namespace lanecheck
