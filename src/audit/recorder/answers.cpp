#include "audit/recorder/answers.h"

#include <fcntl.h>
#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

namespace lanecheck::recorder {
namespace {

constexpr int kMostQueries = 32;

// The file is an array of these.
struct Answer {
  char query[64];
  char bytes[64];
};

// Threads may ask different queries in any order, so each query has its own place in the file.
struct Place {
  const char* query;
  off_t offset;
};

Place places[kMostQueries];
pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
const char* answers_path;
bool is_keeping;

void keep(int file, const char* query, const void* bytes, unsigned long size) {
  Answer kept{};
  std::strncpy(kept.query, query, sizeof kept.query - 1);
  std::memcpy(kept.bytes, bytes, size);
  if (write(file, &kept, sizeof kept) != sizeof kept) {
    answers_path = nullptr;
  }
}

void give_back(int file, const char* query, void* bytes, unsigned long size) {
  Place* place = std::find_if(places, places + kMostQueries - 1, [&](const Place& one) {
    return one.query == nullptr || std::strcmp(one.query, query) == 0;
  });
  place->query = query;
  Answer kept{};
  while (pread(file, &kept, sizeof kept, place->offset) == sizeof kept) {
    place->offset += sizeof kept;
    if (std::strcmp(kept.query, query) == 0) {
      std::memcpy(bytes, kept.bytes, size);
      return;
    }
  }
}

}  // namespace

void use_answers(const char* path) {
  answers_path = path;
  is_keeping = path != nullptr && access(path, F_OK) != 0;
}

void answer(const char* query, void* bytes, unsigned long size) {
  pthread_mutex_lock(&turn);
  if (size != 0 && answers_path != nullptr) {
    const int file = open(answers_path, O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
    is_keeping ? keep(file, query, bytes, size) : give_back(file, query, bytes, size);
    close(file);
  }
  pthread_mutex_unlock(&turn);
}

}  // namespace lanecheck::recorder
