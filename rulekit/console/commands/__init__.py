"""One module for each command. Each has a function `command`, and the module gives the command its name."""
