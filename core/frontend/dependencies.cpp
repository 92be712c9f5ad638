#include <algorithm>

#include "frontend/frontend.h"

namespace kp::frontend {

void Dependencies::record(py::Function& reader, py::Name name, const py::Value& value) {
  // Functions of one module share their globals, but not their closures.
  const auto is_same = [&](const Read& read) {
    return read.name == name && &read.reader->globals() == &reader.globals() &&
           read.reader->find_cell(name) == reader.find_cell(name);
  };
  if (std::none_of(reads_.begin(), reads_.end(), is_same)) reads_.push_back({&reader, name, value});
}

bool Dependencies::have_changed() const {
  return std::any_of(reads_.begin(), reads_.end(), [](const Read& read) {
    return !read.reader->find_nonlocal(read.name).is(read.value);
  });
}

void Dependencies::visit_references(py::Visitor& visit) {
  for (Read& read : reads_) {
    visit(read.reader);
    visit(read.value);
  }
}

}  // namespace kp::frontend
