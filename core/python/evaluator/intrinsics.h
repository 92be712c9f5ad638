#pragma once

#include "python/compiler/code.h"

/// What `Op::Intrinsic` runs. The comments list the operands, and the result if it is not obvious.
namespace kp::py::intrinsics {

using Operands = std::span<const Value>;
using Step = std::remove_pointer_t<Intrinsic>;

// Displays. Those that change a collection give it back.
Step build_list;      ///< items...
Step append_item;     ///< list, item
Step extend_list;     ///< list, iterable
Step list_to_tuple;   ///< list
Step list_to_set;     ///< list
Step add_to_set;      ///< set, item
Step build_dict;      ///< nothing
Step add_to_dict;     ///< dict, key, value
Step merge_dict;      ///< dict, mapping
Step add_keyword;     ///< dict, name, value
Step merge_keywords;  ///< dict, mapping
Step build_slice;     ///< start, stop, step
Step format_field;    ///< value, conversion character, spec
Step join_strings;    ///< strings...
Step make_imaginary;  ///< float -> complex
/// iterable, count before, count after -> a list in which the items between are one list
Step gather_starred;

// Definitions and imports.
Step annotate_function;  ///< function, then names and annotations in turn -> function
Step annotate_variable;  ///< name, annotation
Step from_typing;        ///< the name of a member of `typing`
Step build_class;        ///< body, list of bases, dict of keywords
Step import_absolute;    ///< name
Step import_source;      ///< name, number of leading dots, first member wanted -> module
Step import_member;      ///< module, name
Step import_all;         ///< module

// Exceptions and context managers.
Step failed_assertion;   ///< the message, if any -> exception
Step failed_comparison;  ///< left, right, operator -> exception
Step active_exception;   ///< nothing
Step with_cause;         ///< exception, cause
Step exception_matches;  ///< exception, classes
Step enter_context;      ///< manager
Step exit_context;       ///< manager, and the exception if any

// Patterns. An empty result is a mismatch.
Step match_sequence;   ///< subject, number of patterns, place of the star or None -> their subjects
Step match_mapping;    ///< subject -> a copy
Step match_key;        ///< that copy, key -> the value, which is taken out
Step match_class;      ///< subject, class, number of positional patterns -> bool
Step match_attribute;  ///< subject, class, position or name

}  // namespace kp::py::intrinsics
