gridcheck_add_test(tasks SOURCES checkpoint.cpp task_farm.cpp dispatcher.cpp RANKS 1 3)
