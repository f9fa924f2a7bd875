# Compiles rules/ to C++. A layer takes its share with target_sources(... ${BURIN_GENERATED}/select_rules.cpp).
file(GLOB_RECURSE BURIN_RULE_FILES CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/rules/*.rules)
set(BURIN_GENERATED ${PROJECT_BINARY_DIR}/generated)
set(matchers ${BURIN_GENERATED}/simplify_rules.cpp ${BURIN_GENERATED}/lower_rules.cpp
    ${BURIN_GENERATED}/select_rules.cpp)
file(MAKE_DIRECTORY ${BURIN_GENERATED})
add_custom_command(OUTPUT ${matchers}
  COMMAND burin-rulec ${PROJECT_SOURCE_DIR} ${BURIN_GENERATED} ${BURIN_RULE_FILES}
  DEPENDS burin-rulec ${BURIN_RULE_FILES}
  COMMENT "Compiling the rules")
