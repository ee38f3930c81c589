#include "Bridge/Ranks/Threads.h"

#include "Bridge/Ranks/Cluster.h"
#include "Core/Base/System.h"

#include <vtkSMPTools.h>

#include <cstdlib>
#include <string_view>
#include <thread>

namespace hillshade {

int ThreadCount() {
  // A sequential backend is VTK's default, so it is a choice only if the environment names it.
  if (std::getenv("VTK_SMP_BACKEND_IN_USE")) {
    return vtkSMPTools::GetEstimatedNumberOfThreads();
  }
  int threads = std::string_view(vtkSMPTools::GetBackend()) == "Sequential"
                    ? AllowedCores()
                    : vtkSMPTools::GetEstimatedNumberOfThreads();
  const char* limit = std::getenv("VTK_SMP_MAX_THREADS");
  if (const long chosen = limit ? std::strtol(limit, nullptr, 10) : 0; chosen > 0) {
    return static_cast<int>(std::min<long>(threads, chosen));
  }
  // All ranks may share this machine.
  threads =
      std::min(threads, static_cast<int>(std::thread::hardware_concurrency()) / ProcessCount());
  return std::max(1, threads);
}

} // namespace hillshade
