#include "results/finding.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "support/text.h"

namespace lanecheck {
namespace {

constexpr int kFormat = 1;

// finding.json, which docs/results.md describes.
struct Manifest {
  int format = 0;
  std::string test, board;
  Words compiler, debugger, data, settings;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Manifest, format, test, board, compiler, debugger,
                                                data, settings)

// A campaign's finding has the run that has confirmed it instead.
Manifest of_run(const fs::path& run) {
  const Results results = read_results(run);
  if (results.sessions.empty() || results.boards.empty()) {
    throw Error(kBadCall, fmt::format("{} has run no program", run.string()));
  }
  const Session& session = results.sessions.front();
  const Board& board = results.boards.front();
  Manifest manifest{
      kFormat, fs::path(session.source).filename(), board.name, {}, board.debugger.command, {}, {}};
  for (const Tool& compiler : board.compilers) {
    if (compiler.name == session.compiler.name) {
      manifest.compiler = compiler.command;
    }
  }
  return manifest;
}

Manifest manifest_of(const fs::path& folder) {
  const fs::path file = folder / "finding.json";
  if (!fs::exists(file)) {
    return of_run(folder / "run");
  }
  try {
    const auto manifest = nlohmann::json::parse(read_file(file)).get<Manifest>();
    if (manifest.format != kFormat) {
      throw Error(kBadCall, fmt::format("{} has format {}, and this lanecheck reads format {}",
                                        file.string(), manifest.format, kFormat));
    }
    return manifest;
  } catch (const nlohmann::json::exception& error) {
    throw Error(kBadCall, fmt::format("{} is damaged: {}", file.string(), error.what()));
  }
}

// On another machine, a tool may lie elsewhere on PATH.
std::string tool_here(Words command) {
  if (!command.empty() && !fs::exists(command.front())) {
    command.front() = fs::path(command.front()).filename();
  }
  return shell_line(command);
}

}  // namespace

bool is_finding(const fs::path& path) {
  return fs::exists(path / "finding.json") ||
         (fs::exists(path / "run" / "results.json") &&
          (fs::exists(path / "program.cu") || fs::exists(path / "program.cpp")));
}

std::string board_for_debugger(const std::string& board, const std::string& debugger) {
  if (debugger.empty() || (board != "host" && board != "host-lldb")) {
    return board;
  }
  return debugger.find("lldb") == std::string::npos ? "host" : "host-lldb";
}

FindingFolder open_finding(const fs::path& folder, DriverOptions& options) {
  const Manifest manifest = manifest_of(folder);
  const auto is_set = [&](const std::string& name) {
    return std::any_of(options.settings.begin(), options.settings.end(),
                       [&](const std::string& setting) { return starts_with(setting, name); });
  };
  const bool is_on_host = starts_with(manifest.board, "host");
  if (options.boards.empty()) {
    options.boards = {board_for_debugger(manifest.board, options.debugger)};
  }
  const bool is_own_board = options.boards == Words{manifest.board};
  if (options.debugger.empty() && !is_set("GDB=") && is_own_board) {
    options.debugger = tool_here(manifest.debugger);
  }
  if (options.compiler.empty() && !is_set("COMPILER=") &&
      (is_own_board || (is_on_host && starts_with(options.boards.front(), "host")))) {
    options.compiler = tool_here(manifest.compiler);
  }
  for (const std::string& setting : manifest.settings) {
    if (!is_set(setting.substr(0, setting.find('=') + 1))) {
      options.settings.push_back(setting);
    }
  }
  FindingFolder finding{folder / manifest.test, folder / "reduced", {}};
  finding.reduced.replace_extension(finding.test.extension());
  for (const std::string& file : manifest.data) {
    finding.data.push_back(fs::absolute(folder / file).lexically_normal());
  }
  return finding;
}

}  // namespace lanecheck
