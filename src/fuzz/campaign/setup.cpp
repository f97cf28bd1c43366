#include "fuzz/campaign/setup.h"

#include <fmt/core.h>

#include <algorithm>
#include <thread>

#include "fuzz/generate/features.h"
#include "fuzz/generate/generate.h"
#include "support/errors.h"
#include "support/process.h"

namespace lanecheck::fuzz {
namespace {

// A device takes one session at a time, and a few compiles ahead of it keep it busy.
constexpr int kJobsForDevice = 8;

Board usable_board(const DriverOptions& options, const fs::path& probe) {
  const Results results = run_driver("boards", options, probe);
  if (!results.problems.empty()) {
    throw Error(results.status_code, results.problems.front().message);
  }
  const Board& board = results.boards.at(0);
  if (!board.usable) {
    throw Error(kCannotTest, fmt::format("board {} cannot run: {}. It needs: {}", board.name,
                                         board.lacks.at(0), board.install));
  }
  return board;
}

std::vector<Tool> compilers_for(const Board& board, const std::string& model) {
  std::vector<Tool> able = board.compilers;
  erase_where(able, [&](const Tool& tool) {
    return !tool.has_variables ||
           std::find(tool.models.begin(), tool.models.end(), model) == tool.models.end();
  });
  return able;
}

std::string choose_model(const Board& board, const std::string& asked) {
  for (const std::string& model : asked.empty() ? models() : Words{asked}) {
    if (!compilers_for(board, model).empty()) {
      return model;
    }
  }
  throw Error(kCannotTest,
              fmt::format("no compiler of board {} builds {} programs with variables to compare",
                          board.name, asked.empty() ? "generated" : asked));
}

// The board of OPTIONS, or if that cannot build MODEL with their tools, another that can: LLDB and
// clang's CUDA have boards of their own. Leaves its name in OPTIONS.
Board board_taking(DriverOptions& options, const std::string& model, const std::string& tool) {
  const ScratchFolder probe;
  for (const Words& boards : {options.boards, Words{}}) {
    options.boards = boards;
    for (const Board& board : run_driver("boards", options, probe.path()).boards) {
      if (board.usable && !compilers_for(board, model).empty()) {
        options.boards = {board.name};
        return board;
      }
    }
  }
  throw Error(kCannotTest, fmt::format("no board can run {} programs with {}; `lanecheck doctor` "
                                       "says what each lacks",
                                       model, tool));
}

void add_second_tools(Setup& setup, const FuzzOptions& options) {
  if (!options.second_debugger.empty()) {
    DriverOptions driver = options.driver;
    driver.debugger = options.second_debugger;
    board_taking(driver, setup.model, options.second_debugger);
    setup.second_debugger = driver;
  }
  if (!options.second_compiler.empty()) {
    DriverOptions driver = options.driver;
    driver.compiler = options.second_compiler;
    const Board board = board_taking(driver, setup.model, options.second_compiler);
    const Tool compiler = compilers_for(board, setup.model).front();
    driver.compiler = shell_line(compiler.command);
    setup.compilers.insert(setup.compilers.begin(), driver);
  }
}

}  // namespace

Setup set_up(const FuzzOptions& options, const fs::path& probe) {
  if (options.driver.boards.size() != 1) {
    throw Error(kBadCall, "a campaign takes one --board; `lanecheck doctor` lists them");
  }
  const Board board = usable_board(options.driver, probe);
  Setup setup;
  setup.model = choose_model(board, options.model);
  const Words levels = options.levels.empty() ? Words{"-O0"} : options.levels;
  std::string compilers;
  for (const Tool& compiler : compilers_for(board, setup.model)) {
    compilers +=
        fmt::format("{}{} {}", compilers.empty() ? "" : ", ", compiler.name, compiler.version);
    DriverOptions driver = options.driver;
    driver.compiler = shell_line(compiler.command);
    setup.compilers.push_back(driver);
    driver.settings.emplace_back("DIAGNOSE=1");
    for (const std::string& level : levels) {
      setup.configurations.push_back({compiler.name + " " + level, level, driver});
    }
  }
  add_second_tools(setup, options);
  setup.identity = {{"generator", std::to_string(kGeneratorVersion)},
                    {"seed", std::to_string(options.seed)},
                    {"batch", std::to_string(options.batch)},
                    {"stops", std::to_string(options.stops)},
                    {"avoid", steering_text(options.steering)},
                    {"model", setup.model},
                    {"levels", shell_line(levels)},
                    {"board", board.name},
                    {"arch", board.device.arch},
                    {"debugger", board.debugger.name + " " + board.debugger.version},
                    {"compilers", compilers}};
  setup.description =
      fmt::format("{} programs of seed {} on board {}: {}, {}, {}", setup.model, options.seed,
                  board.name, setup.identity["debugger"], compilers, board.device.name);
  const int cores = std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
  setup.jobs = board.has_lanes ? std::min(cores, kJobsForDevice) : cores;
  if (!options.driver.jobs.empty()) {
    setup.jobs = std::stoi(options.driver.jobs);
  }
  return setup;
}

}  // namespace lanecheck::fuzz
