#include "Core/Clouds/Cloud.h"

namespace hillshade::clouds {

/// One thread's share of Draw.
class Cloud::Brush {
public:
  Brush(const Cloud& lit, const Paint& source, const PointCanvas& target, Index firstPoint)
      : cloud(lit), paint(source), canvas(target), start(firstPoint), painter(source) {}

  /// `offset` counts from the start of the piece.
  void Draw(Index offset, Index count) {
    const Index first = start + offset;
    const PointRun run = {&cloud.places[first], &cloud.normals[first], count};
    if (canvas.shade) {
      WriteShade(run, canvas.shade + offset);
    }
    if (canvas.shadow) {
      std::fill_n(canvas.shadow + offset, count, 1.0F);
    }
    Darken();
    for (std::size_t lamp = 0; lamp < cloud.lamps.size(); ++lamp) {
      const float* share = cloud.passed.empty() ? nullptr : Passed(lamp, first, count);
      kernels.addLamp(cloud.lighting, cloud.lamps[lamp], run, share, glow);
      for (Index k = 0; share && canvas.shadow && k < count; ++k) {
        canvas.shadow[offset + k] = std::min(canvas.shadow[offset + k], 1 - share[k]);
      }
    }
    if (canvas.shadow) {
      MarkMissing(run, canvas.shadow + offset);
    }
    kernels.blend(cloud.lighting, run, glow, painter.Colors(paint.values, offset, 0, count),
                  canvas.pixels + offset);
  }

private:
  void Darken() { std::fill_n(channels.Data(), 3 * ChunkSize, 0.0F); }

  const float* Passed(std::size_t lamp, Index first, Index count) {
    const std::uint8_t* bySite = cloud.passed[lamp].Data();
    const std::int32_t* sites = &cloud.neighborhoods->siteOf[first];
    for (Index k = 0; k < count; ++k) {
      shares[k] = static_cast<float>(bySite[sites[k]]) / 255;
    }
    return shares.Data();
  }

  void WriteShade(const PointRun& run, float* shade) {
    Darken();
    for (Lamp lamp : cloud.lamps) {
      lamp.color = {1, 1, 1};
      kernels.addLamp(cloud.lighting, lamp, run, nullptr, glow);
    }
    std::copy_n(glow[0], run.count, shade);
    MarkMissing(run, shade);
  }

  static void MarkMissing(const PointRun& run, float* values) {
    for (Index k = 0; k < run.count; ++k) {
      values[k] = run.normals[k] == MissingPoint ? Missing : values[k];
    }
  }

  const CloudKernels& kernels = BestCloudKernels();
  const Cloud& cloud;
  const Paint& paint;
  const PointCanvas& canvas;
  Index start;
  Painter painter;
  Buffer<float> shares{ChunkSize, 0};
  Buffer<float> channels{3 * ChunkSize};
  Glow glow = {&channels[0], &channels[ChunkSize], &channels[2 * ChunkSize]};
};

Cloud::Cloud(const std::vector<Mesh>& pieces, const Communicator& ranks, int threads)
    : communicator(ranks), sphere(pieces, ranks) {
  for (const Mesh& piece : pieces) {
    starts.push_back(starts.back() + piece.size);
  }
  communicator.together([&] {
    places.resize(starts.back());
    normals = Buffer<PackedNormal>(starts.back());
  });
  for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
    ParallelFor(pieces[piece].size, 4, {threads, {}}, [&]() -> Worker {
      return [&](Index begin, Index end) {
        for (Index id = begin; id < end; ++id) {
          places[starts[piece] + id] = sphere.PlaceOf(pieces[piece].Point(id));
        }
      };
    });
  }
}

template <class NormalOf>
void Cloud::SetNormals(Index first, Index end, NormalOf&& normalOf) {
  for (Index point = first; point < end; ++point) {
    normals[point] = std::isnan(places[point][0]) ? MissingPoint : normalOf(point);
  }
}

