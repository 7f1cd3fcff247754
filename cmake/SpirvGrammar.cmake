# Turns the JSON grammar of SPIRV-Headers into the constexpr tables behind src/grammar/grammar.h.
#
#   cmake -DGRAMMARS=<include>/spirv/unified1 -DOUTPUT=<folder> -P SpirvGrammar.cmake
#
# Rows hold no pointers, only slices of a few pools, so a program needs no relocation for them.
cmake_minimum_required(VERSION 3.25)

# Appends text to a pool, unless it is there already, and sets `slice` to its place.
macro(pool name text count)
  string(MD5 key "${text}")
  if(NOT DEFINED ${name}_${key})
    set(${name}_${key} "{${${name}_size}, ${count}}")
    math(EXPR ${name}_size "${${name}_size} + ${count}")
    string(APPEND ${name} "${text}\n")
  endif()
  set(slice "${${name}_${key}}")
endmacro()

macro(pool_text text)
  string(LENGTH "${text}" length)
  pool(texts "\"${text}\"" ${length})
endmacro()

# Sets `field` to the words in a member of `object`, which may be missing.
macro(words_of member)
  string(JSON field ERROR_VARIABLE missing GET "${object}" ${member})
  if(missing)
    set(field "")
  endif()
  string(REGEX MATCHALL "[A-Za-z0-9_.]+" field "${field}")
endmacro()

# The commands of SpirvAdditions.cmake write their entries as the grammar would have them.
function(add_entry kind name number members)
  if(kind STREQUAL Op)
    set(head "\"opname\": \"${name}\", \"opcode\": ${number}, \"operands\"")
  else()
    set(head "\"enumerant\": \"${name}\", \"value\": ${number}, \"parameters\"")
  endif()
  list(TRANSFORM ARGN REPLACE ".+" "{\"kind\": \"\\0\"}")
  string(JOIN "," operands ${ARGN})
  set_property(GLOBAL APPEND_STRING PROPERTY added_${kind} "{${head}: [${operands}], \"version\": \"None\", ${members}}")
  set_property(GLOBAL APPEND_STRING PROPERTY constants "inline constexpr spv::${kind} ${name}{${number}};\n")
  set_property(GLOBAL APPEND PROPERTY added_names ${name})
endfunction()

function(capability name number extension)
  add_entry(Capability ${name} ${number} "\"extensions\": [\"${extension}\"]")
endfunction()

function(instruction name number capability)
  add_entry(Op ${name} ${number} "\"capabilities\": [\"${capability}\"]" ${ARGN})
endfunction()

function(decoration name number capability)
  add_entry(Decoration ${name} ${number} "\"capabilities\": [\"${capability}\"]" ${ARGN})
endfunction()

include("${CMAKE_CURRENT_LIST_DIR}/SpirvAdditions.cmake")
get_property(added_names GLOBAL PROPERTY added_names)
string(JOIN "|" added_names ${added_names})

