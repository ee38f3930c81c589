#include "IO/Gdal/GdalScope.h"

#include "Core/Base/Types.h"

#include <cpl_http.h>
#include <cpl_string.h>
#include <gdal.h>

#include <mutex>
#include <utility>

namespace hillshade::io {
namespace {

constexpr std::pair<const char*, const char*> Settings[] = {
    // A second line of defence behind LocalFiles.
    {"GDAL_VRT_ENABLE_PYTHON", "NO"},
    {"CPL_VSIL_CURL_ALLOWED_FILENAME", "none"},
    // For drivers that use curl themselves, which gives up on a proxy of an unknown kind.
    {"GDAL_HTTP_PROXY", "refused://localhost"},
    {"GDAL_HTTPS_PROXY", "refused://localhost"},

    // GDAL would leave an index beside a gzipped file, and trust it after the file changed.
    {"CPL_VSIL_GZIP_WRITE_PROPERTIES", "NO"},
    {"CPL_VSIL_GZIP_SAVE_INFO", "NO"},
    // A truncated JPEG would end in grey.
    {"GDAL_ERROR_ON_LIBJPEG_WARNING", "TRUE"}};

CPLHTTPResult* RefuseFetch(const char*, CSLConstList, GDALProgressFunc, void*,
                           CPLHTTPFetchWriteFunc, void*, void*) {
  auto* result = static_cast<CPLHTTPResult*>(CPLCalloc(1, sizeof(CPLHTTPResult)));
  result->nStatus = 1;
  result->pszErrBuf = CPLStrdup("only local files are read");
  return result;
}

} // namespace

GdalScope::GdalScope() : handler(Collect, this) {
  static std::once_flag registered;
  std::call_once(registered, [] {
    const CPLErrorHandlerPusher quiet(CPLQuietErrorHandler);
    GDALAllRegister();
  });
  for (const auto& [key, value] : Settings) {
    settings.emplace_back(key, value, false);
  }
  CPLHTTPPushFetchCallback(RefuseFetch, nullptr);
}

GdalScope::~GdalScope() {
  CPLHTTPPopFetchCallback();
}

void GdalScope::Check(bool succeeded, const std::string& problem) const {
  if (!succeeded || !firstFailure.empty()) {
    throw Error(problem + (firstFailure.empty() ? "." : " (" + firstFailure + ")."));
  }
}

void CPL_STDCALL GdalScope::Collect(CPLErr level, CPLErrorNum, const char* message) {
  auto* scope = static_cast<GdalScope*>(CPLGetErrorHandlerUserData());
  if (level >= CE_Failure && scope->firstFailure.empty()) {
    scope->firstFailure = CPLString(message).Trim();
  }
}

} // namespace hillshade::io