void Cloud::UseNormals(const std::vector<Field>& given) {
  for (std::size_t piece = 0; piece < given.size(); ++piece) {
    Mesh vectors;
    vectors.points = given[piece];
    SetNormals(starts[piece], starts[piece + 1], [&](Index point) {
      return PackNormal(UnitVector(vectors.Point(point - starts[piece])));
    });
  }
  normalsFrom = NormalsFrom::Data;
}

void Cloud::FindNormals(NormalsFrom from, int threads) {
  if (from != normalsFrom && from == NormalsFrom::Outward) {
    SetNormals(0, starts.back(),
               [&](Index point) { return PackNormal(UnitVector(Widened(places[point]))); });
  } else if (from != normalsFrom) {
    const Neighborhoods& found = Neighbors(threads);
    SetNormals(0, starts.back(), [&](Index point) { return found.normals[found.siteOf[point]]; });
  }
  normalsFrom = from;
}

const Neighborhoods& Cloud::Neighbors(int threads) {
  if (!neighborhoods) {
    neighborhoods = std::make_unique<Neighborhoods>(places, sphere, communicator, threads);
  }
  return *neighborhoods;
}

bool Cloud::Illuminate(const CloudSettings& settings, double time, const Execution& execution) {
  lamps = LampsAt(time, settings, sphere);
  lighting = {static_cast<float>(settings.light.ambient),
              AmbientTint(settings.mood),
              static_cast<float>(settings.softness),
              static_cast<float>(settings.falloff),
              static_cast<float>(std::min(settings.light.specular, 1e30)),
              static_cast<float>(std::min(settings.light.specularPower, 1e30))};
  const Vector3 view = UnitVector(settings.viewDirection);
  if (FollowsView(settings.source) && view != Point3{}) {
    lighting.towardViewer = -view;
    lighting.twoSided = normalsFrom == NormalsFrom::Estimated;
  }
  passed.resize(settings.castShadows ? lamps.size() : 0);
  return !settings.castShadows || CastShadows(settings, execution);
}

/// The rays leave along the neighbours' normals, whichever the light uses, and in the order of the
/// sites, so that one ray finds the last one's voxels in the cache.
bool Cloud::CastShadows(const CloudSettings& settings, const Execution& execution) {
  const Neighborhoods& found = Neighbors(execution.threads);
  if (!density) {
    density = std::make_unique<Density>(found, sphere, communicator);
  }
  const auto count = static_cast<Index>(found.sites.size());
  communicator.together([&] {
    for (auto& shares : passed) {
      if (!shares.Data()) {
        shares = Buffer<std::uint8_t>(count);
      }
    }
  });
  const double radius = std::min(settings.pointRadius / sphere.radius, 1e6);
  const double crossSection =
      settings.shadowDensity * (radius > 0 ? Pi * radius * radius : density->crossSection);
  constexpr Index nodesPerRay = 16;
  return ParallelFor(count, nodesPerRay, execution, [&]() -> Worker {
    return [&](Index begin, Index end) {
      for (std::size_t lamp = 0; lamp < lamps.size(); ++lamp) {
        BestCloudKernels().march(*density, crossSection, lamps[lamp], &found.sites[begin],
                                 &found.normals[begin], end - begin, &passed[lamp][begin]);
      }
    };
  });
}

std::vector<Point3> Cloud::LampPositions() const {
  std::vector<Point3> positions;
  for (const Lamp& lamp : lamps) {
    if (!lamp.distant) {
      positions.push_back(sphere.PointOf(lamp.place));
    }
  }
  return positions;
}

bool Cloud::Draw(std::size_t piece, const Paint& paint, const PointCanvas& canvas,
                 const Execution& execution) const {
  const Index count = starts[piece + 1] - starts[piece];
  return ParallelFor(count, 1, execution, [&]() -> Worker {
    return [brush = std::make_shared<Brush>(*this, paint, canvas, starts[piece])](Index begin,
                                                                                  Index end) {
      for (Index offset = begin; offset < end; offset += ChunkSize) {
        brush->Draw(offset, std::min(ChunkSize, end - offset));
      }
    };
  });
}

} // namespace hillshade::clouds
