#include "plot.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <iomanip>
#include <limits>

namespace ocl2spv::bench {
namespace {

constexpr std::array kColours{"#777777", "#0072b2", "#56b4e9", "#d55e00", "#e69f00"};
constexpr double kLeft = 64;
constexpr double kRight = 700;
constexpr double kTop = 16;
constexpr double kBottom = 370;

/// Spans the whole powers of ten around the values that it has covered.
struct Axis {
  double from;
  double to;
  int low = std::numeric_limits<int>::max();
  int high = std::numeric_limits<int>::min();

  void cover(double value) {
    low = std::min(low, static_cast<int>(std::floor(std::log10(value))));
    high = std::max(high, static_cast<int>(std::floor(std::log10(value))) + 1);
  }
  [[nodiscard]] double at(double value) const { return from + (to - from) * (std::log10(value) - low) / (high - low); }
};

double kilobytesOf(const Row& row) { return static_cast<double>(std::filesystem::file_size(row.input)) / 1000; }

template <typename Text>
void label(std::ostream& out, double x, double y, const char* anchor, const Text& text) {
  out << "<text x='" << x << "' y='" << y << "' text-anchor='" << anchor << "'>" << text << "</text>\n";
}

void dot(std::ostream& out, double x, double y, std::size_t contender) {
  out << "<circle cx='" << x << "' cy='" << y << "' r='3' opacity='.7' fill='" << kColours.at(contender) << "'/>\n";
}

void writeGrid(std::ostream& out, const Axis& sizes, const Axis& times) {
  for (int power = sizes.low; power <= sizes.high; ++power) {
    const double size = std::pow(10, power);
    out << "<path stroke='#ddd' d='M" << sizes.at(size) << ' ' << kTop << 'V' << kBottom << "'/>\n";
    label(out, sizes.at(size), kBottom + 18, "middle", size);
  }
  for (int power = times.low; power <= times.high; ++power) {
    const double time = std::pow(10, power);
    out << "<path stroke='#ddd' d='M" << kLeft << ' ' << times.at(time) << 'H' << kRight << "'/>\n";
    label(out, kLeft - 6, times.at(time) + 4, "end", time);
  }
  label(out, (kLeft + kRight) / 2, kBottom + 40, "middle", "Bitcode, kB");
  out << "<g transform='rotate(-90)'>";
  label(out, -(kTop + kBottom) / 2, 16, "middle", "Whole process, ms");
  out << "</g>\n";
}

}  // namespace

void writePlot(std::ostream& out, const std::vector<Contender>& contenders, const std::vector<Row>& rows) {
  Axis sizes{.from = kLeft, .to = kRight};
  Axis times{.from = kBottom, .to = kTop};
  for (const Row& row : rows) {
    sizes.cover(kilobytesOf(row));
    for (const Measurement& result : row.results) {
      if (result.isValid) times.cover(1000 * result.seconds);
    }
  }
  out << std::setprecision(5)
      << "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 730 420' font-family='sans-serif' "
      << "font-size='13'>\n<rect width='730' height='420' fill='white'/>\n";
  writeGrid(out, sizes, times);
  for (std::size_t i = 0; i < contenders.size(); ++i) {
    for (const Row& row : rows) {
      if (row.results[i].isValid) dot(out, sizes.at(kilobytesOf(row)), times.at(1000 * row.results[i].seconds), i);
    }
    const double legendY = kTop + 18 * static_cast<double>(contenders.size() - i);
    dot(out, kLeft + 16, legendY - 4, i);
    label(out, kLeft + 26, legendY, "start", contenders[i].name);
  }
  out << "</svg>\n";
}

}  // namespace ocl2spv::bench
