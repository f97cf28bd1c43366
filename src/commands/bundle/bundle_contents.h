// What goes into a bundle.
#pragma once

#include "results/results.h"

namespace lanecheck {

struct BundleContents {
  std::map<std::string, std::string> files;  // by path in the bundle
  std::map<fs::path, fs::path> kit;          // the kit's own files, which are copied as they are
  Words programs;                            // the files that must be executable
  Words warnings;
};

BundleContents bundle_contents(const Results& results, const Session& session,
                               const std::vector<const Check*>& failures);

}  // namespace lanecheck
