#pragma once

#include <cpl_error.h>

namespace hillshade {

/// Silences GDAL on this thread, and restores its last error, as scripts in the process use it too.
struct QuietGdal {
  CPLErrorStateBackuper callersErrors;
  CPLErrorHandlerPusher handler{CPLQuietErrorHandler};
};

} // namespace hillshade
