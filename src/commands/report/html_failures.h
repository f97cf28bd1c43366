// The part of the HTML page that lists what did not pass, by cause, and the sessions behind it.
#pragma once

#include <kainjow/mustache.hpp>
#include <map>

#include "commands/report/report.h"

namespace lanecheck {

using Data = kainjow::mustache::data;
using List = kainjow::mustache::list;
using Object = kainjow::mustache::object;

// A template section shows only what is there.
Data optional(const std::string& text);

// The style of a check's result: fail, known, skip or pass.
std::string look_of(const Check& check);

class FailureList {
 public:
  explicit FailureList(const std::vector<NamedRun>& runs);

  // The groups of checks that have LOOK, the largest first.
  List groups(const std::string& look) const;
  const List& transcripts() const { return transcripts_; }

  // Nothing for a check that passed.
  std::string anchor_of(const Check& check) const;

 private:
  struct Group {
    std::string title;
    List entries;
    // By the number of a run, its name and how many of the entries it has.
    std::map<std::size_t, std::pair<std::string, int>> sizes;
  };

  std::string size_of(const Group& group) const;
  Data entry(const NamedRun& run, const Check& check, bool open);
  std::string transcript_anchor(const NamedRun& run, const Session& session);

  std::map<std::string, std::map<std::string, Group>> by_look_;
  std::map<const Check*, std::string> anchors_;
  std::map<const Session*, std::string> session_anchors_;
  List transcripts_;
  bool has_one_run_;
};

}  // namespace lanecheck
