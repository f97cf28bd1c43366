#include "fuzz/campaign/ledger.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "fuzz/generate/generate.h"
#include "results/diagnosis_json.h"
#include "support/errors.h"

namespace lanecheck::fuzz {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Tally, programs, untested, checks, reads,
                                                unavailable, fresh)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Finding, configuration, symptom, programs, due,
                                                attempts, confirmed, number, compiler, file,
                                                reduced, check, message, blame, diagnosis, opinions,
                                                symptoms)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Ledger, identity, done, tallies, findings, seconds)

namespace {

using nlohmann::json;

constexpr int kFormat = 1;

std::string shown(const std::string& value) { return value.empty() ? "none" : value; }

std::string text_of(const json& document) {
  return document.dump(-1, ' ', false, json::error_handler_t::replace) + "\n";
}

// Moves the failing check and its session from the run that confirmed the finding.
void add_confirmed(const fs::path& out, const std::string& name, const Finding& finding,
                   json& check, json& sessions) {
  const fs::path run = finding_folder(name) / "run";
  const json results = json::parse(read_file(out / run / "results.json"));
  for (const json& own : results.at("checks")) {
    if (own.at("name") == finding.check) {
      check = own;
    }
  }
  json session = results.at("sessions").at(0);
  check["session"] = session["id"] = name;
  for (const char* key : {"transcript", "output"}) {
    session[key] = (run / session.value(key, "")).string();
  }
  sessions.push_back(session);
}

// One check for each configuration, and one for each finding.
json results_of(const Ledger& ledger, const fs::path& out, const fs::path& probe) {
  json results = json::parse(read_file(probe / "results.json"));
  results.update({{"checks", json::array()},
                  {"sessions", json::array()},
                  {"counts", json::object()},
                  {"complaints", ledger.losses}});
  const auto add = [&](json check, const std::string& name, const std::string& status) {
    check.update({{"board", ledger.identity.at("board")},
                  {"script", "fuzz"},
                  {"name", "fuzz: " + name},
                  {"check", name},
                  {"status", status}});
    results["checks"].push_back(check);
    results["counts"][status] = results["counts"].value(status, 0) + 1;
  };
  for (const auto& [configuration, tally] : ledger.tallies) {
    add({{"evidence", results.at("boards").at(0).at("evidence")},
         {"message", fmt::format("{} values in {} programs", tally.values(), tally.programs)}},
        configuration + ": values were compared", tally.values() > 0 ? "PASS" : "UNTESTED");
  }
  std::map<std::string, int> namesakes;
  for (const auto& [name, finding] : ledger.findings) {
    json check = {{"message", "seen, but not repeated"}};
    if (finding.confirmed) {
      add_confirmed(out, name, finding, check, results["sessions"]);
    }
    std::string label = finding.configuration + ": no " + finding.symptom;
    if (const int count = ++namesakes[label]; count > 1) {
      label += fmt::format(", cause {}", count);
    }
    check.update({{"cause", finding.cause()}, {"diagnosis", finding.diagnosis}});
    std::string status = finding.confirmed ? "FAIL" : "UNTESTED";
    if (ledger.new_only && finding.is_known()) {
      check.update(
          {{"known", finding.diagnosis.defect}, {"known_reason", finding.diagnosis.reason}});
      status = finding.diagnosis.status;
    }
    add(check, label, status);
  }
  results["status_code"] = ledger.exit_status();
  return results;
}

std::string summary_of(const json& results, const std::string& board) {
  std::string text = fmt::format(
      "\t\t=== gdb tests ===\n\nSchedule of variations:\n    {0}\n\nRunning target {0}\n"
      "Running fuzz ...\n",
      board);
  for (const json& check : results.at("checks")) {
    text += fmt::format("{}: {}\n", check.value("status", ""), check.value("name", ""));
  }
  text += "\n\t\t=== gdb Summary ===\n\n";
  for (const auto& [status, title] : {std::pair{"PASS", "expected passes\t"},
                                      {"FAIL", "unexpected failures"},
                                      {"KFAIL", "known failures\t"},
                                      {"UNTESTED", "untested testcases\t"}}) {
    if (const int count = results.at("counts").value(status, 0); count > 0) {
      text += fmt::format("# of {}\t{}\n", title, count);
    }
  }
  return text;
}

// "gcc-O2-wrong-value-in-lambda".
std::string plain_name(const Finding& finding) {
  std::string name = finding.configuration + " " + finding.symptom;
  if (const std::size_t level = name.find(" -"); level != std::string::npos) {
    name.erase(level, 1);
  }
  std::replace(name.begin(), name.end(), ' ', '-');
  return name;
}

std::size_t count_causes(const Ledger& ledger, bool (Finding::*counts)() const) {
  std::set<std::string> causes;
  for (const auto& [name, finding] : ledger.findings) {
    if ((finding.*counts)()) {
      causes.insert(finding.cause());
    }
  }
  return causes.size();
}

// Gives a campaign of an earlier release what it lacks, so that no other code knows of those.
void upgrade(json& document) {
  // It keeps all that it has, and its further programs are the present generator's.
  if (document.at("identity").value("generator", "") == "1") {
    document["identity"]["generator"] = std::to_string(kGeneratorVersion);
  }
  for (json& finding : document.at("findings")) {
    json& diagnosis = finding.emplace("diagnosis", json::object()).first.value();
    if (diagnosis.contains("status")) {
      continue;
    }
    const std::string configuration = finding.at("configuration");
    const std::string cause = diagnosis.value("cause", "");
    const bool is_known = !diagnosis.value("defect", "").empty();
    diagnosis["status"] = is_known ? "KFAIL" : "FAIL";
    if (cause.empty()) {
      diagnosis["cause"] = configuration + ": " + finding.value("symptom", "");
    } else if (!is_known && diagnosis.value("fault", "") != "debugger") {
      diagnosis["cause"] = configuration.substr(0, configuration.find(' ')) + ": " + cause;
    }
  }
}

}  // namespace

