#include "support/privacy.h"

#include <pwd.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>

#include "support/files.h"
#include "support/text.h"

namespace lanecheck {
namespace {

bool is_word(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0; }

// A path may follow an option, as in -I/home/al, and a name an escape, as in MI's "\nal".
bool stands_alone(const std::string& text, size_t from, size_t size) {
  const bool starts = from == 0 || !is_word(text[from]) || !is_word(text[from - 1]) ||
                      (from > 1 && text[from - 2] == '\\');
  return starts && (from + size == text.size() || !is_word(text[from + size]));
}

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::string account(char* passwd::*field) {
  const passwd* entry = getpwuid(getuid());
  return entry == nullptr ? "" : entry->*field;
}

// GDB/MI writes every byte past ASCII in octal.
std::string as_in_mi(const std::string& text) {
  std::string escaped;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < 0x80) {
      escaped += c;
    } else {
      escaped += {'\\', static_cast<char>('0' + (byte >> 6)),
                  static_cast<char>('0' + ((byte >> 3) & 7)), static_cast<char>('0' + (byte & 7))};
    }
  }
  return escaped;
}

}  // namespace

void Renaming::add(const std::string& from, const std::string& to) {
  if (from.empty() || from == "/") {
    return;
  }
  pairs_.emplace_back(from, to);
  if (as_in_mi(from) != from) {
    pairs_.emplace_back(as_in_mi(from), to);
  }
  std::stable_sort(pairs_.begin(), pairs_.end(), [](const auto& left, const auto& right) {
    return left.first.size() > right.first.size();
  });
}

std::string Renaming::apply(const std::string& text) const {
  std::string result;
  for (size_t at = 0; at < text.size();) {
    const auto found = std::find_if(pairs_.begin(), pairs_.end(), [&](const auto& pair) {
      return text[at] == pair.first.front() &&
             text.compare(at, pair.first.size(), pair.first) == 0 &&
             stands_alone(text, at, pair.first.size());
    });
    if (found == pairs_.end()) {
      result += text[at++];
    } else {
      result += found->second;
      at += found->first.size();
    }
  }
  return result;
}

void hide_home(Renaming& renaming, const std::string& substitute) {
  for (const std::string& home : {variable("HOME"), account(&passwd::pw_dir)}) {
    std::error_code absent;
    renaming.add(ends_with(home, "/") ? home.substr(0, home.size() - 1) : home, substitute);
    renaming.add(fs::canonical(home, absent).string(), substitute);
  }
}

void hide_names(Renaming& renaming) {
  utsname system{};
  uname(&system);
  const std::string host = system.nodename;
  renaming.add(host, "HOST");
  renaming.add(host.substr(0, host.find('.')), "HOST");
  for (const std::string& user :
       {variable("USER"), variable("LOGNAME"), account(&passwd::pw_name)}) {
    renaming.add(user, "USER");
  }
}

bool is_private(const std::string& text) {
  Renaming renaming;
  hide_home(renaming, "~");
  hide_names(renaming);
  return renaming.apply(text) != text;
}

}  // namespace lanecheck
