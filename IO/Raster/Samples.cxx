#include "IO/Raster/Samples.h"

#include "IO/Gdal/GdalScope.h"
#include "IO/Raster/Unpacker.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstring>

namespace hillshade::io {
namespace {

/// Small enough to stay in the processor's cache between decoding and unpacking.
constexpr Index SamplesPerChunk = Index{1} << 17;

/// Cuts a box of the lattice along the edges of the file's blocks, in the order of the file.
class Chunks {
public:
  Chunks(const Index3& block, const Lattice& lattice, const Box& wanted) {
    Index3 covered{};
    Index3 span{};
    for (int axis = 0; axis < 3; ++axis) {
      covered[axis] = (wanted[axis].Size() - 1) * std::abs(lattice.stride[axis]) + 1;
      span[axis] = std::min(block[axis], covered[axis]);
    }
    for (int axis = 0; axis < 3; ++axis) {
      // A long stride passes over whole blocks, which need not be read.
      const bool skips = std::abs(lattice.stride[axis]) > block[axis];
      const Index blocks = std::max<Index>(1, SamplesPerChunk / (span[0] * span[1] * span[2]));
      const Index length = skips ? 1 : blocks * block[axis];
      span[axis] = std::min(length, covered[axis]);
      Cut(axis, length, lattice, wanted);
    }
  }

  Index Count() const {
    return static_cast<Index>(runs[0].size() * runs[1].size() * runs[2].size());
  }

  Box operator[](Index index) const {
    Box box;
    for (int axis = 0; axis < 3; ++axis) {
      const auto count = static_cast<Index>(runs[axis].size());
      box[axis] = runs[axis][index % count];
      index /= count;
    }
    return box;
  }

private:
  void Cut(int axis, Index length, const Lattice& lattice, const Box& wanted) {
    const Index stride = lattice.stride[axis];
    for (Index index = wanted[axis].begin; index < wanted[axis].end;
         index = runs[axis].back().end) {
      const Index within = lattice.Source(axis, index) % length;
      const Index room = stride > 0 ? length - 1 - within : within;
      runs[axis].push_back(Range{index, index + room / std::abs(stride) + 1} & wanted[axis]);
    }
    if (stride < 0) {
      std::reverse(runs[axis].begin(), runs[axis].end());
    }
  }

  std::array<std::vector<Range>, 3> runs;
};

template <class Value>
void FillGaps(const Value* from, Value* to, Index count) {
  std::transform(from, from + count, to, to,
                 [](Value value, Value present) { return std::isnan(present) ? value : present; });
}

/// Reads chunks from the file and unpacks them onto the canvas. Each thread has one.
class ChunkReader {
public:
  ChunkReader(Raster& source, const Lattice& samples, const Canvas& output)
      : raster(source), lattice(samples), canvas(output),
        unpacker(raster.packing, raster.storedType), type(canvas.type),
        storedBytes(GDALGetDataTypeSizeBytes(raster.storedType) * raster.channels),
        valueBytes(GDALGetDataTypeSizeBytes(type) * canvas.channels) {}

  void Read(const Box& chunk, Index timeStep) {
    const Box hull = lattice.Source(chunk);
    stored.resize(std::max<std::size_t>(stored.size(), hull.Size() * storedBytes));
    const Index3 apart = raster.Read(hull, timeStep, stored.data());

    for (Index layer = chunk.layers.begin; layer < chunk.layers.end; ++layer) {
      for (Index row = chunk.rows.begin; row < chunk.rows.end; ++row) {
        const Index3 start{chunk.columns.begin, row, layer};
        Index from = 0;
        for (int axis = 0; axis < 3; ++axis) {
          from += (lattice.Source(axis, start[axis]) - hull[axis].begin) * apart[axis];
        }
        std::byte* to = static_cast<std::byte*>(canvas.values) +
                        canvas.box.At(start[0], row, layer) * valueBytes;
        const Index count = chunk.columns.Size();
        unpacked.resize(canvas.onlyGaps ? count * valueBytes : 0);
        CopyRow(stored.data() + from * storedBytes,
                static_cast<int>(lattice.stride[0] * apart[0] * storedBytes),
                canvas.onlyGaps ? unpacked.data() : to, count);
        if (canvas.onlyGaps) {
          MergeRow(to, count);
        }
      }
    }
  }

private:
  void MergeRow(std::byte* to, Index count) const {
    const std::byte* from = unpacked.data();
    if (type == GDT_Float32) {
      FillGaps(reinterpret_cast<const float*>(from), reinterpret_cast<float*>(to), count);
    } else if (type == GDT_Float64) {
      FillGaps(reinterpret_cast<const double*>(from), reinterpret_cast<double*>(to), count);
    } else {
      for (Index at = 0; at < count * valueBytes; at += valueBytes) {
        if (valueBytes == 3 || to[at + 3] == std::byte{0}) {
          std::memcpy(to + at, from + at, valueBytes);
        }
      }
    }
  }