std::size_t Ledger::new_causes() const { return count_causes(*this, &Finding::is_new); }

std::size_t Ledger::known_causes() const { return count_causes(*this, &Finding::is_known); }

std::string Ledger::enter(const Finding& seen, const fs::path& out) {
  for (const auto& [name, finding] : findings) {
    if (finding.cause() == seen.cause()) {
      return name;
    }
  }
  std::string name = plain_name(seen);
  for (int number = 2;
       fs::exists(out / finding_folder(name)) || !findings.emplace(name, seen).second; ++number) {
    name = fmt::format("{}-{}", plain_name(seen), number);
  }
  return name;
}

Tally& Tally::operator+=(const Tally& other) {
  return *this = {programs + other.programs, untested + other.untested,       checks + other.checks,
                  reads + other.reads,       unavailable + other.unavailable, fresh + other.fresh};
}

Tally Ledger::total() const {
  Tally all;
  for (const auto& [configuration, tally] : tallies) {
    all += tally;
  }
  return all;
}

int Ledger::exit_status() const {
  for (const auto& [name, finding] : findings) {
    if (fails(finding)) {
      return kFailed;
    }
  }
  if (!losses.empty()) {
    return kFailed;
  }
  if (total().untested > 0) {
    return kCannotTest;
  }
  return total().values() > 0 ? kHeld : kBadCall;
}

fs::path finding_folder(const std::string& name) { return fs::path("findings") / name; }

Ledger read_ledger(const fs::path& out) {
  const fs::path file = out / "campaign.json";
  try {
    json document = json::parse(read_file(file));
    if (document.at("format") != kFormat) {
      throw Error(kBadCall, fmt::format("{} has format {}, and this lanecheck reads format {}",
                                        file.string(), document.at("format").dump(), kFormat));
    }
    upgrade(document);
    Ledger ledger = document.get<Ledger>();
    ledger.is_running = document.value("is_running", false);
    return ledger;
  } catch (const json::exception& error) {
    throw Error(kBadCall, fmt::format("{} is damaged: {}", file.string(), error.what()));
  }
}

Ledger open_ledger(const fs::path& out, const std::map<std::string, std::string>& identity) {
  Ledger ledger;
  ledger.identity = identity;
  if (fs::exists(out / "campaign.json")) {
    ledger = read_ledger(out);
  }
  for (const auto& [key, value] : identity) {
    if (ledger.identity[key] != value) {
      throw Error(kBadCall,
                  fmt::format("{} holds a campaign with {} {}, not {}: choose another --out",
                              out.string(), key, shown(ledger.identity[key]), shown(value)));
    }
  }
  return ledger;
}

void save_ledger(const Ledger& ledger, const fs::path& out, const fs::path& probe) {
  json document = ledger;
  document.update({{"format", kFormat},
                   {"is_running", ledger.is_running},
                   {"new_causes", ledger.new_causes()},
                   {"known_causes", ledger.known_causes()}});
  write_file(out / "campaign.json", text_of(document));
  const json results = results_of(ledger, out, probe);
  write_file(out / "results.json", text_of(results));
  std::string text = summary_of(results, ledger.identity.at("board"));
  write_file(out / "gdb.sum", text);
  for (const auto& [name, finding] : ledger.findings) {
    if (finding.confirmed) {
      text += fmt::format("\n{}: {}\n    The log is {}\n", name, finding.message,
                          (finding_folder(name) / "run" / "gdb.log").string());
    }
  }
  write_file(out / "gdb.log", text);
}

}  // namespace lanecheck::fuzz
