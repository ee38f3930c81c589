#pragma once

#include "Core/Base/Field.h"
#include "Core/Base/Parallel.h"

namespace hillshade::lidar {

enum class Surface { Ground, Top };

/// The points of one dataset.
struct PointPiece {
  Index size = 0;
  /// Three components. Its flags hide points.
  Field points;
  /// Optional: heights in place of z.
  Field heights;
  /// Optional. Without them every point is ground.
  Field classes;
  /// Optional flags. The lowest bit marks a point that another piece owns.
  const std::uint8_t* ghosts = nullptr;
};

struct Return {
  double x;
  double y;
  double z;
  /// Whether it may be part of the surface. The others only show what was surveyed.
  bool chosen;
};

using ReturnVisitor = std::function<void(const std::vector<Return>&)>;

/// Visits all points but noise, ghosts and missing ones: in batches, on threads, in no order.
/// Returns false if abandoned.
bool VisitReturns(const std::vector<PointPiece>& pieces, Surface surface,
                  const Execution& execution, const ReturnVisitor& visit);

} // namespace hillshade::lidar
