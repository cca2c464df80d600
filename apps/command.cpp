#include "command.hpp"

#include <algorithm>

namespace navbench::cli {

std::optional<Extent> Arguments::size(const std::string& name, int dimensions) const {
  const auto typed = text(name);
  if (!typed) return std::nullopt;
  const std::string lower = lowercase(*typed);
  std::vector<int> sides;
  for (const auto part : split(lower, 'x')) {
    sides.push_back(parse_number<int>(trimmed(part)).value_or(0));
  }
  if (sides.size() == 1) sides.assign(dimensions, int{sides[0]});
  if (std::ssize(sides) != dimensions || std::ranges::min(sides) < 1) {
    throw InputError(fmt::format("{} takes N or {}, in whole numbers from 1, not {}", name,
                                 dimensions == 2 ? "WxH" : "WxHxD", quote(*typed)));
  }
  return Extent{sides[0], sides[1], dimensions == 2 ? 1 : sides[2]};
}

}  // namespace navbench::cli
