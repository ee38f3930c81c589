#include "IO/Lidar/LasFile.h"

namespace hillshade::io {
namespace {

constexpr const char* LasDamage = "it is damaged or incomplete: ";

/// The values of LASzip's compressor.
enum LazLayout : std::uint16_t { OneChunk = 1, Chunks = 2, LayeredChunks = 3 };

template <class Number>
Number NumberIn(const std::string& record, std::size_t position) {
  Number number;
  std::memcpy(&number, &record[position], sizeof number);
  return number;
}

} // namespace

void LasFile::Close::operator()(void* handle) const {
  laszip_close_reader(handle);
  laszip_destroy(handle);
}

LasFile::LasFile(const std::string& path) : bytes(path), stream(&bytes) {
  if (bytes.FileSize() < 4 || bytes.BytesAt(0, 4) != "LASF") {
    throw Error(bytes.FileSize() == 0 ? "it is empty." : "it is not a LAS or LAZ file.");
  }
  stream.exceptions(std::ios::badbit | std::ios::failbit);
  laszip_POINTER handle = nullptr;
  if (laszip_create(&handle) != 0) {
    throw std::bad_alloc();
  }
  laszip.reset(handle);
  laszip_get_header_pointer(handle, &header);
  laszip_get_point_pointer(handle, &point);
  laszip_decompress_selective(
      handle, laszip_DECOMPRESS_SELECTIVE_Z | laszip_DECOMPRESS_SELECTIVE_CLASSIFICATION |
                  laszip_DECOMPRESS_SELECTIVE_FLAGS | laszip_DECOMPRESS_SELECTIVE_INTENSITY |
                  laszip_DECOMPRESS_SELECTIVE_RGB);
  laszip_BOOL compressed = 0;
  if (laszip_open_reader_stream(handle, stream, &compressed) != 0) {
    header->number_of_variable_length_records = 0; // or it would free those that it never read
    char* cause = nullptr;
    laszip_get_error(handle, &cause);
    throw Error(LasDamage + std::string("LASzip cannot use its header (") + cause + ").");
  }
  count = header->number_of_point_records > 0
              ? header->number_of_point_records
              : static_cast<Index>(header->extended_number_of_point_records);
  ReadRecords(header->header_size,
              Index{header->number_of_variable_length_records} + (compressed != 0 ? 1 : 0), false);
  CheckHeader();
  if (compressed != 0 && count > 0) {
    CheckChunkTable();
  } else if (const Index room = (bytes.FileSize() - bytes.Position()) /
                                std::max<Index>(1, header->point_data_record_length);
             room < count) {
    throw Error(LasDamage + ("it holds " + std::to_string(room)) + " of its " +
                std::to_string(count) + " points.");
  }
  ReadRecords(static_cast<Index>(header->start_of_first_extended_variable_length_record),
              header->number_of_extended_variable_length_records, true);
  if (compressed != 0 && count > 0) {
    bytes.ExpectCompressed(point->num_extra_bytes);
    Decode(0); // which reads the chunk table
    bytes.EndAt(chunkTable > 0 ? chunkTable : bytes.FileSize());
    TrustBounds();
  }
}

bool LasFile::HasColors() const {
  const int format = header->point_data_format;
  return format == 2 || format == 3 || format == 5 || format == 7 || format == 8 || format == 10;
}

/// LASzip hides its own record, and does not read those after the points, where the CRS may be.
void LasFile::ReadRecords(Index position, Index number, bool extended) {
  for (Index index = 0; index < number && position > 0; ++index) {
    const std::string head = bytes.BytesAt(position, extended ? 60 : 54);
    const Index length = extended ? NumberIn<Index>(head, 20) : NumberIn<std::uint16_t>(head, 20);
    const std::string user = head.substr(2, std::min<std::size_t>(16, head.find('\0', 2) - 2));
    const int id = NumberIn<std::uint16_t>(head, 18);
    position += static_cast<Index>(head.size());
    if (user == "LASF_Projection") {
      projection[id] = bytes.BytesAt(position, length);
    } else if (user == "laszip encoded" && !extended) {
      compression = bytes.BytesAt(position, length);
    }
    position += std::clamp<Index>(length, 0, bytes.FileSize());
  }
}

void LasFile::CheckHeader() const {
  for (const auto& [scale, offset] : {std::pair(header->x_scale_factor, header->x_offset),
                                      std::pair(header->y_scale_factor, header->y_offset),
                                      std::pair(header->z_scale_factor, header->z_offset)}) {
    if (!std::isnormal(scale) || !(std::abs(scale) < 1e15) || !(std::abs(offset) < 1e15)) {
      throw Error(LasDamage + std::string("its scale or its offset is no usable number."));
    }
  }
  constexpr std::array shortest = {20, 28, 26, 34, 57, 63, 30, 36, 38, 59, 67};
  if (header->point_data_format >= shortest.size() ||
      header->point_data_record_length < shortest[header->point_data_format]) {
    throw Error(LasDamage + std::string("its points are too short for their format."));
  }
  if (count < 0 || count > std::numeric_limits<std::uint32_t>::max()) {
    throw Error("its header counts more than 2^32 points, among which LASzip cannot seek.");
  }
}

/// LASzip takes the table on trust.
void LasFile::CheckChunkTable() {
  const int layout = compression.size() < 34 ? 0 : NumberIn<std::uint16_t>(compression, 0);
  if (IsExtended() ? layout != LayeredChunks : layout != OneChunk && layout != Chunks) {
    throw Error(LasDamage + std::string("its compression does not suit its points."));
  }
  if (layout == OneChunk) {
    chunkSize = count;
    return;
  }
  const Index first = bytes.Position() + 8;
  chunkTable = bytes.NumberAt<Index>(bytes.Position());
  if (chunkTable == -1) { // written to a pipe
    chunkTable = bytes.NumberAt<Index>(bytes.FileSize() - 8);
  }
  if (chunkTable <= first || chunkTable > bytes.FileSize() - 12) {
    throw Error(LasDamage + std::string("it ends before its table of chunks."));
  }
  constexpr std::uint32_t ones = ~0U;
  const auto size = NumberIn<std::uint32_t>(compression, 12);
  const bool varies = size == ones || size == 0;
  chunkSize = varies ? 1 : size;
  const Index chunks = bytes.NumberAt<std::uint32_t>(chunkTable + 4);
  const Index needed = (count + chunkSize - 1) / chunkSize;
  // Some writers end with an empty chunk.
  if (bytes.NumberAt<std::uint32_t>(chunkTable) != 0 || chunks < (varies ? 1 : needed) ||
      chunks > (varies ? chunkTable - first : needed + 1) ||
      bytes.NumberAt<std::uint32_t>(chunkTable + 8) == ones) {
    throw Error(LasDamage + ("its table of chunks does not match its " + std::to_string(count)) +
                " points.");
  }
  if (varies && IsExtended()) {
    FindChunks(first, chunks);
  } else if (varies) {
    chunkSize = count;
  }
}

/// After its first point, a layered chunk has its count of points and the length of each layer.
void LasFile::FindChunks(Index position, Index listed) {
  constexpr std::array<Index, 5> layersOfFormats = {9, 10, 11, 10, 12};
  const Index layers = layersOfFormats[header->point_data_format - 6] + point->num_extra_bytes;
  Index points = 0;
  while (points < count && position < chunkTable &&
         static_cast<Index>(chunkStarts.size()) < listed) {
    chunkStarts.push_back(points);
    position += header->point_data_record_length;
    const std::string numbers = bytes.BytesAt(position, 4 * (1 + layers));
    points += NumberIn<std::uint32_t>(numbers, 0);
    position += 4 * (1 + layers);
    for (Index layer = 1; layer <= layers; ++layer) {
      position += NumberIn<std::uint32_t>(numbers, 4 * layer);
    }
  }
  if (points != count) {
    throw Error(LasDamage + ("its chunks do not hold its " + std::to_string(count)) + " points.");
  }
}

/// Layered chunks state their lengths, so a damaged one ends in the right place, but its points
/// wander off. Bounds that miss even the first point are merely stale.
void LasFile::TrustBounds() {
  const auto stored = [](double low, double high, double scale, double offset) {
    Interval range;
    range.Include((low - offset) / scale);
    range.Include((high - offset) / scale);
    const double slack = range.Length() / 10 + 10;
    return low < high ? Interval{range.low - slack, range.high + slack} : Interval();
  };
  const std::array stated = {
      stored(header->min_x, header->max_x, header->x_scale_factor, header->x_offset),
      stored(header->min_y, header->max_y, header->y_scale_factor, header->y_offset),
      stored(header->min_z, header->max_z, header->z_scale_factor, header->z_offset)};
  const std::array first = {point->X, point->Y, point->Z};
  bool holdFirst = true;
  for (int axis = 0; axis < 3; ++axis) {
    holdFirst = holdFirst && first[axis] >= stated[axis].low && first[axis] <= stated[axis].high;
  }
  if (holdFirst && IsExtended()) {
    limits = stated;
  }
}

void LasFile::Decode(Index index) {
  if (index != held + 1 && !SeekBefore(index)) {
    throw Error(LasDamage + std::string("its table of chunks is wrong."));
  }
  while (held < index) {
    DecodeNext();
  }
}

/// To reach a point within a chunk, LASzip would decode past any damage and then divide by zero.
/// So it only ever goes to a chunk's start, and from the file's, where it has nothing in hand.
bool LasFile::SeekBefore(Index index) {
  const Index start = chunkStarts.empty()
                          ? index - index % chunkSize
                          : std::upper_bound(chunkStarts.begin(), chunkStarts.end(), index)[-1];
  if (start <= held + 1 && held < index) {
    return true;
  }
  held = start - 1;
  bytes.RefuseReads(true);
  const bool found =
      laszip_seek_point(laszip.get(), 0) == 0 && laszip_seek_point(laszip.get(), start) == 0;
  bytes.RefuseReads(false);
  return found;
}

void LasFile::DecodeNext() {
  const Index index = held + 1;
  const bool decoded = laszip_read_point(laszip.get()) == 0;
  const auto outside = [&](int axis, double value) {
    return value < limits[axis].low || value > limits[axis].high;
  };
  if (!decoded || (!limits[0].Empty() &&
                   (outside(0, point->X) || outside(1, point->Y) || outside(2, point->Z)))) {
    throw Error(LasDamage + ("point " + std::to_string(index + 1)) + " of " +
                std::to_string(count) +
                (decoded ? " lies far outside the header's bounds." : " cannot be decoded."));
  }
  held = index;
}

void LasFile::CheckEnd(Index end) {
  constexpr Index emptyChunk = 8;
  if (end < count) {
    Point(end); // LASzip checks a chunk as it starts the next
  } else if (chunkTable > 0 && !IsExtended() && bytes.Position() + emptyChunk < chunkTable) {
    throw Error(LasDamage + std::string("its last chunk does not match its points."));
  }
}

} // namespace hillshade::io