# Appends a kind with the entries of a JSON array. string(JSON) parses all its input at each call, so the array is cut
# into its objects first.
macro(add_kind kind category array name_member value_member operands_member)
  get_property(additions GLOBAL PROPERTY added_${kind})
  string(REPLACE ";" "," objects "${${array}}${additions}")
  string(REGEX MATCHALL "{[^{}]*({[^{}]*}[^{}]*)*}" objects "${objects}")
  set(values "")
  foreach(object IN LISTS objects)
    words_of(${value_member})
    math(EXPR value "${field}")
    set(row ${kind}_${value})
    # An older grammar gives each alias an entry, and the extension only to one of them.
    words_of(extensions)
    list(APPEND ${row}_extensions ${field})
    if(DEFINED ${row}_name)
      continue()
    endif()
    list(APPEND values ${value})
    words_of(${name_member})
    set(${row}_name "${field}")
    # Newer grammars rename some of Intel's entries, and give them a second extension that older drivers do not know.
    string(REGEX REPLACE "(EXT|ALTERA)$" INTEL first_name "${field}")
    words_of(aliases)
    if(first_name IN_LIST field AND NOT ${row}_name MATCHES "^(${added_names})$")
      set(${row}_name ${first_name})
      list(FILTER ${row}_extensions INCLUDE REGEX _INTEL_)
    endif()
    words_of(version)
    string(REGEX REPLACE "^1[.]" "" ${row}_minor "${field}")

    words_of(capabilities)
    list(LENGTH field count)
    list(TRANSFORM field REPLACE ".+" "spv::Capability::\\0, ")
    list(TRANSFORM field REPLACE "spv::Capability::(${added_names})," "newer::\\1,")
    string(JOIN "" field ${field})
    pool(capabilities "${field}" ${count})
    set(${row}_rest "${slice}")

    string(JSON operands ERROR_VARIABLE missing GET "${object}" ${operands_member})
    string(REGEX MATCHALL "{[^{}]*}" operands "${operands}")
    list(LENGTH operands all)
    list(FILTER operands EXCLUDE REGEX "\"IdResult(Type)?\"")
    list(LENGTH operands count)
    math(EXPR results "${all} - ${count}")
    set(field "")
    foreach(operand IN LISTS operands)
      string(JSON operand_kind GET "${operand}" kind)
      if(operand_kind STREQUAL IdScope AND operand MATCHES Execution)
        set(operand_kind IdExecutionScope)
      endif()
      if(operand MATCHES "\"[*]\"")
        string(APPEND operand_kind ", true")
      endif()
      string(APPEND field "{Kind::${operand_kind}}, ")
    endforeach()
    pool(parameters "${field}" ${count})
    string(APPEND ${row}_rest ", ${slice}, ${results}")
  endforeach()

  list(SORT values COMPARE NATURAL)
  foreach(value IN LISTS values)
    set(row ${kind}_${value})
    list(REMOVE_DUPLICATES ${row}_extensions)
    list(LENGTH ${row}_extensions count)
    if(count GREATER 1)
      set(${row}_extensions "")
      set(${row}_minor None)
    endif()
    if(${row}_minor STREQUAL None)
      set(${row}_minor kNoVersion)
    endif()
    pool_text("${${row}_name}")
    string(APPEND entries "{${value}, ${slice}, ")
    pool_text("${${row}_extensions}")
    string(APPEND entries "${slice}, ${${row}_rest}, ${${row}_minor}},\n")
  endforeach()
  list(LENGTH values count)
  string(APPEND kind_names "  ${kind},\n")
  string(APPEND kinds "{Category::${category}, {${entries_size}, ${count}}},\n")
  math(EXPR entries_size "${entries_size} + ${count}")
endmacro()

foreach(name texts capabilities parameters entries)
  set(${name}_size 0)
endforeach()

file(READ "${GRAMMARS}/spirv.core.grammar.json" core)
string(JSON array GET "${core}" instructions)
add_kind(Op Instruction array opname opcode operands)

string(JSON operand_kinds GET "${core}" operand_kinds)
string(JSON last LENGTH "${operand_kinds}")
math(EXPR last "${last} - 1")
foreach(index RANGE ${last})
  string(JSON description GET "${operand_kinds}" ${index})
  string(JSON kind GET "${description}" kind)
  string(JSON category GET "${description}" category)
  string(JSON array ERROR_VARIABLE missing GET "${description}" enumerants)
  add_kind(${kind} ${category} array enumerant value parameters)
endforeach()
set(array "")
add_kind(IdExecutionScope Id array "" "" "")

file(READ "${GRAMMARS}/extinst.opencl.std.100.grammar.json" opencl)
string(JSON array GET "${opencl}" instructions)
add_kind(OpenClStd Instruction array opname opcode operands)
list(GET values -1 last)
foreach(value RANGE ${last})
  string(APPEND opencl_names "\"${OpenClStd_${value}_name}\",\n")
endforeach()

get_property(constants GLOBAL PROPERTY constants)
set(head "// Made by SpirvGrammar.cmake from SPIRV-Headers.\n#pragma once\n#include <spirv/unified1/spirv.hpp11>
namespace ocl2spv::grammar {")
file(WRITE "${OUTPUT}/grammar_kinds.h" "${head}
enum class Kind : unsigned char {\n${kind_names}};
inline constexpr char kOpenClStdNames[][24] = {\n${opencl_names}};\n}
namespace ocl2spv::newer {\n${constants}}\n")
file(WRITE "${OUTPUT}/grammar_tables.h" "${head}
constexpr char kTexts[] =\n${texts};
constexpr spv::Capability kCapabilities[] = {\n${capabilities}};
constexpr Parameter kParameters[] = {\n${parameters}};
constexpr Entry kEntries[] = {\n${entries}};
constexpr struct { Category category; Slice entries; } kKinds[] = {\n${kinds}};\n}\n")
