// Fitting lines and tables into the width of a terminal.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "navbench/report/document.hpp"

namespace navbench::detail {

/// The text is broken at spaces, and within a word only if that is longer than a line. A number
/// keeps its unit, and a line never begins with a flag unless the text does.
Lines wrapped(std::string_view text, std::size_t width);

/// In columns, as `to_text` lays it out.
std::size_t width_of(const Table& table);
/// The same, once each long name in its first column has a line of its own.
std::size_t width_with_names_above(const Table& table);

/// Adds lines that are wrapped at `width`. A width of 0 is no limit, here and below.
void add_fitted(Document& document, const Lines& lines, std::size_t width);

/// Adds a table that is no wider than `width`. Long names get lines of their own above their
/// figures, and if that is not enough, the columns are shared among several tables. Each of those
/// begins with the first `keys` columns, which say what a row is.
void add_fitted(Document& document, Table table, std::size_t width, std::size_t keys = 1);

}  // namespace navbench::detail
