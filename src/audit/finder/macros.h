// Portable programs hide their pragmas in macros, such as OMP(parallel for).
#pragma once

#include <optional>
#include <string>

#include "audit/finder/cursor.h"

namespace lanecheck::audit {

struct MacroUse {
  unsigned offset = 0;
  // The pragma that it stands for, if any.
  std::string pragma;
};

// The use of a macro that ends right before OFFSET in the file of CODE, if there is one.
std::optional<MacroUse> macro_before(const Cursor& code, size_t offset);

}  // namespace lanecheck::audit
