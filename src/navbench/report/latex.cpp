// A document as LaTeX floats. Only floats can span a two-column page, and none breaks across pages,
// so the pages are counted out here.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "navbench/core/text.hpp"
#include "navbench/report/document.hpp"
#include "navbench/report/latex_fit.hpp"
#include "navbench/report/latex_text.hpp"

namespace navbench::detail {
namespace {

using Row = std::vector<std::string>;

// In points. The article's page is 550 high, and a caption needs some of it.
constexpr double page_height = 480;
constexpr double rules_height = 22;
constexpr double group_gap = 3;
constexpr double note_size = 7;
constexpr double leading = 1.2;
/// LaTeX holds only so many floats that it has yet to place.
constexpr std::size_t most_floats = 16;
/// In bytes. A longer cell or note could outgrow a page.
constexpr std::size_t most_in_cell = 400;
constexpr std::size_t most_in_note = 1500;

constexpr std::string_view opening =
    R"(% Made by navbench: \input it in the text, or if it is short, in a table or table* of your own.
% It needs no package. It uses booktabs for its rules and graphicx to fit a narrower page, if loaded.
% For a caption, first \def\navbenchcaption{Your words.\label{your-label}}
\begingroup\par
\providecommand\toprule{\hline}\providecommand\midrule{\hline}\providecommand\bottomrule{\hline}
\def\navbenchfit{\ifdefined\resizebox\ifdim\wd0>\linewidth
  \setbox0\hbox{\resizebox{\linewidth}{!}{\box0}}\fi\fi\leavevmode\box0\par\smallskip}
)";

/// The lines that `text` takes when it is wrapped, or a few more.
double count_lines(std::string_view text, double room) {
  const std::string shown = printable(text);
  if (latex_width(shown) <= room) return 1;
  double lines = 1;
  double used = 0;
  for (const std::string_view word : split(shown, ' ')) {
    const double width = latex_width(word);
    if (used > 0 && used + width > room) {
      ++lines;
      used = 0;
    }
    // A word that is broken at its punctuation leaves its lines part empty.
    if (width > room) lines += std::ceil(1.4 * width / room) - 1;
    used += width + latex_width(" ");
  }
  return lines;
}

/// Takes the first `most` bytes off `text`, or fewer so as to end with a character.
std::string_view take_front(std::string_view& text, std::size_t most) {
  std::size_t size = std::min(most, text.size());
  while (size > most / 2 && size < text.size() && (text[size] & 0xC0) == 0x80) --size;
  const std::string_view first = text.substr(0, size);
  text.remove_prefix(size);
  return first;
}

/// The rest of a very long cell goes on further rows.
Table with_short_cells(const Table& table) {
  Table cut{table.columns};
  for (const Row& row : table.rows) {
    std::vector<std::string_view> rest(row.begin(), row.end());
    do {
      Row& next = cut.rows.emplace_back();
      for (std::string_view& cell : rest) next.emplace_back(take_front(cell, most_in_cell));
    } while (!std::ranges::all_of(rest, &std::string_view::empty));
  }
  return cut;
}

struct Block {
  std::string text;
  double height = 0;
};

Block row_of(const Table& table, const Fit& fit, const Row& row, bool is_heading) {
  Block block;
  for (std::size_t i = 0; i < fit.columns.size(); ++i) {
    const std::string& cell = row[fit.columns[i]];
    const double lines = count_lines(cell, fit.widths[i]);
    const std::string text = latex_escaped(cell, fit.widths[i]);
    block.text += lines == 1 ? text
                             : fmt::format(R"(\parbox[{}]{{{:.1f}pt}}{{\{}\strut {}\strut}})",
                                           is_heading ? 'b' : 't', fit.widths[i] * fit.em() + 0.05,
                                           table.columns[fit.columns[i]].is_number ? "raggedleft"
                                                                                   : "raggedright",
                                           text);
    block.text += i + 1 < fit.columns.size() ? " & " : " \\\\\n";
    block.height = std::max(block.height, lines * leading * fit.size);
  }
  return block;
}

std::string type_of(double size) {
  return fmt::format(R"(\fontsize{{{:g}}}{{{:g}}}\selectfont)", size, leading * size);
}

Block top_of(const Table& table, const Fit& fit) {
  Block top{fmt::format("\\setbox0\\hbox{{{}\\tabcolsep={:g}pt\n\\begin{{tabular}}{{",
                        type_of(fit.size), fit.gap),
            rules_height};
  for (const std::size_t i : fit.columns) top.text += table.columns[i].is_number ? 'r' : 'l';
  top.text += "}\n\\toprule\n";
  Row titles;
  for (const Table::Column& column : table.columns) titles.push_back(column.title);
  if (std::ranges::all_of(titles, &std::string::empty)) return top;
  const Block heading = row_of(table, fit, titles, /*is_heading=*/true);
  return {top.text + heading.text + "\\midrule\n", top.height + heading.height};
}

class Pages {
 public:
  explicit Pages(bool is_wide) : is_wide_(is_wide) {}

