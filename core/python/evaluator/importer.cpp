#include "python/evaluator/importer.h"

#include <algorithm>

#include "python/evaluator/evaluator.h"
#include "python/exceptions.h"
#include "python/interpreter.h"
#include "python/native.h"
#include "python/objects/attributes.h"
#include "source/reader.h"
#include "support/spelling.h"

namespace kp::py {
namespace {

std::string_view parent_of(std::string_view name) {
  const size_t dot = name.rfind('.');
  return name.substr(0, dot == std::string_view::npos ? 0 : dot);
}

std::string_view last_part(std::string_view name) { return name.substr(name.rfind('.') + 1); }

std::string replaced(std::string_view original, char from, char to) {
  std::string text(original);
  std::replace(text.begin(), text.end(), from, to);
  return text;
}

}  // namespace

MainScript& MainScript::current() { return Interpreter::current().state<MainScript>(); }

uint32_t MainScript::running_line() const {
  for (const CallSite& site : Interpreter::current().call_path()) {
    if (site.span.file == file) return file->position(site.span.begin).line;
  }
  return 0;
}

Importer::Library& Importer::add_library(std::string_view name) {
  if (!parent_of(name).empty()) add_library(parent_of(name)).is_package = true;
  return libraries_[std::string(name)];
}

void Importer::add_source(const EmbeddedFile& file) {
  const std::string name = replaced(parent_of(file.path), '/', '.');
  const bool is_package = last_part(name) == "__init__";
  Library& library = add_library(is_package ? parent_of(name) : name);
  library.source = &file;
  library.is_package |= is_package;
}

void Importer::set_script_path(std::string_view path) {
  script_folder_ = path.substr(0, path.rfind('/') + 1);
}

bool Importer::is_library(Type& type) const {
  const std::string module = type.module_name();
  return module != "builtins" && (type.is_native() || is_library(module));
}

std::vector<Value> Importer::library_names() const {
  std::vector<Value> names;
  for (const auto& [name, library] : libraries_) names.emplace_back(name);
  return names;
}

Value Importer::import(std::string_view name, std::string_view wanted) {
  // Each of its parents gets a name of its own.
  constexpr size_t kLongestName = 1000;
  if (name.size() > kLongestName) {
    throw error("ImportError", "a module's name has at most {} characters", kLongestName);
  }
  const RecursionGuard guard;
  const Name key(name);
  if (const Value* known = interpreter_.modules().find(key)) {
    if (known->is_none()) raise_not_found(name);
    return *known;
  }
  const Value parent = parent_of(name).empty()
                           ? Value()
                           : import(parent_of(name), kp::format("{}{}{}", last_part(name),
                                                                wanted.empty() ? "" : ".", wanted));
  if (const Value* known = interpreter_.modules().find(key)) return *known;

  Value module;
  if (const auto library = libraries_.find(name); library != libraries_.end()) {
    module = load_library(name, library->second);
  } else if (is_library(parent_of(name))) {
    // Such as `os.path`, which its parent holds under another module's name.
    module = find_attr(parent, Name(last_part(name)));
    if (!module.as<Module>()) raise_not_found(name);
    interpreter_.modules().set(key, module);
  } else if (std::optional<UserFile> file = find_user_file(name)) {
    module = run_file(name, std::move(file->path), std::move(file->text), file->is_package);
  } else if (const std::string inner = kp::format("{}.{}", name, wanted);
             !wanted.empty() && (find_user_file(inner) ||
                                 (parent_of(inner) != name && find_user_file(parent_of(inner))))) {
    module =
        load(make<Module>(std::string(name), /*is_library=*/false), /*is_package=*/true, [] {});
  } else {
    raise_not_found(name);
  }
  if (parent) set_attr(parent, Name(last_part(name)), module);
  return module;
}

Value Importer::import_member(const Value& module, Name name) {
  if (Value member = find_attr(module, name)) return member;
  const Module* source = module.as<Module>();
  const std::string owner = source ? source->name() : str(get_attr(module, "__name__"_n));
  const std::string submodule = kp::format("{}.{}", owner, name);
  if (interpreter_.modules().find(Name(submodule)) || find_user_file(submodule))
    return import(submodule);
  const std::string missing = kp::format("cannot import name '{}' from '{}'", name, owner);
  Error failure = is_library(owner) ? unsupported_attribute(module, name, missing, owner)
                                    : attribute_error(module, name, missing);
  failure.diagnostic().kind = "ImportError";
  throw std::move(failure);
}

Value Importer::run_file(std::string_view name, std::string path, std::string text,
                         bool is_package) {
  const Ref<Module> module = make<Module>(std::string(name), /*is_library=*/false);
  if (is_package) {
    const std::vector<Value> folders{path.substr(0, path.rfind('/'))};
    module->attributes().set("__path__"_n, make<List>(folders));
  }
  return load(module, is_package, [&] {
    module->attributes().set("__file__"_n, path);
    for (auto& part : interpreter_.state<source::Reader>().parts_of(path, std::move(text))) {
      for (const Diagnostic& remark : source::remarks_on(*part))
        interpreter_.console().report(remark);
      run_source(*module, std::move(part));
    }
  });
}

Value Importer::load_library(std::string_view name, const Library& library) {
  const Ref<Module> module = make<Module>(std::string(name), /*is_library=*/true);
  return load(module, library.is_package, [&] {
    Namespace members(*module);
    if (library.define != nullptr) library.define(members);
    if (library.source == nullptr) return;
    module->attributes().set("__file__"_n, std::string(library.source->path));
    run_source(*module,
               std::make_unique<SourceFile>(std::string(library.source->path), library.source->text,
                                            SourceFile::Origin::Library));
  });
}

Value Importer::load(const Ref<Module>& module, bool is_package, FunctionRef<void()> fill) {
  const Name key(module->name());
  module->attributes().set("__package__"_n, is_package ? key.text() : parent_of(key.text()));
  interpreter_.modules().set(key, module);
  try {
    fill();
  } catch (...) {
    interpreter_.modules().remove(key.value());
    throw;
  }
  // A module may have put something else in its place.
  const Value* registered = interpreter_.modules().find(key);
  return registered ? *registered : module;
}

void Importer::run_source(Module& module, std::unique_ptr<SourceFile> source) {
  Dict& globals = module.attributes();
  if (!module.is_library()) globals.set("__builtins__"_n, import("builtins"));
  Program& program = interpreter_.load(std::move(source));
  MainScript& main = MainScript::current();
  const bool is_wanted = main.wanted_path.empty() || main.wanted_path == program.file().name();
  // The cells of a notebook take turns.
  if (!module.is_library() && (main.globals ? main.globals.get() == &globals : is_wanted)) {
    main.globals = &globals;
    main.file = &program.file();
  }
  Code& code = program.top_level(Code::Kind::Module);
  interpreter_.evaluator().run_body(*make<Function>(code, globals), globals);
}

std::vector<std::string> Importer::search_folders() const {
  std::vector<std::string> folders{script_folder_};
  const Value* sys = interpreter_.modules().find("sys"_n);
  const Value path = sys ? find_attr(*sys, "path"_n) : Value();
  for (const Value& entry : path ? to_vector(path) : std::vector<Value>()) {
    const std::string folder = str(entry);
    folders.push_back(folder.empty() || folder.ends_with('/') ? folder : folder + '/');
  }
  return folders;
}

std::optional<Importer::UserFile> Importer::find_user_file(std::string_view name) const {
  if (auto written = interpreter_.state<source::Reader>().written_module(name)) {
    return UserFile{std::move(written->path), std::move(written->text), false};
  }
  const auto& read_file = interpreter_.options().read_file;
  if (!read_file) return std::nullopt;
  for (const std::string& folder : search_folders()) {
    for (const bool is_package : {true, false}) {
      std::string path = folder + replaced(name, '.', '/') + (is_package ? "/__init__.py" : ".py");
      if (std::optional<std::string> text = read_file(path))
        return UserFile{std::move(path), std::move(*text), is_package};
    }
  }
  return std::nullopt;
}

void Importer::raise_not_found(std::string_view name) const {
  std::vector<std::string_view> known;
  for (const auto& [candidate, library] : libraries_) {
    if (parent_of(candidate) == parent_of(name)) known.push_back(last_part(candidate));
  }
  std::string help = suggest_spelling(last_part(name), known);
  if (help.empty() && parent_of(name).empty()) {
    help = kp::format(
        "if it is your own, put {}.py beside the script's file, or paste its code into the script",
        name);
  }
  const Ref<Exception> problem = to_exception(
      error("ModuleNotFoundError",
            "No module named '{}': it does not exist, or is unsupported in Kernelpad", name)
          .help(std::move(help)));
  problem->attributes().set("name"_n, name);
  raise(problem);
}

std::string absolute_name(std::string_view name, int64_t dots, Dict& globals) {
  if (dots == 0) return std::string(name);
  const Value* declared = globals.find("__package__"_n);
  std::string_view package = declared != nullptr && declared->as<Str>() ? as_text(*declared) : "";
  if (package.empty()) {
    throw Error("ImportError", "attempted relative import with no known parent package")
        .help("a script can import the files beside it by their plain names");
  }
  for (; dots > 1; --dots) package = parent_of(package);
  if (package.empty())
    throw Error("ImportError", "attempted relative import beyond top-level package");
  return name.empty() ? std::string(package) : kp::format("{}.{}", package, name);
}

Value import_module(std::string_view name) {
  return Interpreter::current().importer().import(name);
}

Value import_from(std::string_view module, Name name) {
  Importer& importer = Interpreter::current().importer();
  return importer.import_member(importer.import(module, name.text()), name);
}

}  // namespace kp::py
