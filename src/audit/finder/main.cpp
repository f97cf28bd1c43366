// find-sites OUTPUT SOURCE FLAG...: writes, as JSON, where `lanecheck audit` can stop in the user's
// files and which variables it can compare there. With `--outline FILE` before OUTPUT, it writes
// the outline of that file instead. It is a program of its own, so that nothing else needs
// libclang.
#include <cstdio>
#include <fstream>
#include <map>
#include <memory>
#include <nlohmann/json.hpp>
#include <utility>

#include "audit/finder/definitions.h"
#include "audit/finder/effects.h"
#include "audit/finder/outline.h"
#include "audit/finder/regions.h"
#include "audit/finder/sites.h"

namespace lanecheck::audit {
namespace {

using nlohmann::json;

struct Complaint {
  Place place;
  std::string message;
};

bool is_users(CXSourceLocation location) {
  return clang_Location_isInSystemHeader(location) == 0 && place_of(location).file != nullptr;
}

std::vector<Complaint> errors_in(CXTranslationUnit unit) {
  std::vector<Complaint> errors;
  for (unsigned index = 0; index < clang_getNumDiagnostics(unit); ++index) {
    CXDiagnostic diagnostic = clang_getDiagnostic(unit, index);
    const CXSourceLocation location = clang_getDiagnosticLocation(diagnostic);
    if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error && is_users(location)) {
      errors.push_back({place_of(location), take(clang_getDiagnosticSpelling(diagnostic))});
    }
    clang_disposeDiagnostic(diagnostic);
  }
  return errors;
}

// A function's sites have most of their values in common, so they name them by number.
using Numbers = std::map<json, size_t>;

// Why the copy of an optimized program cannot tell all the values of VARIABLE, if it cannot.
const char* gap_in(const Variable& variable, const Definitions& definitions) {
  if (!variable.is_automatic || definitions.lost.count({variable.offset, variable.name}) > 0) {
    return "indirect";
  }
  return variable.may_be_unset ? "unset" : "";
}

json described(const Site& site, const Definitions& definitions, Numbers& numbers) {
  constexpr size_t kMostValues = 200;
  std::string values;
  size_t count = 0;
  std::map<std::string, int> left_out;
  // The latest variables come first, as they are the likeliest to be in use.
  for (auto variable = site.scope.rbegin(); variable != site.scope.rend(); ++variable) {
    const std::string& reason = variable->left_out;
    if (site.depends_on_schedule) {
      ++left_out["schedule"];
    } else if (!reason.empty()) {
      ++left_out[reason == "written by others" ? "race" : reason];
    } else if (count + variable->parts.size() > kMostValues) {
      ++left_out["too many"];
    } else {
      count += variable->parts.size();
      for (const Part& part : variable->parts) {
        const json value = {{"expression", part.expression},
                            {"variable", variable->name},
                            {"dependent", part.is_dependent},
                            {"shared_with", variable->shared_with},
                            {"trait", variable->trait},
                            {"past_join", variable->is_past_join},
                            {"declared", variable->offset},
                            {"is_real", part.is_real},
                            {"gap", gap_in(*variable, definitions)}};
        values += std::to_string(numbers.emplace(value, numbers.size()).first->second) + " ";
      }
    }
  }
  return {{"line", site.place.line},
          {"offset", site.place.offset},
          {"alone", site.stands_alone},
          {"launches", site.launches},
          {"lambda", site.has_lambda},
          {"device", site.is_on_device},
          {"later_arm", site.is_in_later_arm},
          {"scheduled", site.depends_on_schedule},
          {"has_calls", definitions.has_calls_at(site.place.offset)},
          {"values", values},
          {"left_out", left_out}};
}

json described(const Cursor& definition, const std::vector<Complaint>& errors) {
  const Place begin = definition.begin();
  const Place end = definition.end();
  const auto is_inside = [&](const Complaint& error) {
    return clang_File_isEqual(error.place.file, begin.file) != 0 &&
           error.place.offset >= begin.offset && error.place.offset <= end.offset;
  };
  std::set<unsigned> broken_lines;
  for (const Complaint& error : errors) {
    if (is_inside(error)) {
      broken_lines.insert(error.place.line);
    }
  }
  const Function function = sites_of(definition, broken_lines);
  json own = {{"name", function.name}, {"file", path_of(begin.file)}, {"line", begin.line},
              {"last_line", end.line}, {"sites", json::array()},      {"unset", json::array()}};
  if (const auto error = std::find_if(errors.begin(), errors.end(), is_inside);
      error != errors.end()) {
    own["error_line"] = error->place.line;
    own["error"] = error->message;
  }
  // If a macro defines the whole function, all its statements lie where it begins.
  const auto is_here = [&](const Place& place) {
    return clang_File_isEqual(place.file, begin.file) != 0 && place.offset > begin.offset;
  };
  const Definitions definitions = definitions_in(definition, broken_lines);
  own["definitions"] = own["call_starts"] = json::array();
  for (const Definition& one : definitions.places) {
    if (is_here(one.place)) {
      own["definitions"].push_back({{"offset", one.place.offset},
                                    {"form", one.form},
                                    {"locals", one.locals},
                                    {"has_calls", definitions.has_calls_at(one.place.offset)}});
    }
  }
  for (const Body& body : definitions.bodies) {
    if (body.has_calls) {
      own["call_starts"].push_back(body.first);
    }
  }
  Numbers numbers;
  for (const Site& site : function.sites) {
    if (is_here(site.place)) {
      own["sites"].push_back(described(site, definitions, numbers));
    }
  }
  for (const auto& [value, number] : numbers) {
    own["values"][number] = value;
  }
  for (const Unset& unset : function.unset) {
    if (is_here(unset.place)) {
      own["unset"].push_back({unset.place.offset, unset.name});
    }
  }
  return own;
}

// The names of the functions that CODE may call, without their namespaces and classes.
Names called_in(const Cursor& code) {
  Names names;
  code.walk([&](const Cursor& part) {
    if (part.is({CXCursor_CallExpr, CXCursor_OverloadedDeclRef, CXCursor_MemberRefExpr}) ||
        part.referenced().is_function()) {
      names.insert(part.name());
    }
    return true;
  });
  return names;
}

// The lines of a function's `kernels`, what it and they call, and the offset at which its `body`
// can note that it has run.
json described_kernels(const Cursor& definition) {
  json own = {{"kernels", json::array()}, {"calls", called_in(definition)}};
  Names called_by_kernels;
  for (const Cursor& kernel : kernels_in(definition)) {
    called_by_kernels.merge(called_in(kernel));
    own["kernels"].push_back({{"line", kernel.begin().line},
                              {"last_line", kernel.end().line},
                              {"is_whole", kernel.is_function()}});
  }
  own["kernel_calls"] = called_by_kernels;
  for (const Cursor& part : definition.children()) {
    if (part.kind() == CXCursor_CompoundStmt && part.text().substr(0, 1) == "{" &&
        clang_File_isEqual(part.begin().file, definition.begin().file) != 0) {
      own["body"] = part.begin().offset + 1;
    }
  }
  return own;
}

// A call that records would keep a constexpr function from running at compile time.
bool can_record(const Cursor& definition) {
  const std::string_view text = definition.text();
  const std::string_view head =
      text.substr(0, definition.place().offset - definition.begin().offset);
  return head.find("constexpr") == std::string_view::npos &&
         head.find("consteval") == std::string_view::npos;
}

json survey(CXTranslationUnit unit, const std::vector<Complaint>& errors) {
  json found = {{"functions", json::array()}};
  const Cursor top(clang_getTranslationUnitCursor(unit));
  top.walk([&](const Cursor& cursor) {
    if (cursor.kind() == top.kind()) {
      return true;
    }
    if (!is_users(clang_getCursorLocation(cursor.raw()))) {
      return false;
    }
    if (cursor.is_function() && clang_isCursorDefinition(cursor.raw()) != 0 && can_record(cursor)) {
      found["functions"].push_back(described(cursor, errors));
      found["functions"].back().update(described_kernels(cursor));
    }
    return !cursor.is_function();
  });
  return found;
}

json files_of(CXTranslationUnit unit) {
  json found = json::array();
  std::vector<CXFile> files;
  clang_getInclusions(
      unit,
      [](CXFile file, CXSourceLocation*, unsigned, CXClientData list) {
        static_cast<std::vector<CXFile>*>(list)->push_back(file);
      },
      &files);
  for (CXFile file : files) {
    if (is_users(clang_getLocationForOffset(unit, file, 0))) {
      found.push_back(path_of(file));
    }
  }
  return found;
}

int find_sites(int count, char** arguments) {
  const char* outlined = nullptr;
  if (count > 2 && std::string_view(arguments[1]) == "--outline") {
    outlined = arguments[2];
    arguments += 2;
    count -= 2;
  }
  if (count < 3) {
    std::puts(take(clang_getClangVersion()).c_str());
    return 0;
  }
  const std::unique_ptr<void, void (*)(CXIndex)> index(clang_createIndex(0, 0), clang_disposeIndex);
  const std::unique_ptr<CXTranslationUnitImpl, void (*)(CXTranslationUnit)> unit(
      clang_parseTranslationUnit(
          index.get(), arguments[2], arguments + 3, count - 3, nullptr, 0,
          CXTranslationUnit_KeepGoing | CXTranslationUnit_DetailedPreprocessingRecord),
      clang_disposeTranslationUnit);
  if (!unit) {
    std::puts("libclang cannot read it with these flags");
    return 1;
  }
  const std::vector<Complaint> errors = errors_in(unit.get());
  json found = outlined == nullptr ? survey(unit.get(), errors)
                                   : outline_of(Cursor(clang_getTranslationUnitCursor(unit.get())),
                                                clang_getFile(unit.get(), outlined));
  found["files"] = files_of(unit.get());
  found["errors"] = json::array();
  for (const Complaint& error : errors) {
    found["errors"].push_back({path_of(error.place.file), error.place.line, error.message});
  }
  // Each function has a line of its own. Sources share their headers' lines, which are read once.
  json lines = std::exchange(found["functions"], json::array());
  lines.insert(lines.begin(), found);
  std::ofstream output(arguments[1]);
  for (const json& line : lines) {
    output << line.dump(-1, ' ', false, json::error_handler_t::replace) << '\n';
  }
  return output.flush() ? 0 : 1;
}

}  // namespace
}  // namespace lanecheck::audit

int main(int count, char** arguments) {
  try {
    return lanecheck::audit::find_sites(count, arguments);
  } catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
  }
}
