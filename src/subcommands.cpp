// The options and help of the subcommands that run tests and read their results.
#include <memory>

#include "diagnostic.h"
#include "subcommand.h"

namespace lanecheck {
namespace {

const Subcommand kRun("run", "Check source files against their lc- comments",
                      [](CLI::App& app) -> Action {
                        auto options = std::make_shared<DriverOptions>();
                        auto files = std::make_shared<Words>();
                        auto out = std::make_shared<std::string>();
                        app.add_option("FILE", *files)->required();
                        app.add_option("-o,--out", *out);
                        add_driver_options(app, *options);
                        return [=] {
                          const ScratchFolder scratch;
                          const Results results =
                              run_driver("run", *options,
                                         out->empty() ? scratch.path() : fs::path(*out), *files);
                          print_results(results);
                          return results.status_code;
                        };
                      });

}  // namespace
}  // namespace lanecheck
