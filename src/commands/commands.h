// What the subcommands do once their options are parsed. Each returns the exit status.
#pragma once

#include "results/driver.h"

namespace lanecheck {

// FILES may be the folder of one finding instead.
int run_files(DriverOptions options, Words files, const std::string& out);

// LEVELS are optimization levels such as "-O2", "O2" or "2".
int run_suite(DriverOptions options, const Words& tests, const Words& levels,
              const std::string& out);

int merge_shards(DriverOptions options, const Words& folders, const std::string& out);

// With REDUCE_SECONDS above 0, each new cause is reduced for at most that long, and bundled.
int audit(const DriverOptions& options, const Words& sources, const std::string& out,
          double reduce_seconds);

// Says what each board found, and unless QUICK tries a breakpoint with each of its compilers.
int doctor(const DriverOptions& options, bool quick);

struct BundleOptions {
  DriverOptions driver;
  // Part of a check's name.
  std::string check;
  std::string out;
  // Other tools, whose opinions go into the report.
  std::string second_debugger, second_compiler;
};

// INPUT is a source file to run, the folder of a finding or of a run, or the id of a defect record.
int bundle(BundleOptions options, const fs::path& input);

// Writes the bundle of the finding in FOLDER, unless it has one. With REDUCE_SECONDS above 0, it
// first reduces that. What goes wrong is only said.
void report_finding(const fs::path& folder, const BundleOptions& options, double reduce_seconds);

// The version of the libclang that an audit would use, or nothing if it has none.
std::string libclang_version();

inline constexpr const char* kLibclangAdvice =
    "not found: install libclang1-19, or build lanecheck with libclang-19-dev or any from 17 on";

}  // namespace lanecheck
