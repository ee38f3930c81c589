#pragma once

/// The classes of lidar points, as ASPRS numbers them.
namespace hillshade::lidar {

constexpr const char* ClassArray = "Classification";
constexpr int GroundClass = 2;

constexpr bool IsNoise(int number) {
  return number == 7 || number == 18;
}

} // namespace hillshade::lidar
