#pragma once

#include "IO/Lidar/LasStream.h"

#include <laszip/laszip_api.h>

#include <array>
#include <map>
#include <memory>

namespace hillshade::io {

/// The records that declare a CRS, by their numbers.
using ProjectionRecords = std::map<int, std::string>;

/// A LAS, LAZ or COPC file, open in LASzip, for one thread. Every fault is an Error with its cause.
class LasFile {
public:
  explicit LasFile(const std::string& path);

  const laszip_header& Header() const { return *header; }
  const ProjectionRecords& Projection() const { return projection; }
  Index Count() const { return count; }
  /// Decoding can start at no cost at each multiple of this, unless it is 1.
  Index ChunkSize() const { return chunkSize; }
  bool HasColors() const;
  /// Whether the points have the longer fields of LAS 1.4.
  bool IsExtended() const { return header->point_data_format >= 6; }

  /// Valid until the next call. Fastest in order.
  const laszip_point& Point(Index index) {
    if (index != held) {
      Decode(index);
    }
    return *point;
  }

  /// After a run of points up to `end`: throws if their last chunk was not as long as it should be.
  void CheckEnd(Index end);

private:
  struct Close {
    void operator()(void* handle) const;
  };

  void ReadRecords(Index position, Index number, bool extended);
  void CheckHeader() const;
  void CheckChunkTable();
  void FindChunks(Index position, Index listed);
  void TrustBounds();
  void Decode(Index index);
  bool SeekBefore(Index index);
  void DecodeNext();

  LasStream bytes;
  std::istream stream;
  std::unique_ptr<void, Close> laszip;
  laszip_header* header = nullptr;
  laszip_point* point = nullptr;
  ProjectionRecords projection;
  /// LASzip's own record, of which it tells nothing.
  std::string compression;
  Index count = 0;
  Index chunkSize = 1;
  /// Where their sizes vary, the first point of each chunk.
  std::vector<Index> chunkStarts;
  /// 0 if there is none.
  Index chunkTable = 0;
  Index held = -1;
  /// Of the stored X, Y and Z, if a point outside them shows damage.
  std::array<Interval, 3> limits;
};

} // namespace hillshade::io
