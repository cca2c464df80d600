// Text whose format is not known yet. text_reader.cpp has the code, which `as_text` shares.
#pragma once

#include "navbench/support/input_file.hpp"

namespace navbench::detail {

class NotText : public InputError {
 public:
  using InputError::InputError;
};

/// As `as_text`, which refuses XML too.
InputFile as_text_or_xml(InputFile file);

/// The name of the first element. Empty unless the text begins as XML does.
std::string_view xml_root(std::string_view text);

}  // namespace navbench::detail
