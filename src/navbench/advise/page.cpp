#include "navbench/advise/page.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "navbench/advise/verdict.hpp"
#include "navbench/report/figures.hpp"
#include "navbench/report/markup.hpp"
#include "navbench/results/context.hpp"

namespace navbench::detail::advice {
namespace {

constexpr std::string_view style = R"(
:root { color-scheme: light dark; --faint: light-dark(#5b6472, #9aa5b5); --rule: light-dark(#d9dde3, #333b47);
        --fit: light-dark(#0072b2, #5ab0ff); --over: light-dark(#c24f00, #ff8a3d); --tint: light-dark(#eaf4fb, #16293a); }
body { max-width: 62rem; margin: 2rem auto; padding: 0 1rem; font: 16px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0 0 0.5rem; font-size: 1.7rem; } h2 { margin: 2rem 0 0.5rem; font-size: 1.15rem; } p { margin: 0.4rem 0; }
.faint, footer, figcaption span { color: var(--faint); font-size: 0.9rem; } footer { margin-top: 2rem; }
.verdict { margin: 1rem 0; padding: 0.6rem 1rem; background: var(--tint); border-left: 4px solid var(--fit); }
.scroll { overflow-x: auto; margin-bottom: 0.6rem; }
table { width: 100%; border-collapse: collapse; font-size: 0.92rem; font-variant-numeric: tabular-nums; }
th, td { padding: 0.2rem 0.6rem; border-bottom: 1px solid var(--rule); text-align: left; white-space: nowrap; }
.number { text-align: right; } tr.chosen { background: var(--tint); font-weight: 600; } tr.out { color: var(--faint); }
.charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(17rem, 1fr)); gap: 1rem; margin-top: 0.8rem; }
figure { margin: 0; } figcaption { display: flex; justify-content: space-between; gap: 0.5rem; }
svg { display: block; width: 100%; height: 4.5rem; border-bottom: 1px solid var(--rule); }
.within { fill: var(--fit); } .over { fill: var(--over); } .unplayed { fill: var(--rule); opacity: 0.35; }
.budget { stroke: var(--faint); stroke-dasharray: 4 3; vector-effect: non-scaling-stroke; }
)";

std::string paragraphs(std::span<const std::string> lines) {
  std::string html;
  for (const std::string& line : lines) html += fmt::format("<p>{}</p>\n", xml_escaped(line));
  return html;
}

std::string table_html(const Advice& advice, const Table& table) {
  const auto cell = [&](std::string_view tag, std::size_t column, const std::string& text) {
    return fmt::format("<{0}{1}>{2}</{0}>", tag,
                       table.columns[column].is_number ? " class=number" : "", xml_escaped(text));
  };
  std::string html = "<div class=scroll tabindex=0><table>\n<tr>";
  for (std::size_t i = 0; i < table.columns.size(); ++i)
    html += cell("th", i, table.columns[i].title);
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    html += !advice.candidates[row].fits() ? "\n<tr class=out>"
            : row == 0                     ? "\n<tr class=chosen>"
                                           : "\n<tr>";
    for (std::size_t i = 0; i < table.columns.size(); ++i)
      html += cell("td", i, table.rows[row][i]);
  }
  return html + "\n</table></div>\n";
}

/// A bar is the longest of some frames in a row. The budget is 100 high, and the chart 150.
std::string chart_html(const Advice& advice, const Candidate& candidate) {
  const Pass& pass = candidate.best.value();
  const std::size_t frames = std::max<std::size_t>(advice.stream.frames, pass.frame_ns.size());
  const std::size_t step = (frames + 99) / 100;
  const std::size_t bars = (frames + step - 1) / step;
  std::array<std::string, 2> paths;
  std::size_t bar = 0;
  for (std::span rest(pass.frame_ns); !rest.empty(); ++bar) {
    const auto some = rest.first(std::min(step, rest.size()));
    rest = rest.subspan(some.size());
    const double height =
        static_cast<double>(std::ranges::max(some)) / advice.bounds.frame_ms / 1e4;
    paths.at(height > 100 ? 1 : 0) +=
        fmt::format("M{} 150v-{:.1f}h1V150z", bar, std::clamp(height, 1.0, 150.0));
  }
  return fmt::format(
      "<figure><figcaption>{0} <span>worst {1}</span></figcaption>"
      "<svg viewBox=\"0 0 {2} 150\" preserveAspectRatio=none role=img aria-label=\"The frames of "
      "{0}\">"
      "<path class=unplayed d=\"M{3} 0H{2}V150H{3}z\"/><path class=within d=\"{4}\"/>"
      "<path class=over d=\"{5}\"/><path class=budget d=\"M0 50H{2}\"/></svg></figure>\n",
      xml_escaped(candidate.name), duration(static_cast<double>(pass.frame_worst_ns)), bars, bar,
      paths[0], paths[1]);
}

}  // namespace

std::string advice_page(const Advice& advice, const Table& table) {
  std::string charts;
  for (const Candidate& candidate : advice.candidates) {
    if (candidate.best) charts += chart_html(advice, candidate);
  }
  const Candidate* choice = advice.ranked(0);
  const std::string title = xml_escaped(
      fmt::format("{} for {}", choice != nullptr ? "Ship " + choice->name : "Nothing fits",
                  advice.stream.map_name));
  return fmt::format(
      R"(<!doctype html>
<html lang=en><meta charset=utf-8><meta name=viewport content="width=device-width, initial-scale=1">
<link rel=icon href="data:,"><title>{0}</title><style>{1}</style>
<h1>{0}</h1>
<div class=faint>{2}</div>
<div class=verdict>{3}</div>
<h2>The candidates</h2>
<p class=faint>"A frame" is the mean time that a search needs in each frame to keep up. "Path cost" is against the best path.</p>
{4}<div class=faint>{5}</div>
<h2>Frame by frame</h2>
<p class=faint>The time of each frame, from left to right. The dashed line is the budget, and orange frames are over it. Grey frames were not played.</p>
<div class=charts>{6}</div>
<footer>{7}</footer>
</html>
)",
      title, style, paragraphs(describe_game(advice)), paragraphs(verdict(advice)),
      table_html(advice, table), paragraphs(footnotes(advice)), charts,
      xml_escaped(fmt::format("{}; {}; {}", describe_build(advice.context), advice.context.cpu,
                              advice.context.date)));
}

}  // namespace navbench::detail::advice
