// The overlay keeps a user's files as they are, however often the kit runs a program and wherever
// it ends one. The program preloads this library. It sees all files, and its own changes to them,
// but those go to a private tree that the kit throws away.
//
//   LANECHECK_OVERLAY          an empty folder, for the private tree
//   LANECHECK_OVERLAY_EXEMPT   folders in which the program works for real, with colons between
//   LANECHECK_OVERLAY_READS    if set, a file that gets each path that the program looks at, and a
//   NUL
#pragma once

#include <limits.h>
#include <stdbool.h>

// What a call does with a path.
enum overlay_use {
  OVERLAY_READ = 0,
  // It acts on a symbolic link itself.
  OVERLAY_LINK = 1,
  // It makes, removes or renames the entry in its folder.
  OVERLAY_ENTRY = 2,
  // It changes the file.
  OVERLAY_WRITE = 4,
  // It also drops what the file held.
  OVERLAY_TRUNCATE = 8
};

#pragma GCC visibility push(hidden)

// The path that a call must take in place of PATH, which is relative to the descriptor FOLDER.
// It is PATH itself, or lies in ROOM.
const char* overlay_place(int folder, const char* path, int use, char room[PATH_MAX]);

// Turns a path in the private tree into the one that the program knows. Takes null too.
char* overlay_hide(char* path);

#pragma GCC visibility pop