  void add(const Lines& lines) {
    const double room = (is_wide_ ? page_width : column_width) / (1.08 * note_size);
    for (const std::string& line : lines) {
      for (std::string_view rest = trimmed(line); !rest.empty();) {
        const std::string_view part = take_front(rest, most_in_note);
        const double height = count_lines(part, room) * leading * note_size;
        if (!has_room(height)) pages_.emplace_back();
        put({fmt::format("{{\\navbenchnote {}\\par}}\n", latex_escaped(part, room - 2)), height});
      }
    }
  }

  void add(const Table& whole) {
    const Table table = with_short_cells(whole);
    for (const Fit& fit : is_wide_ ? fit_to_page(table) : std::vector{*fit_to_column(table)})
      add(table, fit);
  }

  std::string text() const {
    if (pages_.front().text.empty()) return "";
    const char* kind = is_wide_ ? "table*" : "table";
    std::string text = fmt::format(
        "{0}\\def\\navbenchnote{{{1}\\raggedright\\hangindent=1em }}\n"
        "\\ifinner\\def\\navbenchfloat#1#2{{}}\\else\\def\\navbenchfloat#1#2{{#1{{{2}}}#2}}\\fi\n",
        opening, type_of(note_size), kind);
    for (std::size_t i = 0; i < pages_.size(); ++i) {
      if (i > 0 && i % most_floats == 0) text += "\\ifinner\\else\\clearpage\\fi\n";
      text += fmt::format(
          "\\navbenchfloat\\begin{{[!tp]\\ifdefined\\navbenchcaption{}\\smallskip\\fi}}%\n"
          "\\begin{{minipage}}{{\\linewidth}}\\centering\n{}\\end{{minipage}}%\n"
          "\\navbenchfloat\\end{{}}\\par\n",
          i == 0 ? R"(\caption{\navbenchcaption})"
                 : R"(\centerline{\tablename~\thetable, continued})",
          pages_[i].text);
    }
    return text + "\\endgroup\\let\\navbenchcaption\\undefined\n";
  }

 private:
  bool has_room(double height) const {
    return pages_.back().text.empty() || pages_.back().height + height <= page_height;
  }

  void put(const Block& block) {
    pages_.back().text += block.text;
    pages_.back().height += block.height;
  }

  /// A row whose first cell is empty belongs with the one above. Such a group stays on one page if
  /// it is short, and else its name is repeated.
  void add(const Table& table, const Fit& fit) {
    const Block top = top_of(table, fit);
    const Block bottom{"\\bottomrule\n\\end{tabular}}\\navbenchfit\n"};
    const auto begins_group = [](const Row& row) { return !row.front().empty(); };
    const auto block_of = [&](const Row& row) {
      return row_of(table, fit, row, /*is_heading=*/false);
    };
    const bool has_groups = !std::ranges::all_of(table.rows, begins_group);
    std::string name;
    if (table.rows.empty()) put(top);
    for (auto row = table.rows.begin(); row != table.rows.end(); ++row) {
      double needed = block_of(*row).height;
      if (begins_group(*row)) {
        name = row->front();
        const auto end = std::find_if(row + 1, table.rows.end(), begins_group);
        double group = group_gap;
        for (auto member = row; member != end; ++member) group += block_of(*member).height;
        needed = std::max(needed, std::min(group, page_height / 3));
      }
      const bool is_first = row == table.rows.begin();
      const bool turns = !has_room(needed + (is_first ? top.height : 0));
      if (turns && !is_first) put(bottom);
      if (turns) pages_.emplace_back();
      Row shown = *row;
      if (turns || is_first) {
        put(top);
        shown.front() = name;
      } else if (has_groups && begins_group(*row)) {
        put({"\\noalign{\\smallskip}\n", group_gap});
      }
      put(block_of(shown));
    }
    put(bottom);
  }

  bool is_wide_;
  std::vector<Block> pages_{1};
};

}  // namespace

std::string to_latex(const Document& document) {
  Pages pages(std::ranges::any_of(document, [](const auto& part) {
    const Table* table = std::get_if<Table>(&part);
    return table != nullptr && !fit_to_column(*table);
  }));
  for (const auto& part : document)
    std::visit([&pages](const auto& held) { pages.add(held); }, part);
  return pages.text();
}

}  // namespace navbench::detail
