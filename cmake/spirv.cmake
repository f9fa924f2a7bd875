# Makes the SPIR-V target's tables from the grammar in spirv-headers.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_path(BURIN_SPIRV_GRAMMAR spirv.core.grammar.json PATH_SUFFIXES spirv/unified1 REQUIRED)
set(folder ${PROJECT_BINARY_DIR}/src/spirv) # on every layer's include path
set(BURIN_SPIRV_TABLES ${folder}/spirv_enums.h ${folder}/spirv_tables.inc)
set(generator ${PROJECT_SOURCE_DIR}/tools/spirv_grammar.py)
set(additions ${PROJECT_SOURCE_DIR}/src/spirv/grammar_additions.json)
add_custom_command(OUTPUT ${BURIN_SPIRV_TABLES}
  COMMAND Python3::Interpreter ${generator} ${BURIN_SPIRV_GRAMMAR} ${additions} ${folder}
  DEPENDS ${generator} ${additions} ${BURIN_SPIRV_GRAMMAR}/spirv.core.grammar.json
  COMMENT "Making the SPIR-V tables")
