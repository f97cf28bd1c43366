#include "results/results.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "results/diagnosis_json.h"
#include "support/errors.h"

namespace lanecheck {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Tool, name, version, language, command, models,
                                                has_variables)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Device, name, driver, arch, width)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Board, name, description, install, evidence, usable,
                                                has_lanes, lacks, missing, debugger, device,
                                                compilers)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(AuditedLine, file, mark, message, line, right,
                                                wrong, unavailable)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(AuditedFunction, file, function, sites, sampled,
                                                right, wrong, unavailable, variables, due,
                                                available)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(AuditedFile, file, text)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Coverage, file, name, line, executed, compared,
                                                stopless)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Audit, coverage, of_device, files, lines, functions,
                                                left_out)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Session, id, board, script, source, model, output,
                                                program, transcript, compiler, build, arguments,
                                                environment, audit)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(LanePicture, label, expected, seen, differ)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Check, board, script, name, status, session,
                                                evidence, harness, file, source, line, kind,
                                                message, expression, expected, seen, known,
                                                known_reason, reads, fresh, wrong, unavailable,
                                                seconds, routine, follows, lanes, replay, cause,
                                                note, location, rerun, finding, change, was, news,
                                                via, diagnosis, check, subject, witnessed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Problem, message, file, line)

namespace {

constexpr int kFormat = 1;

Results from_document(const nlohmann::json& document) {
  Results results;
  document.at("status_code").get_to(results.status_code);
  document.at("counts").get_to(results.counts);
  document.at("complaints").get_to(results.complaints);
  results.warnings = document.value("warnings", results.warnings);
  results.settings = document.value("settings", results.settings);
  document.at("boards").get_to(results.boards);
  document.at("sessions").get_to(results.sessions);
  document.at("checks").get_to(results.checks);
  document.at("problems").get_to(results.problems);
  for (const auto& script : document.value("scripts", nlohmann::json::array())) {
    results.device_seconds += script.value("device_seconds", 0.0);
  }
  return results;
}

template <typename Item>
const Item* find_by(const std::vector<Item>& items, std::string Item::*key,
                    const std::string& value) {
  const auto found = std::find_if(items.begin(), items.end(),
                                  [&](const Item& item) { return item.*key == value; });
  return found == items.end() ? nullptr : &*found;
}

}  // namespace

const Session* Results::session_of(const Check& check) const {
  return find_by(sessions, &Session::id, check.session);
}

const Board* Results::board_named(const std::string& name) const {
  return find_by(boards, &Board::name, name);
}

std::string Results::kept_file(const std::string& relative) const {
  // Results may come from someone else, and must not draw other files into a report.
  const fs::path path = fs::weakly_canonical(folder / relative);
  return is_within(path, folder) && fs::is_regular_file(path) ? read_file(path) : "";
}

Results read_results(const fs::path& path) {
  const fs::path file = fs::is_directory(path) ? path / "results.json" : path;
  if (!fs::exists(file) && fs::exists(path / "gdb.sum")) {
    throw Error(kBadCall, fmt::format("{} has no results.json: run with JSON=1", path.string()));
  }
  try {
    const auto document = nlohmann::json::parse(read_file(file));
    const int format = document.at("format");
    if (format != kFormat) {
      throw Error(kBadCall, fmt::format("{} has format {}, and this lanecheck reads format {}",
                                        file.string(), format, kFormat));
    }
    Results results = from_document(document);
    results.folder = fs::canonical(file).parent_path();
    return results;
  } catch (const nlohmann::json::exception& error) {
    throw Error(kBadCall,
                fmt::format("{} does not hold lanecheck results: {}", file.string(), error.what()));
  }
}

}  // namespace lanecheck
