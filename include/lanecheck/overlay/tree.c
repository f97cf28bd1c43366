// The private tree starts as one link to the root folder. A change opens each folder on its way up
// into a real one, with a link to each of the original's entries, and copies only the file that it
// changes. So the cost does not depend on how much data lies around.
//
// The calls of the C library lead back here, so this file asks the kernel directly.
#define _GNU_SOURCE  // NOLINT(bugprone-reserved-identifier)
#include "tree.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

// NOLINTBEGIN(clang-analyzer-security.insecureAPI.DeprecatedOrUnsafeBufferHandling)

// This start tells a link to an original from the program's own links.
static const char kMark[] = "/./.";
enum { kMarkLength = sizeof kMark - 1, kMostLinks = 40 };

// The program may clear its environment later.
static char home[PATH_MAX], top[PATH_MAX], exempt[4 * PATH_MAX], reads[PATH_MAX];

static bool join(char* path, const char* start, const char* middle, const char* end) {
  return snprintf(path, PATH_MAX, "%s%s%s", start, middle, end) < PATH_MAX;
}

static bool is_wanted(void) {
  const char* folder = top[0] ? NULL : getenv("LANECHECK_OVERLAY");
  if (folder != NULL) {
    const char* folders = getenv("LANECHECK_OVERLAY_EXEMPT");
    snprintf(exempt, sizeof exempt, ":%s:", folders ? folders : "");
    const char* list = getenv("LANECHECK_OVERLAY_READS");
    join(reads, list ? list : "", "", "");
    join(home, folder, "", "");
    join(top, folder, "/tree", "");
  }
  return top[0];
}

__attribute__((constructor)) static void start(void) { is_wanted(); }

static bool is_exempt(const char* path) {
  char line[PATH_MAX];
  return join(line, ":", path, ":") && strstr(exempt, line) != NULL;
}

static int open_file(const char* path, int flags, mode_t mode) {
  return (int)syscall(SYS_openat, AT_FDCWD, path, flags | O_CLOEXEC, mode);
}

static bool allows(const char* path, int access) {
  return syscall(SYS_faccessat, AT_FDCWD, path, access) == 0;
}

static bool read_link(const char* path, char* target) {
  const long length = syscall(SYS_readlinkat, AT_FDCWD, path, target, PATH_MAX - 1);
  target[length < 0 ? 0 : length] = '\0';
  return length > 0;
}

static bool is_marked(const char* target) { return strncmp(target, kMark, kMarkLength) == 0; }

char* overlay_hide(char* path) {
  const size_t length = strlen(top);
  if (path != NULL && length > 0 && strncmp(path, top, length) == 0) {
    const char* rest = path[length] ? path + length : "/";
    memmove(path, rest, strlen(rest) + 1);
  }
  return path;
}

// Makes the folder OWN, with a link to each entry of ORIGINAL. A user's link is copied as it is.
static void open_up(const char* own, const char* original) {
  char entries[4096], from[PATH_MAX], to[PATH_MAX], target[PATH_MAX];
  syscall(SYS_unlinkat, AT_FDCWD, own, 0);
  syscall(SYS_mkdirat, AT_FDCWD, own, 0700);
  const int folder = open_file(original, O_RDONLY | O_DIRECTORY, 0);
  for (long size; (size = syscall(SYS_getdents64, folder, entries, sizeof entries)) > 0;) {
    for (long at = 0; at < size;) {
      const struct dirent64* entry = (const struct dirent64*)(entries + at);
      join(from, original, strcmp(original, "/") ? "/" : "", entry->d_name);
      join(to, own, "/", entry->d_name);
      if (!read_link(from, target)) {
        join(target, kMark, from, "");
      }
      syscall(SYS_symlinkat, target, AT_FDCWD, to);
      at += entry->d_reclen;
    }
  }
  close(folder);
}

static bool copy_up(const char* own, const char* original, const struct stat* facts, int use) {
  syscall(SYS_unlinkat, AT_FDCWD, own, 0);
  const int from = open_file(original, O_RDONLY, 0);
  const int to = open_file(own, O_WRONLY | O_CREAT, facts->st_mode);
  ssize_t sent = 0;
  while (!(use & OVERLAY_TRUNCATE) && (sent = sendfile(to, from, NULL, INT_MAX / 2)) > 0) {
  }
  close(from);
  return close(to) == 0 && sent == 0;
}

// If OWN is a link to an original, replaces it by what USE may change.
static bool make_private(const char* own, int use) {
  char target[PATH_MAX];
  struct stat facts;
  if (!read_link(own, target) || !is_marked(target) ||
      syscall(SYS_newfstatat, AT_FDCWD, target, &facts, 0) != 0) {
    return true;
  }
  if (S_ISDIR(facts.st_mode)) {
    open_up(own, target + kMarkLength);
  } else if (S_ISREG(facts.st_mode) && use & OVERLAY_WRITE) {
    return copy_up(own, target, &facts, use);
  }
  return true;
}

// A walk along a path. KNOWN is the program's name for the place that it has come to, with no
// links in it, and REAL is where that place lies. REST is the part of the path that is left.
struct walk {
  char known[PATH_MAX], real[PATH_MAX], rest[PATH_MAX];
  bool is_exempt;
};

