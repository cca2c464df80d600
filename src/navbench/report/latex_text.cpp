#include "navbench/report/latex_text.hpp"

#include <algorithm>
#include <array>

#include "navbench/core/text.hpp"

namespace navbench::detail {
namespace {

/// Beside the characters that are commands, it guards those that the default font would draw as
/// others, that form ligatures, or that the line break before a row would take as its argument.
constexpr std::array<std::pair<std::string_view, std::string_view>, 24> latex_spellings{
    {{"\\", "\\textbackslash{}"},
     {"&", "\\&"},
     {"%", "\\%"},
     {"$", "\\$"},
     {"#", "\\#"},
     {"_", "\\_"},
     {"{", "\\{"},
     {"}", "\\}"},
     {"~", "\\textasciitilde{}"},
     {"^", "\\textasciicircum{}"},
     {"<", "\\textless{}"},
     {">", "\\textgreater{}"},
     {"|", "\\textbar{}"},
     {"\"", "\\texttt{\"}"},
     {"`", "\\textasciigrave{}"},
     {"'", "'{}"},
     {"[", "{[}"},
     {"]", "{]}"},
     {"*", "{*}"},
     {"--", "-{}-{}"},
     {"\uFFFD", "?"},
     {"µ", "\\textmu{}"},
     {"°", "\\textdegree{}"},
     {"×", "$\\times$"}}};

/// Characters that pdfLaTeX has only in mathematics.
constexpr auto symbols = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"α", "\\alpha"},      {"β", "\\beta"},      {"γ", "\\gamma"},     {"δ", "\\delta"},
     {"ε", "\\varepsilon"}, {"ϵ", "\\epsilon"},   {"ζ", "\\zeta"},      {"η", "\\eta"},
     {"θ", "\\theta"},      {"ι", "\\iota"},      {"κ", "\\kappa"},     {"λ", "\\lambda"},
     {"μ", "\\mu"},         {"ν", "\\nu"},        {"ξ", "\\xi"},        {"π", "\\pi"},
     {"ρ", "\\rho"},        {"σ", "\\sigma"},     {"ς", "\\varsigma"},  {"τ", "\\tau"},
     {"υ", "\\upsilon"},    {"φ", "\\varphi"},    {"ϕ", "\\phi"},       {"χ", "\\chi"},
     {"ψ", "\\psi"},        {"ω", "\\omega"},     {"Γ", "\\Gamma"},     {"Δ", "\\Delta"},
     {"Θ", "\\Theta"},      {"Λ", "\\Lambda"},    {"Ξ", "\\Xi"},        {"Π", "\\Pi"},
     {"Σ", "\\Sigma"},      {"Υ", "\\Upsilon"},   {"Φ", "\\Phi"},       {"Ψ", "\\Psi"},
     {"Ω", "\\Omega"},      {"≤", "\\leq"},       {"≥", "\\geq"},       {"∞", "\\infty"},
     {"≈", "\\approx"},     {"≠", "\\neq"},       {"ο", "o"},           {"Α", "\\mathrm{A}"},
     {"Β", "\\mathrm{B}"},  {"Ε", "\\mathrm{E}"}, {"Ζ", "\\mathrm{Z}"}, {"Η", "\\mathrm{H}"},
     {"Ι", "\\mathrm{I}"},  {"Κ", "\\mathrm{K}"}, {"Μ", "\\mathrm{M}"}, {"Ν", "\\mathrm{N}"},
     {"Ο", "\\mathrm{O}"},  {"Ρ", "\\mathrm{P}"}, {"Τ", "\\mathrm{T}"}, {"Χ", "\\mathrm{X}"}});

/// The first character of `text`, or as much as is spelt as one, and its spelling.
std::pair<std::string_view, std::string> first_spelt(std::string_view text) {
  for (const auto& [plain, spelt] : latex_spellings) {
    if (text.starts_with(plain)) return {plain, std::string(spelt)};
  }
  for (const auto& [plain, command] : symbols) {
    if (text.starts_with(plain)) return {plain, "\\ensuremath{" + std::string(command) + "}"};
  }
  return {text.substr(0, 1), std::string(1, text.front())};
}

bool continues_a_character(char byte) { return (byte & 0xC0) == 0x80; }

double width_of(char byte) {
  constexpr std::array<std::pair<std::string_view, double>, 6> widths{
      {{"il.,:;!'[]|", 0.278},
       {" fjI-", 0.35},
       {"rst()", 0.392},
       {"cez", 0.445},
       {"0123456789ago/*_{}$\\?^~`", 0.5},
       {"bdhknpquvxyJS\"", 0.556}}};
  if (continues_a_character(byte)) return 0;
  for (const auto& [letters, width] : widths) {
    if (letters.find(byte) != std::string_view::npos) return width;
  }
  // Characters of three bytes or more include the square ones of East Asia.
  if (byte == 'M' || byte == 'W' || (byte & 0xE0) == 0xE0) return 1.03;
  return byte == 'm' || byte == '%' ? 0.834 : 0.785;
}

void add_word(std::string& escaped, std::string_view word, double room) {
  const bool must_break = latex_width(word) > room;
  double unbroken = 0;
  for (std::string_view rest = word; !rest.empty();) {
    const auto [next, spelt] = first_spelt(rest);
    if (must_break && unbroken > 0 && !continues_a_character(next.front())) {
      const char before = word[word.size() - rest.size() - 1];
      if (unbroken + latex_width(next) > room ||
          std::string_view(":/_,-").find(before) != std::string_view::npos) {
        escaped += "\\allowbreak{}";
        unbroken = 0;
      }
    }
    escaped += spelt;
    if (must_break) unbroken += latex_width(next);
    rest.remove_prefix(next.size());
  }
}

}  // namespace

double latex_width(std::string_view text) {
  // The widths are those at 10 points, and at 8 the face is drawn wider.
  constexpr double widening = 1.063;
  double width = 0;
  for (const char byte : text) width += width_of(byte);
  return widening * width;
}

std::string latex_escaped(std::string_view text, double room) {
  const std::string shown = printable(text);
  std::string escaped;
  for (const std::string_view word : split(shown, ' ')) {
    if (word.data() != shown.data()) escaped += ' ';
    add_word(escaped, word, room);
  }
  return escaped;
}

}  // namespace navbench::detail
