# Runs a command that must exit 1, and passes on its messages.
"$@" 2>&1
test $? = 1