// Goes back to the root, from where START and then END are left to walk.
static bool restart(struct walk* walk, const char* start, const char* end) {
  char path[PATH_MAX];
  const bool fits = join(path, start, "/", end);
  join(walk->rest, path, "", "");
  join(walk->real, top, "", "");
  walk->known[0] = '\0';
  if (!allows(top, F_OK)) {
    walk->real[0] = '\0';
  }
  return fits;
}

static void drop_last_part(char* path) {
  char* slash = strrchr(path, '/');
  *(slash ? slash : path) = '\0';
}

static bool add_part(char* path, const char* name, size_t length) {
  const size_t used = strlen(path);
  return snprintf(path + used, PATH_MAX - used, "/%.*s", (int)length, name) <
         (int)(PATH_MAX - used);
}

static bool follow(struct walk* walk, int use) {
  char target[PATH_MAX], path[PATH_MAX];
  int links = 0;
  for (const char* name = walk->rest; *(name += strspn(name, "/"));) {
    const size_t length = strcspn(name, "/");
    const char* after = name + length;
    if (length <= 2 && strspn(name, ".") == length) {
      if (length == 2) {
        drop_last_part(walk->known);
        after = restart(walk, walk->known, after) ? walk->rest : NULL;
      }
    } else if (!add_part(walk->known, name, length) || !add_part(walk->real, name, length)) {
      return false;
    } else if (is_exempt(walk->known)) {
      walk->is_exempt = true;
      return join(walk->real, walk->known, after, "");
    } else if (read_link(walk->real, target) && is_marked(target)) {
      join(walk->real, target + kMarkLength, "", "");
    } else if (target[0] && (*after || !(use & OVERLAY_LINK))) {
      drop_last_part(walk->known);
      const bool fits = join(path, target[0] == '/' ? "" : walk->known, "/", target);
      const bool goes_on = fits && ++links < kMostLinks && restart(walk, path, after);
      // What restart has joined must not end in a slash that the program did not write.
      if (goes_on && walk->rest[strlen(path) + 1] == '\0') {
        walk->rest[strlen(path)] = '\0';
      }
      after = goes_on ? walk->rest : NULL;
    }
    name = after;
    if (name == NULL) {
      return false;
    }
  }
  return true;
}

// Whether USE would change the file at REAL. The kernel may forbid it, and a device only takes
// data.
static bool would_change(const char* real, int use) {
  struct stat facts;
  char folder[PATH_MAX];
  if (use & OVERLAY_WRITE && syscall(SYS_newfstatat, AT_FDCWD, real, &facts, 0) == 0) {
    const bool may = allows(real, W_OK) || facts.st_uid == geteuid();
    return may && (S_ISREG(facts.st_mode) || S_ISDIR(facts.st_mode));
  }
  join(folder, real, "", "");
  drop_last_part(folder);
  return allows(folder[0] ? folder : "/", W_OK);
}

// Makes the place that WALK has come to private, and each folder on the way there.
static bool prepare(struct walk* walk, int use) {
  if (!allows(top, F_OK)) {
    open_up(top, "/");
  }
  if (!join(walk->real, top, walk->known, "")) {
    return false;
  }
  for (char* slash = walk->real + strlen(top); (slash = strchr(slash + 1, '/')) != NULL;) {
    *slash = '\0';
    make_private(walk->real, OVERLAY_ENTRY);
    *slash = '/';
  }
  return make_private(walk->real, use);
}

static bool begin(struct walk* walk, int folder, const char* path) {
  char start[PATH_MAX] = "", link[32] = "/proc/self/cwd";
  if (folder != AT_FDCWD) {
    snprintf(link, sizeof link, "/proc/self/fd/%d", folder);
  }
  walk->is_exempt = false;
  return (path[0] == '/' || read_link(link, start)) && restart(walk, overlay_hide(start), path);
}

static void note_read(const char* path) {
  const int list = open_file(reads, O_WRONLY | O_APPEND | O_CREAT, 0600);
  syscall(SYS_write, list, path, strlen(path) + 1);
  close(list);
}

const char* overlay_place(int folder, const char* path, int use, char room[PATH_MAX]) {
  const int users_error = errno;
  const bool changes = use & (OVERLAY_ENTRY | OVERLAY_WRITE);
  if (path != NULL && is_wanted() && reads[0] && folder == AT_FDCWD && !(use & OVERLAY_TRUNCATE)) {
    note_read(path);
  }
  if (path == NULL || !path[0] || !is_wanted() || (!changes && !allows(top, F_OK))) {
    errno = users_error;
    return path;
  }
  // The program's threads and children share the tree.
  const int lock = open_file(home, O_RDONLY, 0);
  flock(lock, LOCK_EX);
  struct walk walk;
  bool is_found = begin(&walk, folder, path) && follow(&walk, use);
  if (is_found && changes && !walk.is_exempt && walk.known[0] && would_change(walk.real, use)) {
    is_found = prepare(&walk, use);
  }
  flock(lock, LOCK_UN);
  close(lock);
  // No call succeeds with an empty path.
  join(room, !is_found ? "" : walk.real[0] ? walk.real : "/", "", "");
  errno = users_error;
  return room;
}

// NOLINTEND(clang-analyzer-security.insecureAPI.DeprecatedOrUnsafeBufferHandling)
