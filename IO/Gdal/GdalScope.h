#pragma once

#include <cpl_conv.h>
#include <cpl_error.h>

#include <list>
#include <string>

namespace hillshade::io {

/// Surrounds every use of GDAL. It collects GDAL's errors and holds our settings, for this thread
/// and this scope only, because scripts in the same process use GDAL too.
class GdalScope {
public:
  GdalScope();
  GdalScope(const GdalScope&) = delete;
  GdalScope& operator=(const GdalScope&) = delete;
  ~GdalScope();

  bool HasFailed() const { return !firstFailure.empty(); }

  /// Throws Error with `problem` and GDAL's reason, unless `succeeded` and GDAL has reported no
  /// failure: some drivers report one and still return made-up values.
  void Check(bool succeeded, const std::string& problem) const;

private:
  static void CPL_STDCALL Collect(CPLErr level, CPLErrorNum, const char* message);

  std::string firstFailure;
  CPLErrorStateBackuper callersErrors;
  CPLErrorHandlerPusher handler;
  std::list<CPLConfigOptionSetter> settings;
};

} // namespace hillshade::io
