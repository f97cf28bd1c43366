// Keeps the home folder, the host's name and the user's name out of what is passed on.
#pragma once

#include <string>
#include <utility>
#include <vector>

namespace lanecheck {

// Replaces whole names and paths in one pass, the longest first: "/home/al" is not in "/home/alf".
class Renaming {
 public:
  void add(const std::string& from, const std::string& to);
  std::string apply(const std::string& text) const;

 private:
  std::vector<std::pair<std::string, std::string>> pairs_;
};

void hide_home(Renaming& renaming, const std::string& substitute);

// The host and the user become HOST and USER.
void hide_names(Renaming& renaming);

bool is_private(const std::string& text);

}  // namespace lanecheck
