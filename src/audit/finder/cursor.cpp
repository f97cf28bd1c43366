#include "audit/finder/cursor.h"

#include <filesystem>
#include <map>

namespace lanecheck::audit {

std::string take(CXString text) {
  const char* characters = clang_getCString(text);
  std::string copy = characters == nullptr ? "" : characters;
  clang_disposeString(text);
  return copy;
}

std::string path_of(CXFile file) {
  return file == nullptr ? "" : std::filesystem::absolute(take(clang_getFileName(file)));
}

Place place_of(CXSourceLocation location) {
  Place place;
  clang_getExpansionLocation(location, &place.file, &place.line, nullptr, &place.offset);
  return place;
}

std::string_view Cursor::file_text() const {
  CXFile file = begin().file;
  if (file == nullptr) {
    return {};
  }
  // libclang searches all files and macro expansions each time that it is asked.
  static std::map<CXFile, std::string_view> texts;
  const auto [known, is_new] = texts.try_emplace(file);
  if (is_new) {
    size_t size = 0;
    const char* text = clang_getFileContents(clang_Cursor_getTranslationUnit(raw_), file, &size);
    known->second = {text, size};
  }
  return known->second;
}

std::string_view Cursor::text() const {
  const std::string_view whole = file_text();
  const unsigned from = begin().offset;
  const unsigned to = end().offset;
  return from <= to && to <= whole.size() ? whole.substr(from, to - from) : std::string_view();
}

std::vector<Cursor> Cursor::children() const {
  std::vector<Cursor> found;
  clang_visitChildren(
      raw_,
      [](CXCursor child, CXCursor, CXClientData list) {
        static_cast<std::vector<Cursor>*>(list)->emplace_back(child);
        return CXChildVisit_Continue;
      },
      &found);
  return found;
}

void Cursor::walk(const std::function<bool(const Cursor&)>& visit) const {
  if (visit(*this)) {
    for (const Cursor& child : children()) {
      child.walk(visit);
    }
  }
}

Cursor Cursor::bare() const {
  if (kind() != CXCursor_UnexposedExpr && kind() != CXCursor_ParenExpr) {
    return *this;
  }
  const std::vector<Cursor> inner = children();
  return inner.size() == 1 ? inner.front().bare() : *this;
}

}  // namespace lanecheck::audit