  void CopyRow(const std::byte* from, int bytesApart, std::byte* to, Index count) const {
    if (raster.channels < canvas.channels) {
      std::memset(to, 255, count * valueBytes);
    } else if (raster.channels > 1 && bytesApart == valueBytes) {
      std::memcpy(to, from, count * valueBytes);
      return;
    }
    for (int channel = 0; channel < raster.channels; ++channel) {
      GDALCopyWords64(from + channel, raster.storedType, bytesApart, to + channel, type, valueBytes,
                      count);
    }
    if (type == GDT_Float32) {
      unpacker.Apply(reinterpret_cast<float*>(to), count);
    } else if (type == GDT_Float64) {
      unpacker.Apply(reinterpret_cast<double*>(to), count);
    }
  }

  Raster& raster;
  const Lattice& lattice;
  const Canvas& canvas;
  Unpacker unpacker;
  GDALDataType type;
  int storedBytes;
  int valueBytes;
  std::vector<std::byte> stored;
  std::vector<std::byte> unpacked;
};

} // namespace

GDALDataType UnpackedType(const RasterInfo& raster) {
  if (raster.channels > 1) {
    return GDT_Byte;
  }
  // Under a larger offset, neighbouring stored integers would become the same float.
  constexpr double distinctSteps = 1 << 22;
  const bool crowded =
      std::abs(raster.packing.offset) > distinctSteps * std::abs(raster.packing.scale);
  return crowded ? GDT_Float64 : GDALDataTypeUnion(raster.storedType, GDT_Float32);
}

bool ReadSamples(Raster& raster, const Lattice& lattice, const Box& wanted, Index timeStep,
                 const Execution& execution, void* values) {
  return raster.Fill(lattice, wanted, timeStep, execution,
                     {values, wanted, UnpackedType(raster), raster.channels});
}

void Clear(const Canvas& canvas, const Box& box) {
  for (Index layer = box.layers.begin; layer < box.layers.end; ++layer) {
    for (Index row = box.rows.begin; row < box.rows.end; ++row) {
      const Index at = canvas.box.At(box.columns.begin, row, layer) * canvas.channels;
      const Index count = box.columns.Size() * canvas.channels;
      if (canvas.type == GDT_Float32) {
        std::fill_n(static_cast<float*>(canvas.values) + at, count, Missing);
      } else if (canvas.type == GDT_Float64) {
        std::fill_n(static_cast<double*>(canvas.values) + at, count, Missing);
      } else {
        std::fill_n(static_cast<GByte*>(canvas.values) + at, count, 0);
      }
    }
  }
}

std::array<double, 4> CornersOf(Raster& raster) {
  std::array<double, 4> corners{};
  const Index3& size = raster.placement.size;
  for (int corner = 0; corner < 4; ++corner) {
    const Box box =
        Box{{0, 1}, {0, 1}}.Moved(corner % 2 == 0 ? 0 : size[0] - 1, corner < 2 ? 0 : size[1] - 1);
    raster.Fill(
        {}, box, 0, {},
        {&corners[corner], box, raster.channels > 1 ? GDT_Byte : GDT_Float64, raster.channels});
  }
  return corners;
}

void Raster::ReadCorners() {
  CornersOf(*this);
}

bool Raster::Fill(const Lattice& lattice, const Box& wanted, Index timeStep,
                  const Execution& execution, const Canvas& canvas) {
  if (wanted.Empty()) {
    return true;
  }
  const Chunks chunks(block, lattice, wanted);
  // Each further thread must earn the cost of opening the file again.
  constexpr Index chunksPerThread = 4;
  const Index useful = ReadsInParallel() ? chunks.Count() / chunksPerThread : 1;
  const auto threads = static_cast<int>(std::min<Index>(useful, execution.threads));
  std::atomic<bool> taken{false};
  return ParallelFor(chunks.Count(), SamplesPerChunk, {threads, execution.progress}, [&] {
    const GdalScope gdal;
    const std::shared_ptr<Raster> own = taken.exchange(true) ? Reopen() : nullptr;
    return [&, own, reader = ChunkReader(own ? *own : *this, lattice, canvas)](Index begin,
                                                                               Index end) mutable {
      for (Index index = begin; index < end; ++index) {
        reader.Read(chunks[index], timeStep);
      }
    };
  });
}

} // namespace hillshade::io
