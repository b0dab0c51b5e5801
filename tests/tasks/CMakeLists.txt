gridcheck_add_test(tasks SOURCES checkpoint.cpp crew.cpp dispatcher.cpp RANKS 1 3)
